"""What the slides know of the class's picks. What is slow is worked out when one first needs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from orangecontrib.tasteogram.core.data.guessing import CLASS_SIZE
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.explaining.disguise import on_screen, with_titles_hidden
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.volunteers import volunteers
from orangecontrib.tasteogram.graph.drawing import Drawing, Measure, as_lines, draw
from orangecontrib.tasteogram.i18n import _, speaking, teachers_language
from orangecontrib.tasteogram.printing.exercise import Exercise, settings_for_sheets
from orangecontrib.tasteogram.teaching.bubbles import bubble_of

LENGTH = 5
"""The number of cards in each pupil's list."""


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
    last_drawing: Drawing | None = None
    """The graph from before the latest answer, so that the names stay where they were."""
    _lines: Drawing | None = field(default=None, init=False)
    _bubble: Bubble | None = field(default=None, init=False)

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
        return self.model.lists(LENGTH, fill=True)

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
        for answer_key in self.tables.values():
            for person, label in enumerate(answer_key.data.people):
                at_table[real_names[label]] = [
                    other.name for other in answer_key.network.of(person)
                ]
        lists = ShownLists.titled_as_given(self.model, self.lists, self.data.title_column)
        return replace(lists, at_table=at_table)

    def lines(self, progress: Progress) -> Drawing:
        """Draw the class's graph, with plain lines for arrows. It is done only once."""
        if self._lines is None:
            network = self.model.network
            data = self.model.data
            assert network is not None  # only the track with picks has a graph
            cards = with_titles_hidden(data) if self.hide_names else data
            self.last_drawing = draw(
                network, cards, self.hide_names, self.measure, self.last_drawing, progress=progress
            )
            self._lines = as_lines(self.last_drawing)
        return self._lines

    def bubble(self, progress: Progress) -> Bubble:
        """Simulate the class's filter bubble. It is done only once."""
        if self._bubble is None:
            with speaking(teachers_language()):  # the view finds its own words
                found = bubble_of(self.model.data, progress)
            found = on_screen(found, self.hide_names)  # its titles may be names
            self._bubble = replace(found, is_nameless=True)
        return self._bubble
