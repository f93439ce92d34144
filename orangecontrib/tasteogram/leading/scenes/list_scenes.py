"""The scenes of the pupils' own lists, and of the volunteer's, which is explained."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.classroom.remote import Choice, ChoiceKind, Cue
from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import WorkedExample, worked_example
from orangecontrib.tasteogram.i18n import _, aside, isolated, ngettext, teachers_language
from orangecontrib.tasteogram.leading import notes
from orangecontrib.tasteogram.leading.pictures import (
    Graph,
    SlideCard,
    SlideRow,
    SlideRows,
    Tone,
    View,
)
from orangecontrib.tasteogram.leading.scenes.rows import (
    compared_row,
    filling_card,
    list_row,
    own_row,
    voting_row,
)
from orangecontrib.tasteogram.leading.scenes.scene import (
    Scene,
    SceneMaker,
    SlideContext,
    needing_a_class,
    stand_in,
)
from orangecontrib.tasteogram.leading.scenes.survey_scenes import on_tablets
from orangecontrib.tasteogram.leading.school_class import LENGTH
from orangecontrib.tasteogram.teaching.script import TABLETS

CLEAREST_FEW = 4
"""So many volunteers can be chosen on the projector itself."""
MOST_NEIGHBORS = 5
"""So many rows can be read from the back."""


def voting(context: SlideContext) -> Scene:
    notices = notes.same_picks(context.pupils)
    if TABLETS in context.slide.needs:
        return on_tablets(context, notices=notices)
    return context.scene(notices=notices)


def own_lists(context: SlideContext) -> Scene:
    return on_tablets(
        context, choice=_volunteer_choice(context), notices=notes.about_lists(context.pupils)
    )


def list_slips(context: SlideContext) -> Scene:
    return context.scene(
        choice=_volunteer_choice(context), notices=notes.about_lists(context.pupils)
    )


def _volunteer_choice(context: SlideContext) -> Choice | None:
    """Offer the volunteers.

    The stored one is chosen while they can be shown, or else the clearest case.
    """
    names = context.pupils.volunteers
    survey = context.survey
    if not names:
        return None
    keys = survey.seat_keys
    chosen = next((name for name in names if keys.get(name) == survey.bookmark.volunteer), names[0])
    label = aside("The volunteer, with the clearest examples first")
    return Choice(ChoiceKind.VOLUNTEER, label, dict(zip(names, names)), chosen)


def another_volunteer(cue: Cue) -> str:
    """The next of the clearest few, round and round.

    Going through all would show who is not offered.
    """
    if cue.choice is None:
        return ""
    names = list(cue.choice.options)[:CLEAREST_FEW]
    place = names.index(cue.choice.chosen) + 1 if cue.choice.chosen in names else 0
    return names[place % len(names)]


def needing_a_volunteer(make: Callable[[SlideContext, int], Scene]) -> SceneMaker:
    """Wrap a scene's function, to give it the volunteer's position.

    The volunteer's name goes into the scene's heading.
    """

    def checked(context: SlideContext) -> Scene:
        if (choice := _volunteer_choice(context)) is None:
            say = aside("Nobody's list can be explained without showing up a pupil. Go on.")
            return stand_in(
                _("Our picks are too different, or too alike, for a clear example."), say
            )
        person = context.pupils.position_of(choice.chosen)
        scene = make(context, person)
        return scene._replace(
            heading=_with_name(scene.heading, context.pupils.shown.names[person]),
            shows_volunteer=True,
            choice=choice,
            notices=notes.no_volunteers(context.pupils),
        )

    return needing_a_class(checked)


def _with_name(sentence: str, name: str) -> str:
    """Put a name in a sentence.

    The full stop of an initial, as in "Emma B.", also ends the sentence.
    """
    if name.endswith("."):
        sentence = sentence.replace("{name}.", "{name}")
    return sentence.format(name=isolated(name))


def arrows(context: SlideContext, volunteer: int) -> Scene:
    return context.scene(View.GRAPH, Graph(context.lines(), volunteer))


def why(context: SlideContext, volunteer: int) -> Scene:
    """Explain the volunteer's list.

    The first slide shows what each neighbor shares, and the second their votes.
    """
    example = worked_example(
        context.pupils.fitted, context.pupils.shown, volunteer, LENGTH, fill=True
    )
    others = example.neighbors[:MOST_NEIGHBORS]
    if context.slide.number == 0:
        rows = [own_row(example), *map(compared_row, others)]
        remarks = []
    else:
        listed = example.tally[: example.listed]
        items = {each.position for each in listed}
        rows = [list_row(example.name, listed), *(voting_row(other, items) for other in others)]
        remarks = _list_remarks(example)
    if more := len(example.neighbors) + example.more_neighbors - len(others):
        remark = ngettext(
            "{count} more neighbor has no room here.",
            "{count} more neighbors have no room here.",
            more,
        )
        remarks.append(remark.format(count=more))
    return context.scene(View.CARD_ROWS, SlideRows(example.data, rows), text=" ".join(remarks))


def _list_remarks(example: WorkedExample) -> list[str]:
    listed = example.tally[: example.listed]
    if any(each.filler for each in listed):
        return [_("The neighbors have too little that is new, so class favourites fill the list.")]
    if any(each.tied for each in listed):
        return [_("With equal votes, the card that more of the class picked comes first.")]
    return []


def what_if(context: SlideContext, volunteer: int) -> Scene:
    """Show the volunteer's list with the real k, with twice that, and with everyone."""
    method = context.pupils.fitted.method
    if not isinstance(method, SimilarPeople) or not isinstance(method.k, int):
        return stand_in(aside("This network has no number of neighbors to change."), say="")
    data = context.pupils.model.data
    tried: list[K] = [method.k]
    if 2 * method.k < len(data.people) - 1:  # or that would be everyone
        tried.append(2 * method.k)
    lists = {}
    for k in [*tried, EVERYONE]:
        model = replace(method, k=k).fit(data)
        own_list = model.lists(LENGTH, np.array([volunteer]), fill=True)
        lists[_neighbors_text(k)] = model.described(own_list, 0)
    return context.scene(View.CARD_ROWS, SlideRows(context.pupils.data_on_screen, _changes(lists)))


