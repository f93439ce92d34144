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
_ISOLATE = "\N{FIRST STRONG ISOLATE}"
_END_OF_ISOLATE = "\N{POP DIRECTIONAL ISOLATE}"
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = ("R", "AL")
"""Unicode's classes of such letters. Those of the others are "L"."""

_program_language = ENGLISH
_block_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def files() -> dict[str, Path]:
    """Each language's file, by its code: first the whole languages, and then the pupils' ones."""
    paths = [*sorted(LOCALE.glob("*.po")), *sorted(PUPILS_LOCALE.glob("*.po"))]
    return {path.stem: path for path in paths}


@cache
def whole_languages() -> list[str]:
    """The codes of the languages that have the teacher's messages too."""
    return [ENGLISH, *(code for code, path in files().items() if path.parent == LOCALE)]


@cache
def _compiled(path: Path) -> bytes:
    """A .po file in the binary form that gettext reads. So no language needs compiling."""
    return polib.pofile(str(path)).to_binary()


@cache
def _catalogue(code: str, fallback: str = ENGLISH) -> gettext.NullTranslations:
    """A language's messages. Those that it lacks are taken from the `fallback` language."""
    if code not in files():
        return gettext.NullTranslations()
    catalogue = gettext.GNUTranslations(io.BytesIO(_compiled(files()[code])))
    if fallback != code:
        catalogue.add_fallback(_catalogue(fallback))
    return catalogue


def _spoken() -> gettext.NullTranslations:
    """The messages of the language that is spoken now. What it lacks is said in the teacher's."""
    code = language()
    return _catalogue(code, teachers_language(code))


def _own_name(code: str) -> str:
    # Translators: the name of your own language, in it, as Orange's settings spell it.
    return _catalogue(code).pgettext("this language", "English")


@cache
def languages() -> dict[str, str]:
    """By its code, the own name of each language that pupils can read. English is first."""
    names: dict[str, str] = {}
    for code in [ENGLISH, *files()]:
        name = _own_name(code)
        names[code] = code if name in names.values() else name  # not filled in yet
    return names


def language() -> str:
    """The code of the language that messages are in right now."""
    return _block_language.get() or teachers_language()


def teachers_language(of_class: str = "") -> str:
    """The language of the teacher's messages.

    It is the class's if one is given and we have the teacher's messages in it. Otherwise it is the
    program's, if we have them in that, and otherwise English.
    """
    whole = whole_languages()
    if of_class in whole:
        return of_class
    return _program_language if _program_language in whole else ENGLISH


def pupils_language() -> str:
    """The language of a class for which none has been chosen."""
    return _program_language


def in_language(class_key: str, code: str) -> str:
    """Add to a class's key the language that the class reads.

    This is the one way in which a class's language travels. The key goes wherever the class's
    data does, so every widget, slip and tablet calls a pupil by the same animal, in the same word.
    """
    return f"{class_key}/{code}"


def split_language(class_key: str) -> tuple[str, str]:
    """Undo `in_language`: give the bare key and the language, or else the `pupils_language`."""
    if "/" not in class_key:
        return class_key, pupils_language()
    bare_key, _slash, code = class_key.rpartition("/")
    return bare_key, code or pupils_language()


def set_language(code: str) -> None:
    """Set the language of the whole program. With a pupils' language, the teacher gets English."""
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
    """Translate a message for the teacher, in a place where the other messages are for pupils."""
    return _catalogue(teachers_language(language())).gettext(message)


def is_read_from_right(text: str, if_even: bool = False) -> bool:
    """Whether a text runs from right to left, on the screen and on paper alike.

    It runs as most of its letters do, so a Hebrew sentence may begin with "PDF". Parts that are
    `isolated` do not count. `if_even` is the answer where the letters do not decide.
    """
    from_left = from_right = 0
    depth = 0
    for letter in text:
        kind = unicodedata.bidirectional(letter)
        if letter == _ISOLATE:
            depth += 1
        elif letter == _END_OF_ISOLATE:
            depth -= 1
        elif depth <= 0 and kind == "L":
            from_left += 1
        elif depth <= 0 and kind in _RIGHT_TO_LEFT:
            from_right += 1
    return if_even if from_right == from_left else from_right > from_left


@cache
def is_right_to_left(code: str) -> bool:
    """Whether a language is written from right to left. Its own name for itself tells."""
    return is_read_from_right(_own_name(code))


def isolated(text: str) -> str:
    """Prepare a name or a title for use in a message, so that its script cannot scramble the rest.

    Pass every name through this, or through `listing`, before it goes into a sentence for pupils.
    """
    has_our_own_marks = _ISOLATE in text and text.count(_ISOLATE) == text.count(_END_OF_ISOLATE)
    if not has_our_own_marks:  # a `listing` has ours; any others were typed, and could play tricks
        text = _DIRECTION_MARKS.sub("", text)
    kinds = () if text.isascii() else map(unicodedata.bidirectional, text)
    has_right_to_left_letters = any(kind in _RIGHT_TO_LEFT for kind in kinds)
    if has_right_to_left_letters or is_right_to_left(language()):
        return f"{_ISOLATE}{text}{_END_OF_ISOLATE}"
    return text


def listing(names: Sequence[str], most: int = 8, between: str = ", ", of: int = 0) -> str:
    """Join names for use in a message, as in "Ana, Bo, Cene and 12 more".

    Only the first `most` are named, unless just one would be left. If `names` are only the start of
    a longer list, `of` is that list's length.
    """
    rest = max(len(names), of) - most
    if rest <= 1 and of <= len(names):
        return between.join(map(isolated, names))
    return ngettext("{names} and {count} more", "{names} and {count} more", rest).format(
        names=between.join(map(isolated, names[:most])), count=rest
    )
