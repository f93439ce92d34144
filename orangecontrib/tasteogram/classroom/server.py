"""Serving one survey with waitress, in a thread of its own."""

import logging
import socket
import sys
import threading
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from orangecontrib.tasteogram.classroom.addresses import EVERYWHERE, HERE, own_addresses
from orangecontrib.tasteogram.classroom.pages import REQUEST_BYTES, application
from orangecontrib.tasteogram.classroom.survey import Survey

_queue_log = logging.getLogger(f"{__name__}.queue")
_queue_log.setLevel(logging.ERROR)  # waitress warns of a class that sends at once, which is normal


class Server:
    """Serves from the moment it is made until `stop`, or until the program ends."""

    def __init__(self, survey: Survey, listener: socket.socket) -> None:
        self.survey = survey
        self.host, self.port = listener.getsockname()[:2]
        self._channels: dict[int, Any] = {}
        self._waitress = create_server(
            application(survey),
            self._channels,
            sockets=[listener],
            threads=8,
            connection_limit=_connection_limit(),
            channel_timeout=10,
            cleanup_interval=1,
            max_request_body_size=16 * REQUEST_BYTES,
            max_request_header_size=REQUEST_BYTES,
            ident="Tasteogram",
        )
        self._waitress.task_dispatcher.queue_logger = _queue_log
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def pupil_links(self) -> list[str]:
        """The likeliest first. With no network, only this computer's own."""
        hosts = own_addresses() or [HERE] if self.host in (EVERYWHERE, "::") else [self.host]
        hosts = [f"[{host}]" if ":" in host else host for host in hosts]
        return [f"http://{host}:{self.port}/{self.survey.key}" for host in hosts]

    def data_link(self, pupil_link: str) -> str:
        return f"{pupil_link}/data?token={self.survey.contents.token}"

    def teacher_link(self, pupil_link: str) -> str:
        return f"{pupil_link}/teacher?token={self.survey.contents.token}"

    @property
    def is_unreachable(self) -> bool:
        return self.host == EVERYWHERE and not own_addresses()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _serve(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(0.05, use_poll=True, map=self._channels, count=1)
        self._waitress.task_dispatcher.shutdown(timeout=2)
        wasyncore.close_all(self._channels)


def _connection_limit() -> int:
    """Browsers hold six connections each. The store must still be able to open its file."""
    if sys.platform == "win32":
        return 500  # what select() takes there
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return 2000 if files == resource.RLIM_INFINITY else max(min(files - 120, 2000), 20)
