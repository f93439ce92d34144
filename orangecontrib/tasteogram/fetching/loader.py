"""The one place where pictures are loaded in the background, for windows, pages and paper."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

from orangecontrib.tasteogram.fetching.pictures import picture

if TYPE_CHECKING:
    from PIL.Image import Image

THREADS = 8
Made = TypeVar("Made")


class Loading(Generic[Made]):
    """A picture on its way. `made` gives what `make` makes of it, or raises why it is missing."""

    def __init__(self, address: str, size: int, make: Callable[["Image"], Made]) -> None:
        self.made: Future[Made] = Future()
        self._address, self._size, self._make = address, size, make
        self._abandoned = threading.Event()
        _queue().put(self._run)

    def cancel(self) -> None:
        """Also if its download has begun."""
        self._abandoned.set()
        self.made.cancel()

    def _run(self) -> None:
        if self.made.set_running_or_notify_cancel():
            try:
                image = picture(self._address, self._size, self._abandoned)
                self.made.set_result(self._make(image))
            except Exception as error:
                self.made.set_exception(error)


@cache
def _queue() -> SimpleQueue[Callable[[], None]]:
    """Not a ThreadPoolExecutor, for whose threads the program would wait when it ends."""
    queue: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def serve() -> None:
        while True:
            queue.get()()

    for _thread in range(THREADS):
        threading.Thread(target=serve, name="pictures", daemon=True).start()
    return queue
