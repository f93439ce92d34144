"""Rating Neighbors and Matrix Factorization."""

import numpy as np
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QTabWidget
from Orange.clustering import KMeans
from Orange.projection import PCA

from orangecontrib.tasteogram.core import memory
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining import filled_grid
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets import owmatrixfactorization, owratingneighbors
from orangecontrib.tasteogram.widgets.owmatrixfactorization import OWMatrixFactorization
from orangecontrib.tasteogram.widgets.owratingneighbors import OWRatingNeighbors
from orangecontrib.tasteogram.widgets.rating_neighbors import job as rating_job
from tests import canvas

N = np.nan
PLAIN = {"k": 2, "among": 0, "measure": 1, "adjusted": False}
RATINGS = Preferences.from_matrix(
    np.array([[5, 1, N, N, N], [5, 1, 4, N, N], [4, 2, 2, N, N], [1, 5, 1, N, N], [N, N, N, 2, N]]),
    ["<b>Ana", "Bo", "Cene", "Dana", "Eva"],
    ["Cars", "Coco", "Frozen", "Up", "Wall-E"],
    attributes={"Factor 1": tuple("abcde")},
)
both = pytest.mark.parametrize("kind", [OWRatingNeighbors, OWMatrixFactorization])


def fed(bench, kind, data=RATINGS, **settings):
    widget = bench.make(kind, **settings)
    widget.resize(widget.sizeHint())
    bench.send(widget, data=data_table(data))
    widget.grab()
    return widget


def texts(view, row):
    model = view.model()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def click(button, widget):
    assert button.isEnabled()
    button.click()
    canvas.settle(widget)


@pytest.mark.parametrize(
    ("kind", "method"),
    [(OWRatingNeighbors, RatingNeighbors), (OWMatrixFactorization, Factorization)],
)
def test_the_default_method_is_sent_with_no_data(bench, kind, method):
    widget = bench.make(kind)
    assert widget.Outputs.recommender.last_sent == method()
    assert "Connect Pumice File" in widget.stage.sentence.text()


def test_settings_reach_the_recommender(bench):
    widget = bench.make(OWRatingNeighbors, **PLAIN)
    widget.controls.use_averages.click()
    assert bench.output(widget, "recommender") == RatingNeighbors(
        2, "people", "manhattan", False, False
    )
    widget = bench.make(OWMatrixFactorization, factors=3, seed=4)
    widget.controls.learner.buttons[1].click()
    assert bench.output(widget, "recommender") == Bayesian(3, None, 4)
    assert not widget.controls.regularization.isEnabled()


@both
@pytest.mark.parametrize(
    ("cells", "sentence"),
    [
        (np.empty((0, 2)), "Waiting for pupils: 0 so far"),
        ([[5, 2]], "Waiting for pupils: 1 so far"),
        ([[0, 0], [0, 0]], "Nobody has picked or rated anything yet."),
        ([[5], [2]], ""),
        ([[4, 4], [4, 4]], ""),
        ([[1, 0, 1], [1, 1, 0], [0, 0, 0]], ""),
    ],
)
def test_little_data_is_shown_or_explained(bench, kind, cells, sentence):
    widget = fed(bench, kind)
    bench.send(widget, data=data_table(Preferences.from_matrix(np.array(cells))))
    for tab in (0, 1):
        widget.findChild(QTabWidget).setCurrentIndex(tab)
        widget.grab()
    assert widget.stage.sentence.text() == sentence
    assert not canvas.messages(widget)


@both
def test_the_report_keeps_names_as_text(bench, kind):
    widget = fed(bench, kind)
    widget.create_report_html()
    assert "5 pupils, 5 items" in widget.report_html
    assert "<b>Ana" not in widget.report_html


