"""A pupil's own list as their tablet shows it: in a child's words, and naming no classmate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.neighbors import EVERYONE
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.lists import Lists, topped_up
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.public_figures import is_few
from orangecontrib.tasteogram.i18n import _, listing, ngettext, teachers_language


@dataclass(frozen=True, eq=False)
class ShownLists:
    """Everyone's lists, as a projector shows them."""

    model: Model
    lists: Lists
    titles: tuple[str, ...]
    """The titles of the model's items, as they were before another column was chosen."""
    at_table: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By a pupil's name, their neighbors on the worksheet, as the sheet calls them."""
    tablemates: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each pupil, the others at their table: from each one's name to its label on the sheet."""

    @classmethod
    def of_the_lesson(cls, data: Preferences) -> "ShownLists":
        model = IN_A_CLASS.fit(data)
        return cls(model, model.lists(), model.data.items)

    @classmethod
    def titled_as_given(cls, model: Model, lists: Lists, column: str) -> "ShownLists":
        """`column` has the titles that the data came with, which the tablets' cards have."""
        data = model.data
        given = data.attributes.get(column) if data.title_column != column else None
        return cls(model, lists, tuple(map(str, given or data.items)))

    @cached_property
    def _filled(self) -> Lists:
        return topped_up(self.model.data, self.lists)

    @cached_property
    def chosen(self) -> dict[str, set[str]]:
        """By name, the titles that each has picked or rated."""
        data = self.model.data
        return {
            name: {self.titles[item] for item in data.values[person].indices}
            for person, name in enumerate(data.people)
        }

    def of(self, name: str) -> list[tuple[str, str]]:
        """Each title, with its reason."""
        person = self.model.data.people.position[name]
        # The reasons are not shown: their voters are only counted.
        found = self.model.naming_people().described(self._filled, person, teachers_language())
        return [(self.titles[each.position], self._why(person, each)) for each in found]

    def _why(self, person: int, found: Recommendation) -> str:
        """The reason for a card on a pupil's own tablet. It never names another pupil."""
        data = self.model.data
        network = self.model.network
        if found.new:
            return _("It is new, and the computer thinks that it fits your taste")
        if data.rated:  # nobody picked anything, and a count of raters could be of one child
            if found.filler:
                return _("A class favourite, added to fill your list")
            return _("The computer thinks that it fits your taste")
        if found.filler:
            count = int(data.popularity[found.position])
            if is_few(count):  # the tablet may be shared
                return _("Picked in your class, and added to fill your list")
            return ngettext(
                "A class favourite: {count} pupil picked it",
                "A class favourite: {count} pupils picked it",
                count,
            ).format(count=count)
        own = {data.items[item]: self.titles[item] for item in data.picked_by(person)}
        picks = [own[name] for name in found.because if name in own]
        if network is None and picks:
            return _("Because you like {titles}").format(titles=listing(picks[:2]))
        voters = data.people.find(found.because)
        votes = sum(found.position in data.picked_by(each) for each in voters[voters >= 0])
        asks_everyone = network is not None and network.settings.k == EVERYONE
        if votes and not asks_everyone:
            # Not "with a taste like yours": that would not hold for one who shares nothing.
            return ngettext(
                "{count} of your neighbors picked it", "{count} of your neighbors picked it", votes
            ).format(count=votes)
        if not votes and found.because:
            return _("The computer thinks that it fits your taste")
        count = int(data.popularity[found.position])
        return ngettext(
            "{count} pupil in the class picked it", "{count} pupils in the class picked it", count
        ).format(count=count)
