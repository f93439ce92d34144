"""The Recommender widget, also with Orange's own Test and Score, Predictions and Save Model."""

import pickle
import threading
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from AnyQt.QtCore import Qt
from Orange.data import Domain, Table
from Orange.widgets.evaluate.owpredictions import OWPredictions
from Orange.widgets.evaluate.owtestandscore import OWTestAndScore

from orangecontrib.tasteogram import METHODS, Refusal, read
from orangecontrib.tasteogram.core.settings import OneOf, Range, setting
from orangecontrib.tasteogram.signals.learners import RowLearner
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders, typed_values
from orangecontrib.tasteogram.widgets.recommender import job
from tests.canvas import messages, settle, wait_until
from tests.methods import FOR_ANY_DATA

FOOD = read("sample:food-world-cup").select(range(150)).to_frame()


def long_file(folder, frame, name="long.csv"):
    """As File reads it, with the ratings made the target."""
    frame.to_csv(folder / name, index=False)
    table = Table(str(folder / name))
    others = [each for each in table.domain.attributes if each.name != "rating"]
    return table.transform(Domain(others, table.domain["rating"], table.domain.metas))


@pytest.mark.slow
@pytest.mark.parametrize("name", FOR_ANY_DATA)
def test_every_method_answers_the_three_questions(bench, name):
    widget, model = bench.make(OWRecommender, method=name, length=3), METHODS[name]().fit(read())
    assert bench.output(widget, "recommender") == METHODS[name]()
    bench.send(widget, data=data_table(read()))
    titles = widget.view.titles
    assert titles.ticked == []
    assert model.data.items[model.data.favourites[0]] in widget.view.heading.text()
    for row in (3, 0):
        titles.setData(titles.index(row), Qt.Checked, Qt.CheckStateRole)
    ticked = model.data.items.at([3, 0])
    for output, column, expected in (
        ("for_someone_new", "item", [each.item for each in model.recommend_for(ticked, 3)]),
        ("audience", "person", [fan.person for t in ticked for fan in model.audience(t, 3)]),
        (
            "similar_items",
            "similar item",
            [e.item for t in ticked for e in model.similar_items(t, 3)],
        ),
    ):
        assert bench.output(widget, output).get_column(column).tolist() == expected
    widget.names_switch.click()
    settle(widget)
    shown = repr([table.contents for table in widget.view.tables])
    assert not [name for name in model.data.people if f"{name}'" in shown or f"{name}," in shown]
    assert ticked[0] not in repr(widget.settingsHandler.pack_data(widget))


def test_a_new_method_needs_no_widget_code(bench, monkeypatch):
    @dataclass(frozen=True)
    class Odd(METHODS["popular"]):
        top_size: int | None = setting(4, Range(1, 9, also=(None,)))
        mood: str = setting("calm", OneOf(("calm", "wild")))

    monkeypatch.setitem(METHODS, "odd", Odd)
    widget = bench.make(OWRecommender, method="odd", legend="Mine", options={"odd": {"mood": "?"}})
    assert bench.output(widget, "recommender") == Odd(name="Mine")
    assert widget.form.controls["top_size"].accessibleName() == "Top size"
    widget.form.controls["top_size"].setValue(0)
    widget.form.controls["mood"].setCurrentIndex(1)
    assert bench.output(widget, "recommender") == Odd(None, "wild", name="Mine")
    assert bench.output(widget, "learner").name == "Mine"


