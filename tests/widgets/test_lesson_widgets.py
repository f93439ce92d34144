"""Jaccard Distances, Neighbors Network and Recommendations, wired by hand."""

import numpy as np
import pytest
from AnyQt.QtCore import QPoint, Qt
from AnyQt.QtTest import QTest
from Orange.data import Table
from Orange.distance import Euclidean, Jaccard
from orangecontrib.network.widgets.OWNxExplorer import OWNxExplorer
from orangecontrib.network.widgets.OWNxNeighbor import OWNxNeighbor

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.core import lesson as paper
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets.owjaccarddistances import ITEMS, OWJaccardDistances
from orangecontrib.tasteogram.widgets.owneighborsnetwork import OWNeighborsNetwork
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from tests import classes
from tests.canvas import messages, settle
from tests.methods import FOR_ANY_DATA

pytestmark = pytest.mark.slow

PICKS = {
    "Zoja": ["Up", "Cars", "Shrek"],
    "Ana": ["Up", "Cars", "Coco"],
    "Črt": ["Up", "Moana", "Rango"],
    "Bo": ["Coco", "Frozen", "Moana"],
    "<b>Eli</b>": ["Wall-E"],
}


def table_of(picks=PICKS, **details):
    return data_table(Preferences.from_picks(picks, **details))


def arrows(network):
    found = to_neighbors(network)
    return {name: [n.name for n in found.of(i)] for i, name in enumerate(found.people)}


def listed(table):
    found = {}
    for person, _rank, item, score, because in table.metas[:, :5]:
        found.setdefault(person, []).append((item, score, ", ".join(because.split(" | "))))
    return found


class Lesson:
    def __init__(self, bench, k=3, **settings):
        self.bench = bench
        self.distances = bench.make(OWJaccardDistances)
        self.network = bench.make(OWNeighborsNetwork, k=k)
        self.cards = bench.make(OWRecommendations, **settings)

    def load(self, table):
        bench = self.bench
        bench.send(self.distances, data=table)
        bench.send(self.network, distances=bench.output(self.distances, "distances"))
        bench.send(self.cards, network=bench.output(self.network, "network"), items=table)
        return self

    @property
    def lists(self):
        return listed(self.bench.output(self.cards, "recommendations"))

    def open(self, name):
        self.cards.choose(self.cards.shown.fitted.model.data.people.index(name))
        return self.example

    @property
    def example(self):
        settle(self.cards)
        return self.cards.shown.example


@pytest.mark.parametrize("seed", [1, 2, 5, 8])
@pytest.mark.parametrize("k", [1, 3, 30])
def test_the_screen_agrees_with_the_paper(bench, seed, k):
    picks = classes.random_class(seed)
    lesson = Lesson(bench, k).load(table_of(picks))
    expected = {}
    for person in picks:
        chosen = paper.neighbors(picks, person, k, always=True)
        for item in paper.recommendations(picks, person, chosen)[:5]:
            voters = paper.voters_for(picks, item, chosen)
            expected.setdefault(person, []).append((item, len(voters), ", ".join(voters)))
    assert lesson.lists == expected
    assert lesson.load(table_of(dict(reversed(picks.items())))).lists == expected


def test_on_the_pumice_class_one_neighbor_recommends_only_their_picks(bench, shared_data):
    data = read(shared_data / "pumice-class" / "cartoons.xlsx")
    picks = {name: data.items.at(data.picked_by(i)) for i, name in enumerate(data.people)}
    lesson = Lesson(bench, k=1).load(data_table(data))
    neighbor = arrows(bench.output(lesson.network, "network"))
    assert len(lesson.lists) == 16
    for person, found in lesson.lists.items():
        new = set(picks[neighbor[person][0]]) - set(picks[person])
        assert {item for item, _votes, _who in found} <= new


def test_with_few_items_nobody_gets_their_own_picks(bench):
    lesson = Lesson(bench).load(table_of({"Ana": ["Up", "Cars"], "Bo": ["Up"]}))
    assert lesson.lists == {"Bo": [("Cars", 1, "Ana")]}
    assert "nothing new" in lesson.cards.view.model().entry(0).nothing


def test_k_survives_empty_small_and_failed_inputs(bench):
    lesson = Lesson(bench, k=25)
    for picks in ({}, {"Ana": ["Up"]}):
        lesson.load(table_of(picks, items=["Up"]))
        for widget in (lesson.distances, lesson.network, lesson.cards):
            assert widget.stage.sentence.text() == f"Waiting for pupils: {len(picks)} so far"
            assert not messages(widget)
    lesson.load(None)
    assert bench.output(lesson.cards, "recommendations") is None
    lesson.load(table_of({str(number): ["Up"] for number in range(30)}))
    assert lesson.network.controls.k.value() == 25
    assert {len(names) for names in arrows(bench.output(lesson.network, "network")).values()} == {
        25
    }


