"""A library's job on the canvas."""

import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from Orange.data import Table
from Orange.regression import MeanLearner
from Orange.widgets.data.owmergedata import OWMergeData

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.signals.learners import RowModel
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders
from tests.canvas import messages, open_workflow, registry, settle
from tests.catalogue import FILMS, RATINGS
from tests.loans import loans
from tests.methods import FOR_ANY_DATA

DATA = read(RATINGS, item_list=FILMS)


def as_file(folder, frame):
    """As File reads it."""
    frame.to_csv(folder / "table.csv", index=False)
    return Table(str(folder / "table.csv"))


def saved(name):
    return pickle.loads(pickle.dumps(RowModel(METHODS[name]().fit(DATA), None, name)))


def test_a_model_made_with_an_item_list_knows_its_own_ratings_file(bench, tmp_path):
    widget = bench.make(OWRecommender, method="factorization")
    bench.send(widget, data=data_table(DATA))
    model = pickle.loads(pickle.dumps(bench.output(widget, "model")))
    by_title = RATINGS.merge(FILMS, how="left")
    expected = model.model.predict(RATINGS["userId"], by_title["title"])
    assert np.isfinite(expected).all()
    for frame in (RATINGS, by_title, by_title[["userId", "title", "rating"]]):
        assert model(as_file(tmp_path, frame)) == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", FOR_ANY_DATA)
def test_a_loaded_model_is_never_fitted_again(bench, tmp_path, monkeypatch, name):
    model, recent = saved(name), FILMS[FILMS["year"] > 2003]
    if model.model.network is None:  # votes along a network are counted anew, as on paper
        monkeypatch.setattr(METHODS[name], "_fit", None)
    widget = bench.make(OWRecommendations, new_places=1)
    bench.send(widget, model=model, candidates=as_file(tmp_path, recent))
    for length in (5, 9, 2):
        widget.controls.length.setValue(length)
        table = bench.output(widget, "recommendations")
        expected = model.model.recommend(length, among=recent["movieId"], new=1).to_frame()
        for column in ("person_id", "rank", "item_id", "because", "genre", "new"):
            assert table.get_column(column).tolist() == expected[column].tolist()
    widget.choose(0)
    settle(widget)
    first = widget.shown.example.tally[0].item
    widget.try_changes(frozenset([first]))
    settle(widget)
    example = widget.shown.example
    assert example.data.items.at(example.added) == [first]
    assert {each.item for each in example.tally} <= set(recent["title"]) - {first}
    assert example.tally[example.listed - 1].new
    assert not messages(widget)


def test_lists_join_back_in_merge_data(bench, tmp_path):
    widget, merge = bench.make(OWRecommendations), bench.make(OWMergeData)
    bench.send(widget, model=saved("ease"))
    lists, films = bench.output(widget, "recommendations"), as_file(tmp_path, FILMS)
    bench.send(merge, data=lists, extra_data=films)
    merge.attr_boxes.set_state([(lists.domain["item_id"], films.domain["movieId"])])
    merge.commit.now()
    joined = bench.output(merge, "data")
    assert joined.get_column("title").tolist() == lists.get_column("item").tolist()


def test_what_cannot_be_a_model_or_candidates(bench, tmp_path):
    widget = bench.make(OWRecommendations)
    bench.send(widget, model=MeanLearner()(Table("housing")))
    assert "makes no lists" in messages(widget)[0]
    bench.send(widget, model=saved("ease"), candidates=data_table(read("sample:music-groups")))
    assert "None of the candidates" in messages(widget)[0]
    bench.send(widget, candidates=as_file(tmp_path, FILMS.replace({323: 999, "Film U": "Other"})))
    assert messages(widget) == ["1 candidate is not in the data, and cannot be recommended."]


def test_a_knitter_with_one_yarn(bench):
    data = read("sample:knitting")
    table, widget = data_table(data), bench.make(OWRecommender, method="content", every_item=True)
    chunky = table[table.get_column("Yarn weight") == "Chunky"]
    bench.send(widget, data=table, candidates=chunky)
    for output in ("for_someone_new", "similar_items"):
        assert set(bench.output(widget, output).get_column("Yarn weight")) == {"Chunky"}
    assert set(bench.output(widget, "similar_items").get_column("item")) == set(data.items)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_auto")
