"""Correcting a reading by mouse, in Pumice File and Who Picked What."""

import json
from pathlib import Path

import pytest
from AnyQt.QtCore import QPoint, Qt
from AnyQt.QtTest import QTest
from Orange.data import Table

from orangecontrib.tasteogram import Preferences, read
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.owwhopickedwhat import OWWhoPickedWhat
from tests.canvas import messages, settle
from tests.sheets import CLASS, TITLES, as_csv, chosen, item_rows, people_rows, ratings

MEANING = Path(__file__).parents[1] / "reading" / "files" / "meaning"
STORED = Path(__file__).parents[1] / "stored" / "a5a0470" / "corrections.json"


class Teacher:
    def __init__(self, bench, path, widget=None):
        self.bench, self.path = bench, path
        self.widget = widget or bench.make(OWPumiceFile, source=str(path))
        self.editor = self.widget.editor
        self.widget.show()

    @property
    def data(self):
        table = self.bench.output(self.widget, "data")
        return None if table is None else to_preferences(table)

    @property
    def saved(self):
        settle(self.widget)
        return self.widget.settingsHandler.pack_data(self.widget)

    def reopened(self):
        return Teacher(self.bench, self.path, self.bench.make(OWPumiceFile, **self.saved))

    def click_heads(self, header, positions, *texts):
        """Click the heads, all but the last with Ctrl, and go through the menu."""
        settle(self.widget)
        for position in positions:
            along = header.sectionViewportPosition(position) + 8
            point = QPoint(along, 8) if header.orientation() == Qt.Horizontal else QPoint(8, along)
            held = Qt.ControlModifier if len(positions) > 1 else Qt.NoModifier
            QTest.mouseClick(header.viewport(), Qt.LeftButton, held, point)
        if len(positions) > 1:
            QTest.mouseClick(header.viewport(), Qt.LeftButton, Qt.NoModifier, point)
        menu = self.editor.preview.menu
        assert menu.isVisible()
        for text in texts:
            action = next(action for action in menu.actions() if action.text().startswith(text))
            menu = action.menu()
        action.trigger()
        self.editor.preview.menu.hide()
        settle(self.widget)

    def columns(self, positions, *texts):
        self.click_heads(self.editor.preview.horizontalHeader(), positions, *texts)

    def row(self, position, text):
        self.click_heads(self.editor.preview.verticalHeader(), [position], text)

    def choose(self, combo, text):
        combo.setCurrentIndex(combo.findText(text, Qt.MatchStartsWith))
        combo.activated.emit(combo.currentIndex())
        settle(self.widget)


@pytest.fixture
def opened(bench, tmp_path):
    def opened(rows):
        (path := tmp_path / "class.csv").write_bytes(as_csv(rows))
        return Teacher(bench, path)

    return opened


def test_one_click_settles_which_question(bench, tmp_path):
    text = (MEANING / "forms-two-checkbox-questions.csv").read_text()
    (path := tmp_path / "form.csv").write_text(text)
    teacher = Teacher(bench, path)
    buttons = teacher.editor.answers.buttons
    assert [button.text() for button in buttons[:2]] == [
        "Pick three cartoons\n5 people picked from 6 items. Ana picked Cars, Moana, Up.",
        "Pick two bands\n5 people picked from 4 items. Ana picked Abba, Muse.",
    ]
    assert teacher.data is None and "question=" not in messages(teacher.widget)[0]
    buttons[1].click()
    assert chosen(teacher.data)["Ana"] == {"Abba", "Muse"} and not messages(teacher.widget)
    path.write_text(f"{text}2026/09/01 9:05:00,Fran,Up;Cars,Blur;Sia\n")
    teacher = teacher.reopened()
    assert chosen(teacher.data)["Fran"] == {"Blur", "Sia"}
    teacher.choose(teacher.editor.controls.question.combo, "Pick three")
    assert chosen(teacher.data)["Fran"] == {"Up", "Cars"}


