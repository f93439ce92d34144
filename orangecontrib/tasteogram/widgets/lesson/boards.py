"""Lesson's own views: lists of names, joining, a question, and another view enlarged."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from string import ascii_uppercase

from AnyQt.QtCore import QEvent, QRectF, QRegularExpression, QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPalette,
    QRegularExpressionValidator,
)
from AnyQt.QtWidgets import (
    QGraphicsScene,
    QGraphicsView,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom.lesson_state import CHOICES
from orangecontrib.tasteogram.i18n import isolated
from orangecontrib.tasteogram.leading.pictures import Joining, NameLists, ShownQuestion
from orangecontrib.tasteogram.teaching.script import Question
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.lesson.stickers import Stickers
from orangecontrib.tasteogram.widgets.views.card_view import cut_top
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, SHARED, legible
from orangecontrib.tasteogram.widgets.views.text import (
    Note,
    PaintedView,
    face_the_reader,
    paint_whole,
    sized,
)

LISTS_IN_A_BAND = 5
LONG_NAME = 9
"""A name that is wider than so many times its letters' height shrinks alone, not with the others.
"""
LINE_SPACING = 1.25


class Zoomed(QGraphicsView):
    """Lays a view out at one size, and enlarges it as a whole."""

    def __init__(self, view: QWidget, width: int, height: int) -> None:
        super().__init__(frameShape=QGraphicsView.NoFrame, focusPolicy=Qt.NoFocus)
        self.setScene(QGraphicsScene(self))
        view.setFixedSize(QSize(width, height))
        palette = view.palette()
        palette.setColor(QPalette.Window, palette.color(QPalette.Base))
        view.setPalette(palette)
        self.proxy = self.scene().addWidget(view)
        self.setRenderHints(QPainter.Antialiasing | QPainter.SmoothPixmapTransform)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QEvent) -> None:
        super().resizeEvent(event)
        self.fitInView(self.proxy, Qt.KeepAspectRatio)


class NameBoard(PaintedView):
    """Lists of names side by side, in one band or several, in the largest letters that fit."""

    def __init__(self) -> None:
        super().__init__()
        self.lists: Mapping[str, Sequence[str]] = {}

    def show_names(self, shown: NameLists) -> None:
        self.lists = shown.lists
        lists = (", ".join([heading, *names]) for heading, names in self.lists.items())
        self.setAccessibleName(". ".join(lists))
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        """Paint the lists of names side by side, in several bands if there are many."""
        bands = math.ceil(len(self.lists) / LISTS_IN_A_BAND) or 1
        across = math.ceil(len(self.lists) / bands) or 1
        width, height = self.width() / across, self.height() / bands
        heading_height = height / 11 if bands == 1 else height / 9
        pixels = 0.65 * heading_height
        font = sized(self.font(), pixels, bold=True)
        face_the_reader(painter, self)
        for place, (heading, names) in enumerate(self.lists.items()):
            band, column = divmod(place, across)
            box = QRectF(
                column * width + 16, band * height, width - 16, height - heading_height / 3
            )
            top = cut_top(box, heading_height)
            paint_whole(painter, top, heading, font, legible(ACCENT, self.palette()))
            self._paint_names(painter, box, names, largest=pixels)

    def _paint_names(
        self, painter: QPainter, box: QRectF, names: Sequence[str], largest: float
    ) -> None:
        """Paint the names in as many columns as lets their letters be largest."""
        metrics = QFontMetricsF(sized(self.font(), 100))
        # In letters' heights, with a gap to the next column.
        widest = min(max(map(metrics.horizontalAdvance, names), default=0) / 100, LONG_NAME) + 0.6

        def pixels_with(columns: int) -> float:
            rows = max(math.ceil(len(names) / columns), 1)
            return min(largest, box.height() / rows / LINE_SPACING, box.width() / columns / widest)

        columns = max(range(1, 7), key=pixels_with)
        rows = math.ceil(len(names) / columns)
        pixels = pixels_with(columns)
        font = sized(self.font(), int(pixels))
        width = box.width() / columns
        for place, name in enumerate(names):
            column, row = divmod(place, rows)
            top = box.top() + row * LINE_SPACING * pixels
            paint_whole(
                painter,
                QRectF(box.left() + column * width, top, width - pixels / 3, pixels),
                name,
                font,
                self.ink,
            )


class JoinBoard(QWidget):
    """The survey's QR code, beside either who has joined or what to do on the tablets."""

    def __init__(self) -> None:
        super().__init__()
        self.code = QrCode()
        self.names = NameBoard()
        self.task = Note()
        self.task.setAlignment(Qt.AlignCenter)
        self.stickers = Stickers()
        self.to_do = QWidget()
        column = QVBoxLayout(self.to_do)
        column.addWidget(self.stickers, 1)
        column.addWidget(self.task, 1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for view, share in ((self.code, 2), (self.names, 2), (self.to_do, 4)):
            layout.addWidget(view, share)

    def show_joining(self, shown: Joining) -> None:
        self.code.show_link(shown.link, shown.is_open)
        self.task.say([shown.beside] if isinstance(shown.beside, str) else [])
        self.stickers.show_stickers(shown.stickers)
        self.names.setVisible(self.task.isHidden())
        self.to_do.setVisible(self.names.isHidden())
        if isinstance(shown.beside, NameLists):
            self.names.show_names(shown.beside)


class _CountField(QLineEdit):
    """A field for a count of hands, which is `finished` by the keys that otherwise mean Next."""

    finished = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key_Space, Qt.Key_Return, Qt.Key_Enter, Qt.Key_Down):
            self.finished.emit()
        else:
            super().keyPressEvent(event)


