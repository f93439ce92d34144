"""Showing text, which may be a user's, as plain text: in labels, tooltips and painted views."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextLayout,
    QTextOption,
)
from AnyQt.QtWidgets import QLabel, QStackedWidget, QStyle, QWidget

from orangecontrib.tasteogram.i18n import is_read_from_right, language, speaking

ANYWHERE_IF_NEEDED = QTextOption.WrapAtWordBoundaryOrAnywhere
SHRUNK_FOR_A_WORD = 0.6
"""Letters shrink to this share of their size before a word is broken."""


def tooltip(*lines: str) -> str:
    """Make a tooltip of plain lines, which Qt would otherwise take for HTML."""
    return f"<qt>{'<br>'.join(map(escape, lines))}</qt>"


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    """A copy of the font that is `factor` times as large, for ordinary controls."""
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    return result


def sized(font: QFont, pixels: float, bold: bool = False) -> QFont:
    """A copy of the font that is so many pixels high, for drawings that are laid out in pixels."""
    result = QFont(font)
    result.setPixelSize(max(round(pixels), 1))
    result.setBold(bold)
    return result


def face_the_reader(painter: QPainter, view: QWidget) -> None:
    """Mirror all that is painted from now on, if the view is read from right to left."""
    if view.isRightToLeft():
        painter.translate(view.width(), 0)
        painter.scale(-1, 1)


@contextmanager
def unmirrored(painter: QPainter, rect: QRectF) -> Iterator[bool]:
    """Undo `face_the_reader` within one box, and yield whether there was a mirror to undo.

    Letters and pictures move to their mirrored place, but must not themselves be flipped.
    """
    transform = painter.worldTransform()
    is_mirrored = transform.determinant() < 0
    if is_mirrored:
        painter.translate(rect.left() + rect.right(), 0)
        painter.scale(-1, 1)
    try:
        yield is_mirrored
    finally:
        painter.setWorldTransform(transform)


def _line_starts(
    text: str, font: QFont, width: float, wrap: QTextOption.WrapMode = ANYWHERE_IF_NEEDED
) -> list[int]:
    """Wrap the text at this width, and give where each line starts, in bytes of UTF-16."""
    layout = QTextLayout(text, font)
    option = QTextOption()
    option.setWrapMode(wrap)
    layout.setTextOption(option)
    layout.beginLayout()
    starts = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    return starts


def fitting(font: QFont, text: str, room: QRectF) -> QFont:
    """The font, or a smaller one if need be, in which `paint_text` shows the whole text."""
    for pixels in range(font.pixelSize(), 1, -1):
        smaller = sized(font, pixels, font.bold())
        lines = _line_starts(text, smaller, room.width())
        breaks_a_word = lines != _line_starts(text, smaller, room.width(), QTextOption.WordWrap)
        if breaks_a_word and pixels > SHRUNK_FOR_A_WORD * font.pixelSize():
            continue
        if len(lines) <= _most_lines(smaller, room):
            return smaller
    return sized(font, 1, font.bold())


def _most_lines(font: QFont, room: QRectF) -> int:
    """How many lines fit in the room. One is always written, and a near miss counts as a fit."""
    return max(int(room.height() / QFontMetricsF(font).height() + 0.05), 1)


def text_height(room: QRectF, text: str, font: QFont) -> float:
    """The height that `paint_text` would use."""
    lines = min(len(_line_starts(text, font, room.width())), _most_lines(font, room))
    return lines * QFontMetricsF(font).height()


def paint_whole(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignLeft,
) -> float:
    """Paint as `paint_text` does, but shrink the letters instead of cutting the text short.

    The font must come from `sized`.
    """
    return paint_text(painter, rect, text, fitting(font, text, rect), color, align)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignLeft,
) -> float:
    """Wrap text into `rect`, ending with … if it does not fit. Returns the height used."""
    metrics = QFontMetricsF(font)
    line_height = metrics.height()
    units = text.encode("utf-16-le")  # Qt's positions count an emoji as two letters
    starts = _line_starts(text, font, rect.width())[: _most_lines(font, rect)]
    ends = [*starts[1:], len(units)]  # the last line takes all the rest, and is then elided
    top = rect.top()
    if align & Qt.AlignVCenter:
        top += (rect.height() - line_height * len(starts)) / 2

    painter.setFont(font)
    painter.setPen(color)
    # Each line runs as the whole text does, whichever script it happens to begin with.
    painter.setLayoutDirection(Qt.RightToLeft if is_read_from_right(text) else Qt.LeftToRight)
    with unmirrored(painter, rect) as is_mirrored:
        align = QStyle.visualAlignment(Qt.RightToLeft if is_mirrored else Qt.LeftToRight, align)
        for line, (start, end) in enumerate(zip(starts, ends)):
            words = units[start:end].decode("utf-16-le").strip()
            words = metrics.elidedText(words, Qt.ElideRight, rect.width() + 1)
            box = QRectF(rect.left(), top + line * line_height, rect.width(), line_height)
            painter.drawText(box, align | Qt.TextSingleLine | Qt.TextDontClip, words)
    painter.setLayoutDirection(Qt.LayoutDirectionAuto)
    return line_height * len(starts)


class PaintedView(QWidget):
    """A view that paints itself, in the language that was spoken when it last got its content.

    Qt paints later, outside any `with speaking(...)`. Remembering the language lets one view serve
    both a widget, in the teacher's language, and a slide, in the class's.
    """

    _language = ""

    def redraw(self) -> None:
        """Call this when the content has changed."""
        self._language = language()
        self.update()

    @property
    def language(self) -> str:
        return self._language or language()

    @property
    def ink(self) -> QColor:
        return self.palette().color(QPalette.Text)

    @property
    def paper(self) -> QColor:
        return self.palette().color(QPalette.Base)

    def paintEvent(self, event: QPaintEvent) -> None:
        with speaking(self.language), QPainter(self) as painter:
            painter.setClipRect(event.rect())
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError


class Note(QLabel):
    """Wrapped plain text that takes no room while it has nothing to say."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, wordWrap=True, textFormat=Qt.PlainText)
        if not text:
            self.hide()

    @classmethod
    def of_width(cls, width: int) -> "Note":
        """Make a note that holds its width while it is empty.

        A panel of controls gets its width once, perhaps before there is anything to say.
        """
        note = cls()
        note.setFixedWidth(width)
        policy = note.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        note.setSizePolicy(policy)
        return note

    def say(self, sentences: Iterable[str], between: str = "\n\n") -> None:
        """Show those of the sentences that are not empty; or hide, if there are none."""
        self.setText(between.join(filter(None, sentences)))
        self.setVisible(bool(self.text()))


class Stage(QStackedWidget):
    """A main area: a view or, in its place, one large sentence, so that it is never blank."""

    def __init__(self, *views: QWidget) -> None:
        super().__init__()
        self.sentence = QLabel(wordWrap=True, textFormat=Qt.PlainText, alignment=Qt.AlignCenter)
        self.sentence.setFont(scaled(self.font(), 1.6))
        self.sentence.setMargin(40)
        for widget in (self.sentence, *views):
            self.addWidget(widget)

    def say(self, sentence: str) -> None:
        """Show the sentence in place of any view."""
        self.sentence.setText(sentence)
        self.setCurrentWidget(self.sentence)

    def present(self, view: QWidget, unless: str = "") -> None:
        """Show the view, `unless` there is a sentence to say in its place."""
        self.sentence.setText(unless)
        self.setCurrentWidget(self.sentence if unless else view)
