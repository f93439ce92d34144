"""A pupils' language has all that pupils are shown, and the teacher gets none of it."""

import io
from dataclasses import replace

import pdfplumber
import pytest
from AnyQt.QtCore import Qt

from orangecontrib.tasteogram import i18n, read
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.neighbors import NetworkSettings, neighbors_by_picks
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of, translated_animal
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.surveys import mark_survey
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences
from orangecontrib.tasteogram.teaching.guide_texts import note_for_parents
from orangecontrib.tasteogram.widgets.class_survey.job import refresh_survey
from orangecontrib.tasteogram.widgets.framework.shared import Sheets
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from orangecontrib.tasteogram.widgets.owlesson import OWLesson
from orangecontrib.tasteogram.widgets.print_kit.job import PrintRequest, make_kit
from scripts import messages
from tests.canvas import settle
from tests.classroom.page_states import new_class, pupils_pages, teachers_pages
from tests.lessons import classroom, made_up_class, press_until_it_moves

CODE = "ar"
FEW = dict(list(made_up_class().items())[:7])
ORDER = PrintRequest("", "a4", CODE, sets=1, blank=False, with_key=True, n=5)


@pytest.fixture(scope="module")
def pupils_messages():
    catalog = messages.read(i18n.files()[CODE])
    return {(each.context, each.id[0] if each.pluralizable else each.id) for each in catalog}


@pytest.fixture
def asked(monkeypatch):
    """The context and the text of each message that is asked for in the pupils' language."""
    found, spoken = set(), i18n._spoken

    class Listening:
        def gettext(self, message):
            found.add((None, message))
            return spoken().gettext(message)

        def ngettext(self, singular, plural, count):
            found.add((None, singular))
            return spoken().ngettext(singular, plural, count)

        def pgettext(self, context, message):
            found.add((context, message))
            return spoken().pgettext(context, message)

    monkeypatch.setattr(
        i18n, "_spoken", lambda: Listening() if i18n.language() == CODE else spoken()
    )
    return found


@pytest.mark.parametrize("stars", [False, True])
def test_every_page_is_the_pupils_or_the_teachers(tmp_path, asked, pupils_messages, stars):
    survey, app = new_class(SurveyStore(tmp_path), CODE, stars)
    for state, page in pupils_pages(survey, app):
        assert '<html lang="ar" dir="rtl">' in page, state
    assert (None, "Whose turn is it?") in asked and asked - pupils_messages == set()

    asked.clear()
    pages = dict(teachers_pages(survey, app))
    assert all('<html lang="en" dir="ltr">' in page for page in pages.values())
    assert not [text for context, text in asked if context is None and "Badger" not in text]


@pytest.mark.slow
def test_every_printout(asked, pupils_messages):
    data = read().select(range(8))
    loner = data.select(items=data.favourites[-30:])
    networks = [None, *(NetworkSettings(**{how: True}) for how in ("with_ties", "weighted"))]
    orders = [replace(ORDER, kind=kind) for kind in ("animals", "cards", "blind", "slips")]
    orders += [replace(ORDER, kind="slips", with_names=True, hide_names=True)]
    orders += [
        replace(ORDER, kind="worksheets", blank=blank, each_child=each, sheets=Sheets({}, {}, form))
        for blank in (False, True)
        for each in (False, True)
        for form in (False, True)
    ]
    jobs = [(order, data, settings) for order in orders for settings in networks]
    jobs += [(order, loner, None) for order in orders]
    jobs += [(replace(ORDER, kind="worksheets"), read("sample:small-ratings"), None)]
    for order, pupils, settings in jobs:
        network = settings and to_network(neighbors_by_picks(pupils, settings))
        assert make_kit(order, data_table(pupils), network, unwatched).printout.pages
    assert {(None, "By ruler"), (None, "You might like:"), (None, "We both have")} <= asked
    assert asked - pupils_messages == set()


@pytest.mark.parametrize("teacher, words", [("en", "Objectives"), ("sl", "Cilji")])
def test_the_guide_is_the_teachers_and_its_note_the_parents(asked, monkeypatch, teacher, words):
    monkeypatch.setattr(i18n, "_program_language", teacher)
    printout = make_kit(replace(ORDER, kind="guide"), data_table(read()), None, unwatched).printout
    assert words in pdfplumber.open(io.BytesIO(printout.pdf)).pages[0].extract_text()
    with i18n.speaking("en"):
        note = {"A note for parents", *note_for_parents()}
    assert {text for context, text in asked if context is None} == note
    assert has_arabic(pdfplumber.open(io.BytesIO(printout.pdf)).pages[-1].extract_text())


def has_arabic(text):
    return any("\N{ARABIC LETTER HAMZA}" <= letter <= "\N{ARABIC LETTER YEH}" for letter in text)