@pytest.mark.slow
def test_corrections_hold_no_name_and_survive_new_pupils(opened):
    teacher = opened(item_rows())
    teacher.columns([2, 4], "Leave out")
    teacher.columns([3], "An attribute")
    teacher.row(1, "Leave this row out")
    assert (teacher.data.people, list(teacher.data.attributes)) == (("Ana", "Eli"), ["Cene"])
    assert not [name for name in (*CLASS, "Up") if name in repr(teacher.saved["corrections"])]
    more = {"Abel": {"Up"}, **CLASS, "Zoja": {"Cars"}}
    teacher.path.write_bytes(as_csv(item_rows(more, ["Brave", *TITLES])))
    data = teacher.reopened().data
    assert (data.people, data.items[:2]) == (("Abel", "Ana", "Eli", "Zoja"), ("Brave", "Cars"))
    teacher.path.write_bytes(as_csv(item_rows({"Ana": {"Up"}, "Eli": {"Up"}})))
    assert "no longer in the table" in teacher.reopened().data.notes[0]
    teacher.editor.controls.undo.click()
    assert chosen(teacher.data) == CLASS and teacher.editor.controls.undo.isHidden()


@pytest.mark.parametrize("case", json.loads(STORED.read_text()), ids=lambda case: case["file"])
def test_corrections_that_an_earlier_release_saved_still_hold(bench, case):
    widget = bench.make(OWPumiceFile, source=str(MEANING.parent / case["file"]), **case["settings"])
    data = to_preferences(bench.output(widget, "data"))
    assert ratings(data) == case["ratings"]
    assert (len(data.items), data.threshold) == (case["items"], case["threshold"])


def test_no_choice_saves_a_name(opened):
    rows = [
        [title, *((at + step) % 5 + 1 for step in (0, 1, 1, 3, 4))]
        for at, title in enumerate(TITLES)
    ]
    teacher = opened([["", *CLASS], *rows])
    for options in teacher.editor.answers.readings.values():
        assert not [name for name in CLASS if name in repr(options.saved())]
    teacher.editor.answers.buttons[1].click()
    assert teacher.reopened().data.people == tuple(CLASS)


def test_a_column_joins_the_picks_that_are_read_already(opened):
    teacher = opened(people_rows())
    teacher.columns([1, 2], "Leave out")
    teacher.columns([1], "An item")
    assert list(teacher.reopened().data.items) == [TITLES[0], *TITLES[2:]]


@pytest.mark.slow
def test_a_refused_table_is_read_once_its_columns_have_roles(opened):
    rows = [["x", name, 7, title, 4] for name, own in CLASS.items() for title in sorted(own)]
    teacher = opened(rows)
    assert teacher.data is None
    teacher.columns([1], "Names")
    teacher.columns([3], "Titles")
    teacher.columns([4], "Ratings")
    assert chosen(teacher.data) == CLASS and teacher.data.rated
    teacher.editor.controls.swap.click()
    assert set(teacher.data.items) == set(CLASS)


@pytest.mark.slow
def test_all_columns_to_the_right_even_those_not_shown(opened):
    people = {f"P{number}": {"Up"} for number in range(400)}
    teacher = opened(item_rows(people))
    assert len(teacher.editor.preview.preview.shown) < 400
    teacher.columns([3], "All columns", "Leave out")
    assert teacher.data.people == ("P0", "P1")


@pytest.mark.slow
def test_words_are_put_in_order(opened):
    rows = [["Name", "Up", "Cars", "Coco"], ["Ana", "hyvä", "huono", "loistava"]]
    teacher = opened([*rows, ["Bo", "hyvä", "ohita", "huono"], ["Cene", "hyvä", "hyvä", "huono"]])
    teacher.editor.answers.buttons[0].click()
    words = teacher.editor.words
    assert teacher.data is None and words.isVisible()
    for word in ("huono", "hyvä", "loistava"):
        words.list.setCurrentItem(words.list.findItems(word, Qt.MatchExactly)[0])
        for _step in range(3):
            words.up.click()
    words.list.findItems("ohita", Qt.MatchExactly)[0].setCheckState(Qt.Unchecked)
    words.use.click()
    assert ratings(teacher.data)["Bo"] == {"Up": 2, "Coco": 1}
    assert (teacher.data.scale, chosen(teacher.data)["Ana"]) == ((1, 3), {"Coco"})

    teacher = teacher.reopened()
    words = teacher.editor.words
    shown = [words.list.item(row).text() for row in range(words.list.count())]
    assert shown == ["loistava = 3", "hyvä = 2", "huono = 1", "ohita"]
    words.down.click()
    words.use.click()
    assert chosen(teacher.data)["Ana"] == {"Up"}


