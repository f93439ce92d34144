"""Lesson's own views: words alone, joining, the groups, a question, and another view enlarged."""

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
    QPaintEvent,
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
    QWidget,
)

from orangecontrib.tasteogram.classroom.lesson_state import CHOICES
from orangecontrib.tasteogram.i18n import isolated
from orangecontrib.tasteogram.leading.pictures import Joining, NameLists, ShownQuestion
from orangecontrib.tasteogram.teaching.script import Question
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED
from orangecontrib.tasteogram.widgets.views.text import (
    Note,
    face_the_reader,
    legible,
    paint_whole,
    sized,
)

LISTS_IN_A_BAND = 5
LONG_NAME = 9
"""So many times the letters' height. A longer name shrinks alone, and not with all the others."""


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


class NameBoard(QWidget):
    """Lists of names side by side, in one band or several, in the largest letters that fit."""

    def __init__(self) -> None:
        super().__init__()
        self.lists: Mapping[str, Sequence[str]] = {}

    def show_names(self, shown: NameLists) -> None:
        self.lists = shown.lists
        lists = (", ".join([heading, *names]) for heading, names in self.lists.items())
        self.setAccessibleName(". ".join(lists))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        bands = math.ceil(len(self.lists) / LISTS_IN_A_BAND) or 1
        across = math.ceil(len(self.lists) / bands) or 1
        width, height = self.width() / across, self.height() / bands
        head = height / 11 if bands == 1 else height / 9
        font = sized(self.font(), max(round(0.65 * head), 1), bold=True)
        with QPainter(self) as painter:
            face_the_reader(painter, self)
            for place, (heading, names) in enumerate(self.lists.items()):
                band, column = divmod(place, across)
                box = QRectF(column * width + 16, band * height, width - 16, height - head / 3)
                top = box.adjusted(0, 0, 0, head - box.height())
                paint_whole(painter, top, heading, font, legible(ACCENT, self.palette()))
                self._paint_names(painter, box.adjusted(0, head, 0, 0), names, 0.65 * head)

    def _paint_names(
        self, painter: QPainter, box: QRectF, names: Sequence[str], largest: float
    ) -> None:
        metrics = QFontMetricsF(sized(self.font(), 100))
        widest = min(max(map(metrics.horizontalAdvance, names), default=0) / 100, LONG_NAME) + 0.6

        def size_with(columns: int) -> float:
            down = max(-(-len(names) // columns), 1)
            return min(largest, box.height() / down / 1.25, box.width() / columns / widest)

        columns = max(range(1, 7), key=size_with)
        size, down = size_with(columns), -(-len(names) // columns)
        font, ink = sized(self.font(), max(int(size), 1)), self.palette().color(QPalette.Text)
        width = box.width() / columns
        for place, name in enumerate(names):
            column, row = divmod(place, down)
            cell = QRectF(box.left() + column * width, box.top() + row * 1.25 * size, width, size)
            paint_whole(painter, cell, name, font, ink)


class JoinBoard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.code, self.names, self.task = QrCode(), NameBoard(), Note()
        self.task.setAlignment(Qt.AlignCenter)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for view, share in ((self.code, 2), (self.names, 2), (self.task, 4)):
            layout.addWidget(view, share)

    def show_joining(self, shown: Joining) -> None:
        self.code.show_link(shown.link, shown.is_open)
        self.task.say([shown.beside] if isinstance(shown.beside, str) else [])
        self.names.setVisible(self.task.isHidden())
        if isinstance(shown.beside, NameLists):
            self.names.show_names(shown.beside)


class _Count(QLineEdit):
    finished = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key_Space, Qt.Key_Return, Qt.Key_Enter, Qt.Key_Down):
            self.finished.emit()
        else:
            super().keyPressEvent(event)


class QuestionBoard(QWidget):
    counted = Signal(list)
    """The teacher has typed how many hands went up for each choice."""
    finished = Signal()
    """The last count has been typed."""

    def __init__(self) -> None:
        super().__init__()
        self.choices, self.totals = [Note() for _c in range(CHOICES)], list[QLabel]()
        self._question: Question | None = None
        self.hands, layout = list[_Count](), QGridLayout(self)
        digits = QRegularExpressionValidator(QRegularExpression("[0-9]{0,3}"), self)
        for row, choice in enumerate(self.choices):
            self.totals.append(QLabel(alignment=Qt.AlignCenter))
            self.hands.append(field := _Count(alignment=Qt.AlignCenter))
            field.finished.connect(partial(self.go_to, row + 1))
            field.setValidator(digits)
            field.setEchoMode(QLineEdit.Password)  # a count of 1 must not be on the projector
            field.setAccessibleName(ascii_uppercase[row])
            field.textEdited.connect(self._count)
            layout.addWidget(choice, row, 0)
            for view in (self.totals[row], field):
                layout.addWidget(view, row, 1)
        layout.setSpacing(14)
        layout.setColumnStretch(0, 8)
        layout.setColumnStretch(1, 1)

    def go_to(self, row: int) -> None:
        if row < CHOICES:
            self.hands[row].setFocus(Qt.TabFocusReason)
        else:
            self.finished.emit()

    def _count(self) -> None:
        self.counted.emit([int(field.text() or 0) for field in self.hands])

    def show_question(self, shown: ShownQuestion) -> None:
        question, counts, is_answered = shown
        # While the teacher types, the stored counts lag behind the fields.
        is_being_counted = self.hands[0].isVisible() and question == self._question
        self._question = question
        for row, (choice, total, field) in enumerate(zip(self.choices, self.totals, self.hands)):
            is_right = is_answered and row == question.right
            letter = isolated("✓" if is_right else ascii_uppercase[row])
            choice.say([f"{letter}   {question.choices[row]}"])
            looks = f"background: {SHARED.darker(120).name()}; color: white"
            looks = looks if is_right else "background: palette(window)"
            choice.setStyleSheet(f"{looks}; border-radius: 14px; padding: 10px 24px")
            total.setText(counts[row] if counts else "")
            total.setVisible(is_answered)
            field.setVisible(not is_answered)
            if not is_being_counted:
                field.setText(total.text())

    def set_letters(self, pixels: int) -> None:
        for view in (*self.choices, *self.totals, *self.hands):
            view.setFont(sized(self.font(), pixels, bold=view in self.totals))
