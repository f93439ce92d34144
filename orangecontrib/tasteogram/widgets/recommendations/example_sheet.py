"""One pupil's working: their cards beside each neighbor's, and the tally of the votes."""

import math
from dataclasses import replace

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPen, QResizeEvent

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.sentences import decimal_text, tie_rule
from orangecontrib.tasteogram.explaining.worked_example import NeighborCards, WorkedExample
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.widgets.views.card_view import (
    Badge,
    Card,
    CardSheet,
    CardView,
    Text,
    cut_top,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, SHARED
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

# In pixels, at 100% zoom.
MARGIN = 12
LABEL_WIDTH = 132
CARD_WIDTH, CARD_HEIGHT = 72, 118
TALLY_WIDTH = 320
NARROW_TALLY_WIDTH = 250
LEAST_WIDTH = 2 * MARGIN + LABEL_WIDTH + 2 * CARD_WIDTH
ENDLESS = 1e6
"""The height of a column, since the sheet scrolls."""

MOST_CARDS = 28
"""The most cards that are shown for one person."""


class ExampleSheet(CardView):
    """Shows a worked example. It makes itself as high as its content, for a scroll area."""

    toggled = Signal(str)
    """One of the pupil's own cards was clicked: its title."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.example: WorkedExample | None = None
        self.zoom = 1.0
        self.fractions = False
        self.card_clicked.connect(lambda item: self.toggled.emit(self.sheet.title(item)))

    def show_example(self, example: WorkedExample | None, zoom: float, fractions: bool) -> None:
        self.example = example
        self.zoom = zoom
        self.fractions = fractions
        self.redraw()
        self.setMinimumWidth(round(LEAST_WIDTH * zoom))
        self._fit_height()

    def scale(self) -> float:
        return self.zoom

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _fit_height(self) -> None:
        self.setMinimumHeight(round(self.sheet.height * self.zoom))

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Lay out the neighbors on the left and the votes on the right, or both in one column."""
        if (example := self.example) is None:
            return None
        sheet = self.new_sheet(example.evidence)
        width = room.width()
        if width < LEAST_WIDTH + MARGIN + NARROW_TALLY_WIDTH:
            # There is room for one column. The votes come first, or they would be far down.
            people = tally = QRectF(MARGIN, MARGIN, width - 2 * MARGIN, ENDLESS)
        else:
            wanted = TALLY_WIDTH if example.by_votes else (width - 3 * MARGIN) / 2
            widest = max(width - LEAST_WIDTH - MARGIN - CARD_WIDTH, NARROW_TALLY_WIDTH)
            tally_width = min(wanted, widest)
            people = QRectF(MARGIN, MARGIN, width - tally_width - 3 * MARGIN, ENDLESS)
            tally = QRectF(width - tally_width - MARGIN, MARGIN, tally_width, ENDLESS)
        _TallyColumn(sheet, tally, example).add()
        _PeopleColumn(sheet, people, example).add(self.fractions)
        sheet.height = max(people.top(), tally.top()) + MARGIN
        return sheet


class _Column:
    """Fills a column of the sheet from the top down. `room` is what is left of it."""

    def __init__(self, sheet: CardSheet, room: QRectF, example: WorkedExample) -> None:
        self.sheet = sheet
        self.room = room
        self.example = example

    def heading(self, words: str) -> None:
        self.sheet.write_down(self.room, Text(words, 16, bold=True), gap=6)

    def note(self, words: str) -> None:
        self.sheet.write_down(self.room, Text(words, 13, self.sheet.quiet), gap=8)


def _new_badge() -> Badge:
    return Badge(_("new"), 11, ACCENT)


class _PeopleColumn(_Column):
    """The pupil's own cards, each neighbor's, and the cards of those who lost a tie."""

    def add(self, fractions: bool) -> None:
        """Add the person's own picks, then each neighbor's, and then those who lost a tie."""
        example = self.example
        if example.by_votes:
            if looks_like_a_class(example.data):
                self.heading(_("1. Who shares the most cards?"))
            else:
                self.heading(_("1. Who shares the most items?"))
        self._own_row()
        for other in example.neighbors:
            self._neighbor_row(other, fractions)
        self._more(example.more_neighbors)
        if example.tied:
            cut_top(self.room, 8)
            self.heading(_("Just as similar, but left out by the tie"))
            self.note(tie_rule())
            for other in example.tied:
                self._neighbor_row(other, fractions)
            self._more(example.more_tied)

    def _more(self, count: int) -> None:
        if count:
            self.note(ngettext("and {count} more", "and {count} more", count).format(count=count))

    def _own_row(self) -> None:
        example = self.example
        items = [*example.own, *example.removed]
        if example.own == sorted(example.own):  # otherwise they are in order of time, and stay so
            items.sort()
        count = len(example.own)
        picks = ngettext("{count} pick", "{count} picks", count).format(count=count)
        cards = [self._own_card(item) for item in items[:MOST_CARDS]]
        self._row(example.name, [Text(picks, 15, bold=True)], cards, self.sheet.tint(ACCENT, 0.13))
        self._more(len(items) - len(cards))

    def _own_card(self, item: int) -> Card:
        """One of the pupil's own cards, marked if a "what if" has added or removed it."""
        card = self._plain_card(item)
        is_removed = item in self.example.removed
        if self.example.can_change:
            hint = _("Click to put it back.") if is_removed else _("Click to take this pick away.")
            card = replace(card, tip=[*card.tip, hint], is_clickable=True)
        if is_removed:
            return replace(card, is_faded=True, is_crossed_out=True)
        if item in self.example.added:
            return replace(card, badge=_new_badge())
        return card

    def _plain_card(self, item: int) -> Card:
        return self.sheet.titled_card(item, 11, tip=[self.sheet.title(item)])

    def _neighbor_row(self, other: NeighborCards, fractions: bool) -> None:
        """Add a neighbor's cards, with the shared ones first and ticked."""
        count = len(other.shared)
        shared = ngettext("{count} shared", "{count} shared", count).format(count=count)
        sums = [Text(shared, 15, SHARED, bold=True)]
        if fractions:
            sums.append(Text(f"{count}/{other.union} = {decimal_text(count, other.union)}", 15))
        elif not self.example.evidence.equal_picks:  # then the count alone does not decide
            sums.append(Text(_("out of {count}").format(count=other.union), 15))

        # Where there are too many, the shared cards leave half of the places to the others.
        most_shared = max(MOST_CARDS // 2, MOST_CARDS - len(other.others))
        cards = [
            replace(self._plain_card(item), frame=QPen(SHARED, 3.5), badge=Badge("✓", 12, SHARED))
            for item in other.shared[:most_shared]
        ]
        cards += map(self._plain_card, other.others[: MOST_CARDS - len(cards)])
        box = self._row(other.name, sums, cards, self.sheet.tint(self.sheet.ink, 0.045))
        if other.new:
            self.sheet.badge(box.topLeft() + QPointF(LABEL_WIDTH - 14, 0), _new_badge())
        self._more(count + len(other.others) - len(cards))

    def _row(self, name: str, sums: list[Text], cards: list[Card], ground: QColor) -> QRectF:
        """Add a name with its sums, and its cards on as many lines as they need."""
        across = max(int((self.room.width() - LABEL_WIDTH) // CARD_WIDTH), 1)
        box = cut_top(self.room, CARD_HEIGHT * max(math.ceil(len(cards) / across), 1))
        self.sheet.panel(box.adjusted(0, 0, 0, -4), ground)
        label = QRectF(box.left() + 10, box.top() + 8, LABEL_WIDTH - 12, CARD_HEIGHT)
        self.sheet.write_down(label, Text(name, 19, bold=True, most_lines=2), gap=2)
        self.sheet.write(label, *(text._replace(most_lines=1) for text in sums))
        corner = box.topLeft() + QPointF(LABEL_WIDTH - 1, 8)
        cells = grid_cells(corner, CARD_WIDTH, CARD_HEIGHT, len(cards), across, gap=2)
        cells = [cell.adjusted(0, 0, 0, -12) for cell in cells]
        self.sheet.row(cells, cards, caption_height=34, cover_width=54)
        return box


class _TallyColumn(_Column):
    """The recommended items with their scores, and then those that did not fit in the list."""

    def add(self) -> None:
        """Add the items that are in the list, and then those that did not fit in it."""
        example = self.example
        self.heading(_("2. What do they vote for?") if example.by_votes else _("Recommended"))
        for found in example.tally[: example.listed]:
            self._entry(found, is_listed=True)
        for note in example.notes:
            self.note(note)
        if rest := example.tally[example.listed :]:
            self.heading(_("Did not fit in the list"))
            for found in rest:
                self._entry(found, is_listed=False)

    def _entry(self, found: Recommendation, is_listed: bool) -> None:
        """Add an item with its score, and its voters or the largest parts of its reason."""
        sheet = self.sheet
        by_votes = self.example.by_votes
        largest_parts = () if by_votes else found.reason.shortened(3).parts
        parts = [f"{name}: {value:.2f}" for name, value in largest_parts]
        tip = [found.item, found.score_text, found.reason.text, *parts]
        card = Card(found.position, badge=self._badge(found), tip=tip, data=self.example.data)
        box = cut_top(self.room, 54 if by_votes else 100).adjusted(0, 0, 0, -6)
        words = sheet.list_entry(box, card).adjusted(2, 3, 0, 4)

        sheet.write(cut_top(words, 21), Text(found.item, 14, bold=is_listed))
        color = ACCENT if is_listed else sheet.quiet
        score = Text(found.score_text, 13, color, bold=True, align=Qt.AlignRight)
        sheet.write(words, score._replace(most_lines=1 if by_votes else 2))
        if by_votes:
            voters = ", ".join(part.name for part in found.reason.parts) or found.reason.text
            sheet.write(words.adjusted(0, 0, -73, 0), Text(voters, 13, sheet.quiet, most_lines=1))
        else:
            beside_score = words.adjusted(0, 0, -104, 0)
            cut_top(words, sheet.write(beside_score, Text(found.reason.text, 13, most_lines=2)) + 2)
            sheet.write(words, Text(" · ".join(parts), 12, sheet.quiet, most_lines=2))

    def _badge(self, found: Recommendation) -> Badge | None:
        if found.position in self.example.new_items:
            return _new_badge()
        if found.tied:
            return Badge(_("tie"), 10)
        return None
