"""A file that is packed with gzip, bzip2 or xz."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from typing import Any

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _

_OPENERS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
"""The ways of unpacking, by the bytes that such a file starts with."""


def is_packed(content: bytes) -> bool:
    return any(re.match(start, content) for start in _OPENERS)


def unpacked(content: bytes, most: int, progress: Progress) -> bytes:
    """At most so many bytes. It is the very same, if it is not packed."""
    opener = next((each for start, each in _OPENERS.items() if re.match(start, content)), None)
    if opener is None:
        return content
    packed = io.BytesIO(content)
    result = io.BytesIO()
    try:
        with opener(packed, "rb") as file:
            while piece := file.read(limits.MEGABYTE):
                progress(packed.tell() / len(content))
                result.write(piece)
                check_unpacked_size(result.tell(), most)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        message = _("This file is cut off or damaged. Download or save it again.")
        raise Refusal(message) from error
    return result.getvalue()


def check_unpacked_size(size: int, most: int) -> None:
    if size > most:
        message = _("Unpacked, this file is larger than the limit of {size} MB. Use a smaller one.")
        raise Refusal(message.format(size=most // limits.MEGABYTE))
