"""The Pool Classes widget."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QSize
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem
from Orange.data import DiscreteVariable, Table
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import MultiInput, Output

from orangecontrib.tasteogram.core.groups.pooling import class_of, pooled
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.neighbors import neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.explaining.sentences import people_text, summary
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.item_list import with_details_at
from orangecontrib.tasteogram.signals.row_ids import with_all_ids
from orangecontrib.tasteogram.signals.tables import (
    data_table,
    distinct_from,
    is_long,
    people_table,
    to_preferences,
    usual_name,
)
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.views.text import Stage, scaled

TOP = 10
LONGEST_LABEL = 16
PALE_GREEN = QColor(27, 158, 90, 60)


class PooledClasses(NamedTuple):
    data: Preferences
    headings: list[str]
    tops: list[list[tuple[int, int]]]
    """For each class, the positions of its most picked items, each with how many picked it."""
    notes: list[str]
    data_table: Table
    people_table: Table


def pool_classes(tables: list[Table], progress: Progress) -> PooledClasses:
    """Put the classes' tables together, and find how the classes compare."""
    classes = [to_preferences(table, progress=still(progress)) for table in tables]
    labels = distinct(
        _class_label(table, own, number)
        for number, (table, own) in enumerate(zip(tables, classes), start=1)
    )
    data = pooled(classes, labels)
    for own in classes:  # an item gets its picture and attributes from the classes that have it
        data = with_details_at(data, own, own.items.match(data.items))

    class_of_person = class_of(classes)
    headings = []
    tops = []
    for position, label in enumerate(labels):
        members = data.select(np.flatnonzero(class_of_person == position))
        headings.append(f"{label}: {people_text(len(members.people))}")
        tops.append(_most_picked(members))

    notes = [summary(data), *_notes_on_mixing(data, class_of_person, progress)]
    if any(len(own.items) < len(data.items) for own in classes):
        notes.append(_("The classes did not all have the same cards, so they share fewer picks."))

    data = with_all_ids(data)
    people = people_table(data)
    if not is_long(people):  # it has a row for each person, which can say their class
        (header,) = distinct_from([*data.items, "Name"], ["Class"])
        column = DiscreteVariable(header, labels)
        people = people.add_column(column, class_of_person, to_metas=True)
    return PooledClasses(data, headings, tops, notes, data_table(data), people)


def _class_label(table: Table, data: Preferences, number: int) -> str:
    """Name a class after its table, or else by its number. "4b, library books" gives 4b."""
    is_unnamed = table.name in ("untitled", usual_name(data), _("People"))
    name = "" if is_unnamed else table.name.partition(",")[0].strip()
    return name[:LONGEST_LABEL] or _("class {number}").format(number=number)


def _most_picked(data: Preferences) -> list[tuple[int, int]]:
    counted = [(int(item), int(data.popularity[item])) for item in data.favourites[:TOP]]
    return [(item, count) for item, count in counted if count > 0]


def _notes_on_mixing(
    data: Preferences, class_of_person: np.ndarray, progress: Progress
) -> list[str]:
    """Say how many arrows cross between classes, and how many would if class did not matter."""
    if len(np.unique(class_of_person)) < 2:
        return []
    starts, ends = neighbors(data, progress=progress).weights.nonzero()
    class_at_start = class_of_person[starts]
    across = int(np.count_nonzero(class_at_start != class_of_person[ends]))
    # An arrow drawn at random would end at any of the others, of whom so many are not classmates.
    people = len(class_of_person)
    class_sizes = np.bincount(class_of_person)
    not_classmates = people - class_sizes[class_at_start]
    expected = round(not_classmates.sum() / (people - 1))
    sentence = ngettext(
        "With three neighbors each, {across} of the {count} arrows goes to another class. "
        "If the classes had the same taste, about {expected} would.",
        "With three neighbors each, {across} of the {count} arrows go to another class. "
        "If the classes had the same taste, about {expected} would.",
        across,
    )
    return [sentence.format(across=across, count=len(starts), expected=expected)]


class OWPoolClasses(TasteWidget):
    name = _("Pool Classes")
    description = _("Put two or more classes together, and compare their favourites.")
    icon = "icons/pool-classes.svg"
    category = LESSON_SHELF
    priority = 27
    keywords = "pool classes, compare, merge, join, concatenate"
    want_main_area = False

    class Inputs:
        data = MultiInput(_("Data"), Table, filter_none=True)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)

    window_size = QSize(1000, 620)

    shown: PooledClasses | None

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self.view = QTableWidget(font=scaled(self.font(), 1.5))
        self.view.setRowCount(TOP)
        self.view.setEditTriggers(QTableWidget.NoEditTriggers)
        for header in (self.view.horizontalHeader(), self.view.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.Stretch)
        self.stage = Stage(self.view)
        self.controlArea.layout().addWidget(self.stage, stretch=1)
        self.notes.setFont(scaled(self.font(), 1.3))
        self.controlArea.layout().addWidget(self.notes)
        self.compute()

    @Inputs.data
    def set_data(self, index: int, table: Table) -> None:
        self.tables[index] = table

    @Inputs.data.insert
    def insert_data(self, index: int, table: Table) -> None:
        self.tables.insert(index, table)

    @Inputs.data.remove
    def remove_data(self, index: int) -> None:
        del self.tables[index]

    def compute(self) -> None:
        if self.tables:
            self.work(pool_classes, list(self.tables))
        else:
            self.idle(_("Nothing to pool. Connect a Pumice File for each class."))

    def show_result(self, result: PooledClasses) -> None:
        """Show each class's top ten as a column, and mark the items that are in more than one."""
        columns_with = Counter(item for top in result.tops for item, _count in top)
        texts = self.cell_texts(result)
        self.view.clear()
        self.view.setColumnCount(len(result.tops))
        self.view.setHorizontalHeaderLabels(result.headings)
        for column, top in enumerate(result.tops):
            for row, (item, _count) in enumerate(top):
                cell = QTableWidgetItem(texts[row][column])
                if columns_with[item] > 1:
                    cell.setBackground(PALE_GREEN)
                self.view.setItem(row, column, cell)
        self.notes.say([_("Green: also in another class's top ten."), *result.notes], "\n")
        self.stage.present(self.view)

    def cell_texts(self, result: PooledClasses) -> list[list[str]]:
        """Word the top tens, with a row for each place. A short one ends in empty cells."""
        titles = self.on_screen(result.data).items
        rows = [[""] * len(result.tops) for _place in range(TOP)]
        for column, top in enumerate(result.tops):
            for row, (item, count) in enumerate(top):
                rows[row][column] = f"{titles[item]} ({count})"
        return rows

    def send_outputs(self, result: PooledClasses) -> None:
        self.Outputs.data.send(result.data_table)
        self.Outputs.people.send(result.people_table)

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes(self.shown.notes)
            self.report_rows(self.shown.headings, self.cell_texts(self.shown))


if __name__ == "__main__":
    WidgetPreview(OWPoolClasses).run(insert_data=[(0, sample_table()), (1, sample_table())])
