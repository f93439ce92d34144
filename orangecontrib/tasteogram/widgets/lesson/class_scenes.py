"""The scenes that show the class's picks: its graphs, and its lists."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.classroom.changes.round_changes import join_liked
from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.explaining.worked_example import with_changes, worked_example
from orangecontrib.tasteogram.graph.drawing import draw_ring
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.widgets.filter_bubble.job import bubble_of
from orangecontrib.tasteogram.widgets.lesson import card_rows
from orangecontrib.tasteogram.widgets.lesson.boards import NameLists
from orangecontrib.tasteogram.widgets.lesson.card_rows import Card, Row, Rows
from orangecontrib.tasteogram.widgets.lesson.job import LENGTH
from orangecontrib.tasteogram.widgets.lesson.scenes import Maker, Moment, Scene, remembered
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch

MORE_NEIGHBORS = 2
MOST_LISTED_CARDS = 300


class Graph(NamedTuple):
    sketch: Sketch
    card: int | None = None
    keeps_new_bold: bool = False


class ListsOf(NamedTuple):
    """Of everyone, or of one pupil."""

    model: Model
    lists: Lists
    people: np.ndarray


def counting(now: Moment) -> Scene:
    heading = _("Group {number}")
    groups = {heading.format(number=n): key.data.people for n, key in now.pupils.tables.items()}
    return now.scene(NameLists(groups))


def table(now: Moment) -> Scene:
    number, key = list(now.pupils.tables.items())[now.slide.number]
    drawing = draw_ring(key.network, key.data, now.pupils.inputs.measure)
    if not drawing.labels:
        return now.scene(text=_("Nobody in this group has answered."), number=number)
    return now.scene(Graph(Sketch(drawing, key.network, [], None, None)), number=number)


def changed(now: Moment) -> Scene:
    sketch = now.pupils.sketch(None, now.progress)
    names = sketch.drawing.labels
    on_paper = {
        (name, other.name)
        for key in now.pupils.tables.values()
        for person, name in enumerate(key.data.people)
        for other in key.network.of(person)
    }
    arrows = [
        arrow._replace(new=(names[arrow.start], names[arrow.end]) not in on_paper)
        for arrow in sketch.drawing.arrows
    ]
    count = len({arrow.start for arrow in arrows if arrow.new})
    text = ngettext(
        "{count} of {pupils} has a new neighbor. The black arrows are not on your sheets.",
        "{count} of {pupils} have a new neighbor. The black arrows are not on your sheets.",
        count,
    ).format(count=count, pupils=len(names))
    sketch = sketch._replace(drawing=replace(sketch.drawing, arrows=arrows))
    return now.scene(Graph(sketch, keeps_new_bold=True), text)


def whole_class(now: Moment) -> Scene:
    return now.scene(Graph(now.pupils.sketch(None, now.progress)))


def what_if(now: Moment) -> Scene:
    network = now.pupils.lists.fitted.model.network
    k = network.settings.k if network and isinstance(network.settings.k, int) else SimilarPeople.k
    assert isinstance(k, int)
    sketch = now.pupils.sketch(k + MORE_NEIGHBORS, now.progress)
    if not sketch.is_what_if:
        return now.scene(text=_("This network was not made from these picks."), number=k + 1)
    return now.scene(Graph(sketch), _("The black arrows are new."), number=k + MORE_NEIGHBORS)


def card(now: Moment) -> Scene:
    """Unless the teacher chooses, the one that is recommended to the most."""
    sketch = now.pupils.sketch(None, now.progress)
    assert sketch.lists is not None and sketch.drawing.data is not None
    data, listed = sketch.drawing.data, sketch.lists.items
    usual = int(np.bincount(listed[listed >= 0], minlength=1).argmax())
    item = data.items.position.get(now.notebook.chosen.get("card", ""), usual)
    titles = sorted(data.items.at(data.favourites[:MOST_LISTED_CARDS]), key=name_key)
    choice = Choice("card", _("Choose a card"), dict(zip(titles, titles)), data.items[item])
    return now.scene(Graph(sketch, item))._replace(choice=choice)


def top_ten(now: Moment) -> Scene:
    data = now.pupils.lists.shown_names.model.data
    cards = [
        Card(item, ngettext("{count} pick", "{count} picks", count).format(count=count))
        for item in data.favourites[:10].tolist()
        if (count := int(data.popularity[item]))
    ]
    return now.scene(Rows(data, [Row("", cards[:5]), Row("", cards[5:])]))


def volunteer_choice(now: Moment) -> Choice:
    names, chosen = now.pupils.volunteers, now.notebook.chosen.get("volunteer")
    options = {name: name for name in sorted(names, key=name_key)}
    return Choice("volunteer", _("The volunteer"), options, chosen if chosen in names else names[0])


def _volunteer(now: Moment) -> int:
    return now.pupils.lists.fitted.model.data.people.position[volunteer_choice(now).chosen]


def all_lists(now: Moment) -> Scene:
    found = now.pupils.lists
    return now.scene(ListsOf(found.shown_names.model, found.lists, found.shown_names.names.order))


def portrait(now: Moment) -> Scene:
    found = now.pupils.lists
    return now.scene(ListsOf(found.shown_names.model, found.lists, np.array([_volunteer(now)])))


def why(now: Moment) -> Scene:
    found = now.pupils.lists
    example = worked_example(found.fitted, found.shown_names, _volunteer(now), LENGTH)
    others, listed = example.neighbors[: card_rows.MOST_NEIGHBORS], example.tally[: example.listed]
    rows = [card_rows.own_row(example), *map(card_rows.compared_row, others)]
    if now.slide.number:
        items = {each.position for each in listed}
        votes = [card_rows.voting_row(other, items) for other in others]
        rows = [card_rows.list_row(example.name, listed), *votes]
    more = len(example.neighbors) + example.more_neighbors - len(others)
    text = ngettext("and {count} more", "and {count} more", more).format(count=more)
    return now.scene(Rows(example.data, rows), text if more else "", name=example.name)


def likes(now: Moment) -> Scene:
    """A test on paper does not say who liked what, so then it is supposed."""
    found, survey = now.pupils.lists, now.survey.contents
    method = found.fitted.method or SimilarPeople()
    before = after = found.fitted.model.data
    if survey is not None:
        before, after = (join_liked(survey, joined).data() for joined in (False, True))
    text = _("The cards that we liked in the test now count as picks.")
    if before == after:
        before, after = found.fitted.model.data, _with_first_taken(found.fitted.model, found.lists)
        text = _("Suppose that each of us liked the first card of our list.")
    name, lists = volunteer_choice(now).chosen, []
    for data in (before, after):
        model = method.fit(data.titled_by(now.pupils.inputs.title_column), now.progress)
        person = model.data.people.find([name])
        lists.append([each.position for each in model.described(model.lists(LENGTH, person), 0)])
    rows = [
        Row(_("Before"), [Card(item) for item in lists[0]]),
        Row(
            _("After"), [Card(i, "" if i in lists[0] else _("new")) for i in lists[1]], is_own=True
        ),
    ]
    return now.scene(Rows(model.data, rows), text, name=found.shown_names.names[_volunteer(now)])


def _with_first_taken(model: Model, lists: Lists) -> Preferences:
    data = model.data
    for person, first in enumerate(lists.items[:, 0].tolist()):
        if first >= 0:
            data = with_changes(data, person, {data.items[first]})
    return data


def bubble(now: Moment) -> Scene:
    found = bubble_of(now.pupils.lists.fitted.model.data, now.progress)
    return Scene("", picture=on_screen(found, now.pupils.inputs.hide_names))


def _of_a_class(make: Maker) -> Maker:
    def checked(now: Moment) -> Scene:
        sentence = waiting(len(now.pupils.data.people))
        return Scene(sentence) if sentence else make(now)

    return checked


def _of_a_volunteer(make: Maker) -> Maker:
    def checked(now: Moment) -> Scene:
        if not now.pupils.volunteers:
            return Scene(_("Our tastes are too different, or too alike, to recommend anything."))
        return make(now)._replace(choice=volunteer_choice(now))

    return _of_a_class(checked)


SCENES: dict[str, Maker] = {
    "counting": _of_a_class(counting),
    "table": _of_a_class(remembered(table)),
    "changed": _of_a_class(remembered(changed)),
    "class": _of_a_class(remembered(whole_class)),
    "what_if": _of_a_class(remembered(what_if)),
    "card": _of_a_class(remembered(card)),
    "top_ten": _of_a_class(top_ten),
    "bubble": _of_a_class(remembered(bubble)),
    "own_lists": _of_a_volunteer(Moment.scene),
    "all_lists": _of_a_volunteer(all_lists),
    "portrait": _of_a_volunteer(portrait),
    "why": _of_a_volunteer(why),
    "likes": _of_a_volunteer(likes),
}
