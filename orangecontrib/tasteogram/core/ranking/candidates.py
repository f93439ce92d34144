"""Finding the candidates that a caller gives as `among`, for everyone or person by person."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.data.lookup import (
    find_items,
    find_people,
    several,
    unknown_item_text,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, as_name, first_in_doubt
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.rules import Candidates, Rules
from orangecontrib.tasteogram.i18n import _, listing, ngettext


def candidates_given(data: Preferences, among: Any) -> tuple[Candidates, list[str]]:
    """Everyone's candidates, from titles or ids, or from a mapping of people to those.

    Also gives the doubts about them. A catalogue may have items that the data has not, so only a
    list of such alone is refused.
    """
    if is_by_person(among):
        return _by_person(data, dict(among))
    is_candidate, doubts = items_among(data, among)
    return Candidates.for_all(is_candidate, len(data.people)), doubts


def is_by_person(among: Any) -> bool:
    """Whether it is a mapping, or a Series with a collection in each row, as `groupby` gives."""
    is_a_series = hasattr(among, "to_dict") and not hasattr(among, "columns")
    if is_a_series:
        return any(isinstance(cell, Collection) and not isinstance(cell, str) for cell in among)
    return isinstance(among, Mapping)


def items_among(data: Preferences, among: Any) -> tuple[np.ndarray, list[str]]:
    """Whether each item is one of these titles or ids; and the doubts about them."""
    labels = _labels_in(among)
    positions = find_items(data, labels)
    is_candidate = np.isin(np.arange(len(data.items)), positions)
    doubts = _about_unknown(data, labels, positions)
    if not isinstance(among, Names):  # those come from a widget, and are the data's own titles
        others, doubt = namesakes(data, labels, positions)
        is_candidate[others] = True
        if doubt:  # not refused: it is also the data's own title for the first of them
            doubts.append(doubt)
    return is_candidate, doubts


def _by_person(data: Preferences, among: dict[Any, Any]) -> tuple[Candidates, list[str]]:
    """Those who are not in the mapping have no limit."""
    people = find_people(data, list(among))
    if among and (people < 0).all():
        message = _("Nobody in among is in the data. Give the candidates by each one's name or id.")
        raise Refusal(message)
    if data.person_ids and (in_doubt := first_in_doubt(list(map(as_name, among)), data.people)):
        name, alike = in_doubt
        message = _("{name} in among could be {names}. Give the people by their ids.")
        raise Refusal(message.format(name=name, names=listing(alike)))

    # A whole age group is often given the very same list, which is then gone through only once.
    labels_by_list = {id(own): own for own in among.values()}
    labels_by_list = {key: _labels_in(own) for key, own in labels_by_list.items()}
    labels = list(dict.fromkeys(chain.from_iterable(labels_by_list.values())))
    positions = find_items(data, labels)
    position_of = dict(zip(labels, positions.tolist()))
    sets = [np.array([position_of[each] for each in own], int) for own in labels_by_list.values()]

    set_numbers = {key: number for number, key in enumerate(labels_by_list)}
    set_of = np.full(len(data.people), -1)
    for person, own in zip(people.tolist(), among.values()):
        if person >= 0:
            set_of[person] = set_numbers[id(own)]

    doubts = _about_unknown(data, labels, positions)
    _others, doubt = namesakes(data, labels, positions)
    if doubt:
        doubts.append(doubt)
    if strangers := [as_name(name) for name, at in zip(among, people) if at < 0]:
        text = ngettext(
            "{names} is in among, but not in the data.",
            "{names} are in among, but not in the data.",
            len(strangers),
        )
        doubts.append(text.format(names=listing(strangers)))
    return Candidates.of_sets(sets, set_of, len(data.items)), doubts


def _labels_in(among: Any) -> list[Any]:
    """The titles or ids that the caller gave as one list of candidates. A mask is refused."""
    if is_by_person(among):
        raise Refusal(_("Candidates cannot go by person here. Give one list of titles or ids."))
    labels = several(among)
    if labels and all(isinstance(each, bool | np.bool_) for each in labels):
        raise Refusal(_("Give the titles or ids of the items, and not True or False for each."))
    return labels


def _about_unknown(data: Preferences, labels: Sequence[Any], positions: np.ndarray) -> list[str]:
    """A sentence about the labels that the data has not, if any. If it has none, a refusal."""
    unknown = np.flatnonzero(positions < 0)
    if not len(unknown):
        return []
    about_the_first = unknown_item_text(data, labels[unknown[0]])
    if len(unknown) == len(labels):
        raise Refusal(about_the_first)
    return [f"{unknown_candidates_text(len(unknown))} {about_the_first}"]


def namesakes(
    data: Preferences, labels: Sequence[Any], positions: np.ndarray
) -> tuple[list[int], str]:
    """The other items that these titles stand for; and a sentence if one is in doubt, or "".

    Of three books titled Emma, the data has Emma, Emma (2) and Emma (3). The title stands for them
    all if it is given as often. Otherwise only an id can say which is meant.
    """
    if not data.ids:  # without ids, items of one title were read as one item
        return [], ""
    chosen = set(positions.tolist())
    found: list[int] = []
    doubt = ""
    for title, times in Counter(each for each in labels if isinstance(each, str)).items():
        others: list[int] = []
        while (namesake := f"{title} ({len(others) + 2})") in data.items.position:
            others.append(data.items.position[namesake])
        if times > len(others):
            found += others
        elif not chosen.issuperset(others):
            doubt = _("Several items are titled {title}. Give the candidates by their ids.")
            doubt = doubt.format(title=title)
    return found, doubt


def candidates_of_anyone(data: Preferences, rules: Rules) -> Names | None:
    """For lists that are no one person's: the titles that anyone was given; or None for all."""
    if rules.candidates is None:
        return None
    return Names(data.items.at(np.flatnonzero(rules.candidates.of_anyone)))


def unknown_candidates_text(count: int) -> str:
    return ngettext(
        "{count} candidate is not in the data, and cannot be recommended.",
        "{count} candidates are not in the data, and cannot be recommended.",
        count,
    ).format(count=count)
