"""From the inputs of Recommendations to all that it shows and sends.

The work goes in steps: fit the model, make long lists, cut them to length, and work out one
person's example. Each step is kept from the last time if nothing that it depends on has changed.
So a click on a person, or another length, does not wait for the model again.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from Orange.base import Model as OrangeModel
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.data.friendships import follows_along
from orangecontrib.tasteogram.core.data.guessing import title_columns
from orangecontrib.tasteogram.core.data.lookup import has_more
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.social import SharedContacts
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.ranking.lists import Lists, never_empty
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.explaining.fitted import (
    Fitted,
    ShownNames,
    fitted_along,
    fitted_already,
    fitted_by,
)
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.worked_example import WorkedExample, worked_example
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.rule_sources import RuleSources
from orangecontrib.tasteogram.signals.learners import RowModel
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.recommenders import lists_columns, ranked_table
from orangecontrib.tasteogram.signals.tables import items_table, preferences_of, to_preferences

LENGTHS = Range(1, 50)
PLACES_AHEAD = 50_000
"""Lists are made longer than asked, up to so many places in all, to have other lengths at hand."""


@dataclass(frozen=True, eq=False)
class ListRequest:
    source: Network | Method | OrangeModel | Model
    items: Table | None
    title_column: str
    n: int
    fill: bool
    hide_names: bool
    pupil: str | None
    """The name of the person whose worked example is wanted."""
    toggled_titles: tuple[str, ...]
    """The items that are picked or unpicked in that example, to see what would change."""
    rule_sources: RuleSources = field(default_factory=RuleSources)
    new_places: int = 0
    """How many places in each list are for items that nobody has picked or rated yet."""
    to_follow: bool = False
    """Whether people are recommended, by the arrows of a network."""
    name_people: bool = False
    """Whether reasons name other people also where they are not a class."""

    def needs_same_model(self, other: "ListRequest") -> bool:
        """Whether the model that was fitted for the other request serves this one too."""
        return (
            self.source is other.source
            and self.items is other.items
            and self.title_column == other.title_column
            and self.name_people == other.name_people
            and self.to_follow == other.to_follow
        )

    def has_same_limits(self, other: "ListRequest") -> bool:
        """Say whether the same items may get into the lists, whatever their length."""
        return (
            self.rule_sources == other.rule_sources
            and self.fill == other.fill
            and self.new_places == other.new_places
        )


@dataclass(frozen=True, eq=False)
class LongestLists:
    """Everyone's lists at length `n`, from which those of any shorter length are cut."""

    n: int
    lists: Lists
    columns: Columns
    """The lists as the columns of a table, which has a row for each filled place."""

    def cut(self, n: int) -> tuple[Lists, Table]:
        """Give the lists of length `n`, and their table."""
        lists, place_stays = self.lists.shortened(n)
        is_filled = self.lists.items >= 0
        row_stays = place_stays[is_filled]
        columns = {name: cells[row_stays] for name, cells in self.columns.items()}
        # Places for new items move up as others are cut, so the ranks are counted again.
        ranks = place_stays.cumsum(axis=1)
        columns["rank"] = ranks[place_stays]
        return lists, ranked_table(_("Recommendations"), columns)


@dataclass(frozen=True, eq=False)
class ListResults:
    request: ListRequest
    fitted: Fitted
    title_choices: list[str]
    """The columns that titles can be taken from. The first is the one that the data came with."""
    longest: LongestLists
    lists: Lists
    table: Table
    shown_names: ShownNames
    for_tablets: ShownLists
    example: WorkedExample | None = None
    selected: Table | None = None
    """The items on the list of the person in the example."""

    @property
    def data(self) -> Preferences:
        return self.fitted.model.data

    @property
    def attributes(self) -> list[str]:
        """The attributes that the data came with, whichever column gives the titles now."""
        return list(self.data.titled_by(self.title_choices[0]).attributes)


