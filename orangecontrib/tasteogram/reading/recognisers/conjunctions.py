"""Titles joined as in a sentence: "Cars and Coco", or "Up/Cars". But Lilo and Stitch is one film.

Such an answer is in doubt if a part of it is an answer by itself somewhere else in the table, or
if each of its parts is a part of another answer too.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.answers import title_key

_WORD = "|".join(map(re.escape, [*sorted(words.CONJUNCTION), "&", "+"]))
_CONJUNCTION = re.compile(rf"(?:^| )(?:{_WORD}) |(?<!\d)/|/(?!\d)", re.IGNORECASE)
LONGEST = 200
"""An answer with more letters is a remark, and is not looked into."""


def joined_titles(titles: Iterable[str], known: Collection[str]) -> dict[str, tuple[str, ...]]:
    """By each of the titles that may be several, those that it would be.

    `known` are the titles that certainly exist, as an Item List has them.
    """
    different = {title_key(title): title for title in sorted(set(titles))}
    certain = set(map(title_key, known))
    alone = different.keys() | certain | _recurring_sides(different)
    suspects = (
        title for key, title in different.items() if key not in certain and len(title) <= LONGEST
    )
    parted = {title: _parted(title, alone, certain) for title in suspects}
    return {title: parts for title, parts in parted.items() if parts != (title,)}


def _recurring_sides(answers: Iterable[str]) -> set[str]:
    """The parts of those answers "X and Y" both of whose parts come up in other such answers.

    Only one part of "Harry Potter and the Goblet of Fire" does.
    """
    parted = [set(map(title_key, _CONJUNCTION.split(answer[:LONGEST]))) for answer in answers]
    pairs = [sides for sides in parted if len(sides) == 2]
    times = Counter(side for sides in pairs for side in sides)
    return {side for sides in pairs if all(times[each] > 1 for each in sides) for side in sides}


def _parted(text: str, alone: set[str], certain: set[str]) -> tuple[str, ...]:
    """Cut at the first conjunction that has a title on one side of it, and go on in both sides."""
    if title_key(text) in certain:
        return (text,)
    for conjunction in _CONJUNCTION.finditer(text):
        sides = [text[: conjunction.start()].strip(), text[conjunction.end() :].strip()]
        if any(title_key(side) in alone for side in sides):
            return tuple(title for side in sides if side for title in _parted(side, alone, certain))
    return (text,)
