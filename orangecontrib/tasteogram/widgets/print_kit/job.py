"""From the inputs of Print Kit to the PDF."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from AnyQt.QtGui import QImage
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.secret_numbers import printed_secrets
from orangecontrib.tasteogram.core.comparing.similarity import own_tastes
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import CLASS_SIZE, Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.disguise import on_screen, with_titles_hidden
from orangecontrib.tasteogram.explaining.fitted import fitted_along, fitted_by
from orangecontrib.tasteogram.explaining.notices import about_picks, all_zeros_in_group
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.animal_slips import animal_slips
from orangecontrib.tasteogram.printing.blind_slips import blind_slips
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.exercise import Exercise, settings_for_sheets
from orangecontrib.tasteogram.printing.guide import guide
from orangecontrib.tasteogram.printing.paper import check_pages
from orangecontrib.tasteogram.printing.printout import Printout, joined
from orangecontrib.tasteogram.printing.pupil_groups import (
    LARGEST_GROUP,
    all_zeros,
    mended,
)
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.star_sheets import star_sheets
from orangecontrib.tasteogram.printing.worksheets import worksheets
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.surveys import asked_in, host_of, is_planned
from orangecontrib.tasteogram.signals.tables import preferences_of, to_preferences
from orangecontrib.tasteogram.widgets.framework.seating import seated
from orangecontrib.tasteogram.widgets.framework.shared import Sheets


@dataclass(frozen=True)
class PrintRequest:
    kind: str
    size: str
    language: str
    sets: int
    """0 is one for each group."""
    blank: bool
    with_key: bool
    n: int
    each_child: bool = False
    with_names: bool = False
    hide_names: bool = False
    title_column: str = ""
    sheets: Sheets = field(default_factory=Sheets)
    design: Design = field(default_factory=Design)
    as_picks: bool = False


class Groups(NamedTuple):
    """Of worksheets with names. They are known also if the sheets are refused, to be mended."""

    numbers: dict[str, int]
    labels: dict[str, str]
    """By name, what to show instead."""
    all_zeros: list[str]
    better: dict[str, int] | None


NO_GROUPS = Groups({}, {}, [], None)
WITH_CARDS = ("lesson", "before")
"""The kinds that have cards as well as worksheets."""


class Kit(NamedTuple):
    groups: Groups
    printout: Printout | Refusal
    private: list[str]
    """For the teacher's eyes alone."""
    is_of_stars: bool = False


def kit(order: PrintRequest, items: Table, network: Network | None, progress: Progress) -> Kit:
    found = None if network is None else to_neighbors(network)
    if found is None:
        data = to_preferences(items, progress=still(progress))
    else:
        data = found.settings.picks_in(preferences_of(items, found.people, still(progress)))
    rules = asked_in(items, data)
    looks = order.size, order.language
    if order.kind == "animals":
        return Kit(NO_GROUPS, animal_slips(data, *looks), [])
    if order.kind == "guide":
        return Kit(NO_GROUPS, guide(*looks, rules.stars), [])
    if order.kind == "cards":
        return Kit(
            NO_GROUPS, cards(_deck(order, data), *looks, _sets(order, data, items), progress), []
        )
    if order.kind == "blind":
        design = order.design.along(fitted_along(found, data, "").method if found else None)
        return Kit(
            NO_GROUPS, blind_slips(data.titled_by(order.title_column), design, *looks, progress), []
        )
    private = [str(each) for each in about_picks(on_screen(data, order.hide_names))]
    if order.kind == "slips":
        return Kit(NO_GROUPS, _slips(order, data, found, progress), private)

    has_stars = rules.stars and not order.as_picks
    groups = NO_GROUPS if order.blank or has_stars else _groups(order, data, items)
    private += map(str, all_zeros_in_group([groups.labels[name] for name in groups.all_zeros]))
    try:
        if has_stars:
            printouts = [star_sheets(*looks, order.with_key)]
        else:
            printouts = [_worksheets(order, items, data, found, groups, part(progress, 0, 0.5))]
        if order.kind in WITH_CARDS:
            sets = _sets(order, data, items)
            printouts.insert(0, cards(_deck(order, data), *looks, sets, part(progress, 0.5, 1)))
        if order.kind == "lesson":
            printouts.insert(0, guide(*looks, has_stars))
    except Refusal as refusal:
        return Kit(groups, refusal, private, rules.stars)
    return Kit(groups, joined(*printouts), private, rules.stars)


def _deck(order: PrintRequest, data: Preferences) -> Preferences:
    titled = data.titled_by(order.title_column)
    return with_titles_hidden(titled) if order.hide_names else titled


def _slips(
    order: PrintRequest, data: Preferences, found: Neighbors | None, progress: Progress
) -> Printout:
    if found is None:
        fitted = fitted_by(IN_A_CLASS, data, order.title_column, part(progress, 0, 0.2))
    else:
        fitted = fitted_along(found, data, order.title_column)
    model, deck = on_screen(fitted.model, order.hide_names), _deck(order, data)
    looks = (order.size, order.language, order.n, order.with_names)
    printout = slips(model, deck, *looks, part(progress, 0.2, 1))
    return printout.with_notes(fitted.mismatches(order.hide_names))


def _worksheets(
    order: PrintRequest,
    items: Table,
    data: Preferences,
    found: Neighbors | None,
    groups: Groups,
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
    secrets, rules = _secrets(items, data) if order.each_child else {}, asked_in(items, data)
    labelled = {label: secrets.get(name, "") for name, label in groups.labels.items()}
    exercise = Exercise(
        settings_for_sheets(found),
        order.sheets.fractions,
        order.with_key,
        order.n,
        order.each_child,
        labelled,
        "" if rules.stars else rules.wanted,
    )
    data = data.titled_by(order.title_column).with_absent()
    numbers = {groups.labels[name]: number for name, number in groups.numbers.items()}
    shown = on_screen(data, order.hide_names)
    printout = worksheets(shown, numbers, order.size, order.language, exercise, progress)
    return printout.with_notes(notes)


def _secrets(items: Table, data: Preferences) -> dict[str, str]:
    """By name, for a class from Class Survey. Before Start, all its pupils are absent."""
    if (host := host_of(items)) is not None:
        return host.survey.contents.secrets_by_name
    return printed_secrets(data.absent) if is_planned(items) else {}


def _sets(order: PrintRequest, data: Preferences, items: Table) -> int:
    """More people than a class has do not sit at tables."""
    if order.sets or len(data.with_absent().people) > CLASS_SIZE:
        return order.sets or 1
    return max(len(set(seated(items, data, order.sheets).values())), 1)


def _groups(order: PrintRequest, data: Preferences, items: Table) -> Groups:
    data = data.with_absent()
    check_pages(2 * -(-len(data.people) // LARGEST_GROUP))
    numbers = seated(items, data, order.sheets)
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
    pages = range(made.printout.pages)[first : first + 2]
    return Preview(made, first, [made.printout.image(page, 1500) for page in pages])


def previewed(
    order: PrintRequest, items: Table, network: Network | None, first: int, progress: Progress
) -> Preview:
    return turned(kit(order, items, network, progress), first, progress)
