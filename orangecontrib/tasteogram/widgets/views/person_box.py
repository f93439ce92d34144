"""Choosing one person from any number."""

from collections.abc import Sequence

from AnyQt.QtCore import QSignalBlocker, QStringListModel
from AnyQt.QtWidgets import QComboBox

from orangecontrib.tasteogram.i18n import _


class PersonBox(QComboBox):
    def __init__(self) -> None:
        super().__init__(minimumContentsLength=12, accessibleName=_("Name"))
        self.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.setStyleSheet("combobox-popup: 0")  # the other kind measures every row
        self.setModel(QStringListModel(self))
        self.view().setUniformItemSizes(True)
        self.names: Sequence[str] = ()

    def show_people(self, names: Sequence[str]) -> None:
        """Whoever was chosen stays chosen."""
        if names != self.names:
            chosen, self.names = self.currentText(), names
            with QSignalBlocker(self):
                self.model().setStringList(list(names))
                self.setCurrentIndex(names.index(chosen) if chosen in names else 0)
