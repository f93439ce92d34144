"""From the inputs of Recommendations to all that it shows and sends."""

from dataclasses import dataclass, replace

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.ranking import Lists, never_empty
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames, fitted_along, fitted_by
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.explaining.worked_example import WorkedExample, worked_example
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.recommenders import recommendations_table
from orangecontrib.tasteogram.signals.tables import items_table, preferences_of, to_preferences


@dataclass(frozen=True, eq=False)
class Request:
    source: Network | Method
    items: Table | None
    title: str
    n: int
    fill: bool
    hide_names: bool
    pupil: str | None
    changed: frozenset[str]


@dataclass(frozen=True, eq=False)
class Result:
    request: Request
    fitted: Fitted
    title_choices: list[str]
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
        last = None
    model = fitted.model
    if last is not None and (last.request.n, last.request.fill) == (request.n, request.fill):
        lists, table, projected = last.lists, last.table, last.projected
    else:
        lists = model.lists(request.n, None, request.fill, part(progress, 0.5, 0.7))
        table = recommendations_table(model, lists, part(progress, 0.7, 0.9))
        lists = never_empty(model.data, lists)
        first = (
            model.data.attributes.get(choices[0]) if model.data.title_column != choices[0] else ()
        )
        projected = ShownLists(model, lists, tuple(map(str, first or model.data.items)))
    if last is not None and last.request.hide_names == request.hide_names:
        shown_names = last.shown_names
    else:
        shown_names = ShownNames(model, request.hide_names)
    result = Result(request, fitted, choices, lists, table, shown_names, projected)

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
    )
    if last is not None and last.lists is lists and last.request.pupil == request.pupil:
        return replace(result, example=sums, selected=last.selected)
    selected = items_table(model.data, lists.items[person][lists.items[person] >= 0])
    return replace(result, example=sums, selected=selected)


def _same_model(one: Request, other: Request) -> bool:
    return one.source is other.source and one.items is other.items and one.title == other.title


def _fitted(request: Request, progress: Progress) -> tuple[Fitted, list[str]]:
    source, items = request.source, request.items
    network = None if isinstance(source, Method) else to_neighbors(source)
    if items is not None:
        data = (
            to_preferences(items, progress=still(progress))
            if network is None
            else preferences_of(items, network.people, still(progress))
        )
    elif network is not None and network.data is not None:
        data = network.data
    else:
        raise Refusal(_("The picks are missing. Connect the data to the Items input too."))
    progress(0.1)
    if network is None:
        return fitted_by(source, data, request.title, progress), data.title_choices
    return fitted_along(network, data, request.title), data.title_choices
