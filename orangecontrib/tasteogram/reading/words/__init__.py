"""What a header's words suggest. Without them we ask more. Each language has a file of them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

Words = frozenset[str]

LANGUAGES: list[dict[str, str]] = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.toml"))
]


def _listed(*names: str) -> Words:
    return frozenset(
        word for lists in LANGUAGES for name in names for word in lists.get(name, "").split()
    )


NAME, SURNAME, WHOLE_NAME = _listed("name"), _listed("surname"), _listed("whole_name")
PERSON, ITEM, CHOICE = _listed("person"), _listed("item"), _listed("choice")
RATING, COUNT, TOTAL = _listed("rating"), _listed("count"), _listed("total")
TIME, YEAR, EMAIL, ID = _listed("time"), _listed("year"), _listed("email"), _listed("id")
PICTURE, NOT_PICTURE, COMMENT = _listed("picture"), _listed("not_picture"), _listed("comment")
ABOUT_PEOPLE, ABOUT_ITEMS = _listed("about_people"), _listed("about_items")
ATTRIBUTE = _listed("attribute", "about_people", "about_items", "rating", "picture", "year")
FILLER, ORDINAL, ASKING = _listed("filler"), _listed("ordinal"), _listed("asking")
BASKET, YES, NO = _listed("basket"), _listed("yes"), _listed("no")
WHO, GENRE = _listed("who"), _listed("genre")
_WITH_TOTAL = _listed("with_total")
_NEGATION, _KNOWING, UNKNOWN = _listed("negation"), _listed("knowing"), _listed("unknown")
_LIKING = {
    word: place
    for lists in LANGUAGES
    for place, alike in enumerate(lists.get("liking", "").split("<"), -3)
    for word in alike.split()
}
_STRONGER, _WEAKER = _listed("stronger"), _listed("weaker")


@lru_cache(maxsize=4096)
def words_of(header: str) -> tuple[str, ...]:
    """ "userId" is user, id; "Časovni žig" is casovni, zig; "Rating (1-5)" is rating."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200])
    text = re.sub(r"(?<=.)\([^)]*\)|\[[^a-zA-Z]*\]", " ", text)
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W\d_]+|[0-9]+", text.casefold()))


def _among(word: str, words: Words) -> bool:
    return word in words or (len(word) > 3 and word.removesuffix("s") in words)


def mentions(header: str, words: Words) -> bool:
    return any(_among(word, words) for word in words_of(header))


def says(header: str, words: Words, besides: Words = FILLER) -> bool:
    """Whether the header is one of the words and little else: "Movie title", not "Scary Movie"."""
    return mentions(header, words) and all(
        _among(word, words) or _among(word, besides) for word in words_of(header)
    )


def says_person(header: str) -> bool:
    return says(header, PERSON, FILLER | NAME)


def says_name(header: str) -> bool:
    """A person's, most likely; but cartoons have names too."""
    return says(header, NAME) and words_of(header) not in (("first",), ("last",), ("family",))


def says_item(header: str) -> bool:
    return says(header, ITEM, FILLER | ID)


def says_id(header: str) -> bool:
    """ "No.", "userId" and "Card number", but not "Number of pages"."""
    found = words_of(header)
    return header in ("#", "№", "Unnamed: 0") or "id" in found or says(header, ID, PERSON | ITEM)


def says_total(header: str) -> bool:
    """Not Total Recall, nor Sum 41."""
    return header in ("∑", "Σ") or says(header, TOTAL, _WITH_TOTAL)


def says_attribute(header: str) -> bool:
    return says(header, ATTRIBUTE | COMMENT, (FILLER - NAME - ITEM - ID) | ORDINAL)


def says_key(header: str) -> bool:
    return says_person(header) or says_name(header) or says_item(header) or says(header, TIME)


def says_unknown(cell: str) -> bool:
    """ "Have not seen it", "Don't know"."""
    return says(cell, UNKNOWN) or (mentions(cell, _NEGATION) and mentions(cell, _KNOWING))


def asks_for_name(header: str) -> bool:
    """ "Pupil" and "What is your name?", but not "Name of your school"."""
    if says_name(header) or says_person(header):
        return True
    return mentions(header, (NAME - ORDINAL) | WHO) and not mentions(
        header, CHOICE | ITEM | ABOUT_PEOPLE
    )


def from_worst_to_best(answers: Sequence[str]) -> list[list[str]]:
    """The orders that a worded scale may have. One unknown answer is tried in each place."""
    liking = {answer: place for answer in answers if (place := _liking(answer)) is not None}
    known = sorted(liking, key=liking.__getitem__)
    unknown = [answer for answer in answers if answer not in liking]
    if len(set(liking.values())) < len(known) or len(unknown) > (len(known) > 1):
        return []
    places = sorted(range(len(known) + 1), key=lambda place: abs(place - len(known) / 2))
    return [[*known[:at], *unknown, *known[at:]] for at in places] if unknown else [known]


def _liking(answer: str) -> float | None:
    """Above 0 for liking. A smiley is known by its name in Unicode, such as "frowning face"."""
    found = words_of(answer) or words_of(" ".join(unicodedata.name(sign, "") for sign in answer))
    known = [_LIKING[word] for word in found if word in _LIKING]
    is_denied = not _NEGATION.isdisjoint(set(found) - _LIKING.keys())
    if not known:
        return -1.0 if is_denied else None
    liking = sum(known) / len(known) * (-1 if is_denied else 1)
    if not _STRONGER.isdisjoint(found):
        return liking * 1.4
    return liking if _WEAKER.isdisjoint(found) else liking * 0.6
