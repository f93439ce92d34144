"""From the inputs of Print Kit to the PDF."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

import numpy as np
from AnyQt.QtGui import QImage
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.secret_numbers import printed_secrets
from orangecontrib.tasteogram.core.data.guessing import CLASS_SIZE
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.neighbors.similarity import own_tastes
from orangecontrib.tasteogram.core.preferences import Preferences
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
from orangecontrib.tasteogram.printing.guide import EVERYTHING, guide
from orangecontrib.tasteogram.printing.paper import check_pages
from orangecontrib.tasteogram.printing.printout import Printout, joined
from orangecontrib.tasteogram.printing.pupil_groups import (
    LARGEST_GROUP,
    all_zeros,
    mended,
)
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.star_sheets import SHEETS, star_sheets
from orangecontrib.tasteogram.printing.worksheets import worksheets
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.surveys import asked_in, host_of, is_planned
from orangecontrib.tasteogram.signals.tables import preferences_of, to_preferences
from orangecontrib.tasteogram.teaching.script import ChosenPlan
from orangecontrib.tasteogram.teaching.tracks import track_for
from orangecontrib.tasteogram.widgets.framework.seating import seated
from orangecontrib.tasteogram.widgets.framework.shared import Sheets

WITH_WORKSHEETS = ("lesson", "before", "worksheets")
"""The kinds of printout that can have worksheets."""
PAGES_IN_VIEW = 2
PREVIEW_PIXELS = 1500


@dataclass(frozen=True)
class PrintRequest:
    """What the teacher has chosen to print, and how."""

    kind: str
    paper: str
    language: str
    sets: int
    """How many sets of cards to print. 0 means one for each group."""
    blank: bool
    """Whether the worksheets are without names."""
    with_key: bool
    n: int
    """The length of a list of recommendations."""
    each_child: bool = False
    with_names: bool = False
    """Whether a slip names the classmates who picked each item."""
    hide_names: bool = False
    title_column: str = ""
    sheets: Sheets = field(default_factory=Sheets)
    design: Design = field(default_factory=Design)
    as_picks: bool = False
    """Whether a class that gave stars gets the worksheets for picks all the same."""
    plan: ChosenPlan | None = None
    """The plan that is chosen in Lesson; None if the workflow has no Lesson."""


def has_cards(kind: str, plan: ChosenPlan | None) -> bool:
    """Whether this kind of printout has cards. A lesson with tablets shows them there."""
    if kind == "lesson":
        return plan is None or not plan.with_tablets
    return kind in ("before", "cards")


class WorksheetGroups(NamedTuple):
    """Who works with whom, on worksheets that have names."""

    numbers: dict[str, int]
    """The number of each pupil's group, by name."""
    labels: dict[str, str]
    """What to show for each name: the name itself, or its animal."""
    all_zeros: list[str]
    """The pupils who share no pick with anyone in their group, though they would in another."""
    better: dict[str, int] | None = None
    """Groups that leave fewer such pupils, if there are any."""


NO_GROUPS = WorksheetGroups(numbers={}, labels={}, all_zeros=[])


class Kit(NamedTuple):
    printout: Printout | Refusal
    """Refused worksheets still come in a kit, so that the teacher can mend their groups."""
    private: list[str]
    """Notes for the teacher's eyes alone."""
    groups: WorksheetGroups = NO_GROUPS
    is_of_stars: bool = False


class Preview(NamedTuple):
    kit: Kit
    first_page: int
    images: list[QImage]


def make_preview(
    request: PrintRequest,
    items: Table,
    network: Network | None,
    first_page: int,
    progress: Progress,
) -> Preview:
    """Make the kit, and draw its pages from `first_page` on."""
    return preview_pages(make_kit(request, items, network, progress), first_page, progress)


def preview_pages(kit: Kit, first_page: int, progress: Progress) -> Preview:
    """Draw the pages that are in view from `first_page` on, or the last ones if it is too far."""
    printout = kit.printout
    if not isinstance(printout, Printout):
        return Preview(kit, first_page=0, images=[])
    start_of_last_view = (printout.pages - 1) // PAGES_IN_VIEW * PAGES_IN_VIEW
    first_page = max(min(first_page, start_of_last_view), 0)
    pages = range(first_page, min(first_page + PAGES_IN_VIEW, printout.pages))
    return Preview(kit, first_page, [printout.image(page, PREVIEW_PIXELS) for page in pages])


