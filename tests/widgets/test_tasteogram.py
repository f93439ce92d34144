import itertools
import random

import numpy as np
import pytest
from AnyQt.QtCore import QEvent, QPoint, QPointF, Qt
from AnyQt.QtGui import QFontMetricsF, QMouseEvent
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication

from orangecontrib.tasteogram import Preferences, neighbors, read
from orangecontrib.tasteogram.graph.arrows import point_at
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.widgets.owtasteogram import OWTasteogram
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import (
    NAME_PIXELS,
    box_of,
    name_font,
    name_lines,
)
from tests import classes
from tests.canvas import messages, settle
from tests.widgets.test_hidden_names import painted

NAMES = [
    *classes.NAMES,
    "Maximiliana Bartholomew",
    "Anna-Katharina",
    "Александра",
    "<b>Jo",
    "WWWWWW",
]


def seeded_class(seed, size):
    rng = random.Random(seed)
    tastes = [rng.sample(range(60), 18) for _group in range(rng.randint(1, 5))]
    picks = {name: rng.sample(rng.choice(tastes), 6) for name in rng.sample(NAMES, size)}
    return Preferences.from_picks({name: map(str, own) for name, own in picks.items()})


def shown(bench, data, widget=None):
    widget = widget or bench.make(OWTasteogram)
    bench.send(widget, network=to_network(neighbors(data)))
    widget.show()
    widget.resize(1270, 680)  # what a 1366 x 768 screen leaves
    settle(widget)
    return widget


def place(widget, person):
    return widget.view.mapFromScene(QPointF(*widget.view.drawing.centres[person]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "size"), list(enumerate([2, 3, 5, 9, 16, 22, 28, 28, 33, 40, 40, 40]))
)
def test_names_are_whole_and_apart_and_arrows_distinct(bench, seed, size):
    data = seeded_class(seed, size)
    view = shown(bench, data).view
    drawing, metrics = view.drawing, QFontMetricsF(name_font(view.font()))
    boxes = [box_of(drawing, person) for person in range(size)]
    for name, box in zip(drawing.labels, boxes):
        assert all(metrics.horizontalAdvance(line) < box.width() - 10 for line in name_lines(name))
        assert view.viewport().rect().contains(view.mapFromScene(box).boundingRect())
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
    assert NAME_PIXELS * view.transform().m11() >= 18

    expected = neighbors(data.in_name_order()).weights
    assert {arrow[:2] for arrow in drawing.arrows} == set(zip(*expected.nonzero()))
    points = np.stack([point_at(drawing.curves, t) for t in np.linspace(0, 1, 21)], axis=1)
    for one, other in itertools.permutations(points, 2):
        assert np.linalg.norm(one[:, None] - other, axis=2).min(axis=1).max() > 6
        assert np.linalg.norm(one[-1] - other[-1]) > 5


@pytest.mark.slow
def test_the_layout_is_the_same_for_any_order_and_steady_when_a_pupil_joins(bench):
    data = read()
    first = shown(bench, data).view.drawing
    turned = data.select(range(25, -1, -1), range(59, -1, -1))
    assert np.array_equal(shown(bench, turned).view.drawing.centres, first.centres)

    widget = shown(bench, data.select(range(1, 26)))
    before = widget.view.drawing
    after = shown(bench, data, widget).view.drawing
    moves = (
        after.centres[after.labels.find(before.labels)] / after.frame
        - before.centres / before.frame
    )
    assert np.linalg.norm(moves, axis=1).mean() < 0.07


@pytest.mark.slow
def test_click_drag_and_hide_names(bench):
    widget = shown(bench, read())
    port = widget.view.viewport()
    QTest.mouseClick(port, Qt.LeftButton, pos=place(widget, 1))
    assert bench.output(widget, "selected_people").metas.tolist() == [["Ana"]]

    goal = place(widget, 0) + QPoint(0, 40)
    QTest.mousePress(port, Qt.LeftButton, pos=place(widget, 0))
    held = (Qt.NoButton, Qt.LeftButton, Qt.NoModifier)  # Qt 5's mouseMove needs a real pointer
    QApplication.sendEvent(port, QMouseEvent(QEvent.MouseMove, QPointF(goal), *held))
    QTest.mouseRelease(port, Qt.LeftButton, pos=goal)
    shown(bench, read(), widget)
    assert (place(widget, 0) - goal).manhattanLength() <= 3
    assert widget.view.chosen_names == ["Ana"]

    widget.controls.hide_names.click()
    settle(widget)
    widget.create_report_html()
    said = " ".join([*widget.view.about(4), *widget.view.drawing.labels])
    assert not set(read().people) & set(said.split())
    assert "Cvetka" not in widget.report_html


@pytest.mark.slow
def test_ties_are_dashed_and_groups_have_typical_picks(bench):
    drawing = shown(bench, read()).view.drawing
    dashed = {arrow.start for arrow in drawing.arrows if arrow.tied}
    assert dashed == {person for person in range(26) if drawing.network.tied(person)}
    assert [len(group.typical) for group in drawing.groups] == [3] * 4


@pytest.mark.slow
def test_three_hundred_are_drawn_and_too_many_refused(bench):
    rng = np.random.default_rng(0)
    widget = shown(bench, Preferences.from_matrix(rng.random((300, 60)) < 0.1))
    boxes = [box_of(widget.view.drawing, person) for person in range(300)]
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
    shown(bench, Preferences.from_matrix(rng.random((401, 60)) < 0.1), widget)
    assert "at most 400 people" in messages(widget)[0]
    shown(bench, Preferences.from_picks({"Ana": "a"}), widget)
    assert widget.stage.sentence.text() == "Waiting for pupils: 1 so far"


def test_only_the_arrows_of_one_who_picked_fewer_show_fractions(bench):
    picks = {"Ana": "abc", "Bo": "abd", "Cene": "acd", "Dana": "bcd", "Eli": "ab"}
    drawing = shown(bench, Preferences.from_picks(picks)).view.drawing
    kinds = {("/" in arrow.label, 4 in arrow[:2]) for arrow in drawing.arrows}
    assert kinds == {(True, True), (False, False)}


def test_a_colour_does_not_say_that_all_in_it_like_its_cards(bench):
    picks = {"Ana": "ab", "Bo": "ab", "Cene": "xy", "Dana": "xy", "Uma": "qr"}
    widget = shown(bench, Preferences.from_picks(picks))
    widget.show()
    words = " ".join(painted(widget))
    assert (words.count("2 of 3"), words.count("2 of 2")) == (2, 2)
