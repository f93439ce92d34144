"""What the text of one cell is: a number, a tick, a picture, a time..."""

import math
import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from orangecontrib.tasteogram.reading import words


class Kind(Enum):
    NUMBER = auto()
    YES = auto()
    NO = auto()
    MISSING = auto()
    PICTURE = auto()
    LINK = auto()
    EMAIL = auto()
    TIME = auto()
    TEXT = auto()


MARKS = (Kind.NUMBER, Kind.YES, Kind.NO, Kind.MISSING)
"""What may stand where a person meets an item."""

TICKS = frozenset("✓✔☑✅√🗸🗹ü\uf0fc")  # the last two are a tick in Wingdings
CROSSES = frozenset("x×✕✖✗✘☓❌❎")
NOTHING = frozenset(["n/a", "n.a.", "#n/a", "?", "-", "--", "–", "—", ".", "/"])
"""Cells that never stand for a name or a title. NA and None are not here, as they might."""
DITTO = frozenset(['"', "〃", "-||-", "-II-", "-//-", "″", "”"])
PROGRAMS_NOTHING = frozenset(["NULL", "null", "\\N", "<NA>", "NaN", "nan"])
"""What databases and pandas write for an empty cell. Nobody writes a name so."""
_YES = words.YES | TICKS | CROSSES | set("+*•●■☒★⭐♥❤👍")
_NO = words.NO | set("☐👎")
_MISSING = NOTHING | {"na", "nan", "null", "none", "\\n", "<na>"}

_NUMBER = re.compile(
    r"[-+−]?([0-9]{1,40}([.,][0-9]*)?|[.,][0-9]+)(e[-+]?[0-9]{1,2}|e[-+][0-9]{3})?( ?%)?"
)
"""A longer row of digits is a code, or a key that was held down."""
_NUMBERED = re.compile(
    r"([-+]?\d\d?(?:\.\d\d?)?)(?: ?[-–=:(.)] ?\D+| [^\d,;]+)|\D+ \((\d\d?)\)|(\d\d?) ?/ ?(?:5|10)"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_PATTERNS = {
    Kind.PICTURE: re.compile(
        r"(?s:data:image/.+)|.+\.(jpe?g|jfif|png|gif|webp|bmp|tiff?|svg|avif|heic)([?#].*)?"
    ),
    Kind.LINK: re.compile(r"(https?|file)://.+"),
    Kind.EMAIL: re.compile(r"[^@\s]+@[^@\s.]+\.[^@\s]+"),
    Kind.TIME: re.compile(
        r"\d{1,4}([-/.]) ?\d{1,2}\1 ?\d{2,4}([ ,t].*)?|.*\d:\d\d:\d\d.*|"
        rf"(\d\d?\.?[ -]{_MONTH}|{_MONTH} \d\d?),?[ -]\d\d(\d\d)?\b.*"
    ),
}
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colour
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LONGEST_PATTERN = 2000


def clean(text: str) -> str:
    """The text without stray spaces and unseen characters.

    Line breaks stay, as they may part two picks.
    """
    if text.isascii() and text.isprintable():
        text = " ".join(text.split())
    else:
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    # ="007" is how a program keeps Excel from dropping the zeros.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def plain(text: str) -> str:
    """The text in lower case, and without the request to draw a symbol as an emoji."""
    return text.casefold().rstrip("\ufe0f")


@lru_cache(maxsize=20_000)
def kind_of(text: str) -> Kind:
    """What a cell holds, going by its text alone: a number, a yes, a date, a link and so on."""
    text = plain(text[:_LONGEST_PATTERN])
    if _NUMBER.fullmatch(text):
        return Kind.NUMBER
    for kind, texts in ((Kind.YES, _YES), (Kind.NO, _NO), (Kind.MISSING, _MISSING)):
        if text in texts:
            return kind
    return next((kind for kind, form in _PATTERNS.items() if form.fullmatch(text)), Kind.TEXT)


def value_of(text: str) -> float:
    """A number with a decimal point or comma; 1 for yes and 0 for no; otherwise NaN."""
    kind = kind_of(text)
    if kind is Kind.NUMBER and len(text) <= _LONGEST_PATTERN:
        return float(text.replace(",", ".").replace("−", "-").rstrip("\ufe0f %"))
    return {Kind.YES: 1.0, Kind.NO: 0.0}.get(kind, math.nan)


def rating_in(text: str) -> float:
    """As `value_of`, and also the number in "5 - great", "Great (5)", "4/5" and "★★★☆☆"."""
    if found := _NUMBERED.fullmatch(text):
        return float(next(filter(None, found.groups())))
    if len(text) > 1 and (stars := re.fullmatch("([★⭐]+)☆*", text.replace("\ufe0f", ""))):
        return len(stars[1])
    return value_of(text)


def number_text(number: float) -> str:
    """1917.0 is the film 1917."""
    if math.isnan(number):
        return ""
    return str(int(number)) if abs(number) < 1e16 and number % 1 == 0 else f"{number:.15g}"


def shortened(text: str, most: int = 40) -> str:
    """A cell, for quoting in a message of one line."""
    text = text.replace("\n", " ")
    return text if len(text) <= most else f"{text[: most - 1]}…"


def sentences(*texts: str) -> str:
    """One after another on a line. A header may end in a question mark or a colon of its own."""
    given = [text.rstrip(":.") for text in texts if text]
    ended = [text if text.endswith("?") else f"{text}." for text in given[:-1]]
    return " ".join([*ended, *given[-1:]])