def show_each_slide(widget, on_slide=lambda slide: None):
    for slide in widget.shown.place.slides:
        if slide.key != widget.view.cue.slide:
            press_until_it_moves(widget)
        on_slide(slide)
        widget.view.slides.grab()
        cue = widget.view.cue
        assert (cue.slide, cue.heading.count("{")) == (slide.key, 0)
        assert not has_arabic(f"{cue.step} {cue.heading} {cue.say} {cue.answer} {cue.coming}")


@pytest.mark.slow
@pytest.mark.parametrize("stars", [False, True])
@pytest.mark.parametrize("with_tablets", [True, False])
def test_every_slide_of_a_rehearsal(bench, asked, pupils_messages, stars, with_tablets):
    data = read("sample:small-ratings") if stars else read()
    table = data_table(replace(data, class_key=i18n.in_language(data.class_key, CODE)))
    mark_survey(table, "", Rules(7, 7, stars=stars))
    widget = bench.make(OWLesson, with_tablets=with_tablets)
    bench.send(widget, data=table)
    widget.rehearse()
    settle(widget)
    assert has_arabic(widget.view.slides.heading.text()) and not has_arabic(
        widget.view.slides.notes.text()
    )
    assert widget.view.slides.stack.rows.isRightToLeft()
    show_each_slide(widget)
    assert any("Each colour is a group" in text for _context, text in asked)  # only a painter asks
    assert asked - pupils_messages == set()


@pytest.mark.slow
@pytest.mark.parametrize("pupils", [1, 7])
def test_every_slide_of_a_lesson(asked, pupils_messages, monkeypatch, pupils):
    monkeypatch.setattr(actions, "SECOND_THOUGHT", 0)
    with classroom(FEW) as room:
        english = read("sample:cartoons")
        titles = dict(zip(english.items, retitled(english, CODE).items))
        room.survey.on_rules({"language": CODE})
        room.flow.settle()
        room.start()

        def answer(slide):
            if slide.scene == "code":
                room.join({name: list(map(titles.get, FEW[name])) for name in list(FEW)[:pupils]})
            if slide.scene == "test" and room.contents.rounds:
                for pupil in room.pupils.values():
                    pupil.judge(lambda number: number % 2)
            room.flow.settle()
            if slide.scene == "reveal" and room.contents.rounds:
                assert all(map(has_arabic, room.lesson.view.slides.stack.bars.shown.round.sources))

        show_each_slide(room.lesson, answer)
        room.press(Qt.Key_Escape)
        room.survey.language = ""  # or Orange would give it to the next test's survey
    assert (None, "Scan it with the Camera app.") in asked
    assert asked - pupils_messages == set()


@pytest.mark.slow
def test_spanish_orange_has_english_widgets_and_spanish_pupils(bench, monkeypatch):
    codes = {name: code for code, name in i18n.languages().items()}
    monkeypatch.setattr(i18n, "_program_language", codes["Español"])
    assert (i18n._("Back"), i18n.language()) == ("Back", "en")
    survey, lesson = bench.make(OWClassSurvey), bench.make(OWLesson)
    assert survey.rules.language == "es" and "El rey león" in survey.shown.data.items
    lesson.begin()
    settle(lesson)
    assert lesson.view.slides.heading.text().startswith("¿")
    assert lesson.view.slides.back_button.text() == "Back"


def test_a_class_has_the_same_animals_in_every_widget_and_language(tmp_path):
    survey, app = new_class(SurveyStore(tmp_path), "de")
    pages = dict(pupils_pages(survey, app))
    german = animals_of(to_preferences(data_table(survey.data())))
    in_english = replace(survey.contents, rules=Rules(3, 3))
    english = animals_of(replace(survey.data(), class_key=in_english.data().class_key))
    assert [translated_animal(name, "de", "en") for name in german] == list(english)
    assert german != english and "Auf der Leinwand bist du:" in pages["list"]


def test_a_name_in_another_script_is_isolated():
    assert i18n.listing(["Ana", "أحمد"]) == "Ana, \u2068أحمد\u2069"
    with i18n.speaking("ar"):
        assert i18n.isolated("Ana (2)") == "\u2068Ana (2)\u2069"
    assert i18n.is_read_from_right("\u2068Ana\u2069 هنا") and not i18n.is_read_from_right(
        "3 Ana هنا"
    )
    assert [code for code in i18n.languages() if i18n.is_right_to_left(code)] == ["ar"]


@pytest.mark.slow
def test_a_new_language_reaches_the_other_widgets_although_the_titles_stay():
    with classroom(FEW) as room:
        room.start()
        state = room.survey.shown
        other = replace(state.data, class_key="another/de")
        assert refresh_survey(state.host, state, unwatched).tables is state.tables
        assert (
            refresh_survey(state.host, state._replace(data=other), unwatched).tables
            is not state.tables
        )
        room.press(Qt.Key_Escape)
        room.survey.language = ""
