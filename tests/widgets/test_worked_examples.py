"""The textbook's examples, in their workflows, come out to the digit."""

import numpy as np
import pandas as pd
import pytest
from AnyQt.QtCore import QEvent, QPointF, Qt
from AnyQt.QtGui import QFontMetricsF, QMouseEvent
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication
from Orange.data.pandas_compat import table_from_frame

from orangecontrib.tasteogram import METHODS, Refusal, evaluate, read
from orangecontrib.tasteogram.explaining.ruler import length_text
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets import owmatrixfactorization
from orangecontrib.tasteogram.widgets.owmatrixfactorization import OWMatrixFactorization
from orangecontrib.tasteogram.widgets.owratingneighbors import OWRatingNeighbors
from orangecontrib.tasteogram.widgets.owsimilaritems import OWSimilarItems
from orangecontrib.tasteogram.widgets.views.text import sized
from tests.canvas import open_workflow


def lengths(widget):
    titles = widget.comparison.data.items
    return {titles[spot.items[0]]: length_text(spot.length) for spot in widget.ruler.spots[1:]}


@pytest.mark.slow
def test_content_by_ruler():
    with open_workflow("060-fill-in-the-ratings.ows") as flow:
        widget = flow["OWSimilarItems"]
        widget.choose(widget.comparison.data.items.position["Monkey"])
        assert lengths(widget) == {"Zebra": "1", "Jumper": "1", "Gloves": "√2 = 1.41"}
        widget.sliders.sliders["Difficulty"].setValue(8)
        flow.settle()
        assert lengths(widget) == {"Jumper": "1", "Zebra": "2", "Gloves": "√5 = 2.24"}
        assert [each.similarity for each in widget.view.sides[1].found[:2]] == pytest.approx(
            [1 / 2, 1 / 3]
        )
        widget.grab()
        monkey, jumper, zebra, _gloves = (widget.ruler.point(*s.place) for s in widget.ruler.spots)
        assert (zebra - monkey).x() == pytest.approx(2 * (jumper - monkey).y())


@pytest.mark.parametrize("animal", [[1, 1, 0, 0], ["furry", "furry", "plain", "plain"]])
def test_the_same_patterns_in_a_table_of_ones_own(bench, animal):
    frame = pd.DataFrame(
        {"Pattern": ["monkey", "toy", "jumper", "gloves"], "Difficulty": [2, 3, 2, 3]}
    )
    widget = bench.make(OWSimilarItems)
    bench.send(widget, items=table_from_frame(frame.assign(Animal=animal)))
    widget.choose(widget.comparison.data.items.position["monkey"])
    assert lengths(widget) == {"toy": "1", "jumper": "1", "gloves": "√2 = 1.41"}


@pytest.mark.slow
def test_each_way_of_comparing_finds_a_pattern_that_the_other_does_not():
    with open_workflow("050-similar-items.ows") as flow:
        widget, explorer = flow["All count the same"], flow["OWNxExplorer"]
        titles = widget.comparison.data.items
        by_fans, by_content = (titles.at(each.item for each in s.found) for s in widget.view.sides)
        assert widget.title == "Teddy Bear"
        assert "Sunflower Dress" in set(by_fans[:2]) - set(by_content)
        assert by_content[0] == "Winter Penguin" not in by_fans
        assert "Category" in [getattr(v, "name", "") for v in explorer.controls.attr_color.model()]


def drag(view, start, end):
    QTest.mousePress(view, Qt.LeftButton, pos=start.toPoint())
    move = QMouseEvent(QEvent.MouseMove, end, end, Qt.NoButton, Qt.LeftButton, Qt.NoModifier)
    QApplication.sendEvent(view, move)
    QTest.mouseRelease(view, Qt.LeftButton, pos=end.toPoint())


