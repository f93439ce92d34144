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
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _

_OPENERS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
"""The ways of unpacking, by the bytes that such a file starts with."""


def unpacked(content: bytes) -> bytes:
    """The very same, if it is not packed."""
    for start, opener in _OPENERS.items():
        if re.match(start, content):
            try:
                with opener(io.BytesIO(content), "rb") as file:
                    content = file.read(limits.FILE_BYTES + 1)
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                message = _("This file is cut off or damaged. Download or save it again.")
                raise Refusal(message) from error
            check_unpacked_size(len(content))
            break
    return content


def check_unpacked_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        message = _("Unpacked, this file is larger than the limit of {size} MB. Use a smaller one.")
        raise Refusal(message.format(size=limits.FILE_BYTES // limits.MEGABYTE))
