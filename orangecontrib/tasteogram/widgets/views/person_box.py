"""Choosing one person from any number."""

from AnyQt.QtCore import QSignalBlocker, QStringListModel
from AnyQt.QtWidgets import QComboBox

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


class PersonBox(QComboBox):
    """A drop-down list of people that stays quick however many there are."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=12, accessibleName=_("Name"))
        self.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.setStyleSheet("combobox-popup: 0")  # the other kind measures every row
        self.setModel(QStringListModel(self))
        self.view().setUniformItemSizes(True)
        self.names = Names()

    @property
    def person(self) -> int:
        """The position in the data of the one who is chosen."""
        return int(self.names.order[self.currentIndex()])

    def show_people(self, data: Preferences | None) -> None:
        """List the people in name order. Whoever was chosen stays chosen."""
        names = Names() if data is None else data.people
        if names != self.names:
            chosen = self.currentText()
            listed = names.at(names.order)
            self.names = names
            with QSignalBlocker(self):
                self.model().setStringList(listed)
                self.setCurrentIndex(listed.index(chosen) if chosen in listed else 0)
