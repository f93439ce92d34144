"""The map of a class's hidden tastes, whose four ends have only letters."""

from AnyQt.QtCore import QPointF, QRectF, Qt

from orangecontrib.tasteogram.explaining.taste_map import COLUMNS, ROWS
from orangecontrib.tasteogram.leading.pictures import TasteMap
from orangecontrib.tasteogram.widgets.lesson.stickers import square_at
from orangecontrib.tasteogram.widgets.views.card_view import (
    Card,
    CardSheet,
    CardView,
    Text,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, legible

MARGIN_SHARE = 0.075
"""The share of the height that is kept on each side for a letter."""


class TasteMapView(CardView):
    shown: TasteMap | None = None

    def show_map(self, shown: TasteMap) -> None:
        self.shown = shown
        across = sorted(shown.cards, key=lambda card: (card.column, card.row))
        self.setAccessibleName(", ".join(shown.data.items[card.item] for card in across))
        self.redraw()

    def lay_out(self, room: QRectF) -> CardSheet | None:
        if self.shown is None:
            return None
        data = self.shown.data
        sheet = self.new_sheet(data)
        margin = MARGIN_SHARE * room.height()
        grid = room.adjusted(margin, margin, -margin, -margin)
        self._add_axes(sheet, grid, margin)

        height = grid.height() / ROWS
        cells = grid_cells(grid.topLeft(), grid.width() / COLUMNS, height, COLUMNS * ROWS, COLUMNS)
        pixels = round(height / 9)
        for item, column, row in self.shown.cards:
            cell = cells[row * COLUMNS + column].adjusted(2, 4, -2, -2)
            if data.picture(item):
                sheet.card(cell, sheet.titled_card(item, pixels, shrinks=True), 2.4 * pixels)
            else:  # the cover itself has the title
                sheet.card(cell, Card(item))
        return sheet

    def _add_axes(self, sheet: CardSheet, grid: QRectF, margin: float) -> None:
        """Add a line across from A to B, and one down from C to D."""
        x = grid.center().x()
        y = grid.center().y()
        line = sheet.tint(ACCENT, 0.6)
        sheet.panel(QRectF(grid.left(), y - 2, grid.width(), 4), line, radius=2)
        sheet.panel(QRectF(x - 2, grid.top(), 4, grid.height()), line, radius=2)
        ends = {
            "A": QPointF(grid.left() - margin / 2, y),
            "B": QPointF(grid.right() + margin / 2, y),
            "C": QPointF(x, grid.top() - margin / 2),
            "D": QPointF(x, grid.bottom() + margin / 2),
        }
        color = legible(ACCENT, self.palette())
        for letter, centre in ends.items():
            box = square_at(centre, margin)
            sheet.write(box, Text(letter, 0.95 * margin, color, bold=True, align=Qt.AlignCenter))
