"""A slide's rows of cards, large enough for the back of the room."""

from dataclasses import replace

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPen

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import ngettext
from orangecontrib.tasteogram.leading.pictures import SlideCard, SlideRow, SlideRows, Tone
from orangecontrib.tasteogram.widgets.views.card_view import (
    FADED,
    Badge,
    CardSheet,
    CardView,
    Text,
    cut_top,
    largest_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, BASELINE, SHARED, SLATE, legible

MOST_CARDS = 30
"""The most cards in one row. Past that, its label says how many more there are."""
LABEL_SHARE = 0.19
"""The share of the width that the rows' labels take."""
COLORS = {Tone.COUNTS: ACCENT, Tone.SHARED: SHARED, Tone.LOST: BASELINE, Tone.FILLS: SLATE}


class CardRows(CardView):
    """Shows `SlideRows`. Each row has a name and a note at its start, and then its cards."""

    shown: SlideRows | None = None

    def show_rows(self, rows: SlideRows) -> None:
        self.shown = rows._replace(rows=[_shortened(row) for row in rows.rows])
        self.setAccessibleName(". ".join(_in_words(rows.data, row) for row in rows.rows))
        self.redraw()

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Lay the rows out one under another, each with its label and then its cards."""
        if self.shown is None:
            return None
        data, rows = self.shown
        sheet = self.new_sheet(data)
        longest = max(len(row.cards) for row in rows)  # so that all rows' cards are of one size
        label_width = LABEL_SHARE * room.width() if any(row.name for row in rows) else 0
        row_height = room.height() / len(rows)
        for row in rows:
            band = cut_top(room, row_height).adjusted(0, 0, 0, -6)
            sheet.opacity = FADED if row.is_faded else 1
            self._add_label(sheet, band, label_width, row)
            cells = largest_cells(band.adjusted(label_width, 0, 0, 0), longest, tallness=1.2)
            for cell, card in zip(cells, row.cards):
                _add_card(sheet, data, cell.adjusted(0, 8, -6, -2), card)
        return sheet

    def _add_label(self, sheet: CardSheet, band: QRectF, width: float, row: SlideRow) -> None:
        """Add a row's ground, and its name and note in the first `width` of it."""
        ground = sheet.tint(ACCENT, 0.15) if row.is_own else sheet.tint(sheet.ink, 0.05)
        sheet.panel(band, ground, radius=12)
        pixels = round(min(width / 7, band.height() / 3))
        label = QRectF(14, band.top(), width - 20, band.height())
        name_box = cut_top(label, 0.6 * band.height() if row.note else band.height())
        sheet.write(
            name_box, Text(row.name, pixels, bold=True, align=Qt.AlignVCenter, shrinks=True)
        )
        color = legible(ACCENT if row.is_own else SHARED, self.palette())
        sheet.write(label, Text(row.note, 0.75 * pixels, color, bold=True, shrinks=True))


def _add_card(sheet: CardSheet, data: Preferences, cell: QRectF, shown: SlideCard) -> None:
    """Add a slide's card, with letters and a badge in proportion to its cell."""
    pixels = round(min(cell.height(), cell.width()) / 8)
    card = sheet.titled_card(shown.item, pixels, shrinks=True, is_faded=shown.is_faded)
    if shown.badge:
        color = COLORS[shown.tone]
        under_white = color.darker(135)
        badge = Badge(shown.badge, 1.25 * pixels, under_white, len(shown.badge) * pixels / 2)
        card = replace(card, frame=QPen(color, 5), badge=badge)
    if not data.picture(shown.item):  # then the cover itself has the title
        sheet.card(cell, replace(card, captions=()))
        return
    caption_height = (2.5 if cell.height() > cell.width() else 2) * pixels
    sheet.card(cell, card, caption_height, cover_width=1.3 * (cell.height() - caption_height))


def _in_words(data: Preferences, row: SlideRow) -> str:
    """Say a row in words, for a screen reader."""
    cards = ", ".join(f"{data.items[card.item]} {card.badge}".strip() for card in row.cards)
    return ", ".join(filter(None, [row.name, row.note, cards]))


def _shortened(row: SlideRow) -> SlideRow:
    """Cut a row to MOST_CARDS. Cards with a coloured badge are what a slide is about, and stay."""
    more = len(row.cards) - MOST_CARDS
    if more <= 0:
        return row
    by_importance = sorted(row.cards, key=lambda card: not card.badge or card.tone is Tone.LOST)
    kept = [card for card in row.cards if card in by_importance[:MOST_CARDS]]
    rest = ngettext("and {count} more card", "and {count} more cards", more).format(count=more)
    return row._replace(cards=kept, note=f"{row.note} ({rest})" if row.note else rest)