def make_kit(
    request: PrintRequest, items: Table, network: Network | None, progress: Progress
) -> Kit:
    """Make the printout of the kind that is asked for, and the notes that go with it."""
    neighbors = None if network is None else to_neighbors(network)
    if neighbors is None:
        data = to_preferences(items, progress=still(progress))
    else:
        data = preferences_of(items, neighbors.people, still(progress))
        data = neighbors.settings.picks_in(data)
    printer = _Printer(request, items, data, neighbors)
    match request.kind:
        case "animals":
            return Kit(animal_slips(data, request.paper, request.language), private=[])
        case "guide":
            return Kit(printer.guide(with_stars=printer.rules.stars), private=[])
        case "cards":
            return Kit(printer.cards(progress), private=[])
        case "blind":
            return Kit(printer.blind_slips(progress), private=[])
        case "slips":
            return Kit(printer.slips(progress), printer.private_notes())
        case _:
            return printer.kit_with_worksheets(progress)


class _Printer:
    """Makes each kind of printout for one class, as one request asks."""

    def __init__(
        self, request: PrintRequest, table: Table, data: Preferences, network: Neighbors | None
    ) -> None:
        self.request = request
        self.table = table
        """The table that `data` was read from. It knows which survey it is from, if any."""
        self.data = data
        self.network = network
        self.rules = asked_in(table, data)

    def guide(self, with_stars: bool) -> Printout:
        request = self.request
        return guide(request.paper, request.language, with_stars, request.plan or EVERYTHING)

    def cards(self, progress: Progress) -> Printout:
        request = self.request
        return cards(self._deck(), request.paper, request.language, self._sets(), progress)

    def _deck(self) -> Preferences:
        """Give the items with the titles to print. Titles that are pupils' names may be hidden."""
        titled = self.data.titled_by(self.request.title_column)
        return with_titles_hidden(titled) if self.request.hide_names else titled

    def _sets(self) -> int:
        """Count the sets of cards to print: as many as were asked for, or one for each group."""
        if self.request.sets:
            return self.request.sets
        if len(self.data.with_absent().people) > CLASS_SIZE:
            return 1  # so many people do not sit in groups
        groups = set(seated(self.table, self.data, self.request.sheets).values())
        return max(len(groups), 1)

    def blind_slips(self, progress: Progress) -> Printout:
        request = self.request
        design = request.design.along(self._method_of_network())
        titled = self.data.titled_by(request.title_column)
        return blind_slips(titled, design, request.paper, request.language, progress)

    def _method_of_network(self) -> Method | None:
        """Give the method that makes the connected network from these picks, if one does."""
        if self.network is None:
            return None
        return fitted_along(self.network, self.data, title="").method

    def slips(self, progress: Progress) -> Printout:
        """Make the slips that pupils take home, each with its owner's list."""
        request = self.request
        if self.network is None:
            fitted = fitted_by(IN_A_CLASS, self.data, request.title_column, part(progress, 0, 0.2))
        else:
            fitted = fitted_along(self.network, self.data, request.title_column)
        printout = slips(
            on_screen(fitted.model, request.hide_names),
            self._deck(),
            request.paper,
            request.language,
            n=request.n,
            with_names=request.with_names,
            progress=part(progress, 0.2, 1),
        )
        return printout.with_notes(fitted.mismatches(request.hide_names))

    def private_notes(self) -> list[str]:
        """Say what the teacher should know of the class's picks, but the class should not."""
        shown = on_screen(self.data, self.request.hide_names)
        return [str(notice) for notice in about_picks(shown)]

    def kit_with_worksheets(self, progress: Progress) -> Kit:
        """Make the worksheets, after the guide and the cards if this kind of printout has them."""
        request = self.request
        with_stars = self.rules.stars and not request.as_picks
        private = self.private_notes()
        has_tables = not with_stars and self._is_wanted("table", with_stars)
        groups = self._groups() if has_tables and not request.blank else NO_GROUPS
        left_out = [groups.labels[name] for name in groups.all_zeros]
        private += [str(notice) for notice in all_zeros_in_group(left_out)]
        parts = []
        try:
            if request.kind == "lesson":
                parts.append(self.guide(with_stars))
            if has_cards(request.kind, request.plan):
                parts.append(self.cards(part(progress, 0, 0.5)))
            if with_stars:
                parts.append(self._star_sheets())
            elif has_tables:
                parts.append(self._worksheets(groups, part(progress, 0.5, 1)))
        except Refusal as refusal:
            return Kit(refusal, private, groups, is_of_stars=self.rules.stars)
        return Kit(joined(*parts), private, groups, is_of_stars=self.rules.stars)

    def _is_wanted(self, step_key: str, with_stars: bool) -> bool:
        """Whether to print a step's worksheet. Only a lesson's own kit goes by its plan."""
        plan = self.request.plan
        if self.request.kind != "lesson" or plan is None:
            return True
        return any(step.key == step_key for step in plan.steps_in(track_for(with_stars)))

    def _star_sheets(self) -> Printout:
        """Make the sheets of the sums by hand. A guide has their key, so it is not there twice."""
        request = self.request
        data = self.data.with_absent()
        secrets = self._secret_numbers() if request.each_child and not request.blank else {}
        labels = on_screen(data, request.hide_names).people
        own = {label: secrets[name] for name, label in zip(data.people, labels) if name in secrets}
        return star_sheets(
            request.paper,
            request.language,
            with_key=request.with_key and request.kind != "lesson",
            steps=[key for key in SHEETS if self._is_wanted(key, with_stars=True)],
            secrets=own,
        )

    def _groups(self) -> WorksheetGroups:
        """Seat the pupils, and find those who would count nothing but zeros in their group."""
        data = self.data.with_absent()
        fewest_groups = ceil(len(data.people) / LARGEST_GROUP)
        check_pages(2 * fewest_groups)  # refuses a crowd before any time is spent on it
        numbers = seated(self.table, data, self.request.sheets)
        labels = dict(zip(data.people, on_screen(data, self.request.hide_names).people))

        # Zeros mean little until most of the class has picked, and mending a crowd takes long.
        with_picks = np.count_nonzero(data.pick_counts)
        if with_picks <= len(data.people) // 2 or with_picks > CLASS_SIZE:
            return WorksheetGroups(numbers, labels, all_zeros=[])
        beyond_help = set(data.people.at(own_tastes(data)))  # they share no pick with anyone
        zeros = [name for name in all_zeros(data, numbers) if name not in beyond_help]
        better = mended(data, numbers) if zeros else numbers
        return WorksheetGroups(numbers, labels, zeros, None if better == numbers else better)

    def _worksheets(self, groups: WorksheetGroups, progress: Progress) -> Printout:
        """Make the sheets on which pupils count shared picks. They know pupils by their labels."""
        request = self.request
        secrets = self._secret_numbers() if request.each_child else {}
        exercise = Exercise(
            network=settings_for_sheets(self.network),
            fractions=request.sheets.fractions,
            with_key=request.with_key,
            n=request.n,
            each_child=request.each_child,
            secrets={label: secrets.get(name, "") for name, label in groups.labels.items()},
            picks="" if self.rules.stars else self.rules.wanted,
        )
        data = self.data.titled_by(request.title_column).with_absent()
        shown = on_screen(data, request.hide_names)
        numbers = {groups.labels[name]: number for name, number in groups.numbers.items()}
        printout = worksheets(shown, numbers, request.paper, request.language, exercise, progress)
        return printout.with_notes(self._notes_on_network())

    def _notes_on_network(self) -> list[str]:
        """Warn if the screen's network is not the one that pupils will get on paper."""
        if self.network is None or not self.data.people or self._method_of_network() is not None:
            return []
        note = _(
            "The network was not made by counting these picks, as pupils do on the "
            "sheets. Their neighbors and lists can differ from the screen's."
        )
        return [note]

    def _secret_numbers(self) -> dict[str, str]:
        """Give each pupil's secret number, by name. Only a class from Class Survey has them."""
        host = host_of(self.table)
        if host is not None:
            return host.survey.contents.secrets_by_name
        if is_planned(self.table):
            return printed_secrets(self.data.absent)  # before Start, all its pupils are absent
        return {}
