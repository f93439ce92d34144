"""What the projector shows of a blind test: the class's guess, and then the bars."""

from collections.abc import Sequence

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QFont, QPainter, QPen
from AnyQt.QtWidgets import QButtonGroup, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.experiments.blind_test import Bar
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.leading.pictures import BlindTestResults
from orangecontrib.tasteogram.widgets.views.colors import BASELINE, blend, muted, series_color
from orangecontrib.tasteogram.widgets.views.text import (
    Note,
    PaintedView,
    face_the_reader,
    paint_whole,
    scaled,
    sized,
)


class Guess(QWidget):
    """A large button for each source of cards, for the class to guess which will win."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.question = Note()
        self.count = Note()
        self.question.setFont(scaled(self.font(), 2.6, bold=True))
        self.count.setFont(scaled(self.font(), 1.7))
        self.buttons = QButtonGroup(self)
        self.column = QVBoxLayout(self)
        self.buttons.idClicked.connect(self.chosen)
        self.sources: Sequence[str] = ()
        self.column.setContentsMargins(60, 20, 60, 20)
        self.column.setSpacing(14)
        for note in (self.question, self.count):
            note.setAlignment(Qt.AlignCenter)
            self.column.addWidget(note)

    def show_round(self, last: Round, count: str) -> None:
        """Show the round's sources and the class's guess. `count` says how many have answered."""
        self.question.say([_("Which cards will we like the most?")])
        self.count.say([count])
        if last.sources != self.sources:
            self.sources = last.sources
            self._make_buttons()
        self.buttons.setExclusive(False)  # or a checked button could not be unchecked
        for place, source in enumerate(last.sources):
            is_guess = place == last.guess
            text = _("Our guess: {source}").format(source=source) if is_guess else source
            button = self.buttons.button(place)
            button.setText(text.replace("&", "&&"))
            button.setChecked(is_guess)

    def _make_buttons(self) -> None:
        """Make a large button for each source, in place of the earlier ones."""
        for button in self.buttons.buttons():
            self.buttons.removeButton(button)
            button.setParent(None)
        for place in range(len(self.sources)):
            button = QPushButton(checkable=True, autoDefault=False, maximumHeight=110)
            button.setFont(scaled(self.font(), 2.2, bold=True))
            button.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Expanding)
            self.buttons.addButton(button, place)
            self.column.insertWidget(place + 1, button, 2)


class Bars(PaintedView):
    """A blind test's verdict, over a bar for each source of cards."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: BlindTestResults | None = None

    def show_results(self, results: BlindTestResults) -> None:
        self.shown = results
        rows = (f"{_name(bar, results)}: {_figure(bar, results)}." for bar in results.bars)
        self.setAccessibleName(" ".join([results.sentence, *rows]))
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        """Paint the sentence at the top, a bar for each source, and a footnote."""
        if (shown := self.shown) is None:
            return
        painter.setRenderHint(QPainter.Antialiasing)
        painter.fillRect(self.rect(), self.paper)
        face_the_reader(painter, self)
        room = QRectF(self.rect()).adjusted(30, 16, -30, -12)
        head = QRectF(room.left(), room.top(), room.width(), room.height() / 4)
        foot = QRectF(room.left(), room.bottom() - 30, room.width(), 30)
        head_height = paint_whole(
            painter, head, shown.sentence, self._font(32, bold=True), self.ink
        )
        paint_whole(painter, foot, _footnote(shown), self._font(19), muted(self.palette()))

        top = head.top() + head_height + 20
        row_height = min((foot.top() - top) / max(len(shown.bars), 1), self.height() / 4)
        for place, bar in enumerate(shown.bars):
            row = QRectF(room.left(), top + place * row_height, room.width(), row_height - 16)
            self._paint_row(painter, row, bar, shown)

    def _font(self, pixels: float, bold: bool = False) -> QFont:
        """A font of this size in a view 620 pixels high, and in proportion in any other."""
        return sized(self.font(), max(round(pixels * self.height() / 620), 10), bold)

    def _paint_row(self, painter: QPainter, row: QRectF, bar: Bar, shown: BlindTestResults) -> None:
        """Paint a source's name and figure, over its bar."""
        ink = self.ink
        words = row.adjusted(0, 0, 0, -0.6 * row.height())
        left = words.adjusted(0, 0, -0.45 * words.width(), 0)
        right = words.adjusted(left.width(), 0, 0, 0)
        font = sized(self.font(), max(round(0.55 * words.height()), 10), bold=True)
        paint_whole(painter, left, _name(bar, shown), font, ink, Qt.AlignVCenter)
        paint_whole(painter, right, _figure(bar, shown), font, ink, Qt.AlignRight | Qt.AlignVCenter)

        is_chance = bar.source == len(shown.round.sources) - 1  # the random cards come last
        color = BASELINE if is_chance else series_color(bar.source)
        track = row.adjusted(0, words.height(), 0, 0)
        if shown.in_detail:
            self._paint_share(painter, track, bar, color)
        else:
            self._paint_ten(painter, track, bar.in_ten, color)

    @property
    def _track_color(self) -> QColor:
        return blend(self.paper, self.ink, 0.08)

    def _paint_ten(self, painter: QPainter, track: QRectF, liked: int, color: QColor) -> None:
        """Paint ten boxes and fill the `liked` ones, so that counting them gives the figure."""
        width = track.width() / 10
        painter.setPen(Qt.NoPen)
        for place in range(10):
            box = QRectF(track.left() + place * width, track.top(), width - 10, track.height())
            painter.setBrush(color if place < liked else self._track_color)
            painter.drawRoundedRect(box, 10, 10)

    def _paint_share(self, painter: QPainter, track: QRectF, bar: Bar, color: QColor) -> None:
        """Paint the share that was liked as a bar, with a line for its margin of error."""

        def point_at(share: float) -> QPointF:
            within = min(max(share, 0), 1)
            return QPointF(track.left() + within * track.width(), track.center().y())

        painter.fillRect(track, self._track_color)
        painter.fillRect(track.adjusted(0, 0, -track.width() * (1 - bar.share), 0), color)
        painter.setPen(QPen(self.ink, 2))
        painter.drawLine(point_at(bar.share - bar.margin), point_at(bar.share + bar.margin))


def _name(bar: Bar, shown: BlindTestResults) -> str:
    source = shown.round.sources[bar.source]
    if bar.source == shown.round.guess:
        return _("{source} (our guess)").format(source=source)
    return source


def _figure(bar: Bar, shown: BlindTestResults) -> str:
    if not shown.in_detail:
        return _("we liked {count} of every 10").format(count=bar.in_ten)
    text = _("{percent}% liked ({liked} of {shown})")
    return text.format(percent=round(100 * bar.share), liked=bar.liked, shown=bar.shown)


def _footnote(shown: BlindTestResults) -> str:
    """Explain the thin line, and name the sources that got no bar."""
    drawn = {bar.source for bar in shown.bars}
    lacking = [name for source, name in enumerate(shown.round.sources) if source not in drawn]
    notes = []
    if shown.in_detail:
        notes.append(_("The thin line shows how far a bar could be off by luck."))
    if lacking:
        note = _("Too few of us had such cards for a bar: {sources}.")
        notes.append(note.format(sources=listing(lacking)))
    return " ".join(notes)
