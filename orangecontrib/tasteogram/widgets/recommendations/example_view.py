"""Why this? A pupil's working, under the controls for trying "what if"."""

from AnyQt.QtCore import QStringListModel, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.explaining.worked_example import WorkedExample
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.recommendations.example_sheet import ExampleSheet
from orangecontrib.tasteogram.widgets.recommendations.wording import wording
from orangecontrib.tasteogram.widgets.views.pictures import Pictures


class ExampleView(QWidget):
    """A scrolling `ExampleSheet`, under a bar for going back, adding a pick and undoing."""

    toggled = Signal(str)
    """The teacher adds or takes away the pick with this title."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.back = QPushButton(autoDefault=False)
        self.undo = QPushButton(_("Real picks"), autoDefault=False)
        self.hint = QLabel(wordWrap=True, textFormat=Qt.PlainText)
        self.titles = QStringListModel(self)
        self.add = QComboBox(minimumContentsLength=18, maxVisibleItems=20)
        self.add.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.add.setStyleSheet("combobox-popup: 0")  # a list that scrolls, however long it is
        self.add.setModel(self.titles)
        self.add.view().setUniformItemSizes(True)
        self.add.activated[int].connect(self._add)
        self.sheet = ExampleSheet(pictures)
        self.sheet.toggled.connect(self.toggled)
        self.scroll = QScrollArea(widgetResizable=True)
        self.scroll.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOn)
        self.scroll.setWidget(self.sheet)
        bar = QHBoxLayout()
        bar.addWidget(self.back)
        bar.addWidget(self.hint, stretch=1)
        bar.addWidget(self.add)
        bar.addWidget(self.undo)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(bar)
        layout.addWidget(self.scroll)

    def show_example(self, example: WorkedExample | None, zoom: float, fractions: bool) -> None:
        """Show the example, with the controls and the hint for trying a "what if"."""
        self.sheet.show_example(example, zoom, fractions)
        if example is None:
            self.scroll.verticalScrollBar().setValue(0)
            return
        cannot_be_added = {*example.own, *example.itself}
        changed = bool(example.added or example.removed)
        others = [
            title for item, title in enumerate(example.data.items) if item not in cannot_be_added
        ]
        self.titles.setStringList([_("Add a pick…"), *others])
        self.add.setCurrentIndex(0)
        self.add.setEnabled(example.can_change)
        self.undo.setEnabled(changed)
        words = wording(looks_like_a_class(example.data))
        self.back.setText(words.back)
        if not example.can_change:
            hint = _(
                'Ties and "what if" need a network that Neighbors Network made from these picks.'
            )
        elif changed:
            hint = words.trial
        else:
            hint = words.what_if
        self.hint.setText(hint)

    def _add(self, row: int) -> None:
        """Add the pick that was chosen in this row of the list. Row 0 is the list's prompt."""
        if row:
            self.toggled.emit(self.add.itemText(row))
