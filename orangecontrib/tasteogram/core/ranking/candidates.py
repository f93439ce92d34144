"""Candidates: the items that a caller allows in the lists, while all of the data still teaches."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.data.lookup import (
    find_items,
    same_items,
    several,
    unknown_item_text,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, ngettext


def items_among(data: Preferences, among: Any) -> np.ndarray | None:
    """Whether each item is one of these titles or ids; None, which is no limit, for None.

    A catalogue may have items that the data has not, so only a list of such alone is refused.
    """
    if among is None:
        return None
    labels = _labels_in(among)
    positions = find_items(data, labels)
    is_candidate = np.isin(np.arange(len(data.items)), positions)
    if not isinstance(among, Names):  # those come from a widget, and are the data's own titles
        namesakes, doubt = _namesakes(data, labels, positions)
        is_candidate[namesakes] = True
        if doubt:  # not refused: it is also the data's own title for the first of them
            warnings.warn(doubt, stacklevel=3)

    unknown = np.flatnonzero(positions < 0)
    if len(unknown):
        about_the_first = unknown_item_text(data, labels[unknown[0]])
        if len(unknown) == len(labels):
            raise Refusal(about_the_first)
        warnings.warn(f"{unknown_candidates_text(len(unknown))} {about_the_first}", stacklevel=3)
    return is_candidate


def _labels_in(among: Any) -> list[Any]:
    """The titles or ids that the caller gave as candidates. A dict or a mask is refused."""
    if isinstance(among, Mapping):
        message = _(
            "The candidates in among are the same for everyone, so give a list and not a dict. "
            "For other candidates, ask for those people's lists apart."
        )
        raise Refusal(message)
    labels = several(among)
    if labels and all(isinstance(each, bool | np.bool_) for each in labels):
        raise Refusal(_("Give the titles or ids of the items, and not True or False for each."))
    return labels


def _namesakes(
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


def candidates_in(data: Preferences, table: Preferences) -> tuple[Names, int]:
    """The titles of the items that a table of candidates has; and how many `data` has not."""
    found = same_items(data, table)
    if len(found) and (found < 0).all():
        message = _("None of the candidates is in the data. Give a table with their titles or ids.")
        raise Refusal(message)
    if not table.ids:
        _others, doubt = _namesakes(data, table.items, found)
        if doubt:
            raise Refusal(doubt)
    return Names(data.items.at(np.unique(found[found >= 0]))), int((found < 0).sum())


def unknown_candidates_text(count: int) -> str:
    return ngettext(
        "{count} candidate is not in the data, and cannot be recommended.",
        "{count} candidates are not in the data, and cannot be recommended.",
        count,
    ).format(count=count)
