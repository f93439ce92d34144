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
    """Owns an open survey, for all the views of it.

    No call waits for the disk, which has its own thread.
    """

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.server: Server | None = None
        self._thread = ThreadPoolExecutor(1, "survey")
        self._listeners: list[Callable[[], None]] = []
        self._is_watched = False
        self._lock = threading.Lock()

    @property
    def contents(self) -> Contents:
        return self.survey.contents

    def change(
        self, how: Callable[[Contents, *Details], Contents], *details: *Details
    ) -> Future[Contents]:
        """Queue a change, as for `Survey.change`.

        Changes are made in the order in which they are asked for.
        """
        return self._thread.submit(lambda: self.survey.change(how, *details))

    def add_listener(self, listener: Callable[[], None]) -> None:
        """Have this called, from any thread, when the survey, its trouble or its server changes."""
        with self._lock:
            self._listeners.append(listener)
            self.survey.on_change = self.notify
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="survey-watch", daemon=True).start()

    def remove_listener(self, listener: Callable[[], None]) -> None:
        with self._lock:
            self._listeners.remove(listener)
            if not self._listeners:
                self.survey.on_change = None

    def notify(self) -> None:
        for listener in self._listeners.copy():
            listener()

    def _watch(self) -> None:
        """Notice another program's changes, a file that fails or goes, and a new address."""
        reach = None  # how the server could be reached at the last look
        while True:
            time.sleep(LOOK_EVERY)
            with self._lock:
                self._is_watched = bool(self._listeners)
                if not self._is_watched:
                    return
            self.survey.refresh()
            if self.survey.is_deleted:
                self.stop()
            server = self.server
            reach_now = None if server is None else (server.pupil_links(), server.advice())
            if reach_now != reach:
                reach = reach_now
                self.notify()

    def serve(self, listener: socket.socket) -> "Server":
        """Start serving the survey on this socket, in place of any earlier server."""
        # Imported only now, as Flask is slow to import.
        from orangecontrib.tasteogram.classroom.serving.server import Server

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
        """Close a survey that is being deleted, and return once nothing uses its file."""
        self.stop()
        self._thread.submit(self.survey.forget).result()
