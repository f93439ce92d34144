"""Leading the whole lesson in its workflow, with tablets and on paper."""

import html
import io
import re
from collections import Counter

import numpy as np
import pdfplumber
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.remote import ChoiceKind
from orangecontrib.tasteogram.classroom.serving import addresses
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core import lesson
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets import owlesson
from orangecontrib.tasteogram.widgets.owlesson import OWLesson
from tests.browsers import ChromiumTablet
from tests.canvas import messages, settle, wait_until
from tests.lessons import LONER, classroom, made_up_class, press_until_it_moves
from tests.pupils import Pupil, chromium, client
from tests.widgets.test_hidden_names import painted

pytestmark = pytest.mark.slow

PICKS = made_up_class()
FEW = dict(list(PICKS.items())[:7])


def on_the_projector(widget):
    return " ".join(" ".join(painted(widget)).split())


def lines_shown(room):
    lines = room.lesson.view.slides.stack.graph.shown.lines
    return {frozenset(lines.labels.at(line[:2])) for line in lines.arrows}


def arrows_on_tablets(room):
    pages = {name: pupil.look() for name, pupil in room.pupils.items()}
    return {(name, other) for name in pages for other in re.findall("<li><bdi>(.*?)<", pages[name])}


def by_hand(names):
    picks = {name: set(PICKS[name]) for name in names}
    return {(name, other) for name in names for other in lesson.neighbors(picks, name, 3, True)}


def kit_pages(room):
    with pdfplumber.open(io.BytesIO(room.flow["OWPrintKit"].shown.kit.printout.pdf)) as document:
        return [page.extract_text() for page in document.pages]


def printed_groups(room):
    """From the worksheets themselves."""
    pages = kit_pages(room)
    found = (re.match(r"Who has similar taste\? (\w+)\nGroup (\d)\.", page) for page in pages)
    groups = {}
    for name, number in (each.groups() for each in found if each):
        groups.setdefault(number, []).append(name)
    return list(groups.values())


def answer_questions(pupil, choice):
    assert "Mia picked" in pupil.look()
    return pupil.tap(**{f"choice-{number}": choice for number in range(5)})


def test_the_whole_lesson_with_tablets_and_one_key(monkeypatch):
    with classroom(PICKS) as room:
        groups, seen = printed_groups(room), {}
        assert list(map(len, groups)) == [10, 9, 9]
        room.start()
        phone = room.lesson.view.phone.link
        for slide in room.lesson.shown.place.slides:
            assert room.lesson.shown.place.slide.key == slide.key
            if slide.scene == "code":
                room.join(PICKS)
                Pupil(room.survey.host.server.pupil_link, "Poopface", range(1, 8))
                wait_until(lambda: "Poopface" in client().get(phone).text)
                assert f"so far: {LONER}" in client().get(phone).text
                room.press()
                assert room.lesson.view.cue.warning.startswith("1 name is waiting")
            ana = room.pupils.get("Ana")
            if slide.scene == "table":
                assert arrows_on_tablets(room) == set().union(*map(by_hand, groups))
            if slide.scene == "class":
                assert arrows_on_tablets(room) == by_hand(PICKS)
                assert lines_shown(room) == set(map(frozenset, by_hand(PICKS)))
            if slide.scene == "test":
                assert room.contents.rounds[0].blind and not room.contents.lists_seen
                for pupil in room.pupils.values():
                    pupil.judge(lambda number: number % 2)
            if slide.scene == "own_lists":
                picks = {name: set(own) for name, own in PICKS.items()}
                best = lesson.recommendations(picks, "Ana", lesson.neighbors(picks, "Ana", 3))[0]
                assert best in html.unescape(ana.look())
                assert set(room.survey.shown.data.pick_counts) == {7}
            if slide.scene == "counting":
                rows = re.findall('<th scope="row"><bdi>(.*?)</bdi>(.*)', ana.look())
                (table,) = (group for group in groups if "Ana" in group)
                seat = table.index("Ana")
                assert [name for name, _cells in rows] == table[seat + 1 :] + table[:seat]
                for name, cells in rows:
                    assert re.findall(r"\d+", cells) == list(
                        map(str, sorted(room.numbers(PICKS[name])))
                    )
            if slide.scene == "break":
                room.press(Qt.Key_Escape)
                room.start()
                assert room.scene == "recap"
                continue
            if slide.scene == "feed":
                for pupil in list(room.pupils.values())[:8]:
                    pupil.scroll(lambda topic: topic == "Sport")
                room.catch_up()
                room.press_until_it_moves()
                continue
            if slide.scene == "strips":
                recommended, _by_chance = room.lesson.view.slides.stack.strips.groups
                assert [strip[8:] for strip in recommended.strips] == [("sport",) * 28] * 4
                assert [figure.number for figure in recommended.figures] == [29, 1]
            if slide.scene == "asking":
                for place, pupil in enumerate(room.pupils.values()):
                    assert "saved" in answer_questions(pupil, place % 3)
                assert room.contents.exit_totals == ((10, 9, 9),) * 5
            if slide.scene == "totals":
                assert [t.text() for t in room.lesson.view.slides.stack.question.totals] == [
                    "10",
                    *"99",
                ]
            room.flow.settle()
            seen[slide.key] = text = on_the_projector(room.lesson)
            assert not [
                words for words in (slide.say, "Poop", "own taste") if words and words in text
            ]
            if slide.scene == "deleting":
                break
            if slide.scene == "code":
                room.change(teacher_changes.remove, room.contents.unchecked[0].id)
            room.press()
        named = {key.split("-")[0] for key, text in seen.items() if LONER in text}
        assert named == {"code", "counting", "class", "arrows", "card"}

        key = room.survey.key
        monkeypatch.setattr(owlesson, "agrees_to_delete", lambda *_about: True)
        room.lesson.view.slides.stack.delete_button.click()
        wait_until(lambda: not room.survey.key)
        room.press()
        assert key not in SurveyStore().stored()
        assert re.search("video site.*have been deleted.*It counts", on_the_projector(room.lesson))
        room.press(Qt.Key_Escape)
        assert (room.scene, room.lesson.isFullScreen()) == ("opening", False)


