"""Messages in the reader's language.

A language is one file, ``locale/<code>.po``. The program as a whole speaks one language
(`set_language`); a pupils' page or a PDF can be made in another (`speaking`).
"""

import gettext
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import polib

ENGLISH = "en"
LOCALE = Path(__file__).with_name("locale")

_program_language = ENGLISH
_block_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    path = LOCALE / f"{code}.po"
    if path not in LOCALE.glob("*.po"):
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))


@cache
def languages() -> dict[str, str]:
    """Each language's code and its own name for itself, English first."""
    names: dict[str, str] = {}
    for code in [ENGLISH, *sorted(path.stem for path in LOCALE.glob("*.po"))]:
        with speaking(code):
            # Translators: the name of your own language, in it, as Orange's settings spell it.
            name = pgettext("this language", "English")
        names[code] = code if name in names.values() else name  # not filled in yet
    return names


def language() -> str:
    """The code of the language that messages are in right now."""
    return _block_language.get() or _program_language


def set_language(code: str) -> None:
    """Make the whole program, in every thread, speak this language."""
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
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, int(count))


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)


def listing(names: Sequence[str], most: int = 8, between: str = ", ", of: int = 0) -> str:
    """Names for use in a message: "Ana, Bo, Cene and 12 more". They may be the first `of` more."""
    rest = max(len(names), of) - most
    if rest <= 1 and of <= len(names):
        return between.join(names)
    return ngettext("{names} and {count} more", "{names} and {count} more", rest).format(
        names=between.join(names[:most]), count=rest
    )
