"""What the slides know of the class's picks. What is slow is worked out when one first needs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import CLASS_SIZE
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS, SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import Neighbors, k_largest, ties
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.core.rating_similarity import Comparison
from orangecontrib.tasteogram.explaining.disguise import on_screen, with_titles_hidden
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.taste_map import MappedCard, taste_map
from orangecontrib.tasteogram.explaining.volunteers import volunteers
from orangecontrib.tasteogram.graph.drawing import Drawing, Measure, as_lines, draw
from orangecontrib.tasteogram.graph.saved_layout import SavedLayout
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.exercise import Exercise, settings_for_sheets

LENGTH = 5
"""The number of cards in each pupil's list."""
MADE_UP_CARDS = 2
"""The number of cards with the class's usual difference in stars that every pair is given."""


def check_size(data: Preferences) -> None:
    if len(data.people) > CLASS_SIZE:
        message = _(
            "A lesson is for at most {limit} pupils, and this data has {count} people. "
            "Connect one class."
        )
        raise Refusal(message.format(limit=CLASS_SIZE, count=len(data.people)))


@dataclass(eq=False)
class SchoolClass:
    """The class's picks as they are now, and all that follows from them.

    A new answer makes a new one.
    """

    data: Preferences
    fitted: Fitted
    groups: Mapping[str, int]
    """Each pupil's table, by their real name, as on the worksheets."""
    measure: Measure
    """Gives the size of a name's box in the graph."""
    hide_names: bool = False
    fractions: bool = False
    """Whether the worksheets go by fractions, and not by counts."""
    _lines: Drawing | None = field(default=None, init=False)

    @property
    def model(self) -> Model:
        """The model with real names.

        Its people and items are in the order of `shown` and `lists`.
        """
        return self.fitted.model

    @cached_property
    def shown(self) -> ShownNames:
        """The model with the names that the projector may show."""
        return ShownNames(self.model, self.hide_names)

    @property
    def data_on_screen(self) -> Preferences:
        """The model's data, with the names and titles that the projector may show."""
        return self.shown.model.data

    def position_of(self, real_name: str) -> int:
        return self.model.data.people.position[real_name]

    @cached_property
    def lists(self) -> Lists:
        data = self.model.data
        if not data.rated:
            return self.model.lists(LENGTH, fill=True)
        # Or five stars from one pupil, for a card that nobody else knows, would top every list.
        known_to_two = data.items.at(np.flatnonzero(data.raters > 1))
        return self.model.lists(LENGTH, fill=True, among=known_to_two)

    @cached_property
    def volunteers(self) -> list[str]:
        """The real names of those whose lists may be explained, the clearest case first."""
        return self.model.data.people.at(volunteers(self.model, self.lists))

    @cached_property
    def tables(self) -> Mapping[int, SimilarPeopleModel]:
        """Each table's answer key, by its number, with the names that the worksheets have."""
        data = self.data.with_absent()
        shown = on_screen(data, self.hide_names)
        groups = {label: self.groups[name] for name, label in zip(data.people, shown.people)}
        exercise = Exercise(settings_for_sheets(self.model.network), self.fractions)
        return exercise.worked_out(shown, groups)

    @cached_property
    def for_tablets(self) -> ShownLists:
        """What each pupil's tablet can show: their list, and their neighbors at their table."""
        data = self.data.with_absent()
        real_names = dict(zip(on_screen(data, self.hide_names).people, data.people))
        at_table = {}
        tablemates = {}
        for answer_key in self.tables.values():
            labels = answer_key.data.people
            for person, label in enumerate(labels):
                name = real_names[label]
                at_table[name] = [other.name for other in answer_key.network.of(person)]
                rows = labels.at(ties.queue(person, len(labels)))
                tablemates[name] = {real_names[row]: row for row in rows}
        lists = ShownLists.titled_as_given(self.model, self.lists, self.data.title_column)
        return replace(lists, at_table=at_table, tablemates=tablemates)

    @cached_property
    def taste_map(self) -> list[MappedCard]:
        return taste_map(self.model.data)

    def lines(self, layout: SavedLayout | None, progress: Progress) -> Drawing:
        """Draw the class's graph, with plain lines for arrows. It is done only once.

        Those who are in the `layout` stay where it has them.
        """
        if self._lines is None:
            data = self.model.data
            cards = with_titles_hidden(data) if self.hide_names else data
            drawing = draw(
                self._network(), cards, self.hide_names, self.measure, layout, progress=progress
            )
            self._lines = as_lines(drawing)
        return self._lines

    def _network(self) -> Neighbors:
        """The neighbors who make the lists; with stars, the three who rate the most alike."""
        data = self.model.data
        if not data.rated:
            assert self.model.network is not None  # picks are always recommended by neighbors
            return self.model.network
        alike = _alike_by_stars(data)
        weights, _has_ties = k_largest(data.people, alike.__getitem__, IN_A_CLASS.k)
        return Neighbors(data.people, weights, IN_A_CLASS)


def _alike_by_stars(data: Preferences) -> np.ndarray:
    """People by people: the smaller two pupils' mean difference in stars, the larger the number.

    Each pair also gets `MADE_UP_CARDS` with the class's usual difference. So one shared card is
    no proof, rating many cards is no advantage, and a pupil who shares none is like anyone else.
    """
    compared = Comparison(data.values, "manhattan", data.scale).of(slice(None))
    others = ~np.eye(len(data.people), dtype=bool)
    differences = np.where(compared.shared > 0, compared.distance, 0)
    usual = differences[others].sum() / max(compared.shared[others].sum(), 1)
    mean_difference = (differences + MADE_UP_CARDS * usual) / (compared.shared + MADE_UP_CARDS)
    return (1 / (1 + mean_difference)).round(9)  # rounded, so that ties on paper are ties
