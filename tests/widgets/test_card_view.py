"""The view that all rows of cards share, and the model that all plain tables do."""

import pytest
from AnyQt.QtCore import QPoint, Qt
from AnyQt.QtTest import QTest

from orangecontrib.tasteogram import Preferences
from orangecontrib.tasteogram.widgets.views.card_view import CardView, largest_cells
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from tests.canvas import application

CARDS = Preferences.from_picks({}, ["Cars", "Coco", "Up"])


class ThreeCards(CardView):
    def lay_out(self, room):
        sheet = self.new_sheet(CARDS)
        cards = [sheet.titled_card(item, pixels=12, is_clickable=True) for item in range(3)]
        sheet.row(largest_cells(room, len(cards), tallness=1), cards, caption_height=20)
        return sheet


@pytest.mark.parametrize(("direction", "leftmost"), [(Qt.LeftToRight, 0), (Qt.RightToLeft, 2)])
def test_a_click_finds_the_card_that_is_seen_there_at_any_size(direction, leftmost):
    application()
    view = ThreeCards(Pictures())
    view.setLayoutDirection(direction)
    clicked = []
    view.card_clicked.connect(clicked.append)
    for width in (300, 900):
        view.resize(width, 100)
        view.grab()
        QTest.mouseClick(view, Qt.LeftButton, pos=QPoint(width // 3 - 10, 50))
    assert clicked == [leftmost, leftmost]


def test_a_table_can_lose_all_its_columns():
    application()
    table = TextTable()
    table.show()
    table.show_rows(["Name", "Picks"], [["<b>Ana", "7"]])
    assert "&lt;b&gt;Ana" in table.model().index(0, 0).data(Qt.ToolTipRole)
    table.show_rows([], [])
    table.grab()
    assert table.model().columnCount() == 0
