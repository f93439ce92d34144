import socket

import httpx
import psutil
import pytest
from AnyQt.QtWidgets import QInputDialog

from orangecontrib.tasteogram import Preferences, read
from orangecontrib.tasteogram.classroom import server, survey_store
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets import owclasssurvey
from orangecontrib.tasteogram.widgets.class_survey import answer_list
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from tests.canvas import messages, open_workflow, settle, wait_until
from tests.pupils import answer, chromium, client, fill_in

SIX = range(1, 7)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(owclasssurvey, "SurveyStore", lambda: survey_store.SurveyStore(tmp_path))


def start(widget, port=0):
    widget.only_here, widget.port = True, port
    widget.start_button.click()
    settle(widget)
    return widget.qr_code.link


def listening():
    return [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]


def people(bench, widget):
    wait_until(lambda: widget.shown.changes == widget.survey.changes)
    return to_preferences(bench.output(widget, "data")).people


def test_a_whole_lesson(bench, tmp_path, monkeypatch):
    widget = bench.make(OWClassSurvey)
    assert (listening(), widget.store.stored()) == ([], [])
    assert (len(bench.output(widget, "data")), widget.editor.most.value()) == (60, 6)
    link = start(widget)
    for name in ("Bo", "<i>Ana", "Oops"):
        answer(link, name, SIX)
    assert people(bench, widget) == ("<i>Ana", "Bo", "Oops")

    monkeypatch.setattr(QInputDialog, "getText", lambda *_about, text: ("Ana", True))
    for module in (answer_list, owclasssurvey):
        monkeypatch.setattr(module, "confirmed", lambda *_about: True)
    for row, button in ((1, widget.answers.rename), (2, widget.answers.remove)):
        widget.answers.names.setCurrentRow(row)
        button.click()
        settle(widget)
    assert people(bench, widget) == ("Ana", "Bo")

    sent = bench.output(widget, "data")
    for status in (403, 303):
        assert bench.output(widget, "data") is sent
        widget.entry_button.click()
        settle(widget)
        assert answer(link, "Cene", SIX, "ticket").status_code == status
    assert len(people(bench, widget)) == 3

    monkeypatch.setattr(owclasssurvey, "ask_where_to_save", lambda _w, name, _kind: tmp_path / name)
    for button in (widget.excel_button, widget.cards_button):
        button.click()
        settle(widget)
    assert read(tmp_path / f"{widget.key}.xlsx").people == ("Ana", "Bo", "Cene")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")

    widget.delete_button.click()
    settle(widget)
    assert (listening(), list(widget.store.folder.iterdir())) == ([], [])
    assert to_preferences(bench.output(widget, "data")).people == ()


def test_a_reopened_workflow_has_the_answers_but_does_not_listen(bench):
    widget = bench.make(OWClassSurvey)
    link = start(widget)
    answer(link, "Zmagoslava", SIX)
    settings = widget.settingsHandler.pack_data(widget)
    assert not [word for word in ("Zmagoslava", widget.survey.token) if word in repr(settings)]
    widget.onDeleteWidget()
    with pytest.raises(httpx.ConnectError):
        client().get(link)

    reopened = bench.make(OWClassSurvey, **settings)
    assert (people(bench, reopened), listening()) == (("Zmagoslava",), [])
    elsewhere = bench.make(OWClassSurvey, **{**settings, "key": "another-teachers"})
    assert (elsewhere.key, messages(elsewhere)) == ("", [])


def test_own_cards_rules_and_reuse(bench):
    widget = bench.make(OWClassSurvey)
    bench.send(widget, item_list=data_table(Preferences.from_picks({"Old": "ab"}, "abcde")))
    widget.editor.most.setValue(2)
    link = start(widget)
    assert answer(link, "Ana", [1, 2, 3]).status_code == 400
    widget.editor.most.setValue(3)
    assert answer(link, "Ana", [1, 2, 3]).status_code == 303
    assert people(bench, widget) == ("Ana",)

    other = bench.make(OWClassSurvey)
    other.choose_cards(widget.key)
    settle(other)
    start(other)
    assert (people(bench, other), other.shown.data.items) == ((), tuple("abcde"))
    assert other.key != widget.key


def test_a_busy_port_and_no_network(bench, monkeypatch):
    widget = bench.make(OWClassSurvey)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        start(widget, busy.getsockname()[1])
    assert "is busy" in messages(widget)[0]
    assert not widget.store.stored()
    start(widget)
    widget.server.host = server.EVERYWHERE  # in name only: the socket stays on 127.0.0.1
    for addresses, count in (([], 1), (["192.168.1.7"], 0)):
        monkeypatch.setattr(server, "own_addresses", addresses.copy)
        widget.watch()
        assert sum("not on a network" in text for text in messages(widget)) == count
    assert widget.qr_code.link.startswith("http://192.168.1.7:")


def test_the_workflow_from_a_browser_to_recommendations():
    with open_workflow("030-class-survey.ows") as flow:
        link, cards = start(flow["OWClassSurvey"]), flow["OWRecommendations"]
        with chromium() as browser:
            page = browser.new_page()
            for name, picks in (("Ana", SIX), ("Bo", [1, 2, 3, 4, 5, 7])):
                page.goto(link)
                fill_in(page, name, picks)
                page.get_by_role("button").click()
                page.get_by_text("Thank you").wait_for()
        wait_until(lambda: cards.shown and len(cards.shown.table) == 2)
        flow.settle()
        assert cards.shown.table.metas.tolist() == [
            ["Ana", 1, "Cars", 1, "Bo"],
            ["Bo", 1, "Brave", 1, "Ana"],
        ]
        assert flow["OWTasteogram"].view.drawing.labels == ("Ana", "Bo")
    assert not listening()
