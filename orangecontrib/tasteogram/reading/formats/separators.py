"""Which sign parts the cells of a text table."""

import re
from collections import Counter

_SEPARATORS = ("\t", "::", ";", ",", "|", ": ", " ")
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER = re.compile(r"-?[\d.]+")
_TRIED_LINES = 200
_SOME = 0.3
_MOST = 0.7
_TIE = 0.001


def separator_of(start: str) -> str:
    """The one that splits the lines most evenly; of equals, the one that comes first in a line.

    So `Ana;Up;4,5` is parted by semicolons, and `Ana,Up;Cars` by the comma.
    """
    lines = [line.strip(" ") for line in _QUOTED.sub("_", start).split("\n") if line.strip()]
    scores = {mark: _evenness(lines[:_TRIED_LINES], mark) for mark in _SEPARATORS}
    best = max(scores, key=lambda mark: (scores[mark], mark == "\t", -start.find(mark)))
    return best if scores[best] else "\t"


def _evenness(lines: list[str], mark: str) -> float:
    """The mean of two shares of the lines: those that it splits, and those that it splits alike.

    It is 0 if that is too little.
    """
    rows = [line.split(None if mark == " " else mark) for line in lines if mark in line]
    if not rows:
        return 0.0
    split_alike = Counter(map(len, rows)).most_common(1)[0][1]
    score = (len(rows) + split_alike) / 2 / len(lines)
    if mark == " ":  # titles have spaces too, so any other separator wins over them
        has_other_marks = re.search("[\t;,]", lines[-1])
        is_enough = score * _share_of_data(rows) >= _MOST
        return _SOME if is_enough and not has_other_marks else 0.0
    if _could_be_in_titles(mark, rows):
        return score - _TIE if len(rows) >= _MOST * len(lines) else 0.0
    return score if score >= _SOME else 0.0


def _could_be_in_titles(mark: str, rows: list[list[str]]) -> bool:
    """A colon or a comma that is always followed by a space, as in "Monsters, Inc."."""
    if mark == ",":
        return all(cell.startswith(" ") for row in rows for cell in row[1:])
    return mark == ": "


def _share_of_data(rows: list[list[str]]) -> float:
    """The share of cells that are numbers or come up again, as the words of titles seldom do."""
    counts = Counter(cell for row in rows for cell in set(row))
    of_data = (n for cell, n in counts.items() if 1 < n < len(rows) or _NUMBER.fullmatch(cell))
    return sum(of_data) / counts.total()
