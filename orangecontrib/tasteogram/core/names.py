"""Names of people and titles of items, and the order that settles ties.

Name order is natural alphabetical order: letter case does not count, an accented letter follows
its plain one (Cvetka, Črt, Dana), and 2 comes before 10. It is one order for all languages, in
which Ukrainian and Arabic names stand as in those languages' dictionaries.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

_NUMBER = re.compile(r"[0-9]+")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_STROKED = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])E?\b")
_AFTER_EVERY_LETTER = 0xF0000
_UKRAINIAN_APOSTROPHE = re.compile(r"(?<=[а-я])['’ʼ](?=[яюєії])")
_FOLLOWS = {"ґ": "г", "є": "е", "і": "и"}
"""Letters that Unicode has after я. Being accented, ї then follows і, and й follows both."""
_COUNTS_AS = {
    "œ": "oe",
    "\N{ARABIC LETTER ALEF WASLA}": "\N{ARABIC LETTER ALEF}",
    "\N{ARABIC LETTER TEH MARBUTA}": "\N{ARABIC LETTER TEH}",
    "\N{ARABIC LETTER ALEF MAKSURA}": "\N{ARABIC LETTER YEH}",
    "\N{ARABIC TATWEEL}": "",
}


class _Letters(dict[int, str]):
    """For `str.translate`: an accent sorts after every letter, so č comes between cz and d."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        accent = chr(_AFTER_EVERY_LETTER + code % 0x10000)
        if letter in _COUNTS_AS:
            letter = _COUNTS_AS[letter]
        elif letter in _FOLLOWS:
            letter = _FOLLOWS[letter] + chr(_AFTER_EVERY_LETTER)
        elif letter.isdecimal():
            letter = str(int(letter))
        elif unicodedata.combining(letter):  # a vowel mark or a hamza makes no other letter
            letter = "" if unicodedata.name(letter).startswith("ARABIC") else accent
        elif code > 127 and (plain := _STROKED.match(unicodedata.name(letter, ""))):
            letter = plain[1].lower() + accent  # đ, ł and ø have no accent to take off
        self[code] = letter
        return letter


_LETTERS = _Letters()


def _by_size(number: re.Match[str]) -> str:
    """A number with its length put before its digits, so that 2 sorts before 10."""
    digits = number[0].lstrip("0")
    return f"0{chr(len(digits) + 1)}{digits}"


def _letters(name: str) -> str:
    """The name in lower case, with each accent parted from its letter, and made to sort last."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return _UKRAINIAN_APOSTROPHE.sub("", letters).translate(_LETTERS)


def name_key(name: str) -> str:
    """The key that sorts names in name order."""
    letters = _NUMBER.sub(_by_size, _letters(name))
    return f"{letters}\0{name}"  # the name itself settles the order of Ana and ANA


def without_accents(name: str) -> str:
    """The name in lower case, with č as c and ł as l."""
    return "".join(letter for letter in _letters(name) if ord(letter) < _AFTER_EVERY_LETTER)


def match_key(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def as_name(label: object) -> str:
    """A number is a name too; pandas may have made 196.0 of it."""
    if type(label) is str:  # the usual case, which is worth a shortcut among a million names
        return label
    is_whole = isinstance(label, float | np.floating) and float(label).is_integer()
    return f"{label:.0f}" if is_whole else str(label)


def in_own_type(ids: Sequence[str], is_text: bool) -> np.ndarray:
    """The ids as whole numbers if all are written as such, so 007 stays text. "" is None."""
    are_numbers = not is_text and all(_WHOLE.fullmatch(each) for each in ids if each)
    own_type = int if are_numbers else str
    return np.array([own_type(each) if each else None for each in ids], dtype=object)


def unpadded(ids: Iterable[str]) -> "Names":
    """The ids without leading zeros, which pandas and spreadsheets drop from 00012."""
    stripped = (each.strip() for each in ids)
    return Names((each.lstrip("0") or "0") if each.isdecimal() else each for each in stripped)


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with repeats told apart: Ana, Ana (2), Ana (3)."""
    given = list(names)
    taken = set(given)  # also those still to come, as one may be Ana (2) already
    last_number: dict[str, int] = {}
    result = []
    for name in given:
        new = name
        is_repeat = name in last_number
        while is_repeat and new in taken:
            last_number[name] += 1
            new = f"{name} ({last_number[name]})"
        last_number.setdefault(name, 1)
        taken.add(new)
        result.append(new)
    return result