def type_line(room, text):
    QTest.keyClicks(room.lesson.focusWidget(), text)
    QTest.keyClick(room.lesson.focusWidget(), Qt.Key_Return)


def test_on_paper_nothing_listens_and_typing_moves_no_slide():
    with classroom(FEW) as room:
        room.lesson.view.preparation.plan_buttons.button(2).click()
        room.flow.settle()
        room.start()
        room.go_to("register")
        QTest.keyClicks(room.lesson.focusWidget(), "1 2 999")
        room.press(Qt.Key_PageDown)
        assert (room.scene, room.lesson.view.cue.warning[:19]) == (
            "register",
            "A line is not saved",
        )
        room.lesson.focusWidget().clear()
        for name in room.contents.pupils:
            type_line(room, " ".join(map(str, room.numbers(FEW[name]))))
        room.flow.settle()
        assert not room.lesson.view.cue.warning
        assert (room.scene, len(room.contents.counted), room.survey.host.server) == (
            "register",
            7,
            None,
        )
        room.go_to("class")
        assert lines_shown(room) == set(map(frozenset, by_hand(FEW)))
        room.go_to("tallies")
        for line in ["3 5 0", *["3 1 0"] * 6]:
            type_line(room, line)
        for key in (Qt.Key_PageDown, Qt.Key_PageUp, Qt.Key_PageDown):
            room.press(key)
        typed = room.lesson.view.slides.stack.tallies.text
        assert (room.scene, typed.toPlainText().count("3")) == ("tallies", 7)
        typed.setPlainText(typed.toPlainText().replace("5", "1"))
        room.flow.settle()
        room.go_to("reveal")
        assert [bar.liked for bar in room.lesson.view.slides.stack.bars.shown.bars] == [21, 7, 0]
        room.go_to("class_feed")
        for key in "1213":  # Watch, Skip, Watch and Undo
            QTest.qWait(450)  # or it would be a double press
            QTest.keyClick(room.lesson.focusWidget(), key)
            room.catch_up()
        assert [tap.watched for tap in room.contents.bookmark.class_feeds[0].taps] == [True, False]

        room.go_to("hands")
        for letter in "1 6 0 ":
            QTest.keyClick(room.lesson.focusWidget(), letter)
        assert room.scene == "hands"
        room.press()
        totals = [total.text() for total in room.lesson.view.slides.stack.question.totals]
        assert (room.contents.bookmark.hands[0], totals) == (
            (1, 6, 0),
            ["a few", "nearly all", "0"],
        )


