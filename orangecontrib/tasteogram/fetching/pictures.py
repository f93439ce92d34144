"""Items' pictures: where a cell points, and the picture that is there.

Windows, pages and paper all load their pictures through `Loading`, and in no other way.
"""

import hashlib
import os
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar
from urllib.parse import urljoin
from weakref import WeakValueDictionary

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.fetching import (
    download_here,
    file_bytes,
    inline_bytes,
    is_inline,
    is_link,
    limits,
    path_of,
)
from orangecontrib.tasteogram.fetching.sharing import direct_link
from orangecontrib.tasteogram.fetching.workers import Workers
from orangecontrib.tasteogram.storage.folders import cache_folder, pasted_folder

if TYPE_CHECKING:
    from PIL.Image import Image

FRESH_SECONDS = 7 * 24 * 3600
"""After this long a cached picture is fetched again, if its site can be reached."""

_fetching: "WeakValueDictionary[str, threading.Lock]" = WeakValueDictionary()
"""Several widgets ask for a picture at once. One fetches it, and the others find it cached."""


def resolve(cell: str, base: str) -> str:
    """The absolute path or link for a cell of a table whose folder, or link, is `base`; or "".

    Under a link the result is a link, or a picture that came in the table itself: a download
    cannot make us open local files.
    """
    if is_link(cell):
        return direct_link(cell)
    if not cell or is_inline(cell) or Path(cell).parent == pasted_folder():
        return cell
    cell = cell.replace("\\", "/")
    try:
        if is_link(base):
            link = urljoin(base, cell)
            return link if is_link(link) else ""
        if cell.lower().startswith("file:"):
            cell = path_of(cell)
    except (ValueError, OSError):
        return ""
    return os.path.normpath(Path(base, cell).absolute())


def stamp(address: str) -> tuple[int, int] | None:
    """Something that changes when the file does. None for a link, and for a missing file."""
    if not (is_link(address) or is_inline(address)):
        with suppress(OSError, ValueError):
            status = Path(address).stat()
            return status.st_mtime_ns, status.st_size
    return None


def picture(address: str, size: int, abandoned: threading.Event | None = None) -> "Image":
    """The picture at an address, scaled to fit `size` x `size`, as RGB or RGBA."""
    from orangecontrib.tasteogram.fetching.decoding import decoded  # Pillow is slow to import

    if is_inline(address):
        return decoded(partial(inline_bytes, address), size)
    if not is_link(address):
        return decoded(partial(file_bytes, Path(address), limits.PICTURE_BYTES), size)
    return _from_link(address, size, abandoned or threading.Event())


def _from_link(address: str, size: int, abandoned: threading.Event) -> "Image":
    """A picture from the cache if that is fresh, or else from its site.

    A stale copy serves if the site fails.
    """
    from orangecontrib.tasteogram.fetching.decoding import decoded

    name = hashlib.sha256(address.encode(errors="replace")).hexdigest()
    cached = cache_folder() / "pictures" / name
    with _fetching.setdefault(address, threading.Lock()):
        known = None
        with suppress(OSError, Refusal):
            age = time.time() - cached.stat().st_mtime
            known = decoded(cached.read_bytes, size)
            if age < FRESH_SECONDS:
                return known
        try:
            content = download_here(address, limits.PICTURE_BYTES, abandoned)
            image = decoded(lambda: content, size)
        except Refusal:
            if known is None:
                raise
            return known
        _keep(cached, content)
        return image


def _keep(cached: Path, content: bytes) -> None:
    with suppress(OSError):  # without a cache we are only slower
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=cached.parent, delete=False) as file:
            file.write(content)
        Path(file.name).replace(cached)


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
