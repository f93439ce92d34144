"""Messages in the reader's language.

A language is one file. ``locale/<code>.po`` has every message, and ``locale/pupils/<code>.po`` has
only those that pupils see. The program as a whole speaks one language (`set_language`); a pupil's
page, a slide or a PDF can be made in another (`speaking`).
"""

import gettext
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import polib

ENGLISH = "en"
LOCALE = Path(__file__).with_name("locale")
PUPILS_LOCALE = LOCALE / "pupils"
_ISOLATE, _END_OF_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = ("R", "AL")
"""Unicode's classes of such letters. Those of the others are "L"."""

_program_language = ENGLISH
_block_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def files() -> dict[str, Path]:
    """By a language's code, its file: first the whole languages, and then the pupils'."""
    paths = [*sorted(LOCALE.glob("*.po")), *sorted(PUPILS_LOCALE.glob("*.po"))]
    return {path.stem: path for path in paths}


@cache
def whole_languages() -> list[str]:
    """The codes of those that have the teacher's messages too."""
    return [ENGLISH, *(code for code, path in files().items() if path.parent == LOCALE)]


@cache
def _compiled(path: Path) -> bytes:
    return polib.pofile(str(path)).to_binary()


@cache
def _catalogue(code: str, fallback: str = ENGLISH) -> gettext.NullTranslations:
    if code not in files():
        return gettext.NullTranslations()
    catalogue = gettext.GNUTranslations(io.BytesIO(_compiled(files()[code])))
    if fallback != code:
        catalogue.add_fallback(_catalogue(fallback))
    return catalogue


def _spoken() -> gettext.NullTranslations:
    """What a pupils' language lacks is said in the teacher's."""
    code = language()
    return _catalogue(code, teachers_language(code))


def _own_name(code: str) -> str:
    # Translators: the name of your own language, in it, as Orange's settings spell it.
    return _catalogue(code).pgettext("this language", "English")


@cache
def languages() -> dict[str, str]:
    """The code of each that pupils can read, and its own name for itself, English first."""
    names: dict[str, str] = {}
    for code in [ENGLISH, *files()]:
        name = _own_name(code)
        names[code] = code if name in names.values() else name  # not filled in yet
    return names


def language() -> str:
    """The code of the language that messages are in right now."""
    return _block_language.get() or teachers_language()


def teachers_language(of_class: str = "") -> str:
    """The class's if we have the teacher's messages in it; or else the program's; or English."""
    wanted = (of_class, _program_language, ENGLISH)
    return next(code for code in wanted if code in whole_languages())


def pupils_language() -> str:
    """That of a class for which none has been chosen."""
    return _program_language


def set_language(code: str) -> None:
    """For the whole program, in every thread. With a pupils' language, the teacher gets English."""
    global _program_language
    _program_language = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak another language inside a `with` block, in this thread alone."""
    token = _block_language.set(code)
    try:
        yield
    finally:
        _block_language.reset(token)


def _(message: str) -> str:
    return _spoken().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _spoken().ngettext(singular, plural, int(count))


def pgettext(context: str, message: str) -> str:
    return _spoken().pgettext(context, message)


def aside(message: str) -> str:
    """A message for the teacher, in a place where the others are for pupils."""
    return _catalogue(teachers_language(language())).gettext(message)


def is_read_from_right(text: str) -> bool:
    """Whether it is read from right to left, which its first letter outside `isolated` decides."""
    depth = 0
    for letter in text:
        kind = unicodedata.bidirectional(letter)
        if kind in ("FSI", "LRI", "RLI"):
            depth += 1
        elif kind == "PDI":
            depth -= 1
        elif depth <= 0 and kind in ("L", *_RIGHT_TO_LEFT):
            return kind != "L"
    return False


def is_right_to_left(code: str) -> bool:
    """A language is written in the direction of its own name."""
    return is_read_from_right(_own_name(code))


def isolated(text: str) -> str:
    """A name or a title for use in a message, so that its direction cannot scramble the rest."""
    if text.count(_ISOLATE) != text.count(_END_OF_ISOLATE) or _ISOLATE not in text:
        text = _DIRECTION_MARKS.sub("", text)  # they are not those of a `listing`
    has_such_letters = any(unicodedata.bidirectional(each) in _RIGHT_TO_LEFT for each in text)
    if has_such_letters or is_right_to_left(language()):
        return f"{_ISOLATE}{text}{_END_OF_ISOLATE}"
    return text


def listing(names: Sequence[str], most: int = 8, between: str = ", ", of: int = 0) -> str:
    """Names for use in a message: "Ana, Bo, Cene and 12 more". They may be the first `of` more."""
    rest = max(len(names), of) - most
    if rest <= 1 and of <= len(names):
        return between.join(map(isolated, names))
    return ngettext("{names} and {count} more", "{names} and {count} more", rest).format(
        names=between.join(map(isolated, names[:most])), count=rest
    )
