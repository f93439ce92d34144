"""A teacher tags their own cards, and they can be compared by what they are."""

from dataclasses import replace

import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from PIL import Image

from orangecontrib.tasteogram import METHODS, Preferences
from orangecontrib.tasteogram.classroom.card_edits import edited
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from tests.canvas import settle, wait_until
from tests.pupils import answer


@pytest.mark.slow
def test_genres_go_from_a_folder_through_the_survey_to_a_card_that_nobody_picked(bench, tmp_path):
    for letter in "abcdef":
        Image.new("RGB", (30, 40), "red").save(tmp_path / f"{letter}.png")
    released = {"titles": {"A": "Matilda"}, "added": [("New", "")]}
    widget = bench.make(OWClassSurvey, source=str(tmp_path), card_edits=released)
    cards = widget.view.card_list

    def tag(places, typed):
        for place in places:
            cards.view.item(place).setSelected(True)
        QTest.keyClicks(cards.genre, typed)
        QTest.keyClick(cards.genre, Qt.Key_Return)
        settle(widget)

    tag([0, 5], " Funny ")
    tag([1, 2, 3], "Scary")
    tag([6], "Funny")
    tag([3], "")
    widget.only_here, widget.port = True, 0
    widget.editor.most.setValue(1)
    widget.buttons.start.click()
    settle(widget)
    answer(widget.view.link_view.qr_code.link, "Ana", [1])
    wait_until(lambda: widget.shown.data.people)
    data = to_preferences(bench.output(widget, "data"))
    assert data.attributes == {"Genre": ("Funny", "Scary", "Scary", "", "", "Funny", "Funny")}
    (listed,) = METHODS["content"]().fit(data).recommend(n=2).values()
    assert [found.item for found in listed] == ["F", "New"]


@pytest.mark.parametrize("name", ["Genre", "genre", "Žanr"])
def test_a_list_keeps_its_own_column_of_genres(name):
    cards = replace(Preferences.from_picks({}, ["Up", "Cars"]), attributes={name: ("Sad", "Fast")})
    assert edited(cards, {"genres": {"Up": "Funny"}})[0].attributes == {name: ("Funny", "Fast")}