def test_the_catalogue_workflow_shares_its_model_and_no_matching_row_is_no_candidate():
    with open_workflow("082-a-real-catalogue.ows") as flow:
        widget, scheme = flow["OWRecommendations"], flow.scheme
        assert widget.model.model is flow["OWRecommender"].shown.model
        assert widget.people_box.title() == "People"
        idle = scheme.new_node(registry().widget("Orange.widgets.data.owselectrows.OWSelectRows"))
        node = scheme.node_for_widget(widget)
        channels = idle.output_channel("matching_data"), node.input_channel("candidates")
        link = scheme.new_link(idle, channels[0], node, channels[1])
        scheme.widget_for_node(idle).Outputs.matching_data.send(None)
        flow.settle()
        assert len(widget.shown.table) == 0
        scheme.remove_link(link)
        flow.settle()
        assert len(widget.shown.table) > 0


@pytest.mark.slow
def test_a_class_has_pupils_and_a_crowd_has_people(bench):
    widget = bench.make(OWRecommendations, fill=True, length=50)
    crowd = Preferences.from_matrix(np.random.default_rng(0).random((120, 60)) < 0.1)
    for data, is_class in ((read(), True), (crowd, False)):
        bench.send(widget, recommender=METHODS["similar-people"](), items=data_table(data))
        last = widget.view.model().entry(0).listed[-1]
        texts = [widget.notes.text(), widget.search.placeholderText(), widget.people_box.title()]
        for text in (*texts, widget.controls.fill.text(), last.score_text):
            assert ("pupil" in text.lower() or "class" in text) == is_class


def test_the_long_tail_is_drawn(bench):
    widget = bench.make(OWTestRecommenders, measure="long tail")
    bench.send(widget, data=data_table(read()))
    bench.send(widget, 0, recommender=METHODS["ease"]())
    assert len(bench.output(widget, "long_tail")) == 3 * 60
    assert len(widget.tail_plot.listDataItems()) == 3
    assert widget.plot.isHidden()


def test_each_value_of_a_sweep_has_its_own_dots(bench):
    widget = bench.make(OWTestRecommenders, measure="long tail", sweep=True, tries=1)
    bench.send(widget, data=data_table(read()))
    bench.send(widget, 0, recommender=METHODS["similar-people"]())
    _popular, _chance, *swept = (each.opts for each in widget.tail_plot.listDataItems())
    assert len({each["symbolBrush"].name() for each in swept}) == len(swept) == 8
    assert all(one["symbol"] != other["symbol"] for one, other in pairwise(swept))


def test_scores_has_no_empty_column_and_compares_the_plotted_measure(bench):
    widget = bench.make(OWTestRecommenders)
    bench.send(widget, data=data_table(read()))
    bench.send(widget, 0, recommender=METHODS["ease"]())
    widget.controls.measure.setCurrentText("nDCG")
    scores = bench.output(widget, "scores")
    assert [column.name for column in scores.domain] == [
        *("recommender", "hits", "precision", "recall", "ndcg", "coverage", "map", "mrr"),
        *("novelty", "diversity", "ndcg spread", "ndcg lead", "ndcg margin", "people"),
    ]
    figures = scores.get_column("ndcg")
    assert scores.get_column("ndcg lead") == pytest.approx(figures - figures[0])


@pytest.mark.parametrize("is_from_python", [False, True])
def test_a_loaded_model_never_recommends_what_newer_data_says_was_taken(bench, is_from_python):
    model, widget = saved("ease"), bench.make(OWRecommendations)
    bench.send(widget, items=data_table(read(RATINGS)))
    widget.set_model(model.model if is_from_python else model)
    widget.handleNewSignals()
    settle(widget)
    assert "fitted again" not in widget.notes.text()
    first = model.model.recommend(1).to_frame().iloc[0]
    taken = RATINGS[:1].assign(userId=first["person_id"], movieId=first["item_id"], rating=5)
    bench.send(widget, items=data_table(read(pd.concat([RATINGS, taken]), item_list=FILMS)))
    table = bench.output(widget, "recommendations")
    pairs = set(zip(table.get_column("person_id"), table.get_column("item_id")))
    assert pairs and (first["person_id"], first["item_id"]) not in pairs
    assert "fitted again" in widget.notes.text()