@pytest.mark.slow
def test_factorization_by_hand(monkeypatch, tmp_path):
    monkeypatch.setattr(owmatrixfactorization, "RUN_SECONDS", 0.01)
    with open_workflow("060-fill-in-the-ratings.ows") as flow:
        widget, cards = flow["By hand"], flow.widgets[-1]
        view, board = widget.view, widget.view.board
        widget.show()
        board.choose(3, 2)
        assert view.sum.text() == "Dev – Tangled:  1 × 2 + 0 × 1 = 2."
        assert view.squares.text() == (
            "Sum of squared errors: (2 − 0.66)² + (1 − 1.4)² + (2 − 3.6)² + (3 − 1.56)² = 6.5892"
        )
        best = cards.shown.fitted.model.recommend(1, "Dev")["Dev"][0]
        assert (best.item, best.reason.text) == ("Tangled", "romance +2.0, action +0.0")
        assert best.score == pytest.approx(2)

        bor = board.blocks(widget.state)[0].cell(1, 0).center()
        QTest.mouseClick(board, Qt.LeftButton, pos=bor.toPoint())
        QTest.keyClicks(board.editor, "0,4")
        QTest.keyClick(board.editor, Qt.Key_Return)
        flow.settle()
        assert view.squares.text().endswith("(2 − 2)² + (3 − 1.56)² = 4.0292")
        drag(board, bor, bor - QPointF(0, 12))
        flow.settle()
        assert widget.state.model.people[1] == pytest.approx([0.6, 1.2])
        view.tabs.setCurrentWidget(view.map)
        layout = view.map.arrange(widget.state)
        ana, cvetka = (QPointF(*layout.points[layout.dots.tolist().index([0, p])]) for p in (0, 2))
        drag(view.map, ana, cvetka)
        flow.settle()
        assert widget.state.model.people[0] == pytest.approx([1.2, 0.6])

        by_hand = widget.state.training_errors[0]
        flow.save(tmp_path / "mine.ows")
        assert "Cvetka" not in (tmp_path / "mine.ows").read_text(encoding="utf-8")
        view.run_button.click()
        flow.settle()
        assert widget.state.training_errors[0] == by_hand > 20 * widget.state.training_errors[-1]
        assert cards.shown.fitted.model.people == pytest.approx(widget.state.model.people)
        assert (
            "by hand"
            in evaluate("sample:small-ratings", [widget.Outputs.recommender.last_sent])["refusal"][
                0
            ]
        )
    with open_workflow(tmp_path / "mine.ows") as flow:
        assert flow["OWMatrixFactorization"].state.training_errors == (by_hand,)


def test_the_plain_product_in_python():
    data = read("sample:small-ratings")
    model = METHODS["factorization"](biases=False).fit(data)
    frame = model.data.to_frame()
    assert model.scores(np.arange(8)) == pytest.approx(model.people @ model.items.T)
    assert np.abs(model.predict(frame["person"], frame["item"]) - frame["rating"]).mean() < 0.5
    with pytest.raises(Refusal, match="biases=False"):
        METHODS["factorization"](people={"Ana": (1, 0)})


@pytest.mark.slow
@pytest.mark.parametrize("learner", [0, 1])
def test_what_is_shown_of_a_class_is_what_is_sent(bench, learner):
    widget = bench.make(OWMatrixFactorization, learner=learner, factor_names="tales;;<b>cars")
    widget.resize(widget.sizeHint())
    bench.send(widget, data=data_table(read()))
    for press in (lambda: None, widget.view.restart_button.click, widget.view.step_button.click):
        press()
        sent = bench.output(widget, "recommender").fit(read())
        assert sent.items == pytest.approx(widget.state.model.items)
    assert sent.factor_names == ["tales", "factor 2", "<b>cars"]
    assert bench.output(widget, "item_profiles").domain.attributes[0].name == "tales"
    view = widget.view.map
    assert widget.view.tabs.currentWidget() is view
    widget.grab()
    dots, _points, labels, pixels = view.arrange(widget.state)
    assert sum(dots[dot][0] == 0 for dot in labels) > 20
    for dot, box in labels.items():
        words = view.text_of(*dots[dot]).split()
        assert (
            max(map(QFontMetricsF(sized(view.font(), pixels)).horizontalAdvance, words))
            < box.width()
        )


@pytest.mark.slow
def test_a_cell_that_a_pupil_can_check(bench):
    with open_workflow("060-fill-in-the-ratings.ows") as flow:
        widget = flow["OWRatingNeighbors"]
        widget.show_cell(0, 6)
        assert widget.example.heading.text() == "Ana – Shrek: rating 3.5"
        assert widget.example.lines.text().splitlines()[1] == "(3 + 4) / 2 = 3.50"
    widget = bench.make(OWRatingNeighbors, k=2, among=0, measure=1, plain=True)
    bench.send(widget, data=data_table(read("sample:small-ratings")))
    grid = bench.output(widget, "filled_grid")
    assert (grid[0]["Name"], grid[0]["Shrek"], grid[0]["Frozen"]) == ("Ana", 3.5, 5)
    assert bench.output(widget, "distances")[0, 1] == 2