def test_the_table_of_pairs(bench):
    widget = Lesson(bench).load(table_of({**PICKS, "10": [], "2": []})).distances
    names = [widget.view.model().headerData(i, Qt.Vertical) for i in range(7)]
    assert names == ["2", "10", "<b>Eli</b>", "Ana", "Bo", "Črt", "Zoja"]
    for button, text in zip(widget.controls.form.buttons, ("2", "2/4", "0.50")):
        button.click()
        assert widget.view.model().index(3, 6).data() == text
    assert "Cars · Up" in widget.view.model().index(3, 6).data(Qt.ToolTipRole)
    assert "&lt;b&gt;Eli" in widget.view.model().index(2, 6).data(Qt.ToolTipRole)
    assert "Not everyone picked equally many" in widget.notes.text()
    assert bench.output(widget, "distances")[3, 6] == 0.5

    widget.controls.between.buttons[ITEMS].click()
    matrix = bench.output(widget, "distances")
    titles = list(matrix.row_items.metas[:, 0])
    assert matrix[titles.index("Up"), titles.index("Cars")] == pytest.approx(1 / 3)


def test_ties_are_named_and_those_who_share_nothing_are_not(bench):
    widget = Lesson(bench, k=2).load(table_of()).network
    assert arrows(bench.output(widget, "network"))["Ana"] == ["Zoja", "Bo"]
    assert arrows(bench.output(widget, "network"))["<b>Eli</b>"] == ["Ana", "Bo"]
    assert "taste of their own" not in widget.notes.text()
    widget.controls.always.click()
    assert arrows(bench.output(widget, "network"))["<b>Eli</b>"] == []
    assert widget.view.model().row(1) == ("Ana", "Zoja (2/4), Bo (1/5)", "Črt")
    assert "Ana, Črt have a tie" in widget.notes.text()
    assert "1 pupil has a taste of their own" in widget.notes.text()
    assert "Eli" not in widget.notes.text()
    widget.controls.with_ties.click()
    assert arrows(bench.output(widget, "network"))["Ana"] == ["Zoja", "Bo", "Črt"]
    widget.controls.everyone.click()
    assert bench.output(widget, "network").number_of_edges() == 20
    assert bench.output(widget, "recommender") == METHODS["similar-people"]("everyone", True)


def test_a_crowd_gets_no_neighbors_who_share_nothing(bench):
    crowd = {f"Reader {number}": [f"Book {number // 2}"] for number in range(102)}
    widget = Lesson(bench).load(data_table(Preferences.from_picks(crowd))).network
    assert bench.output(widget, "network").number_of_edges() == 102
    assert bench.output(widget, "recommender") == METHODS["similar-people"]()


def test_data_and_stock_jaccard_give_the_same_network_as_ours(bench):
    table = table_of()
    widget = Lesson(bench).load(table).network
    expected = arrows(bench.output(widget, "network"))
    bench.send(widget, distances=Jaccard(table, axis=0))
    assert arrows(bench.output(widget, "network")) == expected
    bench.send(widget, distances=None, data=table)
    assert arrows(bench.output(widget, "network")) == expected


def test_other_distances_give_the_nearest(bench):
    points = Table.from_numpy(None, np.array([[0.0], [1], [3], [7]]))
    widget = bench.make(OWNeighborsNetwork, k=1)
    bench.send(widget, distances=Euclidean(points))
    assert arrows(bench.output(widget, "network")) == {
        "1": ["2"],
        "2": ["1"],
        "3": ["2"],
        "4": ["3"],
    }


def test_a_threshold_stays_in_its_workflow_and_yields_to_a_later_one(bench):
    data = read("sample:small-ratings")
    lesson = Lesson(bench).load(data_table(data))
    widget = lesson.distances
    widget.threshold_control.spin.setValue(4)
    lesson.load(data_table(data))
    assert widget.shown.data.threshold == 4
    saved = widget.settingsHandler.pack_data(widget)
    for each in (widget, lesson.network, lesson.cards):
        each.settingsHandler.update_defaults(each)
        assert not {"threshold", "title_column"} & each.settingsHandler.defaults.keys()
    for settings, expected in (({}, 3), (saved, 4), ({"threshold": 2}, 2)):
        other = bench.make(OWJaccardDistances, **settings)
        bench.send(other, data=data_table(data))
        assert other.shown.data.threshold == expected
    lesson.load(data_table(data.with_threshold(2)))
    assert (widget.shown.data.threshold, widget.threshold) == (2, None)


