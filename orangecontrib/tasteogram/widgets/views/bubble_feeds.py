"""The filter bubble as six feeds: two pupils' and one with no recommender, early and late."""

import math

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPen
from AnyQt.QtWidgets import QSizePolicy

from orangecontrib.tasteogram.experiments.filter_bubble import SPAN
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _, isolated, ngettext
from orangecontrib.tasteogram.widgets.views.card_view import (
    Card,
    CardSheet,
    CardView,
    Text,
    best_across,
    cut_top,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, BASELINE, SHARED
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

WIDTH, HEIGHT = 1366, 768
"""The view is laid out for a projector of this size, and zoomed as a whole."""
LINE_HEIGHT = 44
SIDE_WIDTH = 110
"""The width of the labels "Early" and "Late"."""
LEGEND_HEIGHT = 36
VERDICT_FONT = 33
COUNT_FONT = 30
HEADING_FONT = 26
SPAN_FONT = 24
LEGEND_FONT = 22
"""The sizes of the letters, in pixels."""
CARD_ASPECT = 4 / 3
"""A card's height over its width."""
COVER_WIDTH = 75
"""A cover is drawn so wide and then shrunk, so that a small card still has its whole title."""
DRAWN = 2 * SPAN
"""The number of rounds that are drawn: an early span of them, and a late one."""


class FeedsView(CardView):
    """Three feeds across, with their early rounds over their late ones."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.bubble: Bubble | None = None
        self.rounds_in_view = DRAWN
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)

    def show_bubble(self, result: Bubble | None, rounds_in_view: int = DRAWN) -> None:
        """Show so many of the `DRAWN` rounds. The verdict waits until all are in view."""
        self.bubble = result
        self.rounds_in_view = rounds_in_view
        self.setAccessibleName(result.sentence if result and rounds_in_view == DRAWN else "")
        self.redraw()

    def scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT) or 1.0

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """From the top: the verdict, the headings, the early feeds, the late ones, the legend.

        The feeds have only their first `rounds_in_view`, counted through both spans.
        """
        if (bubble := self.bubble) is None:
            return None
        sheet = self.new_sheet(bubble.data)
        room.adjust(12, 4, -12, -4)
        question = _("Who will be shown more different cards?")
        # The verdict takes a line more if it must say that the class is made up.
        head = cut_top(room, (3 if bubble.made_up else 2) * LINE_HEIGHT)
        headline = bubble.sentence if self.rounds_in_view == DRAWN else question
        sheet.write(head, _label(headline, VERDICT_FONT))
        for cell, heading in zip(_columns(cut_top(room, LINE_HEIGHT)), _headings(bubble)):
            sheet.write(cell, _label(heading, HEADING_FONT))

        span_height = (room.height() - LEGEND_HEIGHT) / 2
        early = _("Early: rounds {first}–{last}").format(first=1, last=SPAN)
        late = _("Late: rounds {first}–{last}").format(
            first=bubble.rounds - SPAN + 1, last=bubble.rounds
        )
        for span, label in enumerate((early, late)):
            rounds_of_span = max(self.rounds_in_view - span * SPAN, 0)
            feeds = bubble.feeds.shown[span, :, :rounds_of_span]
            _add_span(sheet, cut_top(room, span_height), label, feeds)
        legend = _("A simulation. Faded: a repeat. Green frame: shown to both pupils.")
        sheet.write(room, _label(legend, LEGEND_FONT))
        return sheet


def _label(words: str, pixels: int) -> Text:
    return Text(words, pixels, bold=True, align=Qt.AlignCenter, shrinks=True)


def _columns(band: QRectF) -> list[QRectF]:
    """Divide a band among the three feeds."""
    room = band.adjusted(SIDE_WIDTH, 0, 0, 0)
    return grid_cells(room.topLeft(), room.width() / 3, room.height(), count=3, across=3)


def _headings(bubble: Bubble) -> list[str]:
    first, second = map(isolated, bubble.names)
    guided = _("{name}, with the recommender")
    unguided = _("{name}, with no recommender")
    return [guided.format(name=first), guided.format(name=second), unguided.format(name=first)]


def _add_span(sheet: CardSheet, band: QRectF, label: str, feeds: np.ndarray) -> None:
    """Add the three feeds of the early rounds, or those of the late ones."""
    side = QRectF(band.left(), band.top(), SIDE_WIDTH - 6, band.height())
    sheet.write(side, _label(label, SPAN_FONT))
    shown_to_both = set(np.intersect1d(feeds[0], feeds[1]).tolist())
    for column, (cell, feed) in enumerate(zip(_columns(band), feeds)):
        has_recommender = column < 2
        color = ACCENT if has_recommender else BASELINE
        box = cell.adjusted(4, 4, -4, -4)
        sheet.panel(box, sheet.tint(color, 0.08), radius=14, outline=QPen(color, 3))
        framed = shown_to_both if has_recommender else set()
        _add_feed(sheet, box.adjusted(8, 2, -8, -6), feed, framed)


def _add_feed(sheet: CardSheet, box: QRectF, feed: np.ndarray, framed: set[int]) -> None:
    """Add a feed's different cards, and then its repeats. `feed` has a row for each round."""
    shown = feed[feed >= 0].tolist()  # -1 is an empty place in a list
    different = list(dict.fromkeys(shown))
    repeats = [item for place, item in enumerate(shown) if item in shown[:place]]
    head = cut_top(box, LINE_HEIGHT)
    if len(feed) == SPAN:  # only a whole span is counted
        sheet.write(head, _label(count_text(len(different), len(repeats)), COUNT_FONT))

    cells = _centred_cells(box, SPAN * feed.shape[1])
    frame = QPen(SHARED, cells[0].width() / 11)
    cards = [
        Card(item, frame=frame if item in framed else None, drawn_width=COVER_WIDTH)
        for item in different
    ]
    cards += [Card(item, is_faded=True, drawn_width=COVER_WIDTH) for item in repeats]
    sheet.row(cells, cards)


def count_text(different: int, repeats: int) -> str:
    first = ngettext("{count} different", "{count} different", different).format(count=different)
    again = ngettext("{count} repeat", "{count} repeats", repeats).format(count=repeats)
    return f"{first} + {again}"


def _centred_cells(box: QRectF, count: int) -> list[QRectF]:
    """Make cells of a card's shape, as large as fit, close together in the middle of the box."""
    across = best_across(box, count, CARD_ASPECT)
    lines = math.ceil(count / across)
    width = min(box.width() / across, box.height() / lines / CARD_ASPECT)
    grid = QRectF(0, 0, across * width, lines * width * CARD_ASPECT)
    grid.moveCenter(box.center())
    cells = grid_cells(grid.topLeft(), width, width * CARD_ASPECT, count, across)
    return [cell.adjusted(3, 3, -3, -5) for cell in cells]
