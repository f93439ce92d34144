"""From the inputs of Print Kit to the PDF."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from AnyQt.QtGui import QImage
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.secret_numbers import printed_secrets
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.comparing.similarity import own_tastes
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import Neighbors, NetworkSettings
from orangecontrib.tasteogram.core.preferences import CLASS_SIZE, Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.explaining.fitted import fitted_along, fitted_by
from orangecontrib.tasteogram.explaining.sentences import own_taste_notes
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.printing.animal_slips import animal_slips
from orangecontrib.tasteogram.printing.blind_slips import blind_slips
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.paper import Printout, check_pages
from orangecontrib.tasteogram.printing.preview import joined, page_images
from orangecontrib.tasteogram.printing.pupil_groups import all_zeros, assigned, mended
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.worksheets import LARGEST_GROUP, Exercise, worksheets
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.surveys import is_planned, survey_of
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
    each_child: bool = False
    with_names: bool = False
    hide_names: bool = False
    title_column: str = ""
    chosen_groups: dict[str, int] = field(default_factory=dict)
    saved_groups: dict[str, list[int]] = field(default_factory=dict)
    design: Design = field(default_factory=Design)


class Groups(NamedTuple):
    """Of worksheets with names. They are known also if the sheets are refused, to be mended."""

    numbers: dict[str, int]
    labels: dict[str, str]
    """By name, what to show instead."""
    all_zeros: list[str]
    better: dict[str, int] | None


NO_GROUPS = Groups({}, {}, [], None)


class Kit(NamedTuple):
    groups: Groups
    printout: Printout | Refusal
    private: list[str]
    """For the teacher's eyes alone."""


def kit(order: PrintRequest, items: Table, network: Network | None, progress: Progress) -> Kit:
    found = None if network is None else to_neighbors(network)
    if found is None:
        data = to_preferences(items, progress=still(progress))
    else:
        data = found.settings.picks_in(preferences_of(items, found.people, still(progress)))
    if order.kind == "animals":
        return Kit(NO_GROUPS, animal_slips(data, order.size, order.language), [])
    titled = data.titled_by(order.title_column)
    if order.kind == "cards":
        return Kit(NO_GROUPS, cards(titled, order.size, order.language, order.sets, progress), [])
    if order.kind == "blind":
        design = order.design
        if not design.recommenders and found and (method := fitted_along(found, data, "").method):
            design = replace(design, recommenders=(method,))
        return Kit(NO_GROUPS, blind_slips(titled, design, order.size, order.language, progress), [])
    private = own_taste_notes(on_screen(data, order.hide_names))
    if order.kind == "slips":
        return Kit(NO_GROUPS, _slips(order, data, found, progress), private)
    groups = NO_GROUPS if order.blank else _groups(order, data)
    if zeros := [groups.labels[name] for name in groups.all_zeros]:
        note = _("In these groups, only zeros will be counted by: {names}.")
        private.append(note.format(names=listing(zeros)))
    try:
        secrets = _secrets(items, data) if order.each_child else {}
        printout = _worksheets(order, data, found, groups, secrets, part(progress, 0, 0.5))
        if order.kind == "before":
            deck = cards(titled, order.size, order.language, order.sets, part(progress, 0.5, 1))
            printout = joined(deck, printout)
    except Refusal as refusal:
        return Kit(groups, refusal, private)
    return Kit(groups, printout, private)


def _slips(
    order: PrintRequest, data: Preferences, found: Neighbors | None, progress: Progress
) -> Printout:
    if found is None:
        fitted = fitted_by(SimilarPeople(), data, order.title_column, part(progress, 0, 0.2))
    else:
        fitted = fitted_along(found, data, order.title_column)
    model, deck = (
        on_screen(fitted.model, order.hide_names),
        data.titled_by(order.title_column),
    )
    looks = (order.size, order.language, order.n, order.with_names)
    printout = slips(model, deck, *looks, part(progress, 0.2, 1))
    return printout._replace(notes=[*fitted.mismatches(order.hide_names), *printout.notes])


def _worksheets(
    order: PrintRequest,
    data: Preferences,
    found: Neighbors | None,
    groups: Groups,
    secrets: dict[str, str],
    progress: Progress,
) -> Printout:
    notes = []
    if found is not None and data.people and fitted_along(found, data, "").method is None:
        notes.append(
            _(
                "The network was not made by counting these picks, as pupils do on the "
                "sheets. Their neighbors and lists can differ from the screen's."
            )
        )
    settings = NetworkSettings() if found is None else found.settings
    labelled = {label: secrets.get(name, "") for name, label in groups.labels.items()}
    exercise = Exercise(
        settings, order.fractions, order.with_key, order.n, order.each_child, labelled
    )
    data = data.titled_by(order.title_column).with_absent()
    numbers = {groups.labels[name]: number for name, number in groups.numbers.items()}
    shown = on_screen(data, order.hide_names)
    printout = worksheets(shown, numbers, order.size, order.language, exercise, progress)
    return printout._replace(notes=[*notes, *printout.notes])


def _secrets(items: Table, data: Preferences) -> dict[str, str]:
    """By name, for a class from Class Survey. Before Start, all its pupils are absent."""
    store = SurveyStore()
    if survey_of(items) in store.stored():
        return store.open(survey_of(items)).survey.contents.secrets_by_name
    return printed_secrets(data.absent) if is_planned(items) else {}


def _groups(order: PrintRequest, data: Preferences) -> Groups:
    data = data.with_absent()
    check_pages(2 * -(-len(data.people) // LARGEST_GROUP))
    numbers = assigned(data.people, recalled(data.people, order.saved_groups) | order.chosen_groups)
    labels = dict(zip(data.people, on_screen(data, order.hide_names).people))
    if not len(data.people) // 2 < np.count_nonzero(data.pick_counts) <= CLASS_SIZE:
        return Groups(numbers, labels, [], None)
    alone = set(data.people.at(own_tastes(data)))  # no group can help them
    zeros = [name for name in all_zeros(data, numbers) if name not in alone]
    better = mended(data, numbers) if zeros else numbers
    return Groups(numbers, labels, zeros, None if better == numbers else better)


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
