"""The Tasteogram answers children's questions, and singles nobody out."""

import numpy as np
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest

from orangecontrib.tasteogram import METHODS, Preferences, neighbors, read
from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP
from orangecontrib.tasteogram.signals.networks import to_network
from tests.canvas import settle
from tests.widgets.test_tasteogram import seeded_class, shown

pytestmark = pytest.mark.slow


def with_loner(data, name="Loner"):
    picks = {each: data.items.at(data.picked_by(i)) for i, each in enumerate(data.people)}
    return Preferences.from_picks(picks | {name: list("uvwxyz")})


def cards_in_panel(widget):
    widget.grab()
    return [widget.view.drawing.data.items[s.card] for s in widget.view.spots if s.card is not None]


def test_a_pupils_cards_a_cards_fans_and_the_top_ten(bench):
    data, widget = read(), shown(bench, read())
    lists, view = METHODS["similar-people"]().fit(data).recommend(), widget.view
    view.choose({1})
    assert cards_in_panel(widget)[7:] == [found.item for found in lists["Ana"]]
    widget.questions.top_ten.click()
    assert cards_in_panel(widget) == data.items.at(data.favourites[:10])
    spot = view.mapFromScene(view.legend_place.map(view.spots[0].box.center()))
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=spot)
    title, people = data.items[data.favourites[0]], view.drawing.labels
    assert widget.questions.cards.currentText() == title
    assert len(view.focus.fans) == data.popularity.max()
    offered = {name for name, own in lists.items() if title in [found.item for found in own]}
    assert set(people.at(view.focus.offered)) == offered


@pytest.mark.parametrize(("k", "new", "gone"), [(5, 52, 0), (1, 0, 52)])
def test_a_what_if_moves_nobody_and_marks_what_changed(bench, k, new, gone):
    widget = shown(bench, read())
    before = widget.view.drawing
    for tried, expected in ((k, (new, gone)), (3, (0, 0))):
        widget.questions.k.setValue(tried)
        settle(widget)
        now = widget.view.drawing
        assert np.allclose(now.centres, before.centres)
        assert np.array_equal(now.group_of, before.group_of)
        assert (sum(a.new for a in now.arrows), sum(a.gone for a in now.arrows)) == expected
        assert widget.view.sketch.is_what_if == (tried != 3)


@pytest.mark.parametrize("seed", range(6))
def test_a_late_answer_and_tidy_up_change_no_colour(bench, seed):
    data = seeded_class(seed, 28)
    widget = shown(bench, data.select(range(27)))
    before = widget.view.drawing
    late = shown(bench, data, widget).view.drawing
    stayed = late.labels.find(before.labels)
    assert np.array_equal(late.group_of[stayed], before.group_of)
    moves = np.linalg.norm(
        late.centres[stayed] / late.frame - before.centres / before.frame, axis=1
    )
    assert moves.max() < 1e-6 or late.came_from is not None  # then they glide
    assert all(
        late.labels[a.start] == data.people[27] or late.labels[a.end] == data.people[27]
        for a in late.arrows
        if a.new
    )
    widget.tidy()
    settle(widget)
    assert np.array_equal(widget.view.drawing.group_of, late.group_of)


def test_an_accepted_name_keeps_its_place(bench):
    data = read()
    widget = shown(bench, data)
    before = widget.view.drawing
    renamed = Preferences.from_matrix(data.picks, ["Zi", *data.people[1:]], data.items)
    now = shown(bench, renamed, widget).view.drawing
    assert np.allclose(
        now.centres[now.labels.position["Zi"]],
        before.centres[before.labels.position[data.people[0]]],
    )


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_taste_of_their_own_is_among_the_others_and_gets_the_favourites(bench, seed, late):
    data = seeded_class(seed, 27)
    widget = shown(bench, with_loner(data), shown(bench, data) if late else None)
    drawing, sketch = widget.view.drawing, widget.view.sketch
    loner = drawing.labels.position["Loner"]
    assert drawing.group_of[loner] != NO_GROUP
    off_centre = np.linalg.norm(drawing.centres / drawing.frame - 0.5, axis=1)
    assert (off_centre > off_centre[loner]).sum() >= 7
    assert [found.filler for found in sketch.model.described(sketch.lists, loner)] == [True] * 5


def test_with_everyone_links_are_as_strong_as_they_are(bench):
    widget = shown(bench, read())
    assert {arrow.strength for arrow in widget.view.drawing.arrows} == {None}
    bench.send(widget, network=to_network(neighbors(read(), "everyone")))
    strengths = {arrow.label: arrow.strength for arrow in widget.view.drawing.arrows}
    assert [strengths[label] for label in sorted(strengths)] == sorted(strengths.values())
    assert (min(strengths.values()), max(strengths.values())) == (0, 1)


def test_hiding_names_moves_everyone_and_lets_go_of_the_chosen(bench):
    widget = shown(bench, read())
    before = widget.view.drawing
    widget.view.choose({1})
    widget.controls.hide_names.click()
    settle(widget)
    now = widget.view.drawing
    assert (widget.view.chosen, now.came_from) == (set(), None)
    assert np.linalg.norm(now.centres - before.centres, axis=1).min() > 60
    turned = np.linalg.norm(now.frame - now.centres - before.centres, axis=1)
    assert np.median(turned) > 100