def test_the_grid_sets_predictions_apart_and_shows_the_working(bench):
    widget = fed(bench, OWRatingNeighbors, **PLAIN)
    first, second, predicted, averaged, unknown = texts(widget.grid, 0)
    assert (first, second, predicted, averaged[0], unknown) == ("5", "1", "3.3", "~", "?")
    example = widget.example
    assert example.heading.text() == "<b>Ana – Frozen: rating 3.3"
    assert "(0.286 × 4 + 0.143 × 2) / (0.286 + 0.143) = 3.33" in example.lines.text()
    assert texts(example.table, 1) == ["Cene", "2", "2.00", "0.143", "2", "|5 − 4| + |1 − 2|"]
    assert widget.grid.marked == {(1, 2), (2, 2)}
    assert "&lt;b&gt;Ana" in widget.grid.model().index(0, 2).data(Qt.ToolTipRole)
    for expected in ("No neighbors, so this is from the", "Nobody has rated it yet."):
        QTest.keyClick(widget.grid, Qt.Key_Right)
        assert expected in example.lines.text()
        assert not widget.grid.marked


@pytest.mark.parametrize("among", [0, 1])
def test_the_adjusted_working_comes_to_the_prediction(bench, among):
    widget = fed(bench, OWRatingNeighbors, among=among, measure=0)
    (line,) = (line for line in widget.example.lines.text().splitlines() if "0.25)" in line)
    sums, result = line.replace("×", "*").split(" = ")
    assert eval(sums) == pytest.approx(float(result), abs=0.02)
    assert float(result) == pytest.approx(widget.shown.filled.values[0, 2], abs=0.005)


def test_likes_and_dislikes_follow_the_threshold(bench):
    widget = fed(bench, OWRatingNeighbors, **PLAIN, use_averages=False)
    assert texts(widget.likes, 0) == ["<b>Ana", "Frozen (3.3)", "–"]
    assert texts(widget.likes, 4)[1] == "Nobody with similar ratings has rated it."
    widget.threshold_control.spin.setValue(4)
    canvas.settle(widget)
    assert texts(widget.likes, 0) == ["<b>Ana", "–", "Frozen (3.3)"]


def test_the_chosen_cell_stays_when_a_setting_changes(bench):
    widget = fed(bench, OWRatingNeighbors, **PLAIN)
    widget.grid.setCurrentIndex(widget.grid.model().index(4, 1))
    click(widget.controls.adjusted, widget)
    assert widget.example.heading.text().startswith("Eva – Coco")


def test_distances_are_sent_between_people_up_to_a_limit(bench, monkeypatch):
    widget = fed(bench, OWRatingNeighbors, **PLAIN)
    distances = bench.output(widget, "distances")
    assert distances.row_items.metas[:, 0].tolist() == list(RATINGS.people)
    assert np.asarray(distances)[0] == pytest.approx([0, 0, 2, 8, 11])
    assert "4 pairs of people share no rating" in widget.notes.text()
    for module in (owratingneighbors, rating_job):
        monkeypatch.setattr(module, "MOST_COMPARED", 4)
    bench.send(widget, data=data_table(RATINGS))
    assert bench.output(widget, "distances") is None
    assert canvas.messages(widget) == ["Distances are sent for at most 4 people."]


@pytest.mark.parametrize(
    ("kind", "module", "limit", "output"),
    [
        (OWRatingNeighbors, filled_grid, "MOST_CELLS", "distances"),
        (OWMatrixFactorization, memory, "PROFILE_NUMBERS_PER_GIGABYTE", "item_profiles"),
    ],
)
def test_a_refusal_clears_the_outputs(bench, monkeypatch, kind, module, limit, output):
    widget = fed(bench, kind)
    assert bench.output(widget, output) is not None
    monkeypatch.setattr(module, limit, 0)
    bench.send(widget, data=data_table(RATINGS))
    assert bench.output(widget, output) is None
    assert canvas.messages(widget) == [widget.stage.sentence.text()]
    bench.send(widget, data=None)
    assert not canvas.messages(widget)


