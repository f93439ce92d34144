"""The PDFs' font, which is DejaVu Sans as matplotlib ships it, and fitting text into a box."""

import unicodedata
from functools import cache
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

LACKING = "□"
LEADING = 1.18
SMALLEST = 5.0


@cache
def font(bold: bool) -> TTFont:
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    loaded = TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"))
    pdfmetrics.registerFont(loaded)
    return loaded


def printable(text: str, bold: bool) -> tuple[str, set[str]]:
    """The text as it can be printed, and the characters that a box stands in for.

    Right-to-left scripts count as lacking: ReportLab would set them backwards.
    """
    letters = [
        letter
        for letter in " ".join(unicodedata.normalize("NFC", text).split())
        if unicodedata.category(letter) not in ("Cf", "Cc") and letter != "\ufe0f"
    ]
    lacking = {
        letter
        for letter in letters
        if ord(letter) > 0xFFFF
        or ord(letter) not in font(bold).face.charToGlyph
        or unicodedata.bidirectional(letter) in ("R", "AL")
    }
    return "".join(LACKING if letter in lacking else letter for letter in letters), lacking


def fitted(
    text: str, width: float, height: float, size: float, bold: bool
) -> tuple[list[str], float]:
    """Lines and a size that fit, all in points.

    The text shrinks a little before a word is broken, and a lot before its end is cut off.
    """
    text, wished = text[:600], size
    longest = max((font(bold).stringWidth(word, 1) for word in text.split()), default=0)
    size = max(min(size, width / max(longest, 1e-9) - 0.01), 0.7 * size, min(SMALLEST, wished))
    while True:
        lines, most = _wrapped(text, width, size, bold), max(int(height / size / LEADING), 1)
        if len(lines) <= most:
            return lines, size
        if size <= SMALLEST:
            return [*lines[: most - 1], f"{lines[most - 1][:-2]}…"], size
        size = max(size - 0.5, SMALLEST)


def _wrapped(text: str, width: float, size: float, bold: bool) -> list[str]:
    lines, measure = [""], font(bold).stringWidth
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if measure(joined, size) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if lines[-1] and measure(lines[-1] + letter, size) > width:
                lines.append("")
            lines[-1] += letter
    return lines
