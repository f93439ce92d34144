"""The grids, with profiles whose numbers can be typed, or dragged up and down."""

from typing import NamedTuple

from AnyQt.QtCore import QPointF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtWidgets import QLineEdit

from orangecontrib.tasteogram.explaining.profile_sums import short
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import Edit
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import FactorGrids

PIXELS_TO_A_TENTH = 5


class Grip(NamedTuple):
    """One number of a profile, as it was when it was clicked."""

    edit: Edit
    factor: int
    y: float


class EditableGrids(FactorGrids):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.editable, self._tenths = False, 0
        self._grip: Grip | None = None
        self.editor = QLineEdit(self, alignment=Qt.AlignCenter, visible=False)
        self.editor.editingFinished.connect(self._typed)

    def _set(self, grip: Grip, value: float) -> None:
        profile = grip.edit.profile.copy()
        profile[grip.factor] = value
        self.edited.emit(grip.edit._replace(profile=profile))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._typed()
        super().mousePressEvent(event)
        self._grip, self._tenths, point = None, 0, QPointF(event.pos())
        if not self.editable or self.state is None:
            return
        model = self.state.model
        for side, block in enumerate(self.blocks(self.state)[:2]):
            if cell := block.cell_at(point):
                position, factor = cell[::-1] if side else cell
                profile = (model.people, model.items)[side][position]
                self._grip = Grip(Edit(side, position, profile), factor, point.y())
                box = block.cell(*cell).toRect()
                self.editor.setGeometry(
                    box.x(), box.y(), max(box.width(), 50), max(box.height(), 24)
                )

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
        if self.editor.isHidden():
            return
        is_changed, value = self.editor.isModified(), value_of(self.editor.text().strip())
        self.editor.setModified(False)
        self.editor.hide()
        if self._grip is not None and is_changed and value == value:
            self._set(self._grip, value)