class QuestionBoard(QWidget):
    """An exit question's choices, each beside its total or a field for its count of hands."""

    counted = Signal(list)
    """The teacher has typed how many hands went up for each choice."""
    finished = Signal()
    """The last count has been typed."""

    def __init__(self) -> None:
        super().__init__()
        self._question: Question | None = None
        self.choices = [Note() for _row in range(CHOICES)]
        self.totals = [QLabel(alignment=Qt.AlignCenter) for _row in range(CHOICES)]
        self.hands = [self._count_field(row) for row in range(CHOICES)]
        layout = QGridLayout(self)
        for row in range(CHOICES):
            layout.addWidget(self.choices[row], row, 0)
            layout.addWidget(self.totals[row], row, 1)  # only one of these two is visible
            layout.addWidget(self.hands[row], row, 1)
        layout.setSpacing(14)
        layout.setColumnStretch(0, 8)
        layout.setColumnStretch(1, 1)

    def _count_field(self, row: int) -> _CountField:
        field = _CountField(alignment=Qt.AlignCenter, accessibleName=ascii_uppercase[row])
        field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,3}"), self))
        field.setEchoMode(QLineEdit.Password)  # a count of 1 must not be on the projector
        field.textEdited.connect(self._count)
        field.finished.connect(partial(self.go_to, row + 1))
        return field

    def go_to(self, row: int) -> None:
        """Give the focus to this row's field. After the last row, the counting is finished."""
        if row < CHOICES:
            self.hands[row].setFocus(Qt.TabFocusReason)
        else:
            self.finished.emit()

    def _count(self) -> None:
        self.counted.emit([int(field.text() or 0) for field in self.hands])

    def show_question(self, shown: ShownQuestion) -> None:
        """Show the choices.

        An answered question has its totals, and an open one fields for the hands.
        """
        question, counts, is_answered = shown
        # While the teacher types, the stored counts lag behind the fields.
        is_being_counted = self.hands[0].isVisible() and question == self._question
        self._question = question
        for row, (choice, total, field) in enumerate(zip(self.choices, self.totals, self.hands)):
            is_right = is_answered and row == question.right
            letter = isolated("✓" if is_right else ascii_uppercase[row])
            choice.say([f"{letter}   {question.choices[row]}"])
            looks = "background: palette(window)"
            if is_right:
                looks = f"background: {SHARED.darker(120).name()}; color: white"
            choice.setStyleSheet(f"{looks}; border-radius: 14px; padding: 10px 24px")
            total.setText(counts[row] if counts else "")
            total.setVisible(is_answered)
            field.setVisible(not is_answered)
            if not is_being_counted:
                field.setText(total.text())

    def set_letters(self, pixels: int) -> None:
        for view in (*self.choices, *self.totals, *self.hands):
            view.setFont(sized(self.font(), pixels, bold=view in self.totals))