def recommend(request: ListRequest, last: ListResults | None, progress: Progress) -> ListResults:
    """Work out what is asked, keeping whatever still holds of the `last` results."""
    if last is not None and last.request.needs_same_model(request):
        fitted = last.fitted
        title_choices = last.title_choices
    else:
        last = None  # nothing of it holds
        fitted, title_choices = _fit(request, part(progress, 0, 0.5))
        if request.name_people:
            fitted = replace(fitted, model=fitted.model.naming_people())
    model = fitted.model
    given_titles = title_choices[0]

    if last is not None and last.request.has_same_limits(request) and request.n <= last.longest.n:
        longest = last.longest
    else:
        longest = _longest_lists(request, model, given_titles, part(progress, 0.5, 0.9))

    if last is not None and last.longest is longest and last.request.n == request.n:
        lists = last.lists
        table = last.table
        for_tablets = last.for_tablets
    else:
        lists, table = longest.cut(request.n)
        lists = never_empty(model.data, lists)
        for_tablets = ShownLists.titled_as_given(model, lists, given_titles)

    if last is not None and last.request.hide_names == request.hide_names:
        shown_names = last.shown_names
    else:
        shown_names = ShownNames(model, request.hide_names)

    results = ListResults(
        request, fitted, title_choices, longest, lists, table, shown_names, for_tablets
    )
    return _with_example(results, last, part(progress, 0.9, 1))


def _with_example(
    results: ListResults, last: ListResults | None, progress: Progress
) -> ListResults:
    """Add the worked example of the person who was asked for, if they are in the data."""
    request = results.request
    person = results.data.people.position.get(request.pupil or "")
    if person is None:
        return results
    example = worked_example(
        results.fitted,
        results.shown_names,
        person,
        request.n,
        request.fill,
        request.toggled_titles,
        progress,
        rules=results.lists.rules,
        new=request.new_places,
    )
    if last is not None and last.lists is results.lists and last.request.pupil == request.pupil:
        selected = last.selected
    else:
        listed = results.lists.items[person]
        selected = items_table(results.data, listed[listed >= 0])  # an empty place has -1
    return replace(results, example=example, selected=selected)


def _longest_lists(
    request: ListRequest, model: Model, given_titles: str, progress: Progress
) -> LongestLists:
    """Make everyone's lists, as long as can be afforded.

    `given_titles` is the column of titles that the data came with. The rules go by those,
    whichever titles are shown.
    """
    data = model.data
    rules = request.rule_sources.rules_for(data.titled_by(given_titles), model.kinds)
    affordable = PLACES_AHEAD // max(len(data.people), 1)
    n = max(request.n, int(min(LENGTHS.most, affordable)))
    everyone = np.arange(len(data.people))
    lists = model.lists_under(
        rules, n, everyone, request.fill, part(progress, 0, 0.4), request.new_places
    )
    columns = lists_columns(model, lists, part(progress, 0.4, 1))
    return LongestLists(n, lists, columns)


def _fit(request: ListRequest, progress: Progress) -> tuple[Fitted, list[str]]:
    """Get a fitted model from whichever source is connected. Also give the data's title columns."""
    source = request.source
    if isinstance(source, RowModel):
        return _use_model(source.model, request, progress)
    if isinstance(source, Model):  # it was pickled in Python, and came through Load Model
        return _use_model(source, request, progress)
    if isinstance(source, OrangeModel):
        raise Refusal(_("This model makes no lists. Connect one that the Recommender widget made."))
    if isinstance(source, Method):
        data = _picks_for(request.items, None, progress)
        return fitted_by(source, data, request.title_column, progress), title_columns(data)
    network = to_neighbors(source)
    if request.to_follow:
        data = follows_along(network)
        return fitted_by(SharedContacts(), data, "", progress), title_columns(data)
    data = _picks_for(request.items, network, progress)
    return fitted_along(network, data, request.title_column), title_columns(data)


def _picks_for(items: Table | None, network: Neighbors | None, progress: Progress) -> Preferences:
    """Give the picks on the Items input, or else those that the network was made from."""
    if items is not None and network is not None:
        return preferences_of(items, network.people, still(progress))
    if items is not None:
        return to_preferences(items, progress=still(progress))
    if network is not None and network.data is not None:
        return network.data
    message = _(
        "The picks are missing. Connect the data to the Items input too, or tick People to follow."
    )
    raise Refusal(message)


def _use_model(model: Model, request: ListRequest, progress: Progress) -> tuple[Fitted, list[str]]:
    """Take a model that was fitted elsewhere, but fit it again if the Items input has newer data.

    As it was, it would recommend what people have taken since, and would miss newcomers.
    """
    items = request.items
    data = None if items is None else to_preferences(items, progress=still(progress))
    if data is None or not has_more(model.data, data):
        return fitted_already(model, request.title_column, progress), title_columns(model.data)
    if model.method is None:
        message = _("The data has changed since this model was made. Make it again in Recommender.")
        raise Refusal(message)
    fitted = fitted_by(model.method, data, request.title_column, progress)
    note = _("The data has changed since the model was made, so it was fitted again.")
    fitted.model.notes += (note,)
    return fitted, title_columns(data)