def without_repeat_number(name: str) -> str:
    """Ana, for the Ana (2) that `distinct` makes. A year in brackets stays."""
    return re.sub(r" \(\d{1,3}\)$", "", name)


def stem(name: str) -> str:
    """What namesakes have in common: the reader calls them Ana and Ana (2), or adds a year."""
    return match_key(re.sub(r" \(\d+\)$", "", name))


def first_in_doubt(written: Sequence[str], names: Iterable[str]) -> tuple[str, list[str]] | None:
    """The first written name that could be any of some namesakes, with those; or None.

    Ana is in no doubt if Ana (2) is written too.
    """
    namesakes = defaultdict(list)
    for name in names:
        namesakes[stem(name)].append(name)
    keys = set(map(match_key, written))
    for text in written:
        alike = namesakes.get(match_key(text), [])
        others = set(map(match_key, alike)) - {match_key(text)}
        if len(alike) > 1 and keys.isdisjoint(others):
            return text, alike
    return None


class Names(tuple[str, ...]):
    """A tuple of names that remembers their order and their positions."""

    @classmethod
    def of(cls, names: Iterable[object]) -> "Names":
        return names if isinstance(names, Names) else cls(map(as_name, names))

    @classmethod
    def ordered(cls, names: Iterable[str]) -> "Names":
        """Names that are known to be in name order already."""
        result = cls(names)
        result.__dict__["order"] = np.arange(len(result))
        return result

    @classmethod
    def numbered(cls, count: int) -> "Names":
        return cls.ordered(map(str, range(1, count + 1)))

    @cached_property
    def order(self) -> np.ndarray:
        """The positions of the first name in name order, of the second, and so on."""
        keys = [name_key(name) for name in self]
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.intp)

    @cached_property
    def rank(self) -> np.ndarray:
        """For each position, that name's place in name order."""
        return np.argsort(self.order, kind="stable")

    @cached_property
    def in_order(self) -> bool:
        return bool((self.order == np.arange(len(self))).all())

    @cached_property
    def position(self) -> dict[str, int]:
        return dict(zip(self, range(len(self))))

    def at(self, positions: Iterable[int]) -> list[str]:
        return [self[i] for i in positions]

    def find(self, names: Iterable[object]) -> np.ndarray:
        """The position of each of `names`, or -1."""
        return np.array([self.position.get(as_name(name), -1) for name in names], dtype=np.intp)

    def match(self, names: Iterable[str]) -> np.ndarray:
        """As `find`, but a name may differ in letter case or spacing if only one fits."""
        wanted = list(names)
        found = self.find(wanted)
        if (found >= 0).all():
            return found
        unclaimed: dict[str, list[int]] = {}
        for position in np.setdiff1d(np.arange(len(self)), found):
            unclaimed.setdefault(match_key(self[position]), []).append(int(position))
        for place in np.flatnonzero(found < 0):
            fitting = unclaimed.pop(match_key(wanted[place]), [])
            if len(fitting) == 1:
                found[place] = fitting[0]
        return found


def united(groups: Iterable[Names]) -> tuple[Names, list[np.ndarray]]:
    """All the names, each once whatever its letter case, and where each group's are among them."""
    everyone = Names()
    places = []
    for names in groups:
        place = everyone.match(names)
        new = np.flatnonzero(place < 0)
        place[new] = len(everyone) + np.arange(len(new))
        everyone = Names([*everyone, *names.at(new)])
        places.append(place)
    return everyone, places
