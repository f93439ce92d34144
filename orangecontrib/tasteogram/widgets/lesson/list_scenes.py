"""The scenes of the pupils' own lists, and of the volunteer's, which is explained."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.core.entries import row_of
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import WorkedExample, worked_example
from orangecontrib.tasteogram.i18n import _, aside, ngettext, teachers_language
from orangecontrib.tasteogram.widgets.lesson import card_rows
from orangecontrib.tasteogram.widgets.lesson.card_rows import Card, Row, Rows
from orangecontrib.tasteogram.widgets.lesson.class_graph import Graph
from orangecontrib.tasteogram.widgets.lesson.class_scenes import of_a_class
from orangecontrib.tasteogram.widgets.lesson.job import LENGTH
from orangecontrib.tasteogram.widgets.lesson.scenes import Maker, Moment, Scene
from orangecontrib.tasteogram.widgets.lesson.survey_scenes import on_tablets
from orangecontrib.tasteogram.widgets.views.cards import SHARED

MOST_NEIGHBORS = 5
"""So many rows can be read from the back."""


def volunteer_choice(now: Moment) -> Choice | None:
    names, chosen = now.pupils.volunteers, now.notebook.chosen.get("volunteer")
    if not names:
        return None
    label = aside("The volunteer, with the clearest examples first")
    options = dict(zip(names, names))
    return Choice("volunteer", label, options, chosen if chosen in names else names[0])


def _volunteer(now: Moment) -> int:
    choice = volunteer_choice(now)
    assert choice is not None
    return now.pupils.lists.fitted.model.data.people.position[choice.chosen]


def own_lists(now: Moment) -> Scene:
    return on_tablets(now)._replace(choice=volunteer_choice(now))


def list_slips(now: Moment) -> Scene:
    return now.scene()._replace(choice=volunteer_choice(now))


def arrows(now: Moment) -> Scene:
    person = _volunteer(now)
    name = now.pupils.lists.shown_names.names[person]
    return now.scene(Graph(now.pupils.lines(now.progress), volunteer=person), name=name)


def why(now: Moment) -> Scene:
    """First what the volunteer shares with each neighbor, and then the neighbors' votes."""
    found = now.pupils.lists
    example = worked_example(found.fitted, found.shown_names, _volunteer(now), LENGTH, fill=True)
    others = example.neighbors[:MOST_NEIGHBORS]
    if now.slide.number == 0:
        rows = [card_rows.own_row(example), *map(card_rows.compared_row, others)]
        notes = []
    else:
        listed = example.tally[: example.listed]
        items = {each.position for each in listed}
        votes = [card_rows.voting_row(other, items) for other in others]
        rows = [card_rows.list_row(example.name, listed), *votes]
        notes = _list_notes(example)
    if more := len(example.neighbors) + example.more_neighbors - len(others):
        note = ngettext(
            "{count} more neighbor has no room here.",
            "{count} more neighbors have no room here.",
            more,
        )
        notes.append(note.format(count=more))
    return now.scene(Rows(example.data, rows), " ".join(notes), name=example.name)


def _list_notes(example: WorkedExample) -> list[str]:
    listed = example.tally[: example.listed]
    if any(each.filler for each in listed):
        return [_("The neighbors have too little that is new, so class favourites fill the list.")]
    if any(each.tied for each in listed):
        return [_("With equal votes, the card that more of the class picked comes first.")]
    return []


def what_if(now: Moment) -> Scene:
    found, person = now.pupils.lists, _volunteer(now)
    method, name = found.fitted.method, found.shown_names.names[person]
    if not isinstance(method, SimilarPeople) or not isinstance(method.k, int):
        text = aside("This network has no number of neighbors to change.")
        return now.scene(text=text, name=name)
    headings: dict[K, str] = {
        k: ngettext("{count} neighbor", "{count} neighbors", k).format(count=k)
        for k in (method.k, 2 * method.k)
    }
    headings[EVERYONE] = _("Everyone")
    lists = {}
    for k, heading in headings.items():
        model = replace(method, k=k).fit(found.fitted.model.data)
        lists[heading] = model.described(model.lists(LENGTH, np.array([person]), fill=True), 0)
    return now.scene(Rows(found.shown_names.model.data, _changes(lists)), name=name)


def _changes(lists: Mapping[str, list[Recommendation]]) -> list[Row]:
    """Lists by their headings, with a mark on each card that the first one lacks."""
    first = {each.position for each in next(iter(lists.values()))}

    def card(found: Recommendation) -> Card:
        if found.filler:
            return card_rows.filling_card(found.position)
        return Card(found.position, "" if found.position in first else _("new"))

    return [Row(heading, [card(each) for each in listed]) for heading, listed in lists.items()]


def predicted(now: Moment) -> Scene:
    found, person = now.pupils.lists, _volunteer(now)
    model = found.shown_names.model
    items, stars = row_of(model.data.values, person)
    best = np.argsort(-stars, kind="stable")[:LENGTH]
    given = [Card(int(items[place]), f"{stars[place]:g} ★", SHARED) for place in best]
    described = model.described(found.lists, person, teachers_language())  # no reason is shown
    rows = [
        Row(_("Best rated"), given),
        Row(_("Predicted"), [_prediction(each) for each in described], is_own=True),
    ]
    return now.scene(Rows(model.data, rows), name=model.data.people[person])


def _prediction(found: Recommendation) -> Card:
    if found.filler:
        return card_rows.filling_card(found.position)
    if found.rating is not None:
        return Card(found.position, f"{found.rating:.1f} ★")
    return Card(found.position, f"{found.score:z.2f}")


def _of_a_volunteer(make: Maker) -> Maker:
    def checked(now: Moment) -> Scene:
        if (choice := volunteer_choice(now)) is None:
            return Scene(_("Our picks are too different, or too alike, for a clear example."))
        return make(now)._replace(choice=choice, shows_volunteer=True)

    return of_a_class(checked)


SCENES: dict[str, Maker] = {
    "own_lists": of_a_class(own_lists),
    "list_slips": of_a_class(list_slips),
    "arrows": _of_a_volunteer(arrows),
    "why": _of_a_volunteer(why),
    "what_if": _of_a_volunteer(what_if),
    "predicted": _of_a_volunteer(predicted),
}
