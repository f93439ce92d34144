"""Bytes from a link or a file, within the limits. Nothing else in the add-on downloads."""

import re
import threading
import time
from concurrent.futures import wait
from pathlib import Path
from urllib.parse import unquote
from urllib.request import url2pathname, urlopen

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _


class NotFound(Refusal):
    """The site answered 404."""


def is_link(address: str) -> bool:
    return address[:8].lower().startswith(("http://", "https://"))


def is_inline(address: str) -> bool:
    """Whether the address holds a picture itself, as Copy Image Address may give it."""
    return address[:11].lower() == "data:image/"


def inline_bytes(address: str) -> bytes:
    """The picture that a data: address has in itself; or no bytes, if it is damaged."""
    try:
        with urlopen(address) as file:
            content = file.read()
    except (ValueError, OSError):  # cut off, as by a spreadsheet's limit on a cell
        return b""
    limits.check_size(len(content), limits.PICTURE_BYTES)
    return content


def path_of(file_link: str) -> str:
    """The path that a file: link names. file://server/share is a folder on the network."""
    path = re.sub(r"(?i)^file:(//(localhost)?(?=/)|//(?=[a-z]:))?", "", file_link)
    if path.startswith("//"):
        return f"//{unquote(path.lstrip('/'))}"
    return url2pathname(path)


def file_bytes(path: Path, most: int, first: int | None = None) -> bytes:
    """Read a file of at `most` so many bytes, or refuse it in words that say what to do.

    With `first`, no more than so many of them are read.
    """
    try:
        if path.is_dir():
            raise Refusal(_("{name} is a folder. Choose a file in it.").format(name=path.name))
        if not path.is_file():
            raise FileNotFoundError
        size = path.stat().st_size
        limits.check_size(size, most)
        with path.open("rb") as file:
            return file.read(first if first is not None and first < size else -1)
    except FileNotFoundError:
        message = _("There is no file {path}. Check the name, or choose the file again.")
        raise Refusal(message.format(path=path)) from None
    except OSError:
        message = _("{name} cannot be opened. Close it in other programs, and try again.")
        raise Refusal(message.format(name=path.name)) from None


def download_here(link: str, most: int, abandoned: threading.Event) -> bytes:
    """Download in this thread, which can therefore be held for as long as a site may be silent."""
    from orangecontrib.tasteogram.fetching.transfer import Transfer  # httpx is slow to import

    transfer = Transfer(link, most, abandoned)
    transfer.run()
    content, _link = transfer.outcome()
    return content


def download(link: str, most: int, progress: Progress = unwatched) -> tuple[bytes, str]:
    """The bytes at a link, and the link that they came from after redirects.

    The transfer has a thread of its own, so that neither the time limit nor cancelling has to
    wait for a silent site.
    """
    from orangecontrib.tasteogram.fetching.transfer import Transfer  # httpx is slow to import

    transfer = Transfer(link, most, threading.Event())
    threading.Thread(target=transfer.run, daemon=True).start()
    try:
        while time.monotonic() < transfer.deadline:
            if wait([transfer.result], timeout=0.05).done:
                break
            progress(transfer.share)
        return transfer.outcome()
    finally:
        transfer.abandoned.set()