@pytest.mark.parametrize("everyone", [False, True])
def test_the_network_and_the_recommender_give_the_same_lists(bench, everyone):
    table = data_table(read("sample:small-ratings"))
    lesson = Lesson(bench).load(table)
    usual = lesson.lists
    lesson.distances.threshold_control.spin.setValue(4)
    lesson.network.controls.everyone.setChecked(everyone)
    by_network = lesson.load(table).lists
    bench.send(lesson.cards, network=None, recommender=bench.output(lesson.network, "recommender"))
    assert lesson.lists == by_network != usual


def test_a_recommender_that_would_differ_is_withheld(bench):
    lesson = Lesson(bench)
    assert bench.output(lesson.network, "recommender") == METHODS["similar-people"](always=True)
    lesson.distances.between = ITEMS
    lesson.load(table_of())
    assert bench.output(lesson.network, "recommender") is None
    assert "links items" in messages(lesson.network)[0]
    bench.send(lesson.network, distances=Euclidean(Table.from_numpy(None, table_of().X), axis=0))
    assert bench.output(lesson.network, "recommender") is None
    assert "these distances" in messages(lesson.network)[0]
    bench.send(lesson.network, distances=None)
    assert bench.output(lesson.network, "recommender") and not messages(lesson.network)


def test_the_threshold_for_ratings_reaches_the_votes(bench):
    ratings = Preferences.from_matrix([[5, np.nan, np.nan], [5, 3, 4]], ["Ana", "Bo"], "abc")
    lesson = Lesson(bench).load(data_table(ratings))
    assert [item for item, *_rest in lesson.lists["Ana"]] == ["c"]
    lesson.distances.threshold_control.spin.setValue(2)
    assert [item for item, *_rest in lesson.load(data_table(ratings)).lists["Ana"]] == ["b", "c"]


def test_network_explorer_shows_names_and_arrows(bench):
    lesson = Lesson(bench).load(table_of())
    explorer = bench.make(OWNxExplorer)
    bench.send(explorer, network=bench.output(lesson.network, "network"))
    assert sorted(explorer.get_label_data()) == sorted(PICKS)
    assert explorer.is_directed()


@pytest.mark.parametrize("people_in_rows", [False, True])
def test_with_only_stock_widgets_in_front(bench, tmp_path, people_in_rows):
    rows = [["Title", "Ana", "Bo", "Cene"], ["Up", 1, 1, 0], ["Cars", 1, 0, 0], ["Coco", 0, 1, 1]]
    rows += [["Shrek", 0, 0, 1]]
    if people_in_rows:
        rows = [list(row) for row in zip(*rows)]
        rows[0][0] = "Who"
    kinds = ["string"] + ["continuous"] * (len(rows[0]) - 1)
    path = tmp_path / "class.tab"
    lines = [rows[0], kinds, ["meta"] + [""] * (len(kinds) - 1), *rows[1:]]
    path.write_text("\n".join("\t".join(map(str, line)) for line in lines))
    table, stock = Table(str(path)), bench.make(OWNxNeighbor, k=1)
    bench.send(stock, distances=Jaccard(table, axis=int(people_in_rows)))
    widget = bench.make(OWRecommendations)
    bench.send(widget, network=bench.output(stock, "network"), items=table)
    assert listed(bench.output(widget, "recommendations"))["Ana"] == [("Coco", 1, "Bo")]
    assert not messages(widget)
    widget.choose(0)
    settle(widget)
    assert not widget.why.add.isEnabled()
    assert "Neighbors Network" in widget.why.hint.text()


def test_names_that_do_not_match_are_named(bench):
    lesson = Lesson(bench).load(table_of())
    other = {"ana ": PICKS["Ana"], "Zoja": PICKS["Zoja"], "Nik": ["Up"]}
    bench.send(lesson.cards, items=table_of(other))
    (warning,) = messages(lesson.cards)
    assert "not in the item table: <b>Eli</b>, Bo, Črt." in warning
    assert "not in the network: Nik." in warning
    assert lesson.lists["ana "] == [("Shrek", 1, "Zoja")]


def test_length_fill_titles_and_search(bench):
    titles = ["Up", "Cars", "Shrek", "Coco", "Moana", "Rango", "Frozen", "Wall-E"]
    capitals = {"Capitals": tuple(title.upper() for title in titles)}
    lesson = Lesson(bench, length=2).load(table_of(items=titles, attributes=capitals))
    widget = lesson.cards
    assert lesson.lists["Ana"] == [("Moana", 2, "Bo, Črt"), ("Frozen", 1, "Bo")]
    assert [line.tied for line in widget.view.model().entry(1).listed] == [False, True]
    lesson.network.controls.always.click()
    lesson.load(table_of(items=titles, attributes=capitals))
    widget.controls.fill.click()
    widget.titles.textActivated.emit("Capitals")
    assert [item for item, *_rest in lesson.lists["<b>Eli</b>"]] == ["UP", "CARS"]
    assert widget.view.model().entry(0).listed[0].score_text == "class favourite"
    assert lesson.open("Ana").can_change
    widget.search.setText("cr")
    settle(widget)
    assert widget.stage.currentWidget() is widget.view
    assert [widget.view.model().index(0).data(), widget.view.model().rowCount()] == ["Črt", 1]


