import shutil
import socket

import httpx
import psutil
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QAbstractButton, QInputDialog, QLabel, QLineEdit, QListWidget

from orangecontrib.tasteogram import Preferences, read
from orangecontrib.tasteogram.classroom.serving import server
from orangecontrib.tasteogram.classroom.store import survey_store
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets import owclasssurvey
from orangecontrib.tasteogram.widgets.class_survey import (
    answer_list,
    class_chooser,
    survey_controls,
)
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from tests.canvas import messages, open_workflow, settle, wait_until
from tests.pupils import answer, chromium, client, fill_in

pytestmark = pytest.mark.slow

SEVEN = range(1, 8)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(owclasssurvey, "SurveyStore", lambda: survey_store.SurveyStore(tmp_path))


def start(widget, port=0, trust=True):
    settle(widget)
    widget.editor.trust.setChecked(trust)
    widget.only_here, widget.port = True, port
    widget.buttons.start.click()
    settle(widget)
    return widget.view.link_view.qr_code.link


def listening():
    return [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]


def caught_up(widget):
    wait_until(
        lambda: not widget.commands.busy and widget.shown.contents is widget.host.survey.contents
    )


def on_screen(widget):
    """All the text that a projector would show."""
    labels = widget.findChildren((QLabel, QAbstractButton, QLineEdit))
    texts = [each.text() for each in labels if each.isVisibleTo(widget)]
    for each in widget.findChildren(QListWidget):
        texts += [each.item(row).text() for row in range(each.count())]
    return " ".join([*texts, *messages(widget)])


def people(bench, widget):
    caught_up(widget)
    return to_preferences(bench.output(widget, "data")).people


def test_a_whole_lesson(bench, tmp_path, monkeypatch):
    widget = bench.make(OWClassSurvey)
    assert (listening(), widget.store.stored()) == ([], [])
    assert (len(bench.output(widget, "data")), widget.editor.most.value()) == (60, 7)
    link = start(widget)
    for name in ("Bo", "<i>Ana", "Oops"):
        answer(link, name, SEVEN)
    assert people(bench, widget) == ("<i>Ana", "Bo", "Oops")

    monkeypatch.setattr(QInputDialog, "getItem", lambda *_about: ("Ana", True))
    for module in (answer_list, survey_controls):
        monkeypatch.setattr(module, "confirmed", lambda *_about: True)
    for row, button in ((1, widget.view.answers.rename), (2, widget.view.answers.remove)):
        widget.view.answers.names.setCurrentRow(row)
        button.click()
        caught_up(widget)
    assert people(bench, widget) == ("Ana", "Bo")

    sent = bench.output(widget, "data")
    for status in (403, 303):
        assert bench.output(widget, "data") is sent
        widget.buttons.entry.click()
        caught_up(widget)
        assert answer(link, "Cene", SEVEN, "ticket").status_code == status
    assert len(people(bench, widget)) == 3

    monkeypatch.setattr(owclasssurvey, "ask_where_to_save", lambda _w, name, _kind: tmp_path / name)
    for button in (widget.buttons.excel, widget.buttons.cards):
        button.click()
        settle(widget)
    assert read(tmp_path / f"{widget.key}.xlsx").people == ("Ana", "Bo", "Cene")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")

    widget.buttons.delete.click()
    wait_until(lambda: not widget.key)
    settle(widget)  # the widget hears of the deletion before the pictures have gone
    assert (listening(), list(widget.store.folder.iterdir())) == ([], [])
    assert to_preferences(bench.output(widget, "data")).people == ()


def test_a_reopened_workflow_has_the_answers_but_does_not_listen(bench):
    widget = bench.make(OWClassSurvey)
    link = start(widget)
    answer(link, "Zmagoslava", SEVEN)
    settings = widget.settingsHandler.pack_data(widget)
    assert not [
        word for word in ("Zmagoslava", widget.shown.contents.token) if word in repr(settings)
    ]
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
    caught_up(widget)
    assert answer(link, "Ana", [1, 2, 3]).status_code == 303
    assert people(bench, widget) == ("Ana",)

    other = bench.make(OWClassSurvey)
    other.choose_cards(widget.key)
    settle(other)
    start(other)
    assert (people(bench, other), other.shown.data.items) == ((), tuple("abcde"))
    assert other.key != widget.key