def test_a_hasty_next_cuts_nobody_off_and_back_takes_the_tablets_along(monkeypatch):
    with classroom(FEW) as room:
        room.start()
        room.go_to("code")
        room.join(FEW)
        *quick, slow = room.pupils.values()
        room.go_to("test")
        room.press(Qt.Key_Left)
        assert not room.contents.is_testing and "Your neighbors" in slow.look()
        room.press()
        for pupil in quick:
            pupil.judge(bool)
        room.go_to("guess")
        monkeypatch.setattr(actions, "SECOND_THOUGHT", 1000)
        for _press in range(3):
            room.press()
        assert (room.scene, room.contents.open_round) == ("guess", 0)
        assert room.lesson.view.slides.warning.text().startswith("Not everyone has answered")
        monkeypatch.setattr(actions, "SECOND_THOUGHT", 0)
        room.go_to("feed")
        assert not room.lesson.view.slides.warning.text() and "your own feed" in slow.look()
        room.press(Qt.Key_PageUp)
        assert "might like" in slow.look()

        room.go_to("asking")
        for pupil in quick[:4]:
            answer_questions(pupil, 0)
        slow.look()
        assert "every question" in slow.tap(**{"choice-0": 1, "choice-1": 7})
        room.go_to("totals")
        assert not any(total.text() for total in room.lesson.view.slides.stack.question.totals)
        room.press(Qt.Key_PageUp)
        assert room.lesson.view.slides.heading.text() == "The questions are over."
        assert "ended before" in slow.tap(**{f"choice-{number}": 2 for number in range(5)})
        assert room.contents.exit_totals[0] == (4, 0, 0)


def test_looking_through_the_slides_beforehand_uses_nothing_up():
    with classroom(FEW) as room:
        room.start()
        before = room.contents
        room.go_to("end")
        assert (room.contents.showings, room.contents.rounds) == (0, ())
        assert room.contents.exit_questions == before.exit_questions
        assert messages(room.lesson) == []


def test_the_phone_leads_and_a_double_tap_moves_once():
    with classroom(FEW) as room:
        preparation = room.lesson.view.preparation
        preparation.pair_button.click()
        room.flow.settle()
        assert preparation.code.isVisible()
        link = preparation.code.link

        def tap(page=None, **button):
            page = page or client().get(link).text
            slide = re.search(r'name="slide" value="([^"]*)"', page)[1]
            client().post(link, data={"slide": slide, **button})
            QTest.qWait(20)
            room.flow.settle()
            return page

        assert client().post(link[:-1], data={"move": "next"}).status_code == 403
        tap(move="next")
        assert (room.scene, preparation.code.isVisibleTo(preparation)) == ("opening", False)
        page = tap(move="next")
        assert "Collect guesses" in page
        tap(page, move="next")
        assert room.lesson.shown.place.slide.key == "four-0"
        tap(move="back")
        assert room.scene == "opening"
        room.go_to("code")
        room.join(FEW)
        room.go_to("guess")
        tap(guess="2")
        tap(guess="9")
        assert room.contents.rounds[0].guess == 2
        room.go_to("why")
        tap(volunteer="Bor")
        assert room.lesson.view.slides.heading.text().endswith("of Bor.")


def test_the_phone_and_the_exit_questions_in_a_browser():
    with classroom(FEW) as room, chromium() as browser:
        phone, tablet = (ChromiumTablet(browser.new_page()) for _each in range(2))
        room.start()
        phone.goto(room.lesson.view.phone.link)
        phone.click("#on")
        wait_until(lambda: room.scene == "four")
        phone.see("Who should she ask?")
        room.go_to("code")
        phone.see("Missing: Ana")
        room.join({name: own for name, own in FEW.items() if name != "Ana"})
        tablet.goto(room.survey.host.server.pupil_link)
        tablet.fill_in("Ana", room.numbers(FEW["Ana"]))
        tablet.tap("#send")
        tablet.see("Thank")
        room.go_to("class")
        tablet.see("Whose turn is it?")
        tablet.tap(".turn")
        tablet.see("Your neighbors in the whole class")
        room.go_to("break")
        tablet.see("Now look at the big screen.")
        room.go_to("asking")
        tablet.see("Whose turn is it?")
        tablet.tap(".turn")
        tablet.see("Five questions")
        for number in range(4):
            tablet.tap(f'[name="choice-{number}"][value="1"]')
        tablet.tap("#send")
        tablet.see("every question")
        tablet.tap('[name="choice-4"][value="2"]')
        tablet.tap("#send")
        tablet.see("Your answers are saved.")
        assert room.contents.exit_totals == (*[(0, 1, 0)] * 4, (0, 0, 1))


