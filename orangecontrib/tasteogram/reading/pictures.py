"""Items' pictures: where a cell points, and the picture that is there."""

import hashlib
import io
import os
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.fetching import download, file_bytes, is_link
from orangecontrib.tasteogram.storage.folders import cache_folder, pasted_folder

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
FRESH_SECONDS = 7 * 24 * 3600
"""After this long a cached picture is fetched again, if its site can be reached."""
_DRIVE = re.compile(r"https://drive\.google\.com/(?:file/d/|open\?id=)([\w-]+)")


def resolve(cell: str, base: str) -> str:
    """The absolute path or link for a cell of a table whose folder, or link, is `base`; or "".

    Under a link the result is a link, or a picture that was pasted into the workbook: a download
    cannot make us open local files.
    """
    if not cell:
        return ""
    if shared := _DRIVE.match(cell):
        return f"https://drive.google.com/uc?export=download&id={shared[1]}"
    if is_link(cell) or Path(cell).parent == pasted_folder():
        return cell
    cell = cell.replace("\\", "/")
    try:
        if is_link(base):
            link = urljoin(base, cell)
            return link if is_link(link) else ""
        if cell.lower().startswith("file:"):
            cell = url2pathname(urlsplit(cell).path)
    except ValueError:
        return ""
    return os.path.normpath(Path(base, cell).absolute())


def picture(address: str, size: int) -> "Image":
    """The picture at a path or link, scaled to fit `size` x `size`, as RGB or RGBA."""
    if not is_link(address):
        return _decode(file_bytes(Path(address), limits.PICTURE_BYTES), size)
    folder = cache_folder() / "pictures"
    cached = folder / hashlib.sha256(address.encode(errors="replace")).hexdigest()
    known = None
    with suppress(OSError, Refusal):
        known = _decode(cached.read_bytes(), size)
        if time.time() - cached.stat().st_mtime < FRESH_SECONDS:
            return known
    try:
        content = download(address, limits.PICTURE_BYTES)[0]
        image = _decode(content, size)
    except Refusal:
        if known is None:
            raise
        return known
    with suppress(OSError):  # without a cache we are only slower
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(content)
        Path(file.name).replace(cached)
    return image


def _decode(content: bytes, size: int) -> "Image":
    from PIL import Image, ImageOps

    too_large = _("This picture has more than {count} megapixels. Use a smaller one.").format(
        count=limits.PICTURE_PIXELS // 1_000_000
    )
    try:
        opened = Image.open(io.BytesIO(content), formats=FORMATS)
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        opened.draft(None, (size, size))
        image = ImageOps.exif_transpose(opened)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except Exception:  # a damaged picture fails in many ways
        raise Refusal(_("This is not a picture that we can show. Use JPEG or PNG.")) from None
    scale = size / max(image.size)
    fitted = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
    return image.resize(fitted, Image.Resampling.LANCZOS, reducing_gap=3)
