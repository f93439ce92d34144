"""Recommender's main area: items to tick, and three answers about them."""

from typing import Any

from AnyQt.QtCore import QModelIndex, QSortFilterProxyModel, QStringListModel, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QGridLayout, QLineEdit, QListView, QTabWidget, QWidget

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.recommender.job import Answers
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from orangecontrib.tasteogram.widgets.views.text import Note, scaled

TITLES_WIDTH = 220
MOST_IN_HEADING = 8


class TickableTitles(QStringListModel):
    """A list of titles, each with a check box."""

    ticked_changed = Signal(list)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.ticked: list[str] = []
        """Their order is that of ticking, which matters to a method that predicts what is next."""

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return Qt.ItemIsEnabled | Qt.ItemIsUserCheckable

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role != Qt.CheckStateRole:
            return super().data(index, role)
        title = super().data(index, Qt.DisplayRole)
        return Qt.Checked if title in self.ticked else Qt.Unchecked

    def setData(self, index: QModelIndex, value: Any, role: int = Qt.EditRole) -> bool:
        """Tick or untick a title. Only a click on its box calls this, so `value` tells no more."""
        title = index.data()
        if title in self.ticked:
            self.ticked = [other for other in self.ticked if other != title]
        else:
            self.ticked = [*self.ticked, title]
        self.dataChanged.emit(index, index)
        self.ticked_changed.emit(self.ticked)
        return True


class Questions(QWidget):
    """The titles to tick on the left, and a tab for each of the three answers on the right."""

    def __init__(self) -> None:
        super().__init__()
        self.shown_titles: tuple[str, ...] = ()
        self.titles = TickableTitles(self)
        self._make_title_list()
        self._make_tabs()
        self.heading = Note()
        self.heading.setFont(scaled(self.font(), 1.2, bold=True))
        self.trail = Note()
        self.trail.setFont(scaled(self.font(), 1.2))

        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.search, 0, 0)
        layout.addWidget(self.heading, 0, 1)
        layout.addWidget(self.list, 1, 0)
        layout.addWidget(self.tabs, 1, 1)
        layout.addWidget(self.empty_note, 2, 1)
        layout.addWidget(self.trail, 3, 0, 1, 2)  # across both columns

    def _make_title_list(self) -> None:
        filtered = QSortFilterProxyModel(self)
        filtered.setSourceModel(self.titles)
        filtered.setFilterCaseSensitivity(Qt.CaseInsensitive)
        self.search = QLineEdit(placeholderText=_("Find an item…"), clearButtonEnabled=True)
        self.search.setFixedWidth(TITLES_WIDTH)
        self.search.textChanged.connect(filtered.setFilterFixedString)
        # With these two, Qt does not measure a whole catalogue before it shows the first rows.
        self.list = QListView(uniformItemSizes=True, layoutMode=QListView.Batched)
        self.list.setFixedWidth(TITLES_WIDTH)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.list.setModel(filtered)

    def _make_tabs(self) -> None:
        self.tables = (TextTable(), TextTable(), TextTable())
        self.tabs = QTabWidget()
        names = (_("For someone new"), _("Who would like it"), _("More like this"))
        for table, name in zip(self.tables, names):
            self.tabs.addTab(table, name)
        self.why_empty = [""] * len(names)
        self.empty_note = Note()
        self.tabs.currentChanged.connect(self._say_why_empty)

    def _say_why_empty(self) -> None:
        self.empty_note.say([self.why_empty[self.tabs.currentIndex()]])

    def show_answers(self, answers: Answers) -> None:
        """Show the titles to tick, and the three tables that answer for the ticked ones."""
        self.titles.ticked = answers.ticked
        if answers.titles != self.shown_titles:  # refilling would scroll the list to its top
            self.shown_titles = answers.titles
            self.titles.setStringList(answers.titles)
        self.list.viewport().update()
        if answers.ticked:
            heading = _("Ticked: {titles}")
        else:
            heading = _("Tick some items. Until then, this is about {titles}.")
        titles = listing(answers.ticked or answers.asked, MOST_IN_HEADING)
        self.heading.say([heading.format(titles=titles)])
        self.why_empty = answers.why_empty()
        self._say_why_empty()
        self.trail.say(_trail_sentences(answers.trail), "\n")
        self._fill_tables(answers)

    def _fill_tables(self, answers: Answers) -> None:
        newcomer_table, audience_table, similar_table = self.tables
        lists = answers.lists
        newcomer_table.show_rows(
            (_("Recommended"), _("Score"), _("Why")),
            [(each.item, each.score_text, each.reason.text) for each in lists.newcomer],
        )
        audience_table.show_rows(
            (_("Item"), _("Name"), _("Score"), _("Why")),
            [
                (title, fan.person, answers.model.score_text(fan.score), fan.reason.text)
                for title, fans in lists.audiences.items()
                for fan in fans
            ],
        )
        similar_table.show_rows(
            (_("Item"), _("Similar item"), _("Similarity")),
            [
                (title, other.item, f"{other.score:.2f}")
                for title, others in lists.similar.items()
                for other in others
            ],
        )


def _trail_sentences(trail: list[str]) -> list[str]:
    """Tell where the strongest arrows lead from an item, if they lead anywhere."""
    if len(trail) < 2:
        return []
    sentences = [_("Along the strongest arrows: {items}").format(items=" → ".join(trail))]
    if trail[-1] in trail[:-1]:
        sentences.append(_("From there it goes round in a circle."))
    return sentences