def test_missing_pictures_give_one_warning(bench, tmp_path):
    pictures = (str(tmp_path / "gone.png"), str(tmp_path / "lost.png"))
    lesson = Lesson(bench).load(table_of({"Ana": ["a"], "Bo": ["a", "b"]}, pictures=pictures))
    assert not lesson.cards.grab().isNull()
    (warning,) = messages(lesson.cards)
    assert warning.startswith("2 pictures could not be loaded")


def test_clicking_a_pupil_opens_the_working(bench):
    lesson = Lesson(bench, k=2).load(table_of())
    view = lesson.cards.view
    lesson.cards.show()
    row = view.visualRect(view.model().index(1))
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=row.topLeft() + QPoint(50, 20))
    example = lesson.example
    titles = example.data.items
    assert lesson.cards.stage.currentWidget() is lesson.cards.why
    assert [(h.name, titles.at(h.shared), h.union) for h in example.neighbors + example.tied] == [
        ("Zoja", ["Cars", "Up"], 4),
        ("Bo", ["Coco"], 5),
        ("Črt", ["Up"], 5),
    ]
    assert [found.item for found in example.tally] == ["Moana", "Frozen", "Shrek"]
    selected = to_preferences(bench.output(lesson.cards, "selected_items"))
    assert selected.items == ("Moana", "Frozen", "Shrek")
    lesson.cards.why.back.click()
    assert bench.output(lesson.cards, "selected_items") is None


def test_what_if_changes_the_working_and_nothing_else(bench):
    lesson = Lesson(bench, k=1).load(table_of())
    why, before = lesson.cards.why, lesson.lists
    lesson.cards.show()
    lesson.open("Ana")
    sheet = why.sheet.sheet
    own_cards = {sheet.title(card.item): box for box, card in sheet.cards if card.is_clickable}
    box = own_cards["Cars"]
    QTest.mouseClick(why.sheet, Qt.LeftButton, pos=box.center().toPoint())
    settle(lesson.cards)
    why.add.activated[int].emit(why.add.findText("Rango"))
    example = lesson.example
    assert [(cards.name, cards.new) for cards in example.neighbors] == [("Črt", True)]
    assert [(found.item, found.position in example.new_items) for found in example.tally] == [
        ("Moana", True)
    ]
    assert not why.grab().isNull()
    assert lesson.lists == before
    why.undo.click()
    assert [neighbor_cards.name for neighbor_cards in lesson.example.neighbors] == ["Zoja"]


@pytest.mark.parametrize("source", [None, "sample:small-ratings"])
@pytest.mark.parametrize("method", FOR_ANY_DATA)
def test_any_method_is_shown_with_reasons_and_can_hide_names(bench, method, source):
    data, widget = read(source), bench.make(OWRecommendations, hide_names=True)
    bench.send(widget, recommender=METHODS[method](), items=data_table(data))
    expected = METHODS[method]().fit(data).recommend()
    got = listed(bench.output(widget, "recommendations"))
    assert {name: [item for item, *_rest in found] for name, found in got.items()} == {
        name: [r.item for r in found] for name, found in expected.items() if found
    }
    widget.choose(0)
    settle(widget)
    widget.try_changes(frozenset(data.items.at(data.picked_by(0)[:1])))
    settle(widget)
    assert not widget.grab().isNull()
    widget.create_report_html()
    words = set((widget.report_html + repr(widget.shown.example)).replace(",", " ").split())
    assert len(words) > 50
    titles = {word for title in data.items for word in title.split()}
    assert not {word.strip("'.()") for word in words} & (set(data.people) - titles)


def test_reports_and_settings_keep_names_as_text_and_to_themselves(bench):
    lesson = Lesson(bench).load(table_of())
    lesson.open("Ana")
    lesson.cards.search.setText("Eli")
    for widget in (lesson.distances, lesson.network, lesson.cards):
        settle(widget)
        widget.create_report_html()
        assert "&lt;b&gt;Eli" in widget.report_html
        assert "<b>Eli" not in widget.report_html
        saved = repr(widget.settingsHandler.pack_data(widget))
        assert "Ana" not in saved
        assert "Eli" not in saved
