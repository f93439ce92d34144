"""What a caller of the Python interface gives: data in any form, and names."""

from collections.abc import Iterable, Mapping
from functools import singledispatch
from numbers import Real
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, as_name
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


@singledispatch
def as_preferences(source: Any) -> Preferences:
    """`reading` registers what it reads: tables in memory, files and links."""
    raise NotImplementedError


as_preferences.register(Preferences, lambda data: data)
for _kind in (list, np.ndarray, sp.spmatrix, sp.sparray):
    as_preferences.register(_kind, lambda matrix: Preferences.from_matrix(matrix))


def several(names: Any) -> list[str]:
    """One name, or many. A number is a name too."""
    is_one = isinstance(names, str) or not isinstance(names, Iterable)
    return [as_name(name) for name in ([names] if is_one else names)]


def people_named(data: Preferences, names: Any) -> np.ndarray:
    return _positions(data.people, several(names), _("Nobody in the data is named {name}."))


def items_titled(data: Preferences, titles: Any) -> np.ndarray:
    return _positions(data.items, several(titles), _("No item in the data is titled {name}."))


def _positions(known: Names, names: list[str], message: str) -> np.ndarray:
    positions = known.match(names)
    if (positions < 0).any():
        raise Refusal(message.format(name=names[int(positions.argmin())]))
    return positions


def newcomer_row(data: Preferences, cards: Any) -> sp.csr_matrix:
    """Titles, which count as top ratings; or a rating for each title, where NaN is none."""
    low, high = data.scale
    if not isinstance(cards, Mapping) and hasattr(cards, "to_dict") and not _has_titles(cards):
        cards = cards.to_dict()
    given = cards if isinstance(cards, Mapping) else dict.fromkeys(several(cards), high)
    row = np.full(len(data.items), np.nan)
    for item, (title, value) in zip(items_titled(data, list(given)), given.items()):
        if not isinstance(value, Real) or (
            data.rated and (float(value) < low or float(value) > high)
        ):
            message = _("The rating of {title} must be a number from {low:g} to {high:g}.")
            raise Refusal(message.format(title=title, low=low, high=high))
        row[item] = value if data.rated else float(value) > 0
    return Preferences.from_matrix([row], rated=data.rated).values


def _has_titles(series: Any) -> bool:
    """A column of titles or ids has numbered rows. A person's ratings have titles there."""
    return series.dtype.kind not in "biuf" or (
        series.index.dtype.kind in "iu" and series.index.name is None
    )
