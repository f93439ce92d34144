"""The one place where pictures are loaded in the background, for windows, pages and paper."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from orangecontrib.tasteogram.fetching.pictures import picture
from orangecontrib.tasteogram.fetching.workers import Workers

if TYPE_CHECKING:
    from PIL.Image import Image

Made = TypeVar("Made")

_loader = Workers(8, "pictures")


class Loading(Generic[Made]):
    """A picture on its way. `made` gives what `make` makes of it, or raises why it is missing."""

    def __init__(self, address: str, size: int, make: Callable[["Image"], Made]) -> None:
        abandoned = threading.Event()
        self._abandoned = abandoned
        self.made = _loader.submit(lambda: make(picture(address, size, abandoned)))

    def cancel(self) -> None:
        """Stop loading it, also if its download has begun."""
        self._abandoned.set()
        self.made.cancel()
