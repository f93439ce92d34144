"""Titles written out: a person's answers in a row, or a person's list in a column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from orangecontrib.tasteogram.core.names import Names, match_key, name_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.building import labels
from orangecontrib.tasteogram.reading.building.entries import Keys, from_entries
from orangecontrib.tasteogram.reading.building.values import Cells, checked_values, is_rated
from orangecontrib.tasteogram.reading.cells import NOTHING, plain
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role, Roles

SEPARATOR = re.compile(r"([\n;|]|,(?!\d{3}\b)|(?<!\d),)")
"""What parts the titles in one cell. The comma in 20,000 Leagues does not."""
_NUMBER = re.compile(r"\d+(\.\d+)?")
_STARS = re.compile(
    r"""(?: \( (?P<bracketed>10|\d(?:\.5)?) (?:/5|/10)? \)  # Up (4)
        | (?: [=:] | [ ][-–] ) [ ]? (?P<parted>10|\d(?:\.5)?)  # Up: 4
        | [ ] (?P<out_of>10|\d(?:\.5)?) / (?:5|10)  # Up 4/5
        | [ ] (?P<drawn>[*★⭐]{1,10}) ☆*
    )$""",
    re.VERBOSE,
)
MOST_PARTS = 6
"""A title has at most so many parts between its commas."""


def from_answers(frame: Frame, notes: list[str]) -> Preferences:
    """Build the data from cells that spell out titles, such as "Up, Cars".

    Where each row is an item, its cells list the people who picked it.
    """
    lists: list[list[str]] = [[] for _row in range(len(frame))]
    for column in frame.having(Role.ANSWERS):
        for row, titles in zip(column.rows.tolist(), answers_in(column, frame.roles)):
            lists[row] += titles
    if frame.roles.starred:
        rated = [(row, *title_and_stars(answer)) for row, own in enumerate(lists) for answer in own]
        return _from_rated(frame, rated, notes)
    if frame.roles.rows == "people":
        return _from_lists(labels.people_names(frame, notes), lists, notes)
    columns = frame.having(Role.TITLES)
    titles = labels.row_labels(frame, columns)
    if "" in titles:
        raise labels.no_name(frame.cell_name(titles.index(""), columns[0]))
    return _from_lists(labels.told_apart(titles, notes), lists, notes).transposed()


def from_rated_answers(frame: Frame, notes: list[str]) -> Preferences:
    """Each column of titles is followed by one with their ratings."""
    entries = []
    for titled, rated in zip(frame.having(Role.ANSWERS), frame.having(Role.RATINGS)):
        ratings = np.full(len(frame), np.nan)
        ratings[rated.rows] = checked_values(Cells(frame, [rated]), frame.roles)
        for row, titles in zip(titled.rows.tolist(), answers_in(titled, frame.roles)):
            entries += [(row, title, float(ratings[row])) for title in titles]
        untitled = np.setdiff1d(np.flatnonzero(~np.isnan(ratings)), titled.rows)
        if len(untitled) and "" not in frame.roles.missing:
            raise labels.no_name(frame.cell_name(untitled[0], titled))
    return _from_rated(frame, entries, notes)


def _from_rated(
    frame: Frame, entries: list[tuple[int, str, float]], notes: list[str]
) -> Preferences:
    """Each entry is a row, a title and its rating."""
    titles = [title for _row, title, _rating in entries]
    spelled = labels.spellings(Counter(titles), notes)
    listed = Names(sorted(set(spelled.values()), key=name_key))
    rows = np.array([row for row, _title, _rating in entries], dtype=int)
    people = Keys(labels.people_names(frame, notes), rows)
    items = Keys(listed, listed.find(spelled[title] for title in titles))
    ratings = np.array([rating for _row, _title, rating in entries])
    if unrated := [f"{people.names[row]}: {title}" for row, title, x in entries if np.isnan(x)]:
        notes.append(
            _("These have no rating, and are left out: {examples}.").format(
                examples=listing(unrated)
            )
        )
    return from_entries(people, items, ratings, notes, rated=is_rated(frame.roles))


def from_person_lists(frame: Frame, notes: list[str]) -> Preferences:
    columns = frame.having(Role.LIST)
    lists = [[title for cell in answers_in(c, frame.roles) for title in cell] for c in columns]
    return _from_lists(labels.column_labels(frame, columns, notes), lists, notes)


def title_key(text: str) -> str:
    """Equal for titles that differ in letter case, or in the spaces around their commas."""
    return re.sub(r" ?([,;|]) ?", r"\1", match_key(text))


def split(answer: str, whole: frozenset[str]) -> Iterator[str]:
    """The titles in one cell. `whole` has the `title_key` of those that are not to be parted."""
    pieces = SEPARATOR.split(answer)  # a title, a separator, a title...
    start = 0
    while start < len(pieces):
        end = _end_of_title(pieces, start, whole)
        yield " ".join("".join(pieces[start:end]).split())
        start = end + 1


def _end_of_title(pieces: list[str], start: int, whole: frozenset[str]) -> int:
    """The end of the longest run of pieces that is one of the `whole` titles; or of one piece."""
    if whole:
        farthest = min(start + 2 * MOST_PARTS - 1, len(pieces))
        for end in range(farthest, start + 1, -2):
            if title_key("".join(pieces[start:end])) in whole:
                return end
    return start + 1


def answers_in(column: Column, roles: Roles) -> Iterable[list[str]]:
    """The titles in each filled cell."""
    whole = frozenset(map(title_key, roles.whole))
    nothing = NOTHING | {"", *map(plain, roles.missing)}

    def is_a_title(title: str) -> bool:
        return plain(title) not in nothing and not labels.is_no_name(title, roles)

    for text in labels.whole_numbers(column.contents.texts()):
        titles: Iterable[str] = split(text, whole) if roles.joined else [text.replace("\n", " ")]
        if roles.parted:
            titles = [each for own in titles for each in roles.parted.get(title_key(own), [own])]
        if roles.amounts:
            titles = map(_without_amount, titles)
        yield [title for title in titles if is_a_title(title)]


def title_and_stars(answer: str) -> tuple[str, float]:
    """Up and 4 for "Up (4)", "Up: 4" and the like; NaN if the answer ends in no such number."""
    found = _STARS.search(answer)
    if not found or not (title := answer[: found.start()].strip()):
        return answer, np.nan
    if found["drawn"]:
        return title, len(found["drawn"])
    return title, float(found["bracketed"] or found["parted"] or found["out_of"])


def title_and_amount(answer: str) -> tuple[str, float | None]:
    """Bread and 2 for "bread=2"; None if the answer has no amount."""
    title, _sign, amount = answer.rpartition("=")
    if title.strip() and _NUMBER.fullmatch(amount.strip()):
        return title.strip(), float(amount)
    return answer, None


def _without_amount(answer: str) -> str:
    title, amount = title_and_amount(answer)
    return "" if amount == 0 else title


def _from_lists(names: Sequence[str], lists: list[list[str]], notes: list[str]) -> Preferences:
    spelled = labels.spellings(Counter(text for texts in lists for text in texts), notes)
    listed = Names(dict.fromkeys(spelled.values()))
    picks = {name: [spelled[text] for text in texts] for name, texts in zip(names, lists)}
    return Preferences.from_picks(picks, listed.at(listed.order))
