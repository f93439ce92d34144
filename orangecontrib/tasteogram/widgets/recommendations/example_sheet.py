"""Painting one pupil's working: their cards beside each neighbor's, and the tally."""

from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen, QPicture
from AnyQt.QtWidgets import QToolTip, QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.sentences import decimal_text, tie_rule
from orangecontrib.tasteogram.explaining.worked_example import NeighborCards, WorkedExample
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED, paint_badge, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized, tooltip

# At 100% zoom, in pixels.
MARGIN, LABEL, CARD, ROW, TALLY, LINE = 12, 132, 72, 118, 320, 54
LEAST_WIDTH = 2 * MARGIN + LABEL + 2 * CARD
NARROW_TALLY = 250
MOST_CARDS = 28


class ExampleSheet(QWidget):
    toggled = Signal(str)
    """One of the pupil's own cards was clicked: its title."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(mouseTracking=True)
        self.pictures, self.zoom, self.fractions = pictures, 1.0, False
        self.example: WorkedExample | None = None
        self.spots: list[tuple[QRectF, str, str]] = []
        """Places on the sheet, each with a tooltip and the title that a click toggles, or ""."""
        pictures.changed.connect(self.update)

    def show_example(self, example: WorkedExample | None, zoom: float, fractions: bool) -> None:
        self.example, self.zoom, self.fractions = example, zoom, fractions
        self.setMinimumWidth(round(LEAST_WIDTH * zoom))
        self._measure()
        self.update()

    def _measure(self) -> None:
        scratch = QPicture()
        painter = QPainter(scratch)
        height = self._paint(painter, QRectF())
        painter.end()
        self.setMinimumHeight(round(height * self.zoom))

    def _paint(self, painter: QPainter, visible: QRectF) -> float:
        if self.example is None:
            return 0
        page = _Page(self, painter, self.example, visible)
        height = page.paint(self.width() / self.zoom)
        self.spots = page.spots
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(event.rect(), self.palette().base())
        painter.setRenderHint(QPainter.Antialiasing)
        painter.scale(self.zoom, self.zoom)
        self._paint(painter, painter.transform().inverted()[0].mapRect(QRectF(event.rect())))
        painter.end()

    def _spot(self, event: QMouseEvent) -> tuple[str, str]:
        point = QPointF(event.pos()) / self.zoom
        return next(
            ((tip, title) for box, tip, title in self.spots if box.contains(point)), ("", "")
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.ToolTip:
            QToolTip.showText(event.globalPos(), self._spot(event)[0], self)
            return True
        if event.type() == QEvent.Resize:
            self._measure()
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.PointingHandCursor if self._spot(event)[1] else Qt.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.LeftButton and (title := self._spot(event)[1]):
            self.toggled.emit(title)


class _Page:
    """One pass over the sheet, from the top down. Only cards inside `visible` are drawn."""

    def __init__(
        self, sheet: ExampleSheet, painter: QPainter, example: WorkedExample, visible: QRectF
    ) -> None:
        self.painter, self.example, self.visible = painter, example, visible
        self.pictures, self.font, self.fractions = sheet.pictures, sheet.font(), sheet.fractions
        palette = sheet.palette()
        self.ink, self.base = palette.color(QPalette.Text), palette.color(QPalette.Base)
        self.quiet = muted(palette)
        self.spots: list[tuple[QRectF, str, str]] = []
        self.column = QRectF()

    def paint(self, width: float) -> float:
        """Returns the height of it all."""
        if (
            width < LEAST_WIDTH + MARGIN + NARROW_TALLY
        ):  # the votes first, or they would be far down
            self.column = QRectF(MARGIN, MARGIN, width - 2 * MARGIN, 1e6)
            self._tally()
            self._hands()
            return self.column.top() + MARGIN
        tally = TALLY if self.example.by_votes else (width - 3 * MARGIN) / 2
        tally = min(tally, max(width - LEAST_WIDTH - MARGIN - CARD, NARROW_TALLY))
        self.column = QRectF(MARGIN, MARGIN, width - tally - 3 * MARGIN, 1e6)
        self._hands()
        left = self.column.top()
        self.column = QRectF(width - tally - MARGIN, MARGIN, tally, 1e6)
        self._tally()
        return max(left, self.column.top()) + MARGIN

    def _take(self, height: float) -> QRectF:
        box = QRectF(self.column.left(), self.column.top(), self.column.width(), height)
        self.column.setTop(box.bottom())
        return box

    def _write(self, box: QRectF, text: str, size: int, color: QColor, bold: bool = False) -> float:
        return paint_text(self.painter, box, text, sized(self.font, size, bold), color)

    def _heading(self, text: str) -> None:
        self._take(self._write(self.column, text, 16, self.ink, bold=True) + 6)

    def _note(self, text: str) -> None:
        self._take(self._write(self.column, text, 13, self.quiet) + 8)

    def _hands(self) -> None:
        example = self.example
        own = [*example.own, *example.removed]
        own = sorted(own) if example.own == sorted(example.own) else own  # or in order of time
        count = len(example.own)
        picks = ngettext("{count} pick", "{count} picks", count).format(count=count)
        if example.by_votes:
            cards, items = _("1. Who shares the most cards?"), _("1. Who shares the most items?")
            self._heading(cards if example.data.is_class else items)
        self._row(example.name, [picks], own[:MOST_CARDS], len(own), None)
        for other in example.neighbors:
            self._hand(other)
        self._more(example.more_neighbors)
        if example.tied:
            self._take(8)
            self._heading(_("Just as similar, but left out by the tie"))
            self._note(tie_rule())
            for other in example.tied:
                self._hand(other)
            self._more(example.more_tied)

    def _more(self, count: int) -> None:
        if count:
            self._note(ngettext("and {count} more", "and {count} more", count).format(count=count))

    def _hand(self, other: NeighborCards) -> None:
        shared = len(other.shared)
        sums = [ngettext("{count} shared", "{count} shared", shared).format(count=shared)]
        if self.fractions:
            sums.append(f"{shared}/{other.union} = {decimal_text(shared, other.union)}")
        elif not self.example.evidence.equal_picks:  # then the count alone does not decide
            sums.append(_("out of {count}").format(count=other.union))
        half = max(MOST_CARDS // 2, MOST_CARDS - len(other.others))
        cards = [*other.shared[:half], *other.others][:MOST_CARDS]
        self._row(other.name, sums, cards, shared + len(other.others), other)

    def _row(
        self,
        name: str,
        sums: list[str],
        cards: list[int],
        count: int,
        other: NeighborCards | None,
    ) -> None:
        """A name and its cards; `other` is None for the pupil's own."""
        across = max(int((self.column.width() - LABEL) // CARD), 1)
        box = self._take(ROW * max(-(-len(cards) // across), 1))
        if box.intersects(self.visible):
            tint = blend(self.base, self.ink, 0.045) if other else blend(self.base, ACCENT, 0.13)
            self.painter.setPen(Qt.NoPen)
            self.painter.setBrush(tint)
            self.painter.drawRoundedRect(box.adjusted(0, 0, 0, -4), 8, 8)
            label = QRectF(box.left() + 10, box.top() + 8, LABEL - 12, 52)
            top = label.top() + self._write(label, name, 19, self.ink, bold=True) + 2
            for i, text in enumerate(sums):
                color = SHARED if other and i == 0 else self.ink
                top += self._write(
                    QRectF(label.left(), top, LABEL - 12, 20), text, 15, color, i == 0
                )
            if other and other.new:
                self._new(box.topLeft() + QPointF(LABEL - 14, 0))
        for i, item in enumerate(cards):
            down, right = divmod(i, across)
            left, top = box.left() + LABEL + right * CARD, box.top() + down * ROW + 8
            self._card(QRectF(left, top, CARD - 4, ROW - 12), item, other)
        self._more(count - len(cards))

    def _card(self, box: QRectF, item: int, other: NeighborCards | None) -> None:
        example = self.example
        title = example.evidence.items[item]
        removed, tip = other is None and item in example.removed, [title]
        if other is None and example.can_change:
            tip.append(
                _("Click to put it back.") if removed else _("Click to take this pick away.")
            )
        self.spots.append((box, tooltip(*tip), title if len(tip) > 1 else ""))
        if not box.intersects(self.visible):
            return
        self.painter.setOpacity(0.25 if removed else 1)
        cover = self._cover(QRectF(box.left() + 7, box.top(), 54, 70), example.evidence, item)
        words = box.adjusted(-1, 73, 1, 0)
        paint_text(self.painter, words, title, sized(self.font, 11), self.ink, Qt.AlignHCenter)
        self.painter.setOpacity(1)
        if removed:
            self.painter.setPen(QPen(QColor("#C1272D"), 3))
            self.painter.drawLine(cover.bottomLeft(), cover.topRight())
        elif other is None and item in example.added:
            self._new(cover.topRight())
        elif other is not None and item in other.shared:
            self.painter.setPen(QPen(SHARED, 3.5))
            self.painter.setBrush(Qt.NoBrush)
            self.painter.drawRoundedRect(cover, 5, 5)
            paint_badge(self.painter, cover.topRight(), "✓", sized(self.font, 12, True), SHARED)

    def _cover(self, box: QRectF, data: Preferences, item: int) -> QRectF:
        pixmap = self.pictures.pixmap(data.picture(item))
        return paint_cover(self.painter, box, data.items[item], pixmap)

    def _new(self, corner: QPointF) -> None:
        paint_badge(self.painter, corner, _("new"), sized(self.font, 11, True), ACCENT)

    def _tally(self) -> None:
        example = self.example
        self._heading(_("2. What do they vote for?") if example.by_votes else _("Recommended"))
        for found in example.tally[: example.listed]:
            self._line(found, listed=True)
        for note in example.notes:
            self._note(note)
        if rest := example.tally[example.listed :]:
            self._heading(_("Did not fit in the list"))
            for found in rest:
                self._line(found, listed=False)

    def _line(self, found: Recommendation, listed: bool) -> None:
        data, by_votes = self.example.data, self.example.by_votes
        shown = () if by_votes else found.reason.shortened(3).parts
        parts = [f"{name}: {value:.2f}" for name, value in shown]
        box = self._take(LINE if by_votes else LINE + 46)
        title = found.item
        self.spots.append((box, tooltip(title, found.score_text, found.reason.text, *parts), ""))
        if not box.intersects(self.visible):
            return
        tall = box.height() - 6
        cover = self._cover(QRectF(box.left(), box.top(), tall * 0.75, tall), data, found.position)
        if found.position in self.example.new_items:
            self._new(cover.topRight())
        elif found.tied:
            paint_badge(self.painter, cover.topRight(), _("tie"), sized(self.font, 10, True))
        left, score = box.left() + tall * 0.75 + 10, 104
        width = box.right() - left
        self._write(QRectF(left, box.top() + 3, width, 20), title, 14, self.ink, bold=listed)
        color, font = ACCENT if listed else self.quiet, sized(self.font, 13, True)
        under = QRectF(left, box.top() + 24, width, 18 if by_votes else 36)
        paint_text(self.painter, under, found.score_text, font, color, Qt.AlignRight)
        if by_votes:
            voters = ", ".join(part.name for part in found.reason.parts) or found.reason.text
            self._write(under.adjusted(0, 0, -score * 0.7, 0), voters, 13, self.quiet)
        else:
            used = self._write(under.adjusted(0, 0, -score, 0), found.reason.text, 13, self.ink)
            self._write(under.translated(0, used + 2), " · ".join(parts), 12, self.quiet)
