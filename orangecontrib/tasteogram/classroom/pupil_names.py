"""Names as pupils type them, and finding one on the class list."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import count

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import without_accents
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import clean

LONGEST_NAME = 40


class BadName(Refusal):
    """Its text never repeats the name."""


def tidy_name(typed: str) -> str:
    name = " ".join(clean(typed).split())
    if not any(letter.isalnum() for letter in name):
        raise BadName(_("Type your name."))
    if len(name) > LONGEST_NAME:
        message = _("That name is too long. Use at most {limit} letters.")
        raise BadName(message.format(limit=LONGEST_NAME))
    return name


@lru_cache(maxsize=4096)
def same_name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spaces or unseen characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CZ")


def letters_key(name: str) -> str:
    """Also whatever their accents and punctuation."""
    letters = without_accents(name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")


def _words_key(name: str) -> str:
    """Also whichever of the first name and the surname comes first."""
    return " ".join(sorted(map(letters_key, name.split())))


def on_list(name: str, pupils: Sequence[str]) -> str | None:
    """The list's spelling of a name. The closest match wins, so Žan and Zan can both be there."""
    keys: tuple[Callable[[str], str], ...] = (same_name_key, letters_key, _words_key)
    for key in keys:
        wanted = key(name)
        if found := [pupil for pupil in pupils if key(pupil) == wanted]:
            return found[0] if len(found) == 1 else None
    return None


def numbered(name: str, taken: Iterable[str]) -> str:
    """The first that is free of Ana, Ana (2), Ana (3)..."""
    keys = set(map(same_name_key, taken))
    tries = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in tries if same_name_key(each) not in keys)
