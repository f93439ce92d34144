"""A sheet's cells, coloured by their roles. A click on a column's or a row's head changes it."""

from collections.abc import Sequence
from typing import Any

from AnyQt.QtCore import QEvent, QObject, QPoint, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPalette, QStandardItem, QStandardItemModel
from AnyQt.QtWidgets import QAbstractItemView, QAction, QHeaderView, QMenu, QTableView

from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.building.values import given_numbers, value_key
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.preview import Preview, Row
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, VALUE_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import column_name
from orangecontrib.tasteogram.widgets.views.colors import blend
from orangecontrib.tasteogram.widgets.views.text import scaled, tooltip

PEOPLE_COLOUR = QColor("#2f7ed8")
ITEMS_COLOUR = QColor("#e8a020")
PICKS_COLOUR = QColor("#3aa655")
_WIDEST_COLUMN = 260
_SHORT_TEXT = 15
"""A cell with more letters may be cut, so it gets a tooltip and is not centred."""


def role_texts() -> dict[Role, tuple[str, str]]:
    """Give each role's two names: a short one above a column, and a longer one in the menu."""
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
    """Gives what the user has chosen in a menu, as options of `read`."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False, editTriggers=QAbstractItemView.NoEditTriggers)
        self.preview = Preview()
        self.roles = Roles()
        self.threshold = 0.0
        self.cells = QStandardItemModel(self)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.Fixed)  # or dragging an edge would be a click
            header.setCursor(Qt.PointingHandCursor)
            header.viewport().installEventFilter(self)
        self.menu = QMenu(self)
        self.menu.aboutToHide.connect(self.clearSelection)
        self.setContextMenuPolicy(Qt.CustomContextMenu)  # also for the keyboard's menu key
        self.customContextMenuRequested.connect(
            lambda point: self.offer_roles(self.viewport().mapToGlobal(point))
        )

    # The menus.

    def eventFilter(self, watched: QObject, event: Any) -> bool:
        """Open a head's menu when the mouse is let go, so that a drag can choose several."""
        if event.type() == QEvent.MouseButtonRelease and event.button() == Qt.LeftButton:
            is_still_choosing = event.modifiers() & (Qt.ControlModifier | Qt.ShiftModifier)
            if not is_still_choosing:
                offer = self.offer_roles if self._is_column_heads(watched) else self.offer_uses
                offer(watched.mapToGlobal(event.pos()))
        elif event.type() == QEvent.MouseButtonPress and not event.modifiers():
            # A press on one of several chosen columns is swallowed, so that they all stay chosen.
            column = self.horizontalHeader().logicalIndexAt(event.pos())
            is_chosen = self.selectionModel().isColumnSelected(column, self.rootIndex())
            return self._is_column_heads(watched) and is_chosen
        return super().eventFilter(watched, event)

    def _is_column_heads(self, watched: QObject) -> bool:
        return watched is self.horizontalHeader().viewport()

    def offer_roles(self, point: QPoint) -> None:
        """Open the menu of roles for the chosen columns."""
        places = sorted({index.column() for index in self.selectedIndexes()})
        columns = [self.preview.shown[place] for place in places]
        if not columns:
            return
        self.menu.clear()
        heading = ngettext("{count} column is", "{count} columns are", len(columns))
        self.menu.addSection(heading.format(count=len(columns)))
        self._add_roles(self.menu, columns)
        first = columns[0].position
        onwards = [column for column in self.preview.columns if column.position >= first]
        if len(onwards) > len(columns):
            self.menu.addSeparator()
            submenu = self.menu.addMenu(_("All columns from here to the right"))
            self._add_roles(submenu, onwards)
        self.menu.popup(point)

    def _add_roles(self, menu: QMenu, columns: Sequence[Bookmark]) -> None:
        """Add an entry for each role, and tick the one that all these columns have now."""
        present_roles = {self._role_of(column) for column in columns}
        for role, (_caption, text) in role_texts().items():
            action = self._add_entry(menu, text, **self._options_giving(role, columns))
            action.setCheckable(True)
            action.setChecked(present_roles == {role})

    def _role_of(self, column: Bookmark) -> Role | None:
        """Give a column's role, or None while the table has not been understood."""
        unassigned = Role.IGNORED if self.roles.layout else None
        return self.roles.columns.get(column.position, unassigned)

    def _options_giving(self, role: Role, columns: Sequence[Bookmark]) -> dict[str, Any]:
        """Make the options that give these columns a role. Others that hold picks keep theirs."""
        with_role = self.roles.places(role) if role in PICK_ROLES else []
        if with_role and role in (Role.PERSON, Role.ITEM):
            return {"keep": columns}  # so the grid still takes in the pupils who come later
        others = [column for column in self.preview.columns if column.position in with_role]
        return {"columns": dict.fromkeys([*others, *columns], role)}

    def offer_uses(self, point: QPoint) -> None:
        """Open the menu that makes the chosen rows data, the header or nothing."""
        rows = [self.preview.rows[index.row()] for index in self.selectionModel().selectedRows()]
        if not rows:
            return
        self.menu.clear()
        count = len(rows)
        bookmarks = [row.bookmark for row in rows]
        are_under_header = all(bookmark.position >= self.roles.start for bookmark in bookmarks)
        if are_under_header:
            text = ngettext("Read this row", "Read these rows", count)
            self._add_entry(self.menu, text, keep=bookmarks)
            text = ngettext("Leave this row out", "Leave these rows out", count)
            self._add_entry(self.menu, text, ignore=bookmarks)
            self.menu.addSeparator()
        if count <= 2:
            text = ngettext("This row is the header", "These rows are the header", count)
            # A table's own column names have no line. 0 would say that there is no header.
            self._add_entry(self.menu, text, header=[row.line or -1 for row in rows])
        self._add_entry(self.menu, _("There is no header"), header=0)
        self.menu.popup(point)

    def _add_entry(self, menu: QMenu, text: str, **options: Any) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: self.corrected.emit(options))
        return action

    # The cells.

    def show_sheet(self, preview: Preview, roles: Roles, threshold: float) -> None:
        """Show the cells in their roles' colours. A value above `threshold` is shown as a pick."""
        if self.preview == preview and self.roles == roles and self.threshold == threshold:
            return
        picks_before = set(self.roles.places(*PICK_ROLES))
        self.preview = preview
        self.roles = roles
        self.threshold = threshold
        scrolled_across = self.horizontalScrollBar().value()
        scrolled_down = self.verticalScrollBar().value()

        column_roles = [self._role_of(column) for column in preview.shown]
        self._fill_cells(column_roles)
        self._label_columns(column_roles)

        self.updateGeometries()  # or the scroll bars would not have their new ranges yet
        self.horizontalScrollBar().setValue(scrolled_across)
        self.verticalScrollBar().setValue(scrolled_down)
        is_other_question = picks_before.isdisjoint(roles.places(*PICK_ROLES))
        if is_other_question:
            self._scroll_to_picks(column_roles)

    def _fill_cells(self, column_roles: list[Role | None]) -> None:
        """Fill the table with the preview's cells, each styled by its column's role."""
        style = _CellStyle(self, self.roles, self.threshold)
        self.cells.setRowCount(0)
        self.cells.setColumnCount(len(column_roles))
        for row in self.preview.rows:
            items = [style.item(text, role, row) for text, role in zip(row.cells, column_roles)]
            self.cells.appendRow(items)
        lines = [str(row.line) if row.line > 0 else "" for row in self.preview.rows]
        self.cells.setVerticalHeaderLabels(lines)

    def _label_columns(self, column_roles: list[Role | None]) -> None:
        """Head each column with its letter and its role, and make it as wide as it needs."""
        captions = {role: caption for role, (caption, _text) in role_texts().items()}
        heads = [
            (column_name(column.position), f"{captions[role] if role else '?'} ▾")
            for column, role in zip(self.preview.shown, column_roles)
        ]
        self.cells.setHorizontalHeaderLabels(["\n".join(lines) for lines in heads])
        metrics = self.fontMetrics()
        for place, (head, role) in enumerate(zip(heads, column_roles)):
            texts = [row.cells[place] for row in self.preview.rows if row.use != "none"]
            longest_texts = sorted(texts, key=len)[-3:]  # measuring them all would be slow
            widest = max(metrics.horizontalAdvance(text) for text in (*head, *longest_texts))
            needed = int(widest * 1.15) + 16  # with room for bold letters and the margins
            matters_little = role in (Role.PICTURE, Role.IGNORED)
            allowed = _WIDEST_COLUMN // 2 if matters_little else _WIDEST_COLUMN
            self.setColumnWidth(place, min(needed, allowed))

    def _scroll_to_picks(self, column_roles: list[Role | None]) -> None:
        """Bring the first column of picks into view. In a long form it may be far to the right."""
        first = next((place for place, role in enumerate(column_roles) if role in PICK_ROLES), None)
        if first is None:
            return
        room = max(self.viewport().width(), 3 * _WIDEST_COLUMN)  # a view not yet shown is narrow
        left = self.columnViewportPosition(first)
        if left < 0 or left + self.columnWidth(first) >= room:
            self.scrollTo(self.cells.index(0, first))


