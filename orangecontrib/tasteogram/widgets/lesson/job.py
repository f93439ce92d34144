"""From Lesson's inputs to what it knows of the class, for any slide to draw on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.rounds import Offer, Round, tally_of
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS, SimilarPeopleModel
from orangecontrib.tasteogram.core.preferences import CLASS_SIZE, Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.datasets import UNTIDY_CLASS
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.disguise import on_screen, with_titles_hidden
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.pseudonyms import in_language
from orangecontrib.tasteogram.explaining.volunteers import volunteers
from orangecontrib.tasteogram.graph.drawing import Drawing, Measure, as_lines, draw
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.exercise import Exercise, settings_for_sheets
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.signals.surveys import asked_in, is_planned
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets.common.seating import seated
from orangecontrib.tasteogram.widgets.common.shared import Sheets
from orangecontrib.tasteogram.widgets.recommendations import job as recommendations

CLEAREST_FEW = 4
"""So many volunteers can be chosen on the projector itself."""
LENGTH = 5
"""Of each list."""


@cache
def simulated_class(stars: bool, language: str) -> Table:
    data = retitled(read("sample:small-ratings" if stars else UNTIDY_CLASS.source), language)
    return data_table(replace(data, class_key=in_language(data.class_key, language)))


@dataclass(frozen=True, eq=False)
class Inputs:
    table: Table
    network: Network | None
    recommenders: tuple[Method, ...]
    title_column: str
    hide_names: bool
    sheets: Sheets
    design: Design
    measure: Measure


@dataclass(eq=False)
class SchoolClass:
    """One state of the class. What is slow is worked out when a slide first needs it."""

    inputs: Inputs
    data: Preferences
    lists: recommendations.Result
    last_drawing: Drawing | None
    """Of the class before its latest answer, so that the names stay where they were."""
    remembered: dict[object, object] = field(default_factory=dict)
    _lines: Drawing | None = None

    @classmethod
    def of(cls, inputs: Inputs, last: "SchoolClass | None", progress: Progress) -> "SchoolClass":
        if last is not None and last.inputs is inputs:
            return last
        data = to_preferences(inputs.table, progress=still(progress))
        if len(data.people) > CLASS_SIZE:
            message = _(
                "A lesson is for at most {limit} pupils, and this data has {count} people. "
                "Connect one class."
            )
            raise Refusal(message.format(limit=CLASS_SIZE, count=len(data.people)))
        source = IN_A_CLASS if inputs.network is None else inputs.network
        if data.rated:
            source = next(
                iter(inputs.recommenders), RatingNeighbors(among="people", order="rating")
            )
        request = recommendations.Request(
            source,
            inputs.table,
            title=inputs.title_column,
            n=LENGTH,
            fill=True,
            hide_names=inputs.hide_names,
            pupil=None,
            changed=(),
        )
        lists = recommendations.recommend(request, None, progress)
        return cls(inputs, data, lists, last.last_drawing if last else None)

    @cached_property
    def has_stars(self) -> bool:
        return asked_in(self.inputs.table, self.data).stars

    @cached_property
    def unfinished(self) -> tuple[str, str] | None:
        """Before a new survey is started, the key and the name of one that stopped half way."""
        store = SurveyStore()
        key = store.unfinished() if is_planned(self.inputs.table) else ""
        return (key, store.names().get(key) or key) if key else None

    @cached_property
    def design(self) -> Design:
        return self.inputs.design.along(self.lists.fitted.method)

    @cached_property
    def volunteers(self) -> list[str]:
        """By real name, the clearest case first. Nobody else is put on the screen."""
        model = self.lists.fitted.model
        return model.data.people.at(volunteers(model, self.lists.lists))

    @cached_property
    def groups(self) -> dict[str, int]:
        """By real name, as on the worksheets."""
        return seated(self.inputs.table, self.data, self.inputs.sheets)

    @cached_property
    def tables(self) -> Mapping[int, SimilarPeopleModel]:
        """By number, each group as it comes out on paper, under the names that the paper has."""
        data, network = self.data.with_absent(), self.lists.fitted.model.network
        shown = on_screen(data, self.inputs.hide_names)
        groups = {label: self.groups[name] for name, label in zip(data.people, shown.people)}
        exercise = Exercise(settings_for_sheets(network), self.inputs.sheets.fractions)
        return exercise.worked_out(shown, groups)

    @cached_property
    def for_tablets(self) -> ShownLists:
        """With each pupil's neighbors on the worksheet."""
        data = self.data.with_absent()
        real_names = dict(zip(on_screen(data, self.inputs.hide_names).people, data.people))
        at_table = {}
        for key in self.tables.values():
            for person, label in enumerate(key.data.people):
                at_table[real_names[label]] = [other.name for other in key.network.of(person)]
        return replace(self.lists.projected, at_table=at_table)

    def lines(self, progress: Progress) -> Drawing:
        """The class's graph. Its people are in the order of the lists."""
        if self._lines is None:
            inputs, model = self.inputs, self.lists.fitted.model
            assert model.network is not None
            self.last_drawing = draw(
                model.network,
                with_titles_hidden(model.data) if inputs.hide_names else model.data,
                inputs.hide_names,
                inputs.measure,
                self.last_drawing,
                progress=progress,
            )
            self._lines = as_lines(self.last_drawing)
        return self._lines


def made_up_round(design: Design, data: Preferences) -> Round:
    """For a rehearsal: a simulated pupil likes a card the more often, the more fans it shares
    with their picks. The dice are the same each time."""
    data, random = data.in_name_order(), np.random.default_rng(0)
    together = (data.picks.T @ data.picks).toarray()
    nearness = data.picks @ (together / np.maximum(data.popularity, 1))
    chances = 0.25 + 0.6 * nearness / np.maximum(nearness.max(axis=1, keepdims=True), 1)
    tallies = []
    for person, hand in enumerate(design.deal(data, 0).values()):
        offers = [
            Offer(
                0, 0, sources, bool(random.random() < chances[person, data.items.position[title]])
            )
            for title, sources in hand
        ]
        tallies.append(tally_of(offers, len(design.sources)))
    return Round(design.sources, design.each, tallies=tuple(tallies))
