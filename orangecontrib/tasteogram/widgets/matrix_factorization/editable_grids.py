"""The grids, with profiles whose numbers can be typed, or dragged up and down."""

import math
from typing import NamedTuple

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtWidgets import QLineEdit

from orangecontrib.tasteogram.explaining.profile_sums import short
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import ITEMS, PEOPLE, Edit
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import FactorGrids

PIXELS_TO_A_TENTH = 5


class Grip(NamedTuple):
    """One number of a profile, as it was when it was clicked."""

    edit: Edit
    factor: int
    y: float
    """Where the mouse was."""


class EditableGrids(FactorGrids):
    """While it is `editable`, a click on a profile's number types it, and a drag changes it."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.editable = False
        self._tenths = 0
        """By how many tenths the gripped number has been dragged."""
        self._grip: Grip | None = None
        self.editor = QLineEdit(self, alignment=Qt.AlignCenter, visible=False)
        self.editor.editingFinished.connect(self._typed)

    def _set(self, grip: Grip, value: float) -> None:
        profile = grip.edit.profile.copy()
        profile[grip.factor] = value
        self.edited.emit(grip.edit._replace(profile=profile))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take hold of the number under the mouse. What follows tells a drag from a click."""
        self._typed()
        super().mousePressEvent(event)
        self._grip = None
        self._tenths = 0
        if not self.editable or self.state is None:
            return
        model = self.state.model
        blocks = self.blocks(self.state)
        point = QPointF(event.pos())
        if cell := blocks.people.cell_at(point):
            person, factor = cell
            self._grip = Grip(Edit(PEOPLE, person, model.people[person]), factor, point.y())
            self._put_editor_on(blocks.people.cell(person, factor))
        elif cell := blocks.items.cell_at(point):
            factor, item = cell
            self._grip = Grip(Edit(ITEMS, item, model.items[item]), factor, point.y())
            self._put_editor_on(blocks.items.cell(factor, item))

    def _put_editor_on(self, cell: QRectF) -> None:
        box = cell.toRect()
        self.editor.setGeometry(box.x(), box.y(), max(box.width(), 50), max(box.height(), 24))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (grip := self._grip) is not None:
            tenths = int((grip.y - event.pos().y()) / PIXELS_TO_A_TENTH)
            if tenths != self._tenths:
                self._tenths = tenths
                self._set(grip, grip.edit.profile[grip.factor] + tenths / 10)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click that dragged nothing is for typing."""
        if (grip := self._grip) is not None and not self._tenths:
            self.editor.setText(short(grip.edit.profile[grip.factor]))
            self.editor.selectAll()
            self.editor.show()
            self.editor.setFocus()

    def _typed(self) -> None:
        """Close the editor, and take its number if the user has changed it."""
        if self.editor.isHidden():
            return
        is_changed = self.editor.isModified()
        value = value_of(self.editor.text().strip())
        self.editor.setModified(False)
        self.editor.hide()
        if self._grip is not None and is_changed and not math.isnan(value):
            self._set(self._grip, value)
