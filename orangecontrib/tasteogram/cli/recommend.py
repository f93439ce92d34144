"""`tasteogram recommend`: everyone's recommendations, as text, JSON or CSV."""

import json
import warnings
from ast import literal_eval
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import click

from orangecontrib.tasteogram.cli.output import Reporter, echo, echo_csv
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.core.entries import row_of
from orangecontrib.tasteogram.core.errors import EmptyLists, Refusal
from orangecontrib.tasteogram.core.given import candidates_in, unknown_candidates_text
from orangecontrib.tasteogram.core.methods import METHODS
from orangecontrib.tasteogram.core.methods.base import Method, Model, RatingMethod
from orangecontrib.tasteogram.core.methods.rating_scale import MOST_ENTRIES
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import K_RANGE
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.core.settings import no_such_setting
from orangecontrib.tasteogram.explaining.sentences import similarity_notes, summary, waiting
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading import read, read_items


@click.command()
@click.argument("source", required=False)
@click.option("-k", metavar="K|everyone", help=f"How many neighbors: {K_RANGE}.")
@click.option("-n", default=5, show_default=True, help="The length of each list.")
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    help="By default similar-people for a class, and auto for a crowd.",
)
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A method's setting.")
@click.option("--by-rating", is_flag=True, help="Order lists by predicted rating alone.")
@click.option("--among", metavar="FILE", help="A table of the items that may be recommended.")
@click.option("--new", default=0, help="Places for items that nobody has picked or rated yet.")
@click.option("--name-people", is_flag=True, help="Name others in reasons, in a crowd too.")
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table; notes go to standard error.")
@click.option("--similar-items", is_flag=True, help="With --csv: those most like each item.")
def recommend(
    source: str | None,
    k: str | None,
    n: int,
    method: str | None,
    settings: tuple[str, ...],
    by_rating: bool,
    among: str | None,
    new: int,
    name_people: bool,
    as_json: bool,
    as_csv: bool,
    similar_items: bool,
    **how: Any,
) -> None:
    """Print recommendations for a file, a link or a Pumice key, or for the sample class."""
    if as_json and as_csv:
        raise Refusal(_("Give either --json or --csv."))
    if similar_items and not as_csv:
        raise Refusal(_("The option --similar-items gives a table, so it needs --csv."))
    if similar_items and new:
        raise Refusal(_("Similar items keep no places for new items. Leave out --new."))
    report = Reporter()
    given = read(source, progress=report.step(_("Reading")), **how)
    name, why_that = (method, "") if method else _usual_method(given, k, settings)
    chosen = _with_settings(_method(name, k), settings)
    if by_rating:
        chosen = _by_rating(chosen, name)
    titles, unknown = (None, 0) if among is None else candidates_in(given, read_items(among))
    model = chosen.fit(given, report.step(_("Comparing tastes")))
    if name_people:
        model = model.naming_people()
    data, making = model.data, report.step(_("Making the lists"))
    notes = [
        *data.notes,
        *filter(None, [why_that]),
        *model.notes,
        *(similarity_notes(data) if model.network is not None else []),
    ]
    notes += filter(None, [waiting(len(data.people))])
    if unknown:
        notes.append(unknown_candidates_text(unknown))
    if new and data.raters.all():
        notes.append(_("There are no new items. Give a table of all the items with --item-list."))
    if similar_items:
        with warnings.catch_warnings(action="ignore", category=EmptyLists):  # it is a note here
            alike = model.similar_items(None, n, making, among=titles)
        _write_csv([alike.table()], [*notes, alike.why_empty])
        return
    lists = model.lists(n, progress=making, among=titles, new=new)
    notes += filter(None, [lists.why_empty])
    if as_csv:
        _write_csv(model.tables(lists, report.step(_("Writing"))), notes)
    else:
        _write(model, lists, notes, as_json, report.step(_("Writing")))


def _write_csv(tables: Iterable[Columns], notes: list[str]) -> None:
    for note in filter(None, notes):
        echo(note, err=True)
    echo_csv(tables)


