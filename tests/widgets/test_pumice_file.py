import shutil
import threading

import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QLabel

from orangecontrib.tasteogram import Preferences, read
from orangecontrib.tasteogram.reading import sources
from orangecontrib.tasteogram.signals import tables
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.pumice_file.job import Refresher
from tests.canvas import messages, settle, wait_until
from tests.sheets import CLASS, TITLES, as_csv, as_xlsx, chosen, item_rows, people_rows
from tests.site import Site

DATA = "/prince-apple/data"
MORE = {**CLASS, "Fran": {"Up"}}


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(Refresher, "PAUSE_MS", 10)
    with Site({DATA: as_csv(item_rows())}) as running:
        yield running


@pytest.fixture
def opened(bench, tmp_path):
    def opened(content):
        (path := tmp_path / "class").write_bytes(content)
        return bench.make(OWPumiceFile, source=str(path))

    return opened


def enter(widget, text):
    widget.field.selectAll()
    QTest.keyClicks(widget.field, text)
    QTest.keyClick(widget.field, Qt.Key_Return)
    settle(widget)


def pick(combo, value):
    combo.setCurrentIndex(combo.findData(value))
    combo.activated.emit(combo.currentIndex())


def sent(bench, widget):
    table = bench.output(widget, "data")
    return None if table is None else to_preferences(table)


def saved(widget):
    return widget.settingsHandler.pack_data(widget)


@pytest.mark.slow
def test_it_starts_with_the_sample_class(bench):
    widget = bench.make(OWPumiceFile)
    assert sent(bench, widget) == to_preferences(bench.output(widget, "people")) == read()
    assert messages(widget) == []
    for action in (action for action in widget.samples.actions() if not action.isSeparator()):
        action.trigger()
        assert sent(bench, widget) == read(widget.source)
    widget.send_report()


def test_a_pasted_link_takes_one_download(bench, site):
    widget = bench.make(OWPumiceFile)
    enter(widget, site.link("/prince-apple"))
    assert widget.editor.headline.text() == "5 pupils, 8 items, 3 picks each"
    assert "items in rows, 5 people, 8 items, picks" in widget.editor.account.text()
    assert widget.editor.preview.cells.item(4, 0).text() == "Monsters, Inc."
    widget.editor.controls.swap.click()
    assert list(sent(bench, widget).people) == TITLES
    assert site.requests == [DATA]
    assert "Ana" not in repr(saved(widget))


def test_an_item_list_that_arrives_during_the_download(bench, site):
    go = threading.Event()
    site.pages[DATA] = lambda handler: go.wait(10) and handler.reply(200, {}, as_csv(item_rows()))
    widget = bench.make(OWPumiceFile)
    widget.open_source(site.link(DATA))
    wait_until(lambda: site.requests)
    cards = Preferences.from_picks({}, ["up"], pictures=("/up.png",))
    bench.send(widget, item_list=data_table(cards), wait=False)
    QTest.qWait(120)
    go.set()
    assert sent(bench, widget).picture(0).endswith("up.png")
    assert site.requests == [DATA]


@pytest.mark.slow
def test_refreshing_sends_only_changes_and_outlives_failures(bench, site):
    widget = bench.make(OWPumiceFile, source=site.link(DATA), keep_refreshing=True)
    first = bench.output(widget, "data")
    sends, busy = [], []
    send = widget.Outputs.data.send
    widget.Outputs.data.send = lambda table: (sends.append(table), send(table))
    widget.invalidatedStateChanged.connect(busy.append)

    def serve(page):
        site.pages[DATA] = page
        site.requests.clear()
        wait_until(lambda: len(site.requests) > 2)

    serve(as_xlsx(item_rows()))
    for failure in (500, b"<html>Down</html>"):
        serve(failure)
        assert "Refreshing failed" in messages(widget)[0]
    assert (sends, busy) == ([], []) and bench.output(widget, "data") is first
    serve(as_csv(item_rows(MORE)))
    assert (chosen(sent(bench, widget)), len(sends), messages(widget)) == (MORE, 1, [])

    widget.controls.keep_refreshing.click()
    QTest.qWait(100)
    site.requests.clear()
    QTest.qWait(100)
    assert site.requests == []


def test_a_failed_reload_keeps_the_class_and_a_failed_new_source_does_not(bench, site):
    widget = bench.make(OWPumiceFile, source=site.link(DATA))
    site.pages.clear()
    widget.reload_button.click()
    assert chosen(sent(bench, widget)) == CLASS
    assert "404" in messages(widget)[0]
    enter(widget, site.link("/other-class"))
    assert bench.output(widget, "data") is bench.output(widget, "people") is None
    assert "404" in widget.editor.stage.sentence.text() and not widget.editor.headline.text()
    assert len(messages(widget)) == 1


def test_refreshing_waits_for_a_class_that_is_not_there_yet(bench, site):
    widget = bench.make(OWPumiceFile, source=site.link("/late"), keep_refreshing=True)
    assert sent(bench, widget) is None
    site.pages["/late"] = as_csv(item_rows({"Ana": {"Up"}}))
    wait_until(lambda: not messages(widget))
    assert "Waiting for pupils: 1 so far" in widget.editor.account.text()


def test_the_token_is_not_saved_but_still_works(bench, site):
    site.pages = {DATA: 403, f"{DATA}?token=SECRET": site.pages[DATA]}
    widget = bench.make(OWPumiceFile)
    enter(widget, site.link(f"{DATA}?token=SECRET"))
    widget.send_report()
    assert "SECRET" not in repr(saved(widget)) + widget.field.text() + widget.report_html
    assert chosen(sent(bench, bench.make(OWPumiceFile, **saved(widget)))) == CLASS


