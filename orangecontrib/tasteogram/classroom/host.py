"""The one owner of an open survey in this program: of its file, and of its server."""

import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.store.survey import Details, Survey

if TYPE_CHECKING:
    from orangecontrib.tasteogram.classroom.serving.server import Server

LOOK_EVERY = 0.5
"""Seconds between two looks at what cannot tell us of a change: the file and the network."""


class Host:
    """All views of a survey share one. No call waits for the disk: that has a thread here."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.server: Server | None = None
        self._thread = ThreadPoolExecutor(1, "survey")
        self._listeners: list[Callable[[], None]] = []
        self._is_watched = False
        self._turn = threading.Lock()

    @property
    def contents(self) -> Contents:
        return self.survey.contents

    def change(
        self, how: Callable[[Contents, *Details], Contents], *details: *Details
    ) -> Future[Contents]:
        """As `Survey.change`. Changes are made in the order in which they are asked for."""
        return self._thread.submit(lambda: self.survey.change(how, *details))

    def add_listener(self, listener: Callable[[], None]) -> None:
        """It is called, from any thread, when the survey, its trouble or its server changes."""
        with self._turn:
            self._listeners.append(listener)
            self.survey.on_change = self.notify
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="survey-watch", daemon=True).start()

    def remove_listener(self, listener: Callable[[], None]) -> None:
        with self._turn:
            self._listeners.remove(listener)
            if not self._listeners:
                self.survey.on_change = None

    def notify(self) -> None:
        for listener in self._listeners.copy():
            listener()

    def _watch(self) -> None:
        """Notice another program's changes, a file that fails or goes, and a new address."""
        reach = None
        while True:
            time.sleep(LOOK_EVERY)
            with self._turn:
                self._is_watched = bool(self._listeners)
                if not self._is_watched:
                    return
            self.survey.refresh()
            if self.survey.is_deleted:
                self.stop()
            server, before = self.server, reach
            reach = server and (server.pupil_links(), server.advice())
            if reach != before:
                self.notify()

    def serve(self, listener: socket.socket) -> "Server":
        from orangecontrib.tasteogram.classroom.serving.server import (
            Server,  # Flask is slow to import
        )

        self.stop()
        self.server = Server(self.survey, listener)
        self.notify()
        return self.server

    def stop(self) -> None:
        if (server := self.server) is not None:
            server.stop()
            self.server = None
            self.notify()

    def close_for_good(self) -> None:
        """Returns once nothing uses the file."""
        self.stop()
        self._thread.submit(self.survey.forget).result()