def _write(model: Model, lists: Lists, notes: list[str], as_json: bool, progress: Progress) -> None:
    data = model.data
    batches = (range(part.start, part.stop) for part in blocks(len(data.people), 200, progress))
    if as_json:  # batch by batch: as objects, a crowd's lists would take gigabytes
        click.echo(f'{{"notes": {json.dumps(notes)}, "people": [', nl=False)
        for batch in batches:
            people = json.dumps([_person(model, lists, each) for each in batch], allow_nan=False)
            click.echo(", " * bool(batch.start) + people[1:-1], nl=False)
        click.echo("]}")
        return
    echo(summary(data), *notes)
    for batch in batches:
        echo(*(line for person in batch for line in _lines(model, lists, person)))


def _usual_method(data: Preferences, k: str | None, settings: tuple[str, ...]) -> tuple[str, str]:
    """Its name, and a note or "". The lesson's three neighbors are too few for a crowd."""
    names = {each.partition("=")[0] for each in settings}
    sets_neighbors = k is not None or not names.isdisjoint(SimilarPeople.allowed())
    if data.is_class or sets_neighbors:
        return "similar-people", ""
    if data.values.nnz > MOST_ENTRIES:
        note = _("This is more than auto takes, so the method is similar-people. Try a larger -k.")
        return "similar-people", note
    note = _("This is more than a class, so the method is auto. Choose another with --method.")
    return "auto", note


def _method(name: str, k: str | None) -> Method:
    method: Any = METHODS[name]()
    if k is None:
        return method
    if "k" not in method.allowed():
        raise Refusal(_("The method {name} has no neighbors. Leave out -k.").format(name=name))
    return replace(method, k=int(k) if k.isdecimal() else k.lower())


def _by_rating(method: Method, name: str) -> Method:
    if not isinstance(method, RatingMethod):
        message = _(
            "The method {name} cannot order its lists by predicted rating. "
            "Leave out --by-rating, or choose a method such as bayesian."
        )
        raise Refusal(message.format(name=name))
    return replace(method, order="rating")


def _with_settings(method: Method, settings: tuple[str, ...]) -> Method:
    """A value is a number, True, False or None as Python writes it; or else a word."""
    for name, _equals, text in (each.partition("=") for each in settings):
        if name not in method.allowed():
            raise no_such_setting(name, method.allowed())
        try:
            value = literal_eval(text)
        except (ValueError, SyntaxError):
            value = text
        method = replace(method, **{name: value})
    return method


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def _id(key: str, given: object, name: str) -> dict[str, object]:
    """Nothing where the id is just the name."""
    return {} if given == name else {key: given}


def _person(model: Model, lists: Lists, person: int) -> dict[str, Any]:
    data = model.data
    entry: dict[str, Any] = {
        "name": data.people[person],
        **_id("person_id", data.given_person_ids[person], data.people[person]),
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
        entry["tied"], count = model.network.first_tied(person)
        if count > len(entry["tied"]):
            entry["tied_count"] = count
    entry["recommendations"] = [
        {"item": found.item, "score": _number(found.score), "because": found.because}
        | _id("item_id", data.given_item_ids[found.position], found.item)
        | ({} if found.rating is None else {"rating": found.rating})
        | ({} if lists.new is None else {"new": found.new})
        for found in model.described(lists, person)
    ]
    return entry


def _lines(model: Model, lists: Lists, person: int) -> Iterator[str]:
    data = model.data
    yield from ("", data.people[person])
    if picks := ", ".join(data.items.at(model.picks_of(person))):
        yield "  " + _("Picked: {titles}").format(titles=picks)
    if model.network is not None and model.names_people:
        if others := [f"{n.name} ({n.shared}/{n.union})" for n in model.network.of(person)]:
            yield "  " + _("Neighbors: {names}").format(names=", ".join(others))
        tied, count = model.network.first_tied(person)
        if tied:
            yield "  " + _("Tied: {names}").format(names=listing(tied, len(tied), of=count))
    listed = model.described(lists, person)
    for place, found in enumerate(listed, 1):
        yield f"  {place}. {found.item} ({found.score_text}): {found.reason.text}"
    if not listed:
        yield "  " + model.why_empty(lists, person)
