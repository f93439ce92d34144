"""The one owner of an open survey in this program: of its file, and of its server."""

import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.survey import Details, Survey
from orangecontrib.tasteogram.core.errors import Refusal

if TYPE_CHECKING:
    from orangecontrib.tasteogram.classroom.server import Server

LOOK_EVERY = 0.5


def take_refusals(asked: list[Future[Contents]]) -> Iterator[Refusal]:
    """Take the changes that are done off the front of `asked`, and give those that were refused."""
    while asked and asked[0].done():
        try:
            asked.pop(0).result()
        except Refusal as refusal:
            yield refusal


class Host:
    """All views of a survey share one. No call waits for the disk: that has a thread here."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.server: Server | None = None
        self.is_deleted = False
        self._thread = ThreadPoolExecutor(1, "survey")
        self._next_look = 0.0

    def change(
        self, how: Callable[[Contents, *Details], Contents], *details: *Details
    ) -> Future[Contents]:
        """As `Survey.change`. Changes are made in the order in which they are asked for."""
        return self._thread.submit(lambda: self.survey.change(how, *details))

    def look(self) -> None:
        """Call it often, to notice another program's changes, and a file that fails or returns."""
        if time.monotonic() > self._next_look and not self.is_deleted:
            self._next_look = float("inf")
            self._thread.submit(self._look)

    def _look(self) -> None:
        try:
            self.survey.refresh()
        finally:
            self._next_look = time.monotonic() + LOOK_EVERY

    def serve(self, listener: socket.socket) -> "Server":
        from orangecontrib.tasteogram.classroom.server import Server  # Flask is slow to import

        self.stop()
        self.server = Server(self.survey, listener)
        return self.server

    def stop(self) -> None:
        server, self.server = self.server, None
        if server is not None:
            server.stop()

    def close_for_good(self) -> None:
        """Returns once nothing uses the file."""
        self.is_deleted = True
        self.stop()
        self._thread.submit(lambda: None).result()
