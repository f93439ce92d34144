"""Putting pupils in groups."""

from collections import Counter

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QIcon, QPixmap
from AnyQt.QtWidgets import (
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import series_color


def _swatch(color: QColor) -> QIcon:
    square = QPixmap(12, 12)
    square.fill(color)
    return QIcon(square)


class GroupEditor(QWidget):
    """Select names in the list, then choose their group under it."""

    changed = Signal(object)
    """Everyone's group, by name."""

    def __init__(self) -> None:
        super().__init__()
        # It is shown after the panel has its width, and must fit in that.
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Expanding)
        self.groups: dict[str, int] = {}
        self.labels: dict[str, str] = {}
        self.names = QListWidget(selectionMode=QListWidget.MultiSelection, uniformItemSizes=True)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.target = QComboBox()
        self.target.activated.connect(self.move_selected)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.names)
        layout.addWidget(self.target)

    def show_groups(self, groups: dict[str, int], labels: dict[str, str]) -> None:
        """List the pupils group by group. `labels` has what to show for each name."""
        if (groups, labels) == (self.groups, self.labels):
            return
        self.groups = groups
        self.labels = labels
        sizes = Counter(groups.values())
        icons = {number: _swatch(series_color(number - 1)) for number in sizes}
        self.names.clear()
        for name in sorted(groups, key=lambda name: (groups[name], name_key(labels[name]))):
            item = QListWidgetItem(
                icons[groups[name]], f"{groups[name]}   {labels[name]}", self.names
            )
            item.setData(Qt.UserRole, name)
        self.target.clear()
        self.target.addItem(_("Move the selected names to…"))
        new_group = max(sizes, default=0) + 1
        for number in range(1, new_group + 1):
            text = _("Group {number} ({pupils})")
            self.target.addItem(text.format(number=number, pupils=people_text(sizes[number])))

    def move_selected(self, number: int) -> None:
        """Move the selected pupils to the group with this number. 0 is the list's prompt."""
        self.target.setCurrentIndex(0)
        moved = {item.data(Qt.UserRole): number for item in self.names.selectedItems()}
        if number and moved:
            self.names.clearSelection()
            self.changed.emit(self.groups | moved)