def test_no_unchecked_name_is_on_the_screen_in_a_dialog_or_in_an_output(
    bench, monkeypatch, tmp_path
):
    def enter_class(dialog):
        dialog.name.setText("4b")
        dialog.text.setPlainText("Ana\nZmagoslava")
        dialog.accept()
        return dialog.result()

    monkeypatch.setattr(class_chooser.ClassDialog, "exec", enter_class)
    widget, asked = bench.make(OWClassSurvey), []
    widget.chooser.class_list.edit.click()
    widget.chooser.name.setText("4b, films")
    link, answers = start(widget, trust=False), widget.view.answers
    for name in ("ana", "Stinky"):
        answer(link, name, SEVEN)
    assert people(bench, widget) == ("Ana",)
    widget.choose_class("", ())
    assert people(bench, widget) == ("Ana", "Koala")
    monkeypatch.setattr(QInputDialog, "getItem", lambda *about: (asked.append(about[1:]), False))
    monkeypatch.setattr(answer_list, "confirmed", lambda *about: asked.append(about[1:]))
    monkeypatch.setattr(owclasssurvey, "ask_where_to_save", lambda *_about: tmp_path / "a.xlsx")
    answers.names.setCurrentRow(1)
    for button in (answers.rename, answers.remove, widget.buttons.excel):
        button.click()
    settle(widget)
    public = on_screen(widget) + repr([asked, widget.settingsHandler.pack_data(widget)])
    assert len(asked) == 2 and "Stinky" not in public and "Zmagoslava" not in public
    assert read(tmp_path / "a.xlsx").people == ("Ana", "Koala")

    widget.choose_class("4b", ("Ana", "Zmagoslava"))
    caught_up(widget)
    answers.who_is_missing.click()
    assert "Zmagoslava" in on_screen(widget) and "Stinky" not in on_screen(widget)
    answers.opener.click()
    assert "Stinky" in on_screen(widget)
    answers.panel.for_all.buttons[0].click()
    assert (people(bench, widget), answers.panel.isHidden()) == (("Ana", "Stinky"), True)
    answers.undo.click()
    assert people(bench, widget) == ("Ana",)

    later = bench.make(OWClassSurvey, class_name=widget.class_name)
    assert later.chooser.class_list.pupils == ("Ana", "Zmagoslava")
    assert later.chooser.surveys.itemText(1) == f"Resume 4b, films ({widget.key})"


def test_a_near_miss_in_the_panel_and_a_double_click_that_counts_once(bench):
    widget = bench.make(OWClassSurvey)
    link, panel = start(widget, trust=False), widget.view.answers.panel
    widget.choose_class("4b", ("Mohammed",))
    for name in ("Mohamed", "Stinky"):
        answer(link, name, SEVEN)
    caught_up(widget)
    assert not widget.editor.kind.isEnabled()  # these picks do not count yet, but are no stars
    widget.view.answers.opener.click()
    panel.rows.setCurrentRow(0)
    assert panel.for_one.buttons[0].text() == "It Is Mohammed"
    for button in (panel.for_one.buttons[0], widget.buttons.entry, widget.buttons.start):
        QTest.mouseClick(button, Qt.LeftButton)
        caught_up(widget)
        QTest.mouseDClick(button, Qt.LeftButton)
        QTest.mouseRelease(button, Qt.LeftButton)
    assert (people(bench, widget), widget.rules.is_open, widget.host.server) == (
        ("Mohammed",),
        False,
        None,
    )


def test_a_workflow_that_is_saved_before_start_finds_its_survey(bench):
    widget = bench.make(OWClassSurvey)
    before = widget.settingsHandler.pack_data(widget)
    answer(start(widget), "Ana", SEVEN)
    widget.buttons.start.click()
    widget.choose_survey("")
    for_the_next_class = widget.settingsHandler.pack_data(widget)
    assert people(bench, bench.make(OWClassSurvey, **before)) == ("Ana",)
    assert bench.make(OWClassSurvey, **for_the_next_class).key == ""
    assert bench.make(OWClassSurvey).key == ""


def test_edited_cards_stay_so_in_another_language_and_in_a_saved_workflow(bench):
    widget = bench.make(OWClassSurvey)
    widget.edit_cards({"titles": {"Aladdin": "", "Bambi": "Deer"}})
    widget.editor.language.setCurrentIndex(1)
    settle(widget)
    reopened = bench.make(OWClassSurvey, **widget.settingsHandler.pack_data(widget))
    assert reopened.shown.data.items[:2] == ("Življenje žuželk", "Deer")


def test_two_widgets_show_one_survey(bench, monkeypatch):
    one = bench.make(OWClassSurvey)
    link = start(one)
    other = bench.make(OWClassSurvey, key=one.key)
    answer(link, "Ana", SEVEN)
    one.buttons.entry.click()
    other.editor.shuffled.click()
    caught_up(one)
    assert (people(bench, other), other.view.link_view.qr_code.link) == (("Ana",), link)
    assert (other.rules.is_open, other.rules.shuffled) == (False, True)
    monkeypatch.setattr(owclasssurvey, "agrees_to_delete", lambda *_about: True)
    other.buttons.delete.click()
    wait_until(lambda: not one.key and not other.key)
    assert not listening()