class _CellStyle:
    """Makes the cells of one sheet, in colours that suit the view's light or dark theme."""

    def __init__(self, view: QTableView, roles: Roles, threshold: float) -> None:
        self._threshold = threshold
        self._given_numbers = given_numbers(roles)
        self._bold = scaled(view.font(), 1, bold=True)
        paper = view.palette().color(QPalette.Base)
        self._faint = blend(view.palette().color(QPalette.Text), paper, 0.55)
        people = blend(paper, PEOPLE_COLOUR, 0.22)
        items = blend(paper, ITEMS_COLOUR, 0.25)
        self._pick_tint = blend(paper, PICKS_COLOUR, 0.3)
        self._header_tints = {Role.PERSON: people, Role.LIST: people, Role.ITEM: items}
        self._label_tints = {Role.NAMES: people, Role.TITLES: items}

    def item(self, text: str, role: Role | None, row: Row) -> QStandardItem:
        """Make the cell with this text, in this row and in a column of this role."""
        item = QStandardItem(text)
        if len(text) > _SHORT_TEXT:
            item.setToolTip(tooltip(text))
        elif role in VALUE_ROLES:
            item.setTextAlignment(Qt.AlignCenter)

        if row.use == "header":
            item.setFont(self._bold)
            if role in self._header_tints:
                item.setBackground(self._header_tints[role])
        elif row.use == "none" or role is Role.IGNORED:
            item.setForeground(self._faint)
        elif text and role in self._label_tints:
            item.setBackground(self._label_tints[role])
        elif text and self._is_pick(text, role):
            item.setBackground(self._pick_tint)
        return item

    def _is_pick(self, text: str, role: Role | None) -> bool:
        if role in (Role.ANSWERS, Role.LIST):  # the cell has the titles that were picked
            return True
        if role not in VALUE_ROLES:
            return False
        return self._given_numbers.get(value_key(text), value_of(text)) > self._threshold
