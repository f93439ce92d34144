import io

import pdfplumber
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QScrollArea

from orangecontrib.tasteogram import neighbors, read
from orangecontrib.tasteogram.core.neighbors import Neighbors, NetworkSettings, neighbors_by_picks
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets import owprintkit
from orangecontrib.tasteogram.widgets.owprintkit import OWPrintKit
from tests.canvas import messages, settle
from tests.lessons import classroom

pytestmark = pytest.mark.slow


def move(widget, names, group):
    for name in names:
        widget.editor.names.findItems(f" {name}", Qt.MatchEndsWith)[0].setSelected(True)
    widget.editor.move_selected(group)
    settle(widget)


def test_preview_and_save(bench, tmp_path, monkeypatch):
    widget = bench.make(OWPrintKit, kind="slips")
    assert not widget.save_button.isEnabled()
    bench.send(widget, items=data_table(read()), network=to_network(neighbors(read(), 1)))
    widget.next_button.click()
    settle(widget)
    assert (widget.page_label.text(), len(widget.pages.images)) == ("Page 3 of 4", 2)
    for path in (tmp_path / "gone" / "slips.pdf", tmp_path / "slips.pdf"):
        monkeypatch.setattr(owprintkit, "ask_where_to_save", lambda *_about, path=path: path)
        widget.save_button.click()
        settle(widget)
        assert bool(messages(widget)) != path.exists()
    with pdfplumber.open(tmp_path / "slips.pdf") as document:
        words = document.pages[0].extract_text()
    assert "1 vote" in words
    assert "2 votes" not in words


def test_groups_can_be_mended_and_are_saved_without_names(bench):
    widget, data = bench.make(OWPrintKit, kind="worksheets"), read()
    bench.send(widget, items=data_table(data))
    moved = [name for name, group in widget.editor.groups.items() if group == 3][-4:]
    move(widget, moved, 1)
    assert "group 1 has 13" in messages(widget)[0]
    move(widget, ["Amir"], 3)
    assert not messages(widget)
    settings = widget.settingsHandler.pack_data(widget)
    assert not [name for name in data.people if name in repr(settings)]

    reopened = bench.make(OWPrintKit, **settings)
    bench.send(reopened, items=data_table(data.select([0, 1])))
    bench.send(reopened, items=data_table(data))
    assert reopened.editor.groups == widget.editor.groups
    assert (reopened.editor.groups[moved[0]], reopened.editor.groups["Amir"]) == (1, 3)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (NetworkSettings(2, with_ties=True), ""),
        (
            NetworkSettings("everyone"),
            "everyone is a neighbor, but on these sheets pupils circle 3",
        ),
        (NetworkSettings(weighted=True), "each has one vote"),
        (None, "not made by counting these picks"),
    ],
)
def test_it_says_where_worksheets_cannot_follow_the_screen(bench, settings, said):
    data, widget = read(), bench.make(OWPrintKit, kind="worksheets")
    network = (
        neighbors_by_picks(data, settings)
        if settings
        else Neighbors(data.people, neighbors(data).weights)
    )
    bench.send(widget, items=data_table(data), network=to_network(network))
    assert [said in message for message in messages(widget)] == [True] * bool(said)
    with pdfplumber.open(io.BytesIO(widget.shown.kit.printout.pdf)) as document:
        words = " ".join(document.pages[0].extract_text(use_text_flow=True).split())
    assert f"circle the {3 if said else 2} largest" in words
    assert ("Circle all who are" in words) == (not said)
    widget.controls.kind.setCurrentText("Slips")
    settle(widget)
    assert messages(widget) == []


def texts(widget):
    settle(widget)
    with pdfplumber.open(io.BytesIO(widget.shown.kit.printout.pdf)) as document:
        return [" ".join(page.extract_text().split()) for page in document.pages]


def test_one_pdf_has_all_that_the_survey_asks_for():
    with classroom(read().people) as room:
        kit = room.flow["OWPrintKit"]
        room.survey.editor.least.setValue(5)
        room.flow.settle()
        pages = texts(kit)
        assert pages[0].startswith("Teacher's guide Favourites")
        assert sum("Aladdin" in page for page in pages) == 0  # the tablets have the cards
        sheets = [page for page in pages if "Your secret number" in page]
        assert len(sheets) == 26 and "Group 3." in sheets[-1]
        assert all("5–7 each" in sheet for sheet in sheets)

        room.survey.editor.kind.setCurrentIndex(1)
        room.flow.settle()
        pages = texts(kit)
        assert pages[0].startswith("Teacher's guide Stars") and room.lesson.shown.survey.rules.stars
        assert pages[-3].startswith("By ruler") and "circle" not in pages[-1]
        kit.controls.as_picks.click()
        assert "Circle the 3 classmates" in texts(kit)[-1]


@pytest.mark.parametrize("kind", ["lesson", "worksheets", "slips"])
def test_its_controls_fit_a_small_screen(bench, kind):
    """A window has about 680 of 768 pixels."""
    widget = bench.make(OWPrintKit, kind=kind)
    bench.send(widget, items=data_table(read()))
    widget.show()
    widget.resize(1200, 640)
    settle(widget)
    assert widget.height() == 640
    assert not [
        bar
        for bar in widget.left_side.findChildren(QScrollArea)
        if bar.verticalScrollBar().maximum()
    ]