def test_it_goes_on_another_day_from_a_workflow_that_was_never_saved():
    with classroom(FEW) as room:
        room.lesson.change(actions.set_plan, ("table",), True)
        room.flow["OWPrintKit"].set_groups(dict(zip(FEW, [2, 1, 2, 1, 2, 1, 2])))
        room.flow.settle()
        room.start()
        room.go_to("code")
        room.join(FEW)
        room.go_to("class")
        secret = room.pupils["Ana"].secret
    with classroom() as room:
        room.lesson.view.preparation.resume_button.click()
        room.flow.settle()
        assert room.lesson.view.preparation.start_button.text() == "Go On with the Lesson"
        room.start()
        assert (room.scene, room.contents.bookmark.left_out) == ("class", ("table",))
        assert room.lesson.shown.pupils.groups == dict(zip(FEW, [2, 1, 2, 1, 2, 1, 2]))
        room.go_to("test")
        link, tablet = room.lesson.view.slides.stack.joining.code.link, client()
        tablet.get(link)
        page = tablet.post(
            f"{link}/secret", data={"secret": secret, "remember": 1}, follow_redirects=True
        )
        assert "would you like these" in page.text
        room.go_to("asking")
        assert re.search('name="choose".*Ana', tablet.get(link).text)
        room.press(Qt.Key_Escape)
        room.survey.choose_survey("")
        room.flow.settle()
        assert room.scene == "opening"


def test_the_graph_comes_back_the_same_after_a_latecomer_a_removal_and_another_day():
    def spots(room):
        return room.lesson.view.slides.stack.graph.shown.lines.layout.spots

    *early, late, later = PICKS
    with classroom(PICKS) as room:
        room.start()
        room.join({name: PICKS[name] for name in early})
        room.go_to("class")
        room.join({late: PICKS[late]})
        first_day = spots(room)
        room.press(Qt.Key_Escape)
        room.change(teacher_changes.remove, room.contents.counted[0].id)
        del first_day[early[0]]
    with classroom() as room:
        room.lesson.view.preparation.resume_button.click()
        room.flow.settle()
        room.start()
        room.join({later: PICKS[later]})
        room.go_to("arrows")
        for name, spot in first_day.items():
            assert spots(room)[name] == pytest.approx(spot), name


@pytest.mark.parametrize(
    ("plan", "has_cards", "sheets"), [(0, False, 0), (1, False, 7), (2, True, 7)]
)
def test_the_kit_has_what_the_plan_uses_and_its_slides_by_their_numbers(plan, has_cards, sheets):
    with classroom(FEW) as room:
        room.lesson.view.preparation.plan_buttons.button(plan).click()
        room.flow.settle()
        pages = kit_pages(room)
        assert sum("Aladdin" in page for page in pages) == has_cards
        assert sum("Your secret number:" in page for page in pages) == sheets
        last = len(room.lesson.shown.place.slides)
        assert any(re.search(rf"\b{last} So how does a video site", page) for page in pages)


def test_older_pupils_get_their_secret_numbers_and_the_key_comes_once():
    with classroom(FEW) as room:
        room.lesson.choose_track(1)
        room.flow.settle()
        pages = kit_pages(room)
        numbers = dict(
            re.findall(r"By ruler (\w+)\nYour secret number: ([\d ]+)", "\n".join(pages))
        )
        room.start()
        assert numbers == room.contents.secrets_by_name and len(numbers) == 7
        assert sum("Answer key" in page for page in pages) == 3


def test_a_visitor_moves_nobody_to_another_table():
    names = list(PICKS)[:20]
    with classroom(names) as room:
        groups = printed_groups(room)
        room.start()
        room.join({name: PICKS[name] for name in names})
        room.survey.change(teacher_changes.add_pupil, "Aaron", {1: 1})
        room.flow.settle()
        shown = [list(key.data.people) for key in room.lesson.shown.pupils.tables.values()]
        assert shown == [["Aaron", *groups[0]], groups[1]]
        kit = room.flow["OWPrintKit"]
        kit.show()
        room.flow.settle()
        kit.set_groups(kit.kit.groups.numbers | {"Ana": 2})
        room.flow.settle()
        assert "Ana" in room.lesson.shown.pupils.tables[2].data.people


