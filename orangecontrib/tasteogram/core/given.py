"""What a caller of the Python interface gives: data in any form, and names, titles or ids."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from numbers import Real
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, as_name, match_key, unpadded, without_accents
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing, ngettext

_AFTER_TITLE = re.compile(r"(:| \().*")


def as_preferences(source: Any) -> Preferences:
    """What `fit` and `evaluate` make of their data, whether or not it has been read yet."""
    if isinstance(source, Preferences):
        return source
    if isinstance(source, list | np.ndarray) or sp.issparse(source):
        return Preferences.from_matrix(source)

    # The reader is built on `core`, so it cannot be imported at the top.
    from orangecontrib.tasteogram.reading import read_as_given

    return read_as_given(source)


def several(labels: Any) -> list[Any]:
    """One name or id, or many."""
    if hasattr(labels, "columns"):
        raise Refusal(_("Give one column of the table: the one with the names, titles or ids."))
    if isinstance(labels, Mapping):
        raise Refusal(_("Give a list here, and not a dict, whose values would be left out."))
    return [labels] if isinstance(labels, str) or not isinstance(labels, Iterable) else list(labels)


def find_people(data: Preferences, labels: Any) -> np.ndarray:
    """The positions of those with these names or ids; -1 for a stranger."""
    ids = [[data.person_ids.get(name, "") for name in data.people]] if data.person_ids else []
    return _found(data.people, ids, several(labels))


def find_items(data: Preferences, labels: Any) -> np.ndarray:
    """The positions of the items with these titles or ids; -1 for one that is not known."""
    return _found(data.items, data.ids.values(), several(labels))


def same_people(data: Preferences, other: Preferences) -> np.ndarray:
    """The position in `data` of each of the people of `other`, or -1."""
    keys = (other.people, other.given_person_ids)
    return max((find_people(data, key) for key in keys), key=_count)


def has_more(data: Preferences, other: Preferences) -> bool:
    """Whether `other` has a pick or a rating that `data` lacks, or has otherwise."""
    entries = other.values.tocoo()
    rows, columns = same_people(data, other)[entries.row], same_items(data, other)[entries.col]
    if (rows < 0).any() or (columns < 0).any():
        return True
    given = sp.csr_matrix((entries.data, (rows, columns)), data.values.shape)
    return not np.array_equal(replace(data, values=given).at_entries(data.values), given.data)


def same_items(data: Preferences, other: Preferences) -> np.ndarray:
    """Likewise for items: by ids that both call the same, unless something else finds more."""
    shared = (ids for name, ids in other.ids.items() if name in data.ids)
    keys = (*shared, other.items, *other.ids.values())
    return max((find_items(data, key) for key in keys), key=_count)


def _count(positions: np.ndarray) -> int:
    return int((positions >= 0).sum())


def ids_found(ids: Sequence[str], asked: Names) -> np.ndarray:
    """The position of each of the `asked` among the ids, where one side may have lost its zeros."""
    found = Names(ids).find(asked)
    if (found >= 0).all() or len((plain := unpadded(ids)).position) < len(set(ids)):
        return found
    return np.where(found >= 0, found, plain.find(unpadded(asked)))


def _found(names: Names, id_columns: Iterable[Sequence[str]], labels: list[Any]) -> np.ndarray:
    """The film 300 has another film's id for its title. So the column that has more of the labels
    is asked first; or, if they have equally many, the ids about numbers and the names about text.
    """
    texts = list(map(as_name, labels))
    asked = Names(dict.fromkeys(filter(None, texts)))
    first = names.match(asked)
    if (first < 0).any():  # the names may be ids themselves
        first = np.where(first >= 0, first, ids_found(names, asked))
    second = max((ids_found(ids, asked) for ids in id_columns), key=_count, default=first)
    are_numbers = not any(isinstance(label, str) for label in labels)
    if _count(second) > _count(first) or (_count(second) == _count(first) and are_numbers):
        first, second = second, first
    return np.append(np.where(first >= 0, first, second), -1)[asked.find(texts)]


def people_named(data: Preferences, names: Any) -> np.ndarray:
    names = several(names)
    positions = find_people(data, names)
    if (positions < 0).any():
        raise Refusal(_nobody_named(as_name(names[positions.argmin()])))
    return positions


def people_asked(data: Preferences, people: Any, fill: bool) -> tuple[Names, np.ndarray]:
    """Whose lists to make: their names, and their positions, which are -1 for strangers.

    One newcomer must not stop everyone's lists. Only strangers alone are refused, unless their
    lists are to be filled.
    """
    asked = several(people)
    positions = find_people(data, asked)
    strangers = [as_name(name) for name, at in zip(asked, positions) if at < 0]
    if strangers and len(strangers) == len(asked) and not fill:
        raise Refusal(_nobody_named(strangers[0]))
    if strangers:
        text = ngettext(
            "{names} is not in the data, so there is nothing to go by.",
            "{names} are not in the data, so there is nothing to go by.",
            len(strangers),
        )
        warnings.warn(text.format(names=listing(strangers)), stacklevel=3)
    names = (data.people[at] if at >= 0 else as_name(name) for name, at in zip(asked, positions))
    return Names(names), positions


def checked_positions(data: Preferences, people: np.ndarray) -> np.ndarray:
    if ((people < 0) | (people >= len(data.people))).any():
        message = _(
            "An array of whole numbers stands for positions among the {count} people. "
            "Give ids as a list."
        )
        raise Refusal(message.format(count=len(data.people)))
    return people


def _nobody_named(name: str) -> str:
    return _("Nobody in the data is named {name}.").format(name=name)


def items_titled(data: Preferences, titles: Any) -> np.ndarray:
    titles = several(titles)
    positions = find_items(data, titles)
    if (positions < 0).any():
        raise Refusal(_unknown_item(data, titles[positions.argmin()]))
    return positions


def items_among(data: Preferences, among: Any) -> np.ndarray | None:
    """Whether each item is one of these; None, which is no limit, for None.

    A catalogue may have items that the data has not, so only a list of such alone is refused.
    """
    if among is None:
        return None
    if isinstance(among, Mapping):
        message = _(
            "The candidates in among are the same for everyone, so give a list and not a dict. "
            "For other candidates, ask for those people's lists apart."
        )
        raise Refusal(message)
    is_exact, among = isinstance(among, Names), several(among)
    if among and all(isinstance(each, bool | np.bool_) for each in among):
        raise Refusal(_("Give the titles or ids of the items, and not True or False for each."))
    positions = find_items(data, among)
    namesakes, doubt = ([], "") if is_exact else _namesakes(data, among, positions)
    if doubt:  # not refused: it is also the data's own title for the first of them
        warnings.warn(doubt, stacklevel=3)
    if (positions < 0).any():
        unknown = _unknown_item(data, among[positions.argmin()])
        if (positions < 0).all():
            raise Refusal(unknown)
        warnings.warn(
            f"{unknown_candidates_text(int((positions < 0).sum()))} {unknown}", stacklevel=3
        )
    return np.isin(np.arange(len(data.items)), [*positions.tolist(), *namesakes])


def _namesakes(
    data: Preferences, labels: Sequence[Any], positions: np.ndarray
) -> tuple[list[int], str]:
    """Of three books titled Emma, the data has Emma, Emma (2) and Emma (3). The title stands for
    them all if it is given as often. Otherwise only an id can say which is meant.

    Returns the other items that the titles stand for; and a sentence if one is in doubt, or "".
    """
    chosen, found, doubt = set(positions.tolist()), list[int](), ""
    titles = Counter(each for each in labels if isinstance(each, str) and data.ids)
    for title, times in titles.items():
        others: list[int] = []
        while (namesake := f"{title} ({len(others) + 2})") in data.items.position:
            others.append(data.items.position[namesake])
        if times > len(others):
            found += others
        elif not chosen.issuperset(others):
            doubt = _("Several items are titled {title}. Give the candidates by their ids.")
            doubt = doubt.format(title=title)
    return found, doubt


def candidates_in(data: Preferences, table: Preferences) -> tuple[Names, int]:
    """The titles of the items that a table of candidates has; and how many `data` has not."""
    found = same_items(data, table)
    if len(found) and (found < 0).all():
        message = _("None of the candidates is in the data. Give a table with their titles or ids.")
        raise Refusal(message)
    if not table.ids and (doubt := _namesakes(data, table.items, found)[1]):
        raise Refusal(doubt)
    return Names(data.items.at(np.unique(found[found >= 0]))), int((found < 0).sum())


def unknown_candidates_text(count: int) -> str:
    return ngettext(
        "{count} candidate is not in the data, and cannot be recommended.",
        "{count} candidates are not in the data, and cannot be recommended.",
        count,
    ).format(count=count)


def _unknown_item(data: Preferences, title: Any) -> str:
    """With the most picked title that has all its words, or else the one most like it."""
    name = as_name(title)
    wanted = without_accents(match_key(name))
    if isinstance(title, str) and wanted and not wanted.isdecimal():
        titles = {without_accents(match_key(each)): each for each in data.items.at(data.favourites)}
        # A title is often typed without its year or its subtitle.
        starts = {_AFTER_TITLE.sub("", key): key for key in reversed(titles)}
        words = wanted.split()
        nearest = [key for key in titles if all(word in key for word in words)] or [
            starts.get(close, close) for close in get_close_matches(wanted, {*starts, *titles}, 1)
        ]
        if nearest:
            message = _("No item in the data is titled {name}. Did you mean {title}?")
            return message.format(name=name, title=titles[nearest[0]])
    return _("No item in the data is titled {name}.").format(name=name)


def newcomer_rows(data: Preferences, cards: Any) -> tuple[sp.csr_matrix, sp.csr_matrix]:
    """Someone's row of values, and their row of times, which is the order of the cards.

    `cards` are titles, which count as top ratings; or a rating for each title, where NaN is none.
    """
    low, high = data.scale
    if not isinstance(cards, Mapping) and hasattr(cards, "to_dict") and not _has_titles(cards):
        cards = cards.to_dict()
    pairs = (
        list(cards.items()) if isinstance(cards, Mapping) else [(c, high) for c in several(cards)]
    )
    row, times = np.full(len(data.items), np.nan), np.zeros(len(data.items))
    items = items_titled(data, [title for title, _value in pairs])
    for place, (item, (title, value)) in enumerate(zip(items, pairs), 1):
        if not isinstance(value, Real) or (
            data.rated and (float(value) < low or float(value) > high)
        ):
            message = _("The rating of {title} must be a number from {low:g} to {high:g}.")
            raise Refusal(message.format(title=title, low=low, high=high))
        row[item], times[item] = value if data.rated else float(value) > 0, place
    return Preferences.from_matrix([row], rated=data.rated).values, sp.csr_matrix(times)


def _has_titles(series: Any) -> bool:
    """A column of titles or ids has numbered rows. A person's ratings have titles there."""
    return series.dtype.kind not in "biuf" or (
        series.index.dtype.kind in "iu" and series.index.name is None
    )