@pytest.mark.slow
@pytest.mark.parametrize("numbered", [False, True])
def test_test_and_score_predictions_and_save_model(bench, tmp_path, numbered):
    frame = FOOD.copy()
    if numbered:
        frame["person"], frame["item"] = (
            pd.factorize(frame[key])[0] + 7 for key in ("person", "item")
        )
    table, widget = long_file(tmp_path, frame), bench.make(OWRecommender, method="bayesian")
    bench.send(widget, data=table)

    scorer = bench.make(OWTestAndScore)
    bench.send(scorer, train_data=table, wait=False)
    bench.send(scorer, 0, learner=bench.output(widget, "learner"), wait=False)
    wait_until(lambda: bench.output(scorer, "evaluations_results") is not None)
    results = bench.output(scorer, "evaluations_results")
    assert ((results.predicted[0] - results.actual) ** 2).mean() < 0.8 * table.Y.var()

    asked = frame[::-7].copy()
    asked.iloc[0, 0] = 99_999 if numbered else "Stranger"
    viewer, saved = bench.make(OWPredictions), pickle.dumps(bench.output(widget, "model"))
    bench.send(viewer, data=long_file(tmp_path, asked, "other.csv"))
    bench.send(viewer, 0, predictors=pickle.loads(saved))
    expected = METHODS["bayesian"]().fit(frame).predict(asked["person"], asked["item"])
    assert np.isnan(expected).tolist() == [True] + [False] * (len(asked) - 1)
    assert viewer.predictors[0].results.predicted[0] == pytest.approx(expected, nan_ok=True)


def test_a_model_of_a_grid_scores_a_long_table_and_a_learner_needs_ratings(bench, tmp_path):
    widget, table = bench.make(OWRecommender, method="averages"), long_file(tmp_path, FOOD)
    bench.send(widget, data=data_table(read(FOOD)))
    expected = METHODS["averages"]().fit(FOOD).predict(FOOD["person"], FOOD["item"])
    assert bench.output(widget, "model")(table) == pytest.approx(expected)
    with pytest.raises(Refusal, match="predicts no ratings"):
        RowLearner(METHODS["ease"]())(table)


@pytest.mark.slow
def test_test_data_and_scores_by_person(bench):
    widget = bench.make(OWTestRecommenders)
    hidden = FOOD[::5]
    bench.send(
        widget, data=data_table(read(FOOD.drop(hidden.index))), test_data=data_table(read(hidden))
    )
    bench.send(widget, 0, recommender=METHODS["ease"](name="<b>Mine"))
    scores, people = bench.output(widget, "scores"), bench.output(widget, "people_scores")
    assert scores.domain["recommender"].values == ("Most popular", "<b>Mine", "Averages", "Random")
    own = people.get_column("ndcg")[people.get_column("recommender") == 1]
    assert np.nanmean(own) == pytest.approx(scores.get_column("ndcg")[1])
    assert not widget.controls.split.isEnabled()
    bench.send(widget, test_data=None)
    widget.controls.split.setCurrentText("The latest")
    settle(widget)
    assert "does not say when" in messages(widget)[0]


def test_values_to_sweep_as_people_type_them():
    for text in ("1, 5, 20", "1,5,20", " 1 5  20,", "1;5;20"):
        assert typed_values(text) == (1, 5, 20)
    assert typed_values("0,5; 1,5") == typed_values("0.5,1.5") == (0.5, 1.5)
    with pytest.raises(Refusal, match="as numbers"):
        typed_values("few")


def test_a_crowd_sees_the_quick_answers_before_its_audience(bench, monkeypatch):
    monkeypatch.setattr(job, "MOST_SCORED_AT_ONCE", 10)
    may_score = threading.Event()
    with_audiences = job._with_audiences

    def held_up(*arguments):
        may_score.wait(30)
        return with_audiences(*arguments)

    monkeypatch.setattr(job, "_with_audiences", held_up)
    widget = bench.make(OWRecommender, method="ease", length=3)
    bench.send(widget, data=data_table(read()), wait=False)
    wait_until(lambda: widget.shown is not None)
    assert len(widget.shown.lists.newcomer) == 3
    assert widget.view.why_empty == ["", "Scoring everyone…", ""]
    assert widget.sent_model is None

    may_score.set()
    assert len(bench.output(widget, "audience")) == 3
    assert widget.view.why_empty == ["", "", ""]
    assert bench.output(widget, "model").model is widget.shown.model
