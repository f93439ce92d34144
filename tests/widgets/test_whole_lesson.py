"""From a folder of pictures to slips in one workflow; hidden names; and two classes."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import pdfplumber
import pytest
from AnyQt.QtWidgets import QAbstractItemView, QComboBox, QLabel, QMessageBox
from PIL import Image

from orangecontrib.tasteogram import Preferences, i18n, neighbors, read
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.signals.networks import to_neighbors, to_network
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.owcombinenetworks import OWCombineNetworks
from orangecontrib.tasteogram.widgets.owpoolclasses import OWPoolClasses
from orangecontrib.tasteogram.widgets.owprintkit import OWPrintKit
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from tests.canvas import TUTORIALS, open_workflow, settle, wait_until
from tests.pupils import answer

PICKS = {"Ana": [1, 2], "Bo": [1, 3], "Cene": [2, 3], "Dana": [1, 4], "Lone": [6, 7]}


def printed(widget):
    settle(widget)
    with pdfplumber.open(io.BytesIO(widget.shown.kit.printout.pdf)) as document:
        return [page.extract_text() for page in document.pages]


def print_kind(widget, text):
    widget.controls.kind.setCurrentText(text)
    return printed(widget)


@pytest.mark.slow
def test_from_a_folder_to_slips(tmp_path, bench):
    for number in range(8):
        Image.new("RGB", (30, 40), "red").save(tmp_path / f"book_{'abcdefgh'[number]}.png")
    with open_workflow("030-class-survey.ows") as flow:
        survey, kit = flow["OWClassSurvey"], flow["OWPrintKit"]
        survey.choose_cards(str(tmp_path))
        flow.settle()
        cards = survey.view.card_list
        cards.view.item(0).setText("Matilda")
        flow.settle()
        cards.view.item(7).setSelected(True)
        cards.drop.click()
        flow.settle()
        cards._add([("Pippi", "")])
        survey.store.class_lists.keep("4b", [*PICKS, "Away"])
        survey.choose_class("4b", (*PICKS, "Away"))
        flow.settle()
        pages = print_kind(kit, "Cards and worksheets")
        assert len(pages) == 1 + 6 and "Matilda" in pages[0] and "Book h" not in pages[0]
        assert all(words in pages[1] for words in ("Ana", "that you picked", "the 5 cards"))
        assert pages[3].index("Cene") < pages[3].index("Lone") < pages[3].index("Away")
        secret = print_kind(kit, "Secret animals")[0]
        assert kit.stage.currentWidget() is not kit.pages

        survey.only_here, survey.port = True, 0
        survey.editor.most.setValue(2)
        survey.buttons.start.click()
        flow.settle()
        for name, picks in PICKS.items():
            answer(survey.view.link_view.qr_code.link, name, picks)
        wait_until(lambda: len(survey.shown.data.people) == 5)
        flow.settle()
        assert survey.shown.data.items[::7] == ("Matilda", "Pippi")
        assert survey.shown.contents.name.startswith("4b, test_from_a_folder")
        survey.view.answers.opener.click()
        assert "anyone so far: Lone" in survey.view.answers.panel.notes.text()
        slips = print_kind(kit, "Slips")[0]
        assert slips.count("You might like") == 5 and "taste" not in slips
        assert (slips.count("Ana"), "Away" in slips) == (1, False)
        kit.controls.with_names.click()
        assert printed(kit)[0].count("Ana") > 1
        assert "of their own" not in flow["OWNeighborsNetwork"].notes.text()

        kit.controls.hide_names.click()
        flow.settle()
        drawing = flow["OWTasteogram"].view.drawing
        for name, animal in zip(drawing.network.people, drawing.labels):
            assert re.search(f"{name} On the screen, you are: {animal}$", secret, re.M)
            assert animal in printed(kit)[0] and name not in printed(kit)[0].split()

        other = bench.make(OWPumiceFile)
        other.classes.aboutToShow.emit()
        next(each for each in other.classes.actions() if survey.key in each.text()).trigger()
        assert to_preferences(bench.output(other, "data")) == survey.shown.data
        key = survey.key
    SurveyStore().delete(key)
    SurveyStore().class_lists.keep("4b", [])


def words_in(widget):
    texts = [label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget)]
    models = [box.model() for box in widget.findChildren(QComboBox) if box.isVisibleTo(widget)]
    models += [v.model() for v in widget.findChildren(QAbstractItemView) if v.isVisibleTo(widget)]
    texts += [
        model.index(row, 0).data()
        for model in filter(None, models)
        for row in range(model.rowCount())
    ]
    widget.report_html = ""
    if hasattr(widget, "send_report"):
        widget.create_report_html()
    return set(re.findall(r"\w+", f"{texts} {re.sub('base64[^>]*', '', widget.report_html)}"))


@pytest.mark.slow
@pytest.mark.parametrize("number", ["010", "040", "060", "070", "080", "110"])
def test_hide_names_is_one_switch(number):
    with open_workflow(next(TUTORIALS.glob(f"{number}*"))) as flow:
        ours = [widget for widget in flow.widgets if isinstance(widget, TasteWidget)]
        names = {*read().people, *read("sample:small-ratings").people}
        assert any(words_in(widget) & names for widget in ours)
        ours[0].names_switch.click()
        flow.settle()
        assert {type(widget).__name__ for widget in ours if words_in(widget) & names} == set()
        assert all(widget.hide_names for widget in ours)


@pytest.mark.slow
def test_the_switch_is_saved_and_the_titles_are_shared(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Title,Naslov,Ana,Bo,Cene\nUp,Gor,1,1,\nCars,Avti,1,,1\nBolt,Blisk,,1,1"
    )
    with open_workflow("010-who-has-similar-taste.ows") as flow:
        flow["OWPumiceFile"].open_source(str(tmp_path / "a.csv"))
        flow.settle()
        flow["OWRecommendations"].set_title_column("Naslov")
        flow["OWRecommendations"].controls.hide_names.click()
        flow.settle()
        assert flow["OWTasteogram"].controls.hide_names.isChecked()
        flow.save(tmp_path / "a.ows")
    with open_workflow(tmp_path / "a.ows") as flow:
        drawing = flow["OWTasteogram"].view.drawing
        assert (set(drawing.data.items), drawing.hides_names) == ({"Gor", "Avti", "Blisk"}, True)
        assert "Ana" not in words_in(flow["OWJaccardDistances"])


def test_a_late_answer_takes_nobodys_animal():
    data, names = read(), read().people
    early = data.select(range(0, 26, 2))
    early = replace(early, absent=names[1::2])
    assert animals_of(early) == animals_of(data)[::2]


@pytest.mark.slow
def test_groups_outlive_a_newcomer_and_can_be_made_better(bench, monkeypatch):
    picks = {"Ana": "ab", "Bo": "ac", "Cene": "xy", "Dana": "xz", "Eli": "zq", "Fu": "bc"}
    widget = bench.make(OWPrintKit, kind="worksheets")
    bench.send(widget, items=data_table(Preferences.from_picks(picks)))
    widget.set_groups(dict(zip(picks, [1, 1, 1, 2, 2, 2])))
    settle(widget)
    (note,) = widget.kit.private
    assert note.startswith("In these groups, only zeros will be counted by: Cene, Fu. You can say")
    monkeypatch.setattr(QMessageBox, "exec", lambda box: box.buttons()[0].click())
    widget.private_button.click()
    settle(widget)
    groups = dict(zip(picks, [1, 1, 2, 2, 2, 1]))
    assert (widget.groups, widget.kit.private) == (groups, [])
    later = bench.make(OWPrintKit, **widget.settingsHandler.pack_data(widget))
    bench.send(later, items=data_table(Preferences.from_picks(picks | {"Al": "a", "Cy": "x"})))
    assert groups.items() < later.groups.items()


@pytest.mark.slow
def test_print_kit_follows_oranges_language(bench, monkeypatch):
    monkeypatch.setattr(i18n, "_program_language", "sl")
    widget = bench.make(OWPrintKit, language="en", __version__=1)
    bench.send(widget, items=data_table(read()))
    assert "Pepelka" in printed(widget)[0]


@pytest.mark.slow
def test_the_views_for_the_back_of_the_room(bench):
    widget = bench.make(OWRecommendations, board=1, zoom=160)
    bench.send(widget, network=to_network(neighbors(read())))
    widget.resize(1270, 680)
    widget.show()
    settle(widget)
    board = widget.class_board
    assert len(board.tiles()) == 26
    assert all(board.rect().contains(tile.toRect().center()) for tile in board.tiles())
    board.chosen.emit(1)
    assert (widget.stage.currentWidget(), widget.pupil_board.name) == (widget.pupil_board, "Ana")
    widget.grab()
    widget.pupil_board.why.click()
    settle(widget)
    for zoom in (160, 200):
        widget.controls.zoom.setValue(zoom)
        settle(widget)
        room = widget.why.scroll.viewport().width() * 100 / zoom
        assert max(box.right() for box, _card in widget.why.sheet.sheet.cards) <= room


def other_class():
    data = read()
    names = [name if i < 3 else f"{name}ette" for i, name in enumerate(data.people)]
    return Preferences.from_matrix(data.picks[::-1][:, ::-1], names, data.items[::-1])


def test_two_classes_are_pooled_and_two_of_one_name_stay_two(bench):
    widget, tables = bench.make(OWPoolClasses), [data_table(read()), data_table(other_class())]
    for place, name in enumerate(("4b, cartoons", "4c")):
        tables[place].name = name
        bench.send(widget, place, data=tables[place])
    data = to_preferences(bench.output(widget, "data"))
    assert (len(data.people), data.pictures) == (52, read().pictures)
    assert (data.people[0], data.people[26], data.people[3]) == (
        "Ana (4b)",
        "Ana (4c)",
        read().people[3],
    )
    assert data.popularity.tolist() == (2 * read().popularity).tolist()
    assert bench.output(widget, "people").get_column("Class").sum() == 26
    assert widget.shown.tops[0] == widget.shown.tops[1]


@pytest.mark.parametrize(("apart", "count"), [(None, 52), (False, 49)])
def test_combine_networks_keeps_two_classes_apart(bench, apart, count):
    widget = bench.make(OWCombineNetworks, apart=apart)
    for place, data in enumerate((read(), other_class())):
        bench.send(widget, place, network=to_network(neighbors(data)))
    assert len(to_neighbors(bench.output(widget, "network")).people) == count


@pytest.mark.parametrize("path", sorted(TUTORIALS.glob("*.ows")), ids=lambda path: path.name)
def test_each_example_fits_oranges_first_window(path):
    """That is the canvas on a 1366 x 768 screen."""
    tree = ElementTree.parse(path)
    places = [
        [*map(int, re.findall(r"\d+", node.get("position"))), 70, 60] for node in tree.iter("node")
    ]
    places += [[*map(int, re.findall(r"\d+", note.get("rect")))] for note in tree.iter("text")]
    assert all(x + width <= 580 and y + height <= 480 for x, y, width, height in places)