def test_a_file_that_fails_for_a_while_ends_nothing(bench):
    widget = bench.make(OWClassSurvey)
    link, file = start(widget), widget.host.survey.folder / "survey.sqlite"
    answer(link, "Ana", SEVEN)
    away = file.rename(file.with_name("away"))
    wait_until(lambda: messages(widget))
    assert people(bench, widget) == ("Ana",)
    away.rename(file)
    wait_until(lambda: not messages(widget))
    answer(link, "Bo", SEVEN)
    assert people(bench, widget) == ("Ana", "Bo")


def test_a_ruined_survey_can_be_deleted(bench, tmp_path, monkeypatch):
    (tmp_path / "surveys" / "sunny-otter").mkdir(parents=True)
    (tmp_path / "surveys" / "sunny-otter" / "survey.sqlite").write_bytes(b"rubbish" * 999)
    widget = bench.make(OWClassSurvey, key="sunny-otter")
    assert "nothing in it can be saved" in messages(widget)[0]
    monkeypatch.setattr(owclasssurvey, "agrees_to_delete", lambda *_about: True)
    widget.buttons.delete.click()
    wait_until(lambda: widget.shown)
    assert (widget.store.stored(), messages(widget)) == (
        [],
        ["The survey sunny-otter has been deleted."],
    )


def test_a_busy_port_and_no_network(bench, monkeypatch):
    widget = bench.make(OWClassSurvey)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        start(widget, busy.getsockname()[1])
    assert "is busy" in messages(widget)[0]
    assert not widget.store.stored()
    start(widget)
    widget.host.server.host = server.EVERYWHERE  # in name only: the socket stays on 127.0.0.1
    monkeypatch.setattr(server, "LOOK_SECONDS", -1)
    for addresses, count in (([], 1), (["192.168.1.7"], 0)):
        monkeypatch.setattr(server, "own_addresses", addresses.copy)
        widget.on_survey_change()
        assert sum("not on a network" in text for text in messages(widget)) == count
        assert ("not on a network" in widget.view.link_view.advice.text()) == bool(count)
    assert widget.view.link_view.qr_code.link.startswith("http://192.168.1.7:")


def test_the_workflow_from_a_browser_to_recommendations():
    with open_workflow("030-class-survey.ows") as flow:
        link, cards = start(flow["OWClassSurvey"]), flow["OWRecommendations"]
        with chromium() as browser:
            page = browser.new_page()
            for name, picks in (("Ana", SEVEN), ("Bo", [1, 2, 3, 4, 5, 6, 8])):
                page.goto(link)
                fill_in(page, name, picks)
                page.get_by_role("button").click()
                page.get_by_text("Thank you").wait_for()
        wait_until(lambda: cards.shown and len(cards.shown.table) == 2)
        flow.settle()
        assert cards.shown.table.metas[:, :5].tolist() == [
            ["Ana", 1, read().items[7], 1, "Bo"],
            ["Bo", 1, "Cars", 1, "Ana"],
        ]
        assert flow["OWTasteogram"].view.drawing.labels == ("Ana", "Bo")
    assert not listening()


def test_a_button_fetches_the_pictures_that_a_survey_lacks(bench, tmp_path):
    cover, late = read("sample:cartoons").pictures[0], tmp_path / "late.png"
    cards = Preferences.from_picks({}, ["Up", "Cars", "Coco"], pictures=(cover, str(late), cover))
    widget = bench.make(OWClassSurvey)
    bench.send(widget, item_list=data_table(cards))
    start(widget)
    assert widget.view.pictures_button.isVisibleTo(widget) and "late.png" in messages(widget)[0]
    shutil.copy(cover, late)
    widget.view.pictures_button.click()
    assert all(to_preferences(bench.output(widget, "data")).pictures)
    assert not widget.view.pictures_button.isVisibleTo(widget) and not messages(widget)


def test_a_kept_list_with_namesakes_is_not_used_until_it_has_initials(bench, monkeypatch):
    lists = owclasssurvey.SurveyStore().class_lists
    lists.keep("4b", ["Bo"])
    lists.file.write_text('{"4b": ["Emma", "Bo", "Emma (2)"]}')
    widget = bench.make(OWClassSurvey, class_name="4b")
    assert "Add an initial" in str(widget.Error.refused) and bench.output(widget, "data") is None

    def edit(dialog):
        assert "answers to Emma" in dialog.status.text()
        dialog.accept()
        assert not dialog.result()
        dialog.text.setPlainText("Emma B\nBo\nEmma K")
        dialog.accept()
        return dialog.result()

    monkeypatch.setattr(class_chooser.ClassDialog, "exec", edit)
    widget.chooser.class_list.edit.click()
    settle(widget)
    assert widget.shown.data.absent == ("Emma B", "Bo", "Emma K")
    lists.keep("4b", [])