@pytest.mark.slow
def test_restart_step_run_and_stop_pass_through_the_same_learning(bench, monkeypatch):
    widget = fed(bench, OWMatrixFactorization, passes=30)
    finished = widget.state
    assert widget.view.counter.text() == "Pass 30 of 30"
    assert not widget.view.step_button.isEnabled()
    click(widget.view.restart_button, widget)
    assert widget.view.counter.text() == "Pass 0 of 30"
    start = bench.output(widget, "people_profiles").X
    click(widget.view.step_button, widget)
    assert widget.state.training_errors == finished.training_errors[:2]
    assert not np.allclose(bench.output(widget, "people_profiles").X, start)
    widget.view.run_button.click()
    canvas.wait_until(lambda: widget.state.done >= 2)
    click(widget.view.stop_button, widget)
    assert 2 <= widget.state.done < 30
    monkeypatch.setattr(owmatrixfactorization, "RUN_SECONDS", 0.01)
    click(widget.view.run_button, widget)
    assert widget.state.held_out_errors == finished.held_out_errors
    plotted = [curve.getData()[1].tolist() for curve in widget.view.plot.curves]
    assert plotted == [list(finished.training_errors), list(finished.held_out_errors)]


@pytest.mark.slow
def test_new_input_ends_a_run(bench):
    widget = fed(bench, OWMatrixFactorization)
    widget.view.run_button.click()
    canvas.wait_until(lambda: not widget.state.finished)
    bench.send(widget, data=None)
    QTest.qWait(250)
    assert widget.state is None
    assert bench.output(widget, "people_profiles") is None


@pytest.mark.parametrize("learner", [0, 1])
def test_profiles_multiply_to_the_predictions_and_suit_orange(bench, learner):
    widget = fed(bench, OWMatrixFactorization, learner=learner, held_out=0)
    people, items = (bench.output(widget, name) for name in ("people_profiles", "item_profiles"))
    assert items.get_column("Title").tolist() == ["Cars", "Coco", "Frozen", "Up"]
    product = people.X @ items.X.T + items.get_column("Average")
    product += people.get_column("Leaning")[:, None]
    fitted = widget.method.fit(RATINGS).scores(np.arange(5))[:, :4]
    assert product.clip(1, 5) == pytest.approx(fitted, abs=1e-4)
    clusters = KMeans(n_clusters=2, random_state=0)(people[:4])
    assert clusters[0] == clusters[1] != clusters[3]
    assert len(PCA(n_components=1)(items)(items)) == 4
    as_items = to_preferences(items)
    assert not as_items.people
    assert "Factor 2" in as_items.attributes


def test_a_click_on_the_board_shows_the_sum(bench):
    widget = fed(bench, OWMatrixFactorization, held_out=0)
    cell = widget.view.board.blocks(widget.state)[3].cell(1, 2)
    QTest.mouseClick(widget.view.board, Qt.LeftButton, pos=cell.center().toPoint())
    names, rest = widget.view.sum.text().split(":")
    sums, result = rest.replace("×", "*").split(" = ")
    assert names == "Bo – Frozen"
    assert result.endswith(". The grid has 4.")
    assert eval(sums) == pytest.approx(float(result.partition(". ")[0]), abs=0.04)
    for _press in range(5):
        QTest.keyClick(widget.view.board, Qt.Key_Right)
    assert widget.view.sum.text() == "Bo – Wall-E: Nobody has rated it yet."


def test_large_data_opens_on_the_map_whose_cards_do_not_overlap(bench):
    picks = np.random.default_rng(0).random((60, 50)) < 0.3
    widget = fed(bench, OWMatrixFactorization, Preferences.from_matrix(picks))
    assert widget.view.tabs.currentWidget() is widget.view.map
    assert widget.controls.learner.buttons[0].text() == "Alternating least squares"
    _dots, points, labels, _pixels = widget.view.map.arrange(widget.state)
    assert len(points) == 110
    assert len(labels) > 80
    boxes = list(labels.values())
    assert not any(a.intersects(b) for i, a in enumerate(boxes) for b in boxes[:i])
    assert widget.view.map.dots_at(labels[0].center()) == [0]
