"""From a picture's bytes to a small image, in bounded memory."""

import base64
import io
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageOps

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.fetching import inline_bytes, is_inline, limits
from orangecontrib.tasteogram.fetching.workers import Workers
from orangecontrib.tasteogram.i18n import _

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_STRIP_PIXELS = 2_000_000
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<")

_one_at_a_time = Workers(1, "unpacking")
"""The largest picture takes 260 MB unpacked, so the whole program unpacks one at a time.

A lock would not do: each thread that took a turn would keep that memory for itself."""


def decoded(content: Callable[[], bytes], size: int) -> Image.Image:
    """A picture scaled to fit `size` x `size`, as RGB or RGBA.

    `content` gives its bytes, and is called only when its turn comes, so that none wait in memory.
    """
    return _one_at_a_time.submit(lambda: _decoded(content(), size)).result()


def _decoded(content: bytes, size: int) -> Image.Image:
    """Decode a picture, the right way up and with `size` pixels on its longer side."""
    Image.init()
    try:
        if _XML.match(content):
            content = _drawn(content, size)
        opened = Image.open(io.BytesIO(content), formats=[f for f in FORMATS if f in Image.OPEN])
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        opened.draft(None, (size, size))  # a JPEG can be unpacked straight to a smaller size
        # Shrink it roughly to three times the size. The last step, below, is slower but sharp.
        image = _reduced(opened, factor=max(max(opened.size) // (3 * size), 1))
        # A phone keeps in the EXIF data which way up its photo goes.
        image.info["exif"] = opened.getexif().tobytes()
        image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        message = _("This picture has more than {count} megapixels. Use a smaller one.")
        raise Refusal(message.format(count=limits.PICTURE_PIXELS // 1_000_000)) from None
    except Refusal:
        raise
    except Exception:  # a damaged picture fails in many ways
        raise Refusal(_("This is not a picture that we can show. Use JPEG or PNG.")) from None
    scale = size / max(image.size)
    fitted = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
    return image.resize(fitted, Image.Resampling.LANCZOS)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """The image, `factor` times smaller. It goes strip by strip, as each conversion copies."""
    image.load()
    is_clear = image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info
    mode = "RGBA" if is_clear else "RGB"
    width, height = image.size
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    step = max(_STRIP_PIXELS // (width * factor), 1) * factor
    for top in range(0, height, step):
        strip = image.crop((0, top, width, min(top + step, height)))
        if strip.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _drawn(svg: bytes, size: int) -> bytes:
    """An SVG as a PNG. Its links to other files are dropped: they could show private ones."""
    import matplotlib
    import resvg_py

    root = ElementTree.fromstring(svg)
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            if name.endswith("href") and not value.startswith("#"):
                element.set(name, _within_limits(value, size) if is_inline(value) else "")
    text = ElementTree.tostring(root, encoding="unicode")
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    families = ("font_family", "serif_family", "sans_serif_family")
    # Any font that the computer lacks falls back to this one, which comes with matplotlib.
    lettering: dict[str, Any] = dict.fromkeys(families, "DejaVu Sans")
    lettering["font_files"] = [str(font)]
    return bytes(resvg_py.svg_to_bytes(text, width=size, height=size, dpi=96, **lettering))


def _within_limits(address: str, size: int) -> str:
    """A picture inside an SVG is held to the same limits, and made small first."""
    file = io.BytesIO()
    _decoded(inline_bytes(address), size).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
