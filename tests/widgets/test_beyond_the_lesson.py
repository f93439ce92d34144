"""Similar Items, Test Recommenders, Combine Networks and Chart Recommendations."""

import numpy as np
import pytest
import scipy.sparse as sp
from AnyQt.QtCore import QEvent, Qt
from AnyQt.QtGui import QFocusEvent
from Orange.data import Table

from orangecontrib.tasteogram import METHODS, Preferences, neighbors, read
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.signals.networks import to_neighbors, to_network
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.owchartrecommendations import OWChartRecommendations
from orangecontrib.tasteogram.widgets.owcombinenetworks import OWCombineNetworks
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owsimilaritems import OWSimilarItems
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders
from tests.canvas import messages, open_workflow, settle
from tests.methods import FOR_ANY_DATA


@pytest.mark.slow
@pytest.mark.parametrize("name", FOR_ANY_DATA)
@pytest.mark.parametrize("source", ["sample:sample-class", "sample:small-ratings"])
def test_recommendations_shows_every_method(bench, name, source):
    widget, data = bench.make(OWRecommendations), read(source)
    bench.send(widget, items=data_table(data), recommender=METHODS[name]())
    expected = METHODS[name]().fit(data).recommend()
    rows = bench.output(widget, "recommendations").metas
    assert rows[:, 2].tolist() == [each.item for found in expected.values() for each in found]
    widget.choose(0)
    settle(widget)
    assert widget.shown.example.listed == len(next(iter(expected.values())))
    assert not widget.grab().isNull()


@pytest.mark.slow
def test_similar_items_follows_the_weights(bench):
    widget, data = (
        bench.make(OWSimilarItems, basis="content"),
        read("sample:knitting").select([]).in_name_order(),
    )
    bench.send(widget, items=data_table(data))
    for attribute in ("Category", "Difficulty"):
        for name, slider in widget.sliders.sliders.items():
            slider.setValue(12 if name == attribute else 1)
        settle(widget)
        cells, (by_picks, by_content) = data.attributes[attribute], widget.view.sides
        assert cells[by_content.found[0].item] == cells[widget.view.item]
        assert "Cold start" in by_picks.note
        assert dict(bench.output(widget, "recommender").weights)[attribute] == 3
        nearest = to_neighbors(bench.output(widget, "network")).of(widget.view.item)
        assert [each.position for each in nearest] == [each.item for each in by_content.found[:3]]


@pytest.mark.slow
def test_similar_items_cold_starts_learned_weights_and_worth(bench):
    widget = bench.make(OWSimilarItems, stand_in=True)
    bench.send(widget, items=data_table(read()))
    widget.finder.search.setText("bug")
    widget.finder.list.setCurrentIndex(widget.finder.list.model().index(0))
    assert widget.title == "A Bug's Life"
    assert "stand in" in widget.view.sides[0].note
    assert widget.view.sides[0].found == widget.view.sides[1].found

    widget.controls.basis.setCurrentIndex(2)
    bench.send(widget, items=data_table(read("sample:small-ratings")))
    assert bench.output(widget, "recommender") == METHODS["ease"]()
    assert (widget.person_box.currentText(), widget.worth_bars.parts[0].name) == (
        "Ana",
        "Studio: Disney",
    )
    bench.send(widget, items=None)
    assert bench.output(widget, "network") is None


@pytest.mark.slow
def test_test_recommenders(bench):
    widget = bench.make(OWTestRecommenders, tries=2)
    bench.send(widget, data=data_table(read("sample:small-ratings")))
    bench.send(widget, 0, recommender=METHODS["rating-neighbors"]())
    scores = bench.output(widget, "scores")
    assert np.isnan(scores.get_column("rmse")).tolist() == [True, False, False, True]
    assert "the most popular items" in widget.sentence.text()
    widget.controls.sweep.click()
    assert bench.output(widget, "scores").get_column("k")[1:-2].tolist() == [
        1,
        2,
        3,
        5,
        8,
        13,
        20,
        40,
    ]
    for index in range(widget.controls.measure.count()):
        widget.controls.measure.setCurrentIndex(index)
        assert widget.plot.plotItem.items
    bench.send(widget, data=data_table(read("sample:cartoons")))
    assert bench.output(widget, "scores") is None