def _neighbors_text(k: K) -> str:
    if not isinstance(k, int):
        return _("Everyone")
    return ngettext("{count} neighbor", "{count} neighbors", k).format(count=k)


def _changes(lists: Mapping[str, list[Recommendation]]) -> list[SlideRow]:
    """Make a row of each list, and mark each card that the first list lacks."""
    first = {each.position for each in next(iter(lists.values()))}

    def card(found: Recommendation) -> SlideCard:
        if found.filler:
            return filling_card(found.position)
        return SlideCard(found.position, "" if found.position in first else _("new"))

    return [SlideRow(heading, [card(each) for each in listed]) for heading, listed in lists.items()]


def predicted(context: SlideContext, volunteer: int) -> Scene:
    """Show the volunteer's best rated cards, over those that are predicted for them."""
    model = context.pupils.shown.model
    items, stars = row_of(model.data.values, volunteer)
    best = np.argsort(-stars, kind="stable")[:LENGTH]
    given = [SlideCard(int(items[place]), f"{stars[place]:g} ★", Tone.SHARED) for place in best]
    described = model.described(
        context.pupils.lists, volunteer, teachers_language()
    )  # reasons unseen
    rows = [
        SlideRow(_("Best rated"), given),
        SlideRow(_("Predicted"), [_prediction(each) for each in described], is_own=True),
    ]
    method = context.pupils.fitted.method
    text = ""
    if isinstance(method, RatingNeighbors) and method.adjusted:
        text = _(
            "These are not plain averages, as on the sheet: the computer asks more people, and "
            "allows for strict and kind raters."
        )
    return context.scene(View.CARD_ROWS, SlideRows(model.data, rows), text=text)


def _prediction(found: Recommendation) -> SlideCard:
    if found.filler:
        return filling_card(found.position)
    if found.rating is not None:
        return SlideCard(found.position, f"{found.rating:.1f} ★")
    return SlideCard(found.position, f"{found.score:z.2f}")
