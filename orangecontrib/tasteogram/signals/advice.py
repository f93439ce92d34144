"""From the inputs of Recommendations to all that it shows and sends."""

from dataclasses import dataclass, replace

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.advice import Advice, Roster, advice_along, advice_by
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.core.working import Working, working
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.networks import is_weighted, to_neighbors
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
class Answer:
    request: Request
    advice: Advice
    title_choices: list[str]
    lists: Lists
    table: Table
    roster: Roster
    working: Working | None = None
    selected: Table | None = None


def answer(request: Request, last: Answer | None, progress: Progress) -> Answer:
    """Work out what is asked, keeping whatever still holds of the `last` answer."""
    if last is not None and _same_model(last.request, request):
        advice, choices = last.advice, last.title_choices
    else:
        advice, choices = _advice(request, part(progress, 0, 0.5))
        last = None
    model = advice.model
    if last is not None and (last.request.n, last.request.fill) == (request.n, request.fill):
        lists, table = last.lists, last.table
    else:
        lists = model.lists(request.n, None, request.fill, part(progress, 0.5, 0.7))
        table = recommendations_table(model, lists, part(progress, 0.7, 0.9))
    if last is not None and last.request.hide_names == request.hide_names:
        roster = last.roster
    else:
        roster = Roster(model, request.hide_names)
    result = Answer(request, advice, choices, lists, table, roster)

    person = model.data.people.position.get(request.pupil or "")
    if person is None:
        return result
    sums = working(
        advice, roster, person, request.n, request.fill, request.changed, part(progress, 0.9, 1)
    )
    if last is not None and last.lists is lists and last.request.pupil == request.pupil:
        return replace(result, working=sums, selected=last.selected)
    selected = items_table(model.data, lists.items[person][lists.items[person] >= 0])
    return replace(result, working=sums, selected=selected)


def _same_model(one: Request, other: Request) -> bool:
    return one.source is other.source and one.items is other.items and one.title == other.title


def _advice(request: Request, progress: Progress) -> tuple[Advice, list[str]]:
    source, items = request.source, request.items
    network = None if isinstance(source, Method) else to_neighbors(source)
    if items is not None:
        data = to_preferences(items) if network is None else preferences_of(items, network.people)
    elif network is not None and network.data is not None:
        data = network.data
    else:
        raise Refusal(_("The picks are missing. Connect the data to the Items input too."))
    progress(0.1)
    if network is None:
        return advice_by(source, data, request.title, progress), data.title_choices
    return advice_along(network, is_weighted(source), data, request.title), data.title_choices