def test_a_way_on_when_no_choice_fits(opened):
    teacher = opened(
        [
            ["Name", "Pet", "Up", "Cars", "Coco"],
            *([n, "cat", 1, 0, 1] for n in CLASS),
            ["Zala", "dog", 1, 1, 0],
        ]
    )
    answers = teacher.editor.answers
    answers.none_fits.click()
    assert not any(button.isVisible() for button in answers.buttons)
    assert "Click the head of a column" in teacher.editor.account.text()
    teacher.columns([1], "A question's answers")
    assert chosen(teacher.data)["Ana"] == {"cat"}
    assert "Click the head of a column" not in teacher.editor.account.text()


def test_a_question_that_is_not_among_the_six_choices(opened):
    header = ["Timestamp", *(f"Which {thing} do you like?" for thing in "ABCDEFGH")]
    rows = [
        ["2026-03-02 9:00:00", *(f"{thing}{own};{thing}{own % 3 + 1}" for thing in "ABCDEFGH")]
        for own in (1, 2, 3, 1)
    ]
    teacher = opened([header, *rows])
    assert len(teacher.editor.answers.buttons) == 6
    assert teacher.editor.controls.question.combo.currentIndex() == -1
    teacher.choose(teacher.editor.controls.question.combo, "Which H")
    assert teacher.data.items == ("H1", "H2", "H3")


@pytest.mark.slow
def test_the_kind_the_scale_and_the_codes(bench):
    teacher = Teacher(bench, MEANING / "minus-one-not-rated.csv")
    controls = teacher.editor.controls
    QTest.keyClicks(controls.missing, "-1; 2")
    QTest.keyClick(controls.missing, Qt.Key_Return)
    assert ratings(teacher.data)["Ana"] == {"Up": 5}
    controls.high.setValue(7)
    assert (teacher.data.scale, teacher.data.threshold) == ((1, 7), 4)
    teacher.choose(controls.kind.combo, "counts")
    assert chosen(teacher.reopened().data)["Eli"] == {"Up"}


def test_the_header_can_be_moved(opened):
    teacher = opened([["Name", *"abcdefgh"], *people_rows()])
    teacher.row(1, "This row is the header")
    assert chosen(teacher.data) == CLASS


def test_another_source_forgets_the_corrections(opened):
    teacher = opened(item_rows())
    teacher.columns([1], "Leave out")
    teacher.widget.open_source("")
    assert teacher.data == read() and teacher.saved["corrections"] == {}


def test_who_picked_what_reads_any_table(bench):
    widget = bench.make(OWWhoPickedWhat)
    teacher = Teacher(bench, None, widget)
    assert "Connect File" in teacher.editor.stage.sentence.text()
    bench.send(widget, data=Table(str(MEANING / "summary-row-under-grid.csv")))
    assert teacher.data is None
    teacher.editor.answers.buttons[0].click()
    assert teacher.data.people == tuple(CLASS) and "Norm" not in repr(teacher.saved)
    cards = Preferences.from_picks({}, ["up"], attributes={"Year": (2009.0,)})
    bench.send(widget, item_list=data_table(cards))
    assert to_preferences(bench.output(widget, "people")).attributes["Year"][0] == 2009
    widget.send_report()
    bench.send(widget, data=None)
    assert teacher.data is None and not messages(widget)


@pytest.mark.slow
def test_who_picked_what_overrules_our_own_marks(bench):
    data = read("sample:small-ratings")
    teacher = Teacher(bench, None, bench.make(OWWhoPickedWhat))
    bench.send(teacher.widget, data=data_table(data.with_threshold(4)))
    assert teacher.data == data.with_threshold(4)
    teacher.columns([5], "An attribute")
    assert (teacher.data.people, teacher.data.threshold) == (data.people[1:], 4)
    teacher.editor.controls.undo.click()
    settle(teacher.widget)
    teacher.editor.controls.swap.click()
    assert teacher.data.people == data.items
