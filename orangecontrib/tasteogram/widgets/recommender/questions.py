"""Recommender's main area: items to tick, and three answers about them."""

from typing import Any

from AnyQt.QtCore import QModelIndex, QSortFilterProxyModel, QStringListModel, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QGridLayout, QLineEdit, QListView, QTabWidget, QWidget

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.recommender.job import Answers
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class Titles(QStringListModel):
    ticked_changed = Signal(list)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.ticked: list[str] = []

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return Qt.ItemIsEnabled | Qt.ItemIsUserCheckable

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role == Qt.CheckStateRole:
            return (
                Qt.Checked if super().data(index, Qt.DisplayRole) in self.ticked else Qt.Unchecked
            )
        return super().data(index, role)

    def setData(self, index: QModelIndex, value: Any, role: int = Qt.EditRole) -> bool:
        title = index.data()
        others = [other for other in self.ticked if other != title]
        self.ticked = others if title in self.ticked else [*others, title]
        self.dataChanged.emit(index, index)
        self.ticked_changed.emit(self.ticked)
        return True


class Questions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.titles, found = Titles(self), QSortFilterProxyModel(self)
        found.setSourceModel(self.titles)
        found.setFilterCaseSensitivity(Qt.CaseInsensitive)
        self.search = QLineEdit(placeholderText=_("Find an item…"), clearButtonEnabled=True)
        self.search.textChanged.connect(found.setFilterFixedString)
        self.list = QListView(uniformItemSizes=True, layoutMode=QListView.Batched)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.list.setModel(found)
        self.shown_titles: tuple[str, ...] = ()
        self.heading, self.trail, self.tabs = Note(), Note(), QTabWidget()
        self.trail.setFont(scaled(self.font(), 1.2))
        self.heading.setFont(scaled(self.font(), 1.2, bold=True))
        self.tables = TextTable(), TextTable(), TextTable()
        names = _("For someone new"), _("Who would like it"), _("More like this")
        for table, name in zip(self.tables, names):
            self.tabs.addTab(table, name)
        self.why_empty = [""] * len(names)
        self.empty_note = Note()
        self.tabs.currentChanged.connect(self.say_why_empty)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for row, (left, right) in enumerate([(self.search, self.heading), (self.list, self.tabs)]):
            left.setFixedWidth(220)
            layout.addWidget(left, row, 0)
            layout.addWidget(right, row, 1)
        layout.addWidget(self.empty_note, 2, 1)
        layout.addWidget(self.trail, 3, 0, 1, 2)

    def say_why_empty(self) -> None:
        self.empty_note.say([self.why_empty[self.tabs.currentIndex()]])

    def show_answers(self, answers: Answers) -> None:
        model = answers.model
        self.titles.ticked = answers.ticked
        if answers.titles != self.shown_titles:
            self.shown_titles = answers.titles
            self.titles.setStringList(answers.titles)
        self.list.viewport().update()
        if answers.ticked:
            heading = _("Ticked: {titles}")
        else:
            heading = _("Tick some items. Until then, this is about {titles}.")
        self.heading.say([heading.format(titles=listing(answers.ticked or answers.asked, 8))])
        self.why_empty = answers.found.why_empty()
        self.say_why_empty()
        self.trail.say(_trail_sentences(answers.trail), "\n")
        self.tables[0].show_rows(
            (_("Recommended"), _("Score"), _("Why")),
            [(each.item, each.score_text, each.reason.text) for each in answers.found.newcomer],
        )
        self.tables[1].show_rows(
            (_("Item"), _("Name"), _("Score"), _("Why")),
            [
                (title, fan.person, model.score_text(fan.score), fan.reason.text)
                for title, fans in answers.found.audiences.items()
                for fan in fans
            ],
        )
        self.tables[2].show_rows(
            (_("Item"), _("Similar item"), _("Similarity")),
            [
                (title, other.item, f"{other.score:.2f}")
                for title, others in answers.found.similar.items()
                for other in others
            ],
        )


def _trail_sentences(trail: list[str]) -> list[str]:
    if len(trail) < 2:
        return []
    sentences = [_("Along the strongest arrows: {items}").format(items=" → ".join(trail))]
    if trail[-1] in trail[:-1]:
        sentences.append(_("From there it goes round in a circle."))
    return sentences
