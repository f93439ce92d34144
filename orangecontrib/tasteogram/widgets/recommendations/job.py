"""From the inputs of Recommendations to all that it shows and sends."""

from dataclasses import dataclass, replace

from Orange.base import Model as OrangeModel
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.following import follows_along
from orangecontrib.tasteogram.core.given import has_more
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.shared_contacts import SharedContacts
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.ranking import Lists, never_empty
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
from orangecontrib.tasteogram.signals.learners import RowModel
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.recommenders import candidates_of, lists_columns, ranked_table
from orangecontrib.tasteogram.signals.tables import items_table, preferences_of, to_preferences

LENGTHS = Range(1, 50)
PLACES_AHEAD = 50_000
"""Up to so many places in all, lists are made at full length, so that any other is at hand."""


@dataclass(frozen=True, eq=False)
class Request:
    source: Network | Method | OrangeModel | Model
    items: Table | None
    title: str
    n: int
    fill: bool
    hide_names: bool
    pupil: str | None
    changed: tuple[str, ...]
    candidates: Table | None = None
    new: int = 0
    to_follow: bool = False
    """Whether people are recommended, by the arrows of a network."""
    name_people: bool = False
    """Whether reasons name other people in a crowd too."""


@dataclass(frozen=True, eq=False)
class Longest:
    """Everyone's lists and their table, from which those of any length up to `n` are cut."""

    n: int
    among: Names | None
    unknown: int
    """How many of the candidates are not in the data."""
    lists: Lists
    columns: Columns

    def cut(self, n: int) -> tuple[Lists, Table]:
        lists, stays = self.lists.shortened(n)
        rows = stays[self.lists.items >= 0]
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        columns["rank"] = stays.cumsum(axis=1)[stays]
        return lists, ranked_table(_("Recommendations"), columns)


@dataclass(frozen=True, eq=False)
class Result:
    request: Request
    fitted: Fitted
    title_choices: list[str]
    longest: Longest
    lists: Lists
    table: Table
    shown_names: ShownNames
    projected: ShownLists
    example: WorkedExample | None = None
    selected: Table | None = None


def recommend(request: Request, last: Result | None, progress: Progress) -> Result:
    """Work out what is asked, keeping whatever still holds of the `last` answer."""
    if last is not None and _same_model(last.request, request):
        fitted, choices = last.fitted, last.title_choices
    else:
        fitted, choices = _fitted(request, part(progress, 0, 0.5))
        if request.name_people:
            fitted = replace(fitted, model=fitted.model.naming_people())
        last = None
    model = fitted.model
    if last is not None and _same_limits(last.request, request) and request.n <= last.longest.n:
        longest = last.longest
    else:
        longest = _longest(request, model, choices[0], part(progress, 0.5, 0.9))
    if last is not None and last.longest is longest and last.request.n == request.n:
        lists, table, projected = last.lists, last.table, last.projected
    else:
        lists, table = longest.cut(request.n)
        lists = never_empty(model.data, lists)
        projected = ShownLists.titled_as_given(model, lists, choices[0])
    if last is not None and last.request.hide_names == request.hide_names:
        shown_names = last.shown_names
    else:
        shown_names = ShownNames(model, request.hide_names)
    result = Result(request, fitted, choices, longest, lists, table, shown_names, projected)

    person = model.data.people.position.get(request.pupil or "")
    if person is None:
        return result
    sums = worked_example(
        fitted,
        shown_names,
        person,
        request.n,
        request.fill,
        request.changed,
        part(progress, 0.9, 1),
        among=longest.among,
        new=request.new,
    )
    if last is not None and last.lists is lists and last.request.pupil == request.pupil:
        return replace(result, example=sums, selected=last.selected)
    selected = items_table(model.data, lists.items[person][lists.items[person] >= 0])
    return replace(result, example=sums, selected=selected)


def _same_model(one: Request, other: Request) -> bool:
    same_inputs = one.source is other.source and one.items is other.items
    same_names = one.title == other.title and one.name_people == other.name_people
    return same_inputs and same_names and one.to_follow == other.to_follow


def _same_limits(one: Request, other: Request) -> bool:
    return one.candidates is other.candidates and (one.fill, one.new) == (other.fill, other.new)


def _longest(request: Request, model: Model, first_title: str, progress: Progress) -> Longest:
    data, as_given = model.data, model.data.titled_by(first_title)
    among, unknown = candidates_of(request.candidates, as_given, still(progress))
    among = among and Names(data.items.at(as_given.items.find(among)))
    n = max(request.n, int(min(LENGTHS.most, PLACES_AHEAD // max(len(data.people), 1))))
    lists = model.lists(n, None, request.fill, part(progress, 0, 0.4), among=among, new=request.new)
    return Longest(n, among, unknown, lists, lists_columns(model, lists, part(progress, 0.4, 1)))


def _fitted(request: Request, progress: Progress) -> tuple[Fitted, list[str]]:
    source, items = request.source, request.items
    if isinstance(source, RowModel | Model):  # the second was pickled in Python
        model = source.model if isinstance(source, RowModel) else source
        return _brought_up_to_date(model, items, request.title, progress)
    if isinstance(source, OrangeModel):
        raise Refusal(_("This model makes no lists. Connect one that the Recommender widget made."))
    network = None if isinstance(source, Method) else to_neighbors(source)
    if network is not None and request.to_follow:
        data = follows_along(network)
        return fitted_by(SharedContacts(), data, "", progress), data.title_choices
    if items is not None:
        data = (
            to_preferences(items, progress=still(progress))
            if network is None
            else preferences_of(items, network.people, still(progress))
        )
    elif network is not None and network.data is not None:
        data = network.data
    else:
        message = _(
            "The picks are missing. Connect the data to the Items input too, "
            "or tick People to follow."
        )
        raise Refusal(message)
    progress(0.1)
    if network is None:
        return fitted_by(source, data, request.title, progress), data.title_choices
    return fitted_along(network, data, request.title), data.title_choices


def _brought_up_to_date(
    model: Model, items: Table | None, title: str, progress: Progress
) -> tuple[Fitted, list[str]]:
    """A model would recommend what people have taken since it was fitted, and miss newcomers."""
    data = None if items is None else to_preferences(items, progress=still(progress))
    if data is None or not has_more(model.data, data):
        return fitted_already(model, title, progress), model.data.title_choices
    if model.method is None:
        message = _("The data has changed since this model was made. Make it again in Recommender.")
        raise Refusal(message)
    fitted = fitted_by(model.method, data, title, progress)
    fitted.model.notes += (
        _("The data has changed since the model was made, so it was fitted again."),
    )
    return fitted, data.title_choices
