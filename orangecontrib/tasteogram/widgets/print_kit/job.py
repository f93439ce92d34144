"""From the inputs of Print Kit to the PDF."""

from dataclasses import dataclass, field
from typing import NamedTuple

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.explaining.fitted import fitted_along
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.paper import Printout, check_pages
from orangecontrib.tasteogram.printing.pupil_groups import assigned
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.worksheets import LARGEST_GROUP, Exercise, worksheets
from orangecontrib.tasteogram.signals.networks import is_weighted, to_neighbors
from orangecontrib.tasteogram.signals.tables import preferences_of, to_preferences
from orangecontrib.tasteogram.storage.without_names import recalled


@dataclass(frozen=True)
class PrintRequest:
    kind: str
    size: str
    language: str
    sets: int
    fractions: bool
    blank: bool
    with_key: bool
    n: int
    chosen_groups: dict[str, int] = field(default_factory=dict)
    saved_groups: dict[str, list[int]] = field(default_factory=dict)


class Kit(NamedTuple):
    groups: dict[str, int]
    """For worksheets with names; known also if they are refused, so that they can be mended."""
    printout: Printout | Refusal


def kit(order: PrintRequest, items: Table, network: Network | None, progress: Progress) -> Kit:
    found = None if network is None else to_neighbors(network)
    data = to_preferences(items) if found is None else preferences_of(items, found.people)
    if order.kind == "cards":
        return Kit({}, cards(data, order.size, order.language, order.sets, progress))
    if order.kind == "slips":
        if found is None:
            model, notes = SimilarPeople().fit(data, part(progress, 0, 0.2)), []
        else:
            fitted = fitted_along(found, is_weighted(network), data, "")
            model, notes = fitted.model, fitted.mismatches(hide_names=False)
        printout = slips(model, data, order.size, order.language, order.n, part(progress, 0.2, 1))
        return Kit({}, printout._replace(notes=[*notes, *printout.notes]))
    k, with_ties = 3, False
    if found is not None and isinstance(found.k, int):
        k, with_ties = found.k, found.with_ties
    if found is not None:
        data = found.picks_in(data)
    exercise = Exercise(k, with_ties, order.fractions, order.with_key, order.n)
    groups = {} if order.blank else _groups(order, data)
    try:
        return Kit(groups, worksheets(data, groups, order.size, order.language, exercise, progress))
    except Refusal as refusal:
        return Kit(groups, refusal)


def _groups(order: PrintRequest, data: Preferences) -> dict[str, int]:
    check_pages(2 * -(-len(data.people) // LARGEST_GROUP))
    return assigned(data.people, recalled(data.people, order.saved_groups) | order.chosen_groups)
