"""From the inputs of Print Kit to the PDF."""

from dataclasses import dataclass, field
from typing import NamedTuple

from AnyQt.QtGui import QImage
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import NetworkSettings
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.explaining.fitted import fitted_along
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.paper import Printout, check_pages
from orangecontrib.tasteogram.printing.preview import page_images
from orangecontrib.tasteogram.printing.pupil_groups import assigned
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.worksheets import LARGEST_GROUP, Exercise, worksheets
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.tables import preferences_of, to_preferences
from orangecontrib.tasteogram.storage.without_names import recalled
from orangecontrib.tasteogram.widgets.views.pictures import as_qimage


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
    data = (
        to_preferences(items, progress=still(progress))
        if found is None
        else preferences_of(items, found.people, still(progress))
    )
    if order.kind == "cards":
        return Kit({}, cards(data, order.size, order.language, order.sets, progress))
    if order.kind == "slips":
        if found is None:
            model, notes = SimilarPeople().fit(data, part(progress, 0, 0.2)), []
        else:
            fitted = fitted_along(found, data, "")
            model, notes = fitted.model, fitted.mismatches(hide_names=False)
        printout = slips(model, data, order.size, order.language, order.n, part(progress, 0.2, 1))
        return Kit({}, printout._replace(notes=[*notes, *printout.notes]))
    settings, notes = NetworkSettings(), []
    if found is not None:
        settings = found.settings
        if fitted_along(found, data, "").method is None:
            notes.append(
                _(
                    "The network was not made by counting these picks, as pupils do on the "
                    "sheets. Their neighbors and lists can differ from the screen's."
                )
            )
    exercise = Exercise(settings, order.fractions, order.with_key, order.n)
    groups = {} if order.blank else _groups(order, data)
    try:
        printout = worksheets(data, groups, order.size, order.language, exercise, progress)
    except Refusal as refusal:
        return Kit(groups, refusal)
    return Kit(groups, printout._replace(notes=[*notes, *printout.notes]))


def _groups(order: PrintRequest, data: Preferences) -> dict[str, int]:
    check_pages(2 * -(-len(data.people) // LARGEST_GROUP))
    return assigned(data.people, recalled(data.people, order.saved_groups) | order.chosen_groups)


class Preview(NamedTuple):
    kit: Kit
    first: int
    images: list[QImage]


def turned(made: Kit, first: int, progress: Progress) -> Preview:
    if not isinstance(made.printout, Printout):
        return Preview(made, 0, [])
    first = max(min(first, (made.printout.pages - 1) // 2 * 2), 0)
    pages = page_images(made.printout.pdf, first, 2, 1500)
    images = [as_qimage(page) for page in pages]
    return Preview(made, first, images)


def previewed(
    order: PrintRequest, items: Table, network: Network | None, first: int, progress: Progress
) -> Preview:
    return turned(kit(order, items, network, progress), first, progress)
