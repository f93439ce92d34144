"""A sheet's cells, coloured by their roles. A click on a column's or a row's head changes it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from AnyQt.QtCore import QEvent, QObject, QPoint, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPalette, QStandardItem, QStandardItemModel
from AnyQt.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QTableView

from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.building.values import given_numbers, value_key
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.preview import Preview, Row
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, VALUE_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import column_name
from orangecontrib.tasteogram.widgets.views.colors import blend
from orangecontrib.tasteogram.widgets.views.text import scaled, tooltip

PEOPLE, ITEMS, PICKS = QColor("#2f7ed8"), QColor("#e8a020"), QColor("#3aa655")
_WIDEST = 260


def role_texts() -> dict[Role, tuple[str, str]]:
    """What each role is called above a column, and in the menu."""
    return {
        Role.NAMES: (_("names"), _("Names: who each row is about")),
        Role.TITLES: (_("titles"), _("Titles: what each row is about")),
        Role.PERSON: (_("person"), _("A person, with picks or ratings")),
        Role.ITEM: (_("item"), _("An item, with picks or ratings")),
        Role.ANSWERS: (_("answers"), _("A question's answers: titles, written out")),
        Role.LIST: (_("list"), _("A person, with a title in each cell")),
        Role.RATINGS: (_("ratings"), _("Ratings or counts, in a row for each")),
        Role.TIME: (_("time"), _("Time")),
        Role.PICTURE: (_("pictures"), _("Pictures of the items")),
        Role.ATTRIBUTE: (_("attribute"), _("An attribute of the items")),
        Role.PERSON_ID: (_("id"), _("People's ids")),
        Role.ITEM_ID: (_("id"), _("Items' ids")),
        Role.IGNORED: (_("left out"), _("Leave out")),
    }


class SheetPreview(QTableView):
    """Its model is Qt's own, so painting never waits for a file that Python is busy reading."""

    corrected = Signal(dict)
    """With options of `read`."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False, editTriggers=QAbstractItemView.NoEditTriggers)
        self.cells, self.menu = QStandardItemModel(self), QMenu(self)
        self.preview, self.roles, self.threshold = Preview(), Roles(), 0.0
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.Fixed)  # or dragging an edge would be a click
            header.setCursor(Qt.PointingHandCursor)
            header.viewport().installEventFilter(self)
        self.setContextMenuPolicy(Qt.CustomContextMenu)  # also for the keyboard's menu key
        self.customContextMenuRequested.connect(
            lambda point: self.offer_roles(self.viewport().mapToGlobal(point))
        )
        self.menu.aboutToHide.connect(self.clearSelection)

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        """A head's menu opens when the button is let go, so that a drag can choose several."""
        if event.type() == QEvent.MouseButtonRelease and event.button() == Qt.LeftButton:
            if not event.modifiers() & (Qt.ControlModifier | Qt.ShiftModifier):
                across = watched is self.horizontalHeader().viewport()
                (self.offer_roles if across else self.offer_uses)(watched.mapToGlobal(event.pos()))
        elif event.type() == QEvent.MouseButtonPress and not event.modifiers():
            across = watched is self.horizontalHeader().viewport()
            at = self.horizontalHeader().logicalIndexAt(event.pos())
            # A click on one of several chosen columns keeps them all.
            return across and self.selectionModel().isColumnSelected(at, self.rootIndex())
        return super().eventFilter(watched, event)

    def offer_roles(self, point: QPoint) -> None:
        chosen = sorted({index.column() for index in self.selectedIndexes()})
        bookmarks = [self.preview.shown[at] for at in chosen]
        if not bookmarks:
            return
        self.menu.clear()
        count = ngettext("{count} column is", "{count} columns are", len(bookmarks))
        self.menu.addSection(count.format(count=len(bookmarks)))
        self._add_roles(self.menu, bookmarks)
        onwards = [
            bookmark
            for bookmark in self.preview.columns
            if bookmark.position >= bookmarks[0].position
        ]
        if len(onwards) > len(bookmarks):
            self.menu.addSeparator()
            self._add_roles(self.menu.addMenu(_("All columns from here to the right")), onwards)
        self.menu.popup(point)

    def _add_roles(self, menu: QMenu, bookmarks: Sequence[Bookmark]) -> None:
        unknown = Role.IGNORED if self.roles.layout else None
        now = {self.roles.columns.get(bookmark.position, unknown) for bookmark in bookmarks}
        for role, (_caption, text) in role_texts().items():
            action = self._add(menu, text, **self._giving(role, bookmarks))
            action.setCheckable(True)
            action.setChecked(now == {role})

    def _giving(self, role: Role, bookmarks: Sequence[Bookmark]) -> dict[str, Any]:
        """The options that give these columns a role. Columns that have picks already keep them."""
        having = self.roles.places(role) if role in PICK_ROLES else []
        if having and role in (Role.PERSON, Role.ITEM):
            return {"keep": bookmarks}  # so the grid still takes in the pupils who come later
        others = [column for column in self.preview.columns if column.position in having]
        return {"columns": dict.fromkeys([*others, *bookmarks], role)}

    def offer_uses(self, point: QPoint) -> None:
        rows = [self.preview.rows[index.row()] for index in self.selectionModel().selectedRows()]
        if not rows:
            return
        self.menu.clear()
        bookmarks, count = [row.bookmark for row in rows], len(rows)
        if all(row.bookmark.position >= self.roles.start for row in rows):
            self._add(
                self.menu, ngettext("Read this row", "Read these rows", count), keep=bookmarks
            )
            text = ngettext("Leave this row out", "Leave these rows out", count)
            self._add(self.menu, text, ignore=bookmarks)
            self.menu.addSeparator()
        if count <= 2:
            text = ngettext("This row is the header", "These rows are the header", count)
            self._add(self.menu, text, header=[row.line or -1 for row in rows])
        self._add(self.menu, _("There is no header"), header=0)
        self.menu.popup(point)

    def _add(self, menu: QMenu, text: str, **options: Any) -> Any:
        action = menu.addAction(text)
        action.triggered.connect(partial(self._correct, options))
        return action

    def _correct(self, options: dict[str, Any], _checked: bool = False) -> None:
        self.corrected.emit(options)

    def show_sheet(self, preview: Preview, roles: Roles, threshold: float) -> None:
        if (self.preview, self.roles, self.threshold) == (preview, roles, threshold):
            return
        read_before = set(self.roles.places(*PICK_ROLES))
        self.preview, self.roles, self.threshold = preview, roles, threshold
        scrolled = [
            (bar, bar.value()) for bar in (self.horizontalScrollBar(), self.verticalScrollBar())
        ]
        base, text = (self.palette().color(role) for role in (QPalette.Base, QPalette.Text))
        self._faint, self._bold = blend(text, base, 0.55), scaled(self.font(), 1, bold=True)
        people, items = blend(base, PEOPLE, 0.22), blend(base, ITEMS, 0.25)
        self._tints = {
            Role.NAMES: people,
            Role.TITLES: items,
            Role.ANSWERS: blend(base, PICKS, 0.3),
        }
        self._head_tints = {Role.PERSON: people, Role.LIST: people, Role.ITEM: items}
        self._told = given_numbers(roles)
        unknown = Role.IGNORED if roles.layout else None
        shown = [roles.columns.get(bookmark.position, unknown) for bookmark in preview.shown]
        self.cells.setRowCount(0)
        self.cells.setColumnCount(len(shown))
        for row in preview.rows:
            self.cells.appendRow([self._item(*cell, row) for cell in zip(row.cells, shown)])
        self.cells.setVerticalHeaderLabels([str(max(row.line, 0) or "") for row in preview.rows])
        captions = {role: caption for role, (caption, _text) in role_texts().items()}
        labels = [
            f"{column_name(bookmark.position)}\n{captions[role] if role else '?'} ▾"
            for bookmark, role in zip(preview.shown, shown)
        ]
        self.cells.setHorizontalHeaderLabels(labels)
        width = self.fontMetrics().horizontalAdvance
        for column, (label, role) in enumerate(zip(labels, shown)):
            texts = [row.cells[column] for row in preview.rows if row.use != "none"]
            widest = max(map(width, [*label.split("\n"), *sorted(texts, key=len)[-3:]]))
            most = _WIDEST // 2 if role in (Role.PICTURE, Role.IGNORED) else _WIDEST
            self.setColumnWidth(column, min(int(widest * 1.15) + 16, most))
        self.updateGeometries()
        for bar, value in scrolled:
            bar.setValue(value)
        first = next((at for at, role in enumerate(shown) if role in PICK_ROLES), None)
        if first is not None and read_before.isdisjoint(roles.places(*PICK_ROLES)):
            # Another question, perhaps far to the right. A view that is not shown yet is narrow.
            room = max(self.viewport().width(), 3 * _WIDEST)
            if self.columnViewportPosition(first) not in range(room - self.columnWidth(first)):
                self.scrollTo(self.cells.index(0, first))

    def _item(self, text: str, role: Role | None, row: Row) -> QStandardItem:
        item = QStandardItem(text)
        if len(text) > 15:
            item.setToolTip(tooltip(text))
        if row.use == "header":
            item.setFont(self._bold)
            if role in self._head_tints:
                item.setBackground(self._head_tints[role])
        elif row.use == "none" or role is Role.IGNORED:
            item.setForeground(self._faint)
        elif text and role in self._tints:
            item.setBackground(self._tints[role])
        elif text and (role is Role.LIST or (role in VALUE_ROLES and self._is_pick(text))):
            item.setBackground(self._tints[Role.ANSWERS])
        if role in VALUE_ROLES and len(text) <= 15:
            item.setTextAlignment(Qt.AlignCenter)
        return item

    def _is_pick(self, text: str) -> bool:
        return self._told.get(value_key(text), value_of(text)) > self.threshold