def tables_of(room):
    """By answer, which outlasts a change of name."""
    groups = room.lesson.shown.pupils.groups
    return {key: groups[name] for key, name in room.contents.names.items()}


def test_pupils_with_no_class_list_keep_their_seats_and_see_their_numbers():
    names = list(PICKS)
    with classroom() as room:
        room.start()
        room.join({name: PICKS[name] for name in names[:4]})
        room.go_to("counting")  # only a look ahead, which seats nobody for good
        room.press(Qt.Key_PageUp)
        room.join({name: PICKS[name] for name in names[4:20]})
        room.go_to("counting")
        seats = tables_of(room)
        assert sorted(seats.values()) == [1] * 10 + [2] * 10
        own = ", ".join(map(str, sorted(room.numbers(PICKS[names[5]]))))
        assert f">{own}</h1>" in room.pupils[names[5]].look()
        room.press(Qt.Key_PageUp)
        room.join({names[20]: PICKS[names[20]]})
        room.go_to("counting")
        assert tables_of(room).items() > seats.items()
        room.survey.on_rules({"trust_names": True})
        wait_until(lambda: names[0] in room.lesson.shown.pupils.groups)
        assert tables_of(room).items() > seats.items()


def test_next_tells_of_a_name_that_waits_and_tab_takes_no_key_away():
    with classroom(FEW) as room:
        room.start()
        room.press(Qt.Key_Tab)
        room.press()
        assert room.scene == "four"
        room.go_to("code")
        room.join(FEW | {"Zebedee": PICKS[LONER]})
        room.press()
        assert room.scene == "code"
        assert room.lesson.view.cue.warning.startswith("1 name is waiting")
        room.go_to("counting")
        room.lesson.close()
        room.lesson.show()
        assert not room.lesson.isFullScreen()


def test_a_busy_port_is_said_before_the_screen_is_filled():
    with classroom() as room, addresses.listen(addresses.HERE, 0) as taken:
        room.survey.port = taken.getsockname()[1]
        room.start()
        assert not room.lesson.view.projection.is_on and "busy" in str(room.lesson.Error.failed)


def slides_of(widget):
    """What each slide paints."""
    widget.show()
    widget.begin(from_start=True)
    settle(widget)
    texts = {}
    for _slide in widget.shown.place.slides:
        texts[widget.shown.place.slide.key] = on_the_projector(widget)
        if widget.shown.place.beside(1):
            press_until_it_moves(widget)
    widget.stop()
    settle(widget)
    return texts


@pytest.mark.parametrize("stars", [False, True])
def test_with_no_class_it_rehearses_with_the_notes(bench, stars):
    widget, surveys = bench.make(OWLesson, stars=stars), SurveyStore().stored()
    texts = slides_of(widget)
    assert "Collect guesses" in texts["opening-0"] and "end-0" in texts
    assert "6.5892" in texts["product-0"] if stars else "made up" in texts["reveal-0"]
    assert (widget.storage.contents.bookmark.slide, SurveyStore().stored()) == ("", surveys)


@pytest.mark.parametrize("source", [None, "sample:small-ratings"])
def test_no_slide_shows_a_hidden_name(bench, source):
    data, widget = read(source), bench.make(OWLesson)
    names = [f"Qzx{name}" for name in data.people]
    bench.send(widget, data=data_table(Preferences.from_matrix(data.values, names, data.items)))
    assert sum("Qzx" in text for text in slides_of(widget).values()) >= 2
    widget.names_switch.click()
    settle(widget)
    assert [key for key, text in slides_of(widget).items() if "Qzx" in text] == []


@pytest.mark.parametrize(
    "picks",
    [
        {},
        {"Ana": "ab"},
        {"Ana": "a", "<b>{Bo}": "b", "Cene": "c"},
        {"Ana": "ab", "Bo": "ab"},
        {"Ana": "abc", "Bo": "", "Cene": "a"},
    ],
)
def test_awkward_classes_get_to_the_end(bench, picks):
    widget = bench.make(OWLesson)
    bench.send(widget, data=data_table(Preferences.from_picks(picks, "abc")))
    assert "It counts what you tap" in slides_of(widget)["end-0"]
    assert not widget.Error.refused.is_shown()


