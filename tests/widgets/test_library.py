"""A school library's monthly job, on the canvas and with the command."""

import io

import pandas as pd
import pytest
from click.testing import CliRunner
from Orange.data import Table

from orangecontrib.tasteogram import METHODS, cli, evaluate, read
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from orangecontrib.tasteogram.widgets.owsimilaritems import OWSimilarItems
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders
from tests.canvas import messages, settle

pytestmark = pytest.mark.slow

LIBRARY = read("sample:library-loans", item_list="sample:library-books")
BOOKS, READERS = (pd.read_csv(SAMPLES[f"library-{each}"].path) for each in ("books", "readers"))
AMONG = READERS.merge(BOOKS).groupby("Reader")["Book"].agg(list)
WALK = METHODS["walk"]()
SENT = WALK.fit(LIBRARY).recommend(2, among=AMONG).to_frame()
RULES = {"among": AMONG, "without": SENT, "at_most": {"Series": 1}, "new": 1}
EXPECTED = WALK.fit(LIBRARY).recommend(5, **RULES).to_frame()


@pytest.fixture
def tables(tmp_path):
    """As File reads them."""
    SENT.to_csv(tmp_path / "sent.csv", index=False)
    people = Table(str(SAMPLES["library-readers"].path))
    return {"people": people, "without": Table(str(tmp_path / "sent.csv"))}


def pairs(table):
    return list(zip(table.get_column("person"), table.get_column("item")))


def choose(combo, text):
    combo.setCurrentText(text)
    combo.activated.emit(combo.currentIndex())


def test_recommendations_follows_the_rules_in_its_lists_and_its_working(bench, tables):
    widget = bench.make(OWRecommendations, new_places=1, at_most=1)
    bench.send(widget, items=data_table(LIBRARY), recommender=WALK, **tables)
    choose(widget.capped_list, "with the same Series")
    expected = list(zip(EXPECTED["person"], EXPECTED["item"]))
    assert pairs(bench.output(widget, "recommendations")) == expected
    assert "at most 1 with the same Series" in widget.notes.text() and not messages(widget)

    widget.choose(0)
    settle(widget)
    own = [item for person, item in expected if person == "Reader 1"]
    assert [each.item for each in widget.shown.example.tally] == own
    widget.toggle("Mutiny")
    settle(widget)
    assert {each.item for each in widget.shown.example.tally} <= set(AMONG["Reader 1"])


def test_a_cap_on_an_attribute_that_has_gone_can_be_taken_off(bench):
    widget = bench.make(OWRecommendations, capped="Series")
    bench.send(widget, items=data_table(read()), recommender=WALK)
    assert bench.output(widget, "recommendations") is None
    choose(widget.capped_list, "No such limit")
    assert len(bench.output(widget, "recommendations")) > 0


def test_test_recommenders_tests_the_same_lists_as_evaluate(bench, tables):
    widget = bench.make(OWTestRecommenders, new_places=1, at_most=1, capped="Series")
    bench.send(widget, data=data_table(LIBRARY), **tables)
    scores = bench.output(widget, "scores")
    limited, free = (evaluate(LIBRARY, ["popular"], 5, **how)["hits"][0] for how in (RULES, {}))
    assert scores.get_column("hits")[0] == limited != free


def test_the_command_follows_the_same_rules(tmp_path):
    SENT[::2].to_csv(tmp_path / "odd.csv", index=False)
    SENT[1::2].to_excel(tmp_path / "even.xlsx", index=False)
    given = ["sample:library-loans", "--item-list", "sample:library-books", "--method", "walk"]
    given += ["--people", "sample:library-readers", "--at-most", "series=1", "--new", "1", "--csv"]
    given += ["--without", str(tmp_path / "odd.csv"), "--without", str(tmp_path / "even.xlsx")]

    def written(*words):
        return pd.read_csv(io.StringIO(CliRunner().invoke(cli.tasteogram, [*words, *given]).stdout))

    assert written("recommend")[["person", "item"]].equals(EXPECTED[["person", "item"]])
    hits = evaluate(LIBRARY, ["walk"], **RULES)["hits"][0]
    assert written("evaluate")["hits"][0] == hits


def test_similar_items_shows_each_kind_and_how_a_sentence_becomes_numbers(bench):
    widget = bench.make(OWSimilarItems, basis="content")
    bench.send(widget, items=data_table(LIBRARY))
    widget.choose(widget.comparison.data.items.position["Storm on Mars"])
    lists = widget.kind_lists.lists
    assert [lists[name].currentText() for name in ("Author", "Blurb")] == ["one value", "free text"]
    assert "A dust storm cuts off" in widget.words.text.text()
    rows = {row[0]: row[1:5] for row in widget.words.words.contents[1]}
    assert rows["mars"] == ["1", "2", "1 + ln 1 = 1.00", "ln(72 / 2) = 3.58"]

    lists["Author"].setCurrentText("keywords")
    assert bench.output(widget, "recommender").kinds == (("Author", "keywords"),)
    settle(widget)
    assert ("Author", "Joss") in widget.comparison.features.features


def test_people_who_write_about_similar_things_are_linked(bench, tmp_path):
    rows = ["Name,About me"]
    for number, blurb in enumerate(BOOKS["Blurb"][[12, 13, 14, 36, 37, 39, 60, 61, 62]]):
        rows.append(f'Pupil {"ABCDEFGHI"[number]},"{blurb}"')
    (tmp_path / "class.csv").write_text("\n".join(rows), encoding="utf-8")
    widget = bench.make(OWSimilarItems, basis="content")
    bench.send(widget, items=Table(str(tmp_path / "class.csv")))
    nearest = widget.comparison.by_content(3).found[0]
    assert nearest.item in (4, 5) and "football" in nearest.why
    assert bench.output(widget, "network") is not None


def test_recommender_lets_the_user_change_a_kind(bench):
    widget = bench.make(OWRecommender, method="content")
    bench.send(widget, data=data_table(LIBRARY))
    widget.kind_lists.lists["Blurb"].setCurrentText("keywords")
    settle(widget)
    assert widget.shown.model.features.kinds["Blurb"] == "keywords"
