"""Titles joined as in a sentence: "Cars and Coco", or "Up/Cars". But Lilo and Stitch is one film.

Such an answer is in doubt if a part of it is an answer by itself somewhere else in the table.
"""

import re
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
    alone = different.keys() | certain
    suspects = (
        title for key, title in different.items() if key not in certain and len(title) <= LONGEST
    )
    parted = {title: _parted(title, alone, certain) for title in suspects}
    return {title: parts for title, parts in parted.items() if parts != (title,)}


def _parted(text: str, alone: set[str], certain: set[str]) -> tuple[str, ...]:
    """Cut at the first conjunction that has a title on one side of it, and go on in both sides."""
    if title_key(text) in certain:
        return (text,)
    for conjunction in _CONJUNCTION.finditer(text):
        sides = [text[: conjunction.start()].strip(), text[conjunction.end() :].strip()]
        if any(title_key(side) in alone for side in sides):
            return tuple(title for side in sides if side for title in _parted(side, alone, certain))
    return (text,)