def test_a_class_from_a_file_keeps_its_place_and_tallies_through_a_rehearsal(bench):
    widget, table = bench.make(OWLesson, left_out=("idea", "join", "table")), data_table(read())
    bench.send(widget, data=table)
    widget.show()
    for rehearsal, guess in ((False, 1), (True, 2)):
        widget.rehearse() if rehearsal else widget.begin()
        settle(widget)
        press_until_it_moves(widget)
        widget.change(actions.choose, ChoiceKind.VOLUNTEER, "Ana")
        widget.change(actions.choose, ChoiceKind.GUESS, str(guess))
        settle(widget)
        widget.stop()
        settle(widget)
    settings = widget.settingsHandler.pack_data(widget)
    assert "Ana" not in repr(settings)
    again = bench.make(OWLesson, **settings)
    bench.send(again, data=table)
    last = again.shown.survey.rounds[-1]
    assert (again.shown.place.slide.scene, last.guess, last.tallies) == ("slips", 1, ())


def test_its_recommenders_are_tested_and_printed_beside_did_it_work():
    with classroom(FEW) as room:
        room.lesson.methods = [METHODS["content"](), METHODS["ease"]()]
        room.lesson.handleNewSignals()
        room.start()
        room.join(FEW)
        room.go_to("test")
        printed = room.flow["OWPrintKit"].shared.blind_test.value
        assert room.contents.rounds[0].sources == printed.sources and len(printed.sources) == 4


def test_who_shares_nothing_among_stars_is_no_volunteer(bench):
    nan, widget = float("nan"), bench.make(OWLesson)
    stars = [[5, 4, nan, nan], [5, nan, 2, nan], [4, 5, 1, nan], [nan, nan, nan, 5]]
    bench.send(widget, data=data_table(Preferences.from_matrix(stars, ["A", "B", "C", LONER])))
    assert sorted(widget.shown.pupils.volunteers) == ["A", "B"]  # C knows all the shared cards


def untidy_stars():
    """Two tastes; one who gives five stars to nearly all; one whose cards nobody else knows."""
    random = np.random.default_rng(0)
    likes = np.add.outer(range(22), range(50)) % 2 == 0
    stars = np.where(likes, 4, 1) + random.integers(0, 2, likes.shape)
    stars = np.where(random.random(likes.shape) < 0.35, stars, np.nan)
    stars[0], stars[1] = 5, np.nan
    stars[:, 44:] = stars[0, :3] = np.nan
    stars[1, 44:] = [5, 5, 5, 4, 2, 3]
    return Preferences.from_matrix(stars, ["Fiver", "Rarita", *(f"P{n}" for n in range(20))])


def test_among_stars_no_odd_rater_is_the_hub_the_volunteer_or_behind_a_list(bench):
    widget = bench.make(OWLesson, left_out=("idea", "join", "ruler", "ratings", "factors"))
    bench.send(widget, data=data_table(untidy_stars()))
    widget.begin()
    settle(widget)
    pupils, lines = widget.shown.pupils, widget.view.slides.stack.graph.shown.lines
    degrees = Counter(name for line in lines.arrows for name in lines.labels.at(line[:2]))
    assert min(degrees.values()) >= 3 and degrees["Fiver"] <= np.median([*degrees.values()])
    assert "Rarita" in widget.view.cue.notices[0].happened
    assert pupils.volunteers and {"Fiver", "Rarita"}.isdisjoint(pupils.volunteers)
    assert pupils.model.data.raters[pupils.lists.items[pupils.lists.items >= 0]].min() > 1


def test_a_class_from_a_file_gets_the_plan_with_no_tablets(bench):
    widget = bench.make(OWLesson)
    bench.send(widget, data=data_table(read()))
    assert widget.view.preparation.total.text().startswith("Two periods, of 39 minutes and of 39")


def test_more_people_than_a_class_are_refused(bench):
    widget = bench.make(OWLesson)
    bench.send(widget, data=data_table(read("sample:food-world-cup")))
    assert "Connect one class" in str(widget.Error.refused)
    assert not widget.view.preparation.start_button.isEnabled()