def test_combine_networks_matches_names_and_follows_the_sliders(bench):
    films = Preferences.from_picks({"Ana": "ab", "Bo": "ab", "Cene": "c"})
    follows = Neighbors(
        Names(["cene", "Ana", "Dana"]), sp.csr_matrix([[0, 0, 0], [40.0, 0, 0], [0, 40, 0]])
    )
    widget = bench.make(OWCombineNetworks)
    bench.send(widget, 0, network=to_network(neighbors(films)))
    bench.send(widget, 1, network=to_network(follows))

    def of_ana():
        network = to_neighbors(bench.output(widget, "network"))
        assert network.people == ("Ana", "Bo", "Cene", "Dana")
        return {other.name: other.weight for other in network.of(0)}

    assert of_ana() == {"Bo": 0.5, "Cene": 0.5}
    assert "Network 1: Dana" in messages(widget)[0]
    assert "Network 2: Bo" in messages(widget)[0]
    widget.set_importance(0, 0)
    assert of_ana() == {"Cene": 1}
    widget.k = 1
    widget.controls.keep_strongest.click()
    widget.set_importance(0, 75)
    assert of_ana() == {"Bo": 0.6}


@pytest.mark.slow
def test_a_combined_network_is_drawn_and_recommended_from():
    with open_workflow("110-several-networks.ows") as flow:
        flow["OWCombineNetworks"].set_importance(1, 0)
        flow.settle()
        expected = neighbors(read().in_name_order()).weights
        arrows = flow["OWTasteogram"].view.drawing.arrows
        assert {arrow[:2] for arrow in arrows} == set(zip(*expected.nonzero()))
        assert len(flow["OWRecommendations"].shown.table) == 26 * 5


@pytest.mark.slow
def test_chart_recommendations(bench):
    widget = bench.make(OWChartRecommendations)
    bench.send(widget, data=Table("iris"))
    widget.tick_all(False)
    assert (bench.output(widget, "ranking"), len(messages(widget))) == (None, 1)
    for row in (0, 4):
        widget.columns.item(row).setCheckState(Qt.Checked)
    assert bench.output(widget, "ranking").metas[0].tolist() == [
        "box",
        "sepal length, iris",
        "Box Plot",
        "",
    ]
    box = widget.picture.image
    widget.charts.setCurrentRow(1)
    settle(widget)
    assert widget.picture.image != box

    settings = widget.settingsHandler.pack_data(widget)
    assert "sepal" not in repr(settings)
    reopened = bench.make(OWChartRecommendations, **settings)
    bench.send(reopened, data=Table("iris"))
    assert reopened.heading.text() == "Box plot"


@pytest.mark.slow
def test_the_new_pupil_is_classified_differently_by_one_and_three_neighbors():
    with open_workflow("090-nearest-neighbors-classify.ows") as flow:
        widget = flow["OWPredictions"]
        found = [slot.predictor for slot in widget.predictors]
        clubs = [model.domain.class_var.values[int(model(widget.data)[0])] for model in found]
        assert clubs == ["Study", "Both"]
        assert len(found[0].domain.class_var.values) == 3


def test_a_choice_worth_plotting_is_taken_by_a_click_and_not_by_focus(bench):
    widget = bench.make(OWChartRecommendations)
    bench.send(widget, data=Table("heart_disease"))
    widget.tick(["age"])
    widget.worth.selectionModel().clear()
    widget.worth.focusInEvent(QFocusEvent(QEvent.FocusIn, Qt.TabFocusReason))
    assert ticked(widget) == {"age"}
    widget.worth.setCurrentRow(1)
    assert ticked(widget) == set(widget.choices[1])


def ticked(widget):
    items = map(widget.columns.item, range(widget.columns.count()))
    return {item.text() for item in items if item.checkState() == Qt.Checked}
