"""`tasteogram recommend`: everyone's recommendations, as text or JSON."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from orangecontrib.tasteogram.cli.output import echo
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods import METHODS
from orangecontrib.tasteogram.core.methods.base import Method, Model, RatingMethod
from orangecontrib.tasteogram.core.neighbors import K_RANGE, neighbors
from orangecontrib.tasteogram.core.preferences import row_of
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.explaining.sentences import similarity_notes, summary, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import read


@click.command()
@click.argument("source", required=False)
@click.option("-k", metavar="K|everyone", help=f"How many neighbors: {K_RANGE}.")
@click.option("-n", default=5, show_default=True, help="The length of each list.")
@click.option(
    "--method", type=click.Choice(list(METHODS)), default="similar-people", show_default=True
)
@click.option("--by-rating", is_flag=True, help="Order lists by predicted rating alone.")
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def recommend(
    source: str | None,
    k: str | None,
    n: int,
    method: str,
    by_rating: bool,
    as_json: bool,
    **how: Any,
) -> None:
    """Print recommendations for a file, a link or a Pumice key, or for the sample class."""
    chosen = _method(method, k)
    if by_rating and isinstance(chosen, RatingMethod):
        chosen = replace(chosen, order="rating")
    model = chosen.fit(read(source, **how))
    lists, data = model.lists(n), model.data
    notes = [
        *data.notes,
        *model.notes,
        *(similarity_notes(data) if model.network is not None else []),
    ]
    notes += filter(None, [waiting(len(data.people))])
    ties = _ties(model)
    if as_json:
        people = [_person(model, lists, row, ties[row]) for row in range(len(data.people))]
        click.echo(json.dumps({"notes": notes, "people": people}, allow_nan=False))
        return
    for line in (summary(data), *notes, *_lines(model, lists, ties)):
        echo(line)


def _method(name: str, k: str | None) -> Method:
    method: Any = METHODS[name]()
    if k is None:
        return method
    if "k" not in method.allowed():
        raise Refusal(_("The method {name} has no neighbors. Leave out -k.").format(name=name))
    return replace(method, k=int(k) if k.isdecimal() else k.lower())


def _ties(model: Model) -> list[list[str]]:
    """From one more search: asking person by person would scan all the data each time."""
    people = range(len(model.data.people))
    if model.network is None or not isinstance(model.network.settings.k, int):
        return [[] for _each in people]
    network = neighbors(model.data, model.network.settings.k, with_ties=True)
    return [[other.name for other in network.tied(person)] for person in people]


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def _person(model: Model, lists: Lists, person: int, tied: list[str]) -> dict[str, Any]:
    data = model.data
    entry: dict[str, Any] = {
        "name": data.people[person],
        "chosen": data.items.at(data.picked_by(person)),
    }
    if data.rated:
        items, ratings = row_of(data.values, person)
        entry["ratings"] = dict(zip(data.items.at(items), map(_number, ratings)))
    if model.network is not None:
        entry["neighbors"] = [
            {"name": other.name, "shared": other.shared, "union": other.union}
            for other in model.network.of(person)
        ]
        entry["tied"] = tied
    entry["recommendations"] = [
        {"item": found.item, "score": _number(found.score), "because": found.because}
        | ({} if found.rating is None else {"rating": found.rating})
        for found in model.described(lists, person)
    ]
    return entry


def _lines(model: Model, lists: Lists, ties: list[list[str]]) -> Iterator[str]:
    data = model.data
    for person, name in enumerate(data.people):
        yield from ("", name)
        picks = ", ".join(data.items.at(data.picked_by(person)))
        if picks:
            yield "  " + _("Picked: {titles}").format(titles=picks)
        if model.network is not None:
            if others := [f"{n.name} ({n.shared}/{n.union})" for n in model.network.of(person)]:
                yield "  " + _("Neighbors: {names}").format(names=", ".join(others))
            if tied := ties[person]:
                yield "  " + _("Tied: {names}").format(names=", ".join(tied))
        listed = model.described(lists, person)
        for place, found in enumerate(listed, 1):
            yield f"  {place}. {found.item} ({found.score_text}): {found.reason.text}"
        if not listed:
            yield "  " + model.why_nothing(person)
