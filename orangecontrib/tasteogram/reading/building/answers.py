"""Titles written out: a person's answers in a row, or a person's list in a column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from orangecontrib.tasteogram.core.names import Names, match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading.building import labels
from orangecontrib.tasteogram.reading.cells import NOTHING, plain
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role, Roles

SEPARATOR = re.compile(r"([\n;|]|,(?!\d{3}\b)|(?<!\d),)")
"""Not the comma in 20,000 Leagues."""
AMOUNT = re.compile(r"(.+?) ?= ?(\d+(?:\.\d+)?)")
MOST_PARTS = 6
"""Of one title, between its commas."""


def from_answers(frame: Frame, notes: list[str]) -> Preferences:
    lists: list[list[str]] = [[] for _row in range(len(frame))]
    for column in frame.having(Role.ANSWERS):
        for row, titles in zip(column.rows.tolist(), answers_in(column, frame.roles)):
            lists[row] += titles
    if frame.roles.rows == "people":
        return _from_lists(labels.people_names(frame, notes), lists, notes)
    columns = frame.having(Role.TITLES)
    titles = labels.row_labels(frame, columns)
    if "" in titles:
        raise labels.no_name(frame.cell_name(titles.index(""), columns[0]))
    return _from_lists(labels.told_apart(titles, notes), lists, notes).transposed()


def from_person_lists(frame: Frame, notes: list[str]) -> Preferences:
    columns = frame.having(Role.LIST)
    lists = [[title for cell in answers_in(c, frame.roles) for title in cell] for c in columns]
    return _from_lists(labels.column_labels(frame, columns, notes), lists, notes)


def title_key(text: str) -> str:
    """Equal for titles that differ in letter case, or in the spaces around their commas."""
    return re.sub(r" ?([,;|]) ?", r"\1", match_key(text))


def split(answer: str, whole: frozenset[str]) -> Iterator[str]:
    """The titles in one cell. `whole` has the `title_key` of those that are not to be parted."""
    pieces, start = SEPARATOR.split(answer), 0  # a title, a separator, a title...
    while start < len(pieces):
        ends = range(min(start + 2 * MOST_PARTS - 1, len(pieces)) if whole else 0, start + 1, -2)
        end = next((e for e in ends if title_key("".join(pieces[start:e])) in whole), start + 1)
        yield " ".join("".join(pieces[start:end]).split())
        start = end + 1


def answers_in(column: Column, roles: Roles) -> Iterable[list[str]]:
    """The titles in each filled cell."""
    whole = frozenset(map(title_key, roles.whole))
    nothing = NOTHING | {"", *map(plain, roles.missing)}
    for text in labels.whole_numbers([column.sheet.texts[code] for code in column.codes.tolist()]):
        titles: Iterable[str] = split(text, whole) if roles.joined else [text.replace("\n", " ")]
        if roles.amounts:
            titles = map(_without_amount, titles)
        yield [title for title in titles if plain(title) not in nothing]


def _without_amount(title: str) -> str:
    found = AMOUNT.fullmatch(title)
    return title if found is None else found[1] if float(found[2]) else ""


def _from_lists(names: Sequence[str], lists: list[list[str]], notes: list[str]) -> Preferences:
    spelled = labels.spellings(Counter(text for texts in lists for text in texts), notes)
    listed = Names(dict.fromkeys(spelled.values()))
    picks = {name: [spelled[text] for text in texts] for name, texts in zip(names, lists)}
    return Preferences.from_picks(picks, listed.at(listed.order))