def test_small_data_can_be_cut_by_time_too(bench, tmp_path):
    widget, days = bench.make(OWPumiceFile), pd.date_range("2024-01-01", periods=len(RATINGS))
    RATINGS[["userId", "movieId", "rating"]].assign(date=days).to_csv(tmp_path / "a", index=False)
    widget.open_source(str(tmp_path / "a"))
    table = bench.output(widget, "long_table")
    january = table[table.get_column("time") < pd.Timestamp("2024-02-01").timestamp()]
    assert to_preferences(january).values.nnz == 31


def test_a_person_is_found_by_their_id(bench):
    named = RATINGS.assign(name="Reader " + (RATINGS["userId"] % 7).astype(str))
    data = read(named, columns={"userId": "person id", "name": "names", "movieId": "titles"})
    widget = bench.make(OWRecommendations)
    bench.send(widget, recommender=METHODS["popular"](), items=data_table(data))
    shown = widget.shown.shown_names
    assert shown.model.data.given_person_ids[shown.search("1000")].tolist() == [1000]


def test_dated_picks_are_tested_at_one_moment_and_other_data_by_person(bench):
    widget = bench.make(OWTestRecommenders)
    bench.send(widget, data=data_table(read(loans())))
    assert "Everything after 2026-05-" in widget.notes.text()
    assert not widget.controls.tries.isEnabled()
    bench.send(widget, data=data_table(read()))
    assert "One entry of each person is hidden." in widget.notes.text()
    assert widget.controls.tries.isEnabled()


@pytest.mark.parametrize(
    ("saved_settings", "wanted"),
    [
        ({"split": "person", "percent": 0, "details": False}, ("time", 20)),
        ({"split": "person", "percent": 10, "details": False}, ("time", 10)),
        ({"split": "person", "percent": 0, "details": True}, ("person", 0)),
        ({"split": "folds", "percent": 0, "details": False}, ("folds", 0)),
        ({"split": "time", "percent": 0, "details": False}, ("time", 0)),
        ({"split": "person", "percent": 0, "details": False, "__version__": 2}, ("person", 0)),
    ],
)
def test_a_saved_test_keeps_what_was_chosen(bench, saved_settings, wanted):
    widget = bench.make(OWTestRecommenders, **{"__version__": 1} | saved_settings)
    bench.send(widget, data=data_table(read(loans())))
    assert (
        widget.shown.evaluation.settings.split,
        widget.shown.evaluation.settings.percent,
    ) == wanted


@pytest.mark.slow
def test_a_crowds_reasons_name_others_only_when_asked(bench):
    widget = bench.make(OWRecommendations)
    crowd = data_table(read(loans()[1:]))
    bench.send(widget, recommender=METHODS["similar-people"](), items=crowd)

    def said():
        because = bench.output(widget, "recommendations").get_column("because")
        return "".join(because), widget.view.model().entry(0).listed[0].reason.text

    assert not any("Reader" in text for text in said())
    assert "equally many" not in widget.notes.text()
    widget.controls.name_people.click()
    assert all("Reader" in text for text in said())


@pytest.mark.slow
def test_widgets_say_why_every_list_is_empty(bench):
    apart = data_table(Preferences.from_picks({"Ana": "ab", "Bo": "cd", "Cene": "ef"}))
    method = METHODS["similar-people"]()
    lists = bench.make(OWRecommendations)
    bench.send(lists, recommender=method, items=apart)
    assert "Every list is empty." in lists.headline.text()
    bench.send(lists, items=data_table(read()))
    assert not lists.headline.text()

    test = bench.make(OWTestRecommenders)
    bench.send(test, data=apart)
    bench.send(test, 0, recommender=method)
    assert "Similar people (k=3): Every list is empty." in test.notes.text()

    questions = bench.make(OWRecommender, method="similar-people")
    bench.send(questions, data=apart)
    assert not questions.view.empty_note.text()
    questions.view.tabs.setCurrentIndex(1)
    assert "finds nobody" in questions.view.empty_note.text()