@pytest.mark.slow
def test_a_link_or_key_stays_out_of_the_workflow_unless_asked(bench, site, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PUMICE", site.link("").rstrip("/"))
    key = DATA.split("/")[1]
    for typed in (key, site.link(DATA)):
        widget = bench.make(OWPumiceFile, source=typed)  # as release 0.1.0 saved it
        private = saved(widget)
        assert chosen(sent(bench, widget)) == CLASS
        assert key not in repr(private) and "127.0.0.1" not in repr(private)
        reopened = bench.make(OWPumiceFile, **private)
        assert (chosen(sent(bench, reopened)), saved(reopened)) == (CLASS, private)
        widget.controls.save_link.click()
        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(private_links, "data_folder", lambda: tmp_path)
            asking = bench.make(OWPumiceFile, **private)
            assert (sent(bench, asking), asking.field.text()) == (None, "")
            assert "Paste the link" in asking.editor.stage.sentence.text()
            assert saved(asking) == private
            assert chosen(sent(bench, bench.make(OWPumiceFile, **saved(widget)))) == CLASS
    enter(widget, site.link("/other-class"))
    assert "other-class" not in repr(saved(widget))


def test_sheets_can_be_chosen_even_after_a_refusal(bench, opened):
    bad = item_rows()
    bad[2][2] = "oops"
    widget = opened(as_xlsx(A=bad, B=people_rows()))
    assert sent(bench, widget) is None and "C3" in widget.editor.account.text()
    assert widget.editor.preview.cells.item(2, 2).text() == "oops"
    pick(widget.editor.controls.sheet.combo, "B")
    assert chosen(sent(bench, widget)) == CLASS
    pick(widget.editor.controls.sheet.combo, "A")
    assert sent(bench, widget) is None
    widget.open_source("")
    assert widget.sheet is None and sent(bench, widget) == read()


def test_encoding_and_threshold(bench, opened):
    widget = opened("Ime;Up;Cars\nČrt;5;3\nŽan;4;2\n".encode("cp852"))
    controls = widget.editor.controls
    assert "not Unicode" in widget.editor.notes.text() and not controls.encoding.isHidden()
    pick(controls.encoding.combo, "IBM852")
    assert chosen(sent(bench, widget)) == {"Črt": {"Up"}, "Žan": {"Up"}}
    controls.threshold.spin.setValue(2)
    expected = {"Črt": {"Up", "Cars"}, "Žan": {"Up"}}
    assert chosen(sent(bench, widget)) == expected
    assert chosen(sent(bench, bench.make(OWPumiceFile, **saved(widget)))) == expected


def test_a_file_moves_with_its_workflow(bench, tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    (old / "data").mkdir(parents=True)
    (old / "data" / "4b.csv").write_bytes(as_csv(item_rows()))
    widget = bench.make(OWPumiceFile, source=str(old / "data" / "4b.csv"))
    folder = {"basedir": str(old)}
    monkeypatch.setattr(OWPumiceFile, "workflowEnv", lambda self: folder)
    widget.workflowEnvChanged("basedir", str(old), None)
    shutil.move(old, new)
    folder["basedir"] = str(new)
    moved = bench.make(OWPumiceFile, **saved(widget))
    assert chosen(sent(bench, moved)) == CLASS
    assert moved.source == str(new / "data" / "4b.csv")


def test_names_stay_text(opened):
    name = "<img/src=x><b>Eli</b>"
    widget = opened(as_csv([["Title", name, name], ["Up", 1, 0], ["Cars", 1, 1]]))
    showing = [label for label in widget.findChildren(QLabel) if name in label.text()]
    assert showing and all(label.textFormat() == Qt.PlainText for label in showing)
    assert "<b>" not in widget.editor.preview.cells.item(0, 1).toolTip()
    widget.send_report()
    assert "&lt;b&gt;Eli" in widget.report_html and "<img" not in widget.report_html


def test_the_numbers_of_cards_wait_for_their_item_list(bench, opened):
    widget = opened(b"Name,Cards\nAna,1 2\nBo,1 3\nCene,2 8\n")
    assert sent(bench, widget) is None and "Item List input" in messages(widget)[0]
    cards = Preferences.from_picks({}, TITLES, pictures=tuple(f"/{i}.png" for i in range(8)))
    bench.send(widget, item_list=data_table(cards))
    data = sent(bench, widget)
    assert chosen(data) == {"Ana": {"Up", "Cars"}, "Bo": {"Up", "Coco"}, "Cene": {"Cars", "Rango"}}
    assert list(data.items) == TITLES and data.picture(7).endswith("7.png")
    assert messages(widget) == []
    bench.send(widget, item_list=None)
    assert sent(bench, widget) is None
    widget.editor.answers.buttons[0].click()
    settle(widget)
    assert chosen(sent(bench, widget))["Cene"] == {"2", "8"}
    assert saved(widget)["corrections"] == {"numbers": "titles"}


def test_the_long_table_is_made_only_once_it_is_wanted(bench):
    widget = bench.make(OWPumiceFile)
    settle(widget)
    lazy = widget.sent_tables.long
    assert not lazy.is_cached
    assert len(bench.output(widget, "long_table")) == lazy.length == 182 + 9  # 9 cards have no pick


def test_data_that_fits_no_grid_is_one_table_on_all_three_outputs(bench, monkeypatch):
    monkeypatch.setattr(tables, "WIDE_CELLS", 100)
    widget = bench.make(OWPumiceFile)
    data, people, long = (bench.output(widget, name) for name in ("data", "people", "long_table"))
    assert data is people is long
    assert to_preferences(long).values.nnz == read().values.nnz
