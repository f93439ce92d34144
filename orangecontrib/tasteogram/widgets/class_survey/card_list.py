"""The cards before a survey starts, to look at, retitle, tag, drop and add."""

from collections.abc import Callable
from pathlib import Path

from AnyQt.QtCore import QRectF, QSignalBlocker, QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QIcon, QKeySequence, QPainter, QPixmap
from AnyQt.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom.card_edits import CardEdits, genres_of
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import items_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.picture_folder import ENDINGS, titles_of
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.colors import SLATE
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, paint_text, scaled, sized

COVER = QSize(104, 104)
BAND = 18
"""The height of the genre, at the foot of a cover."""
FIRST_TITLE = Qt.UserRole
"""The role of a card's title before any edit, by which `CardEdits` knows the card."""
AWAITS_PICTURE = Qt.UserRole + 1
"""The role that says whether a card's icon was made without its picture."""


class CardList(QWidget):
    """Shows the cards as icons, with buttons to edit them.

    It only asks for edits, and keeps none.
    """

    edited = Signal(object)
    """All the `CardEdits` so far."""
    source_chosen = Signal(str)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.heading = Note()
        self.cards: Preferences | None = None
        self.edits: CardEdits = {}
        self.heading.setFont(scaled(self.font(), 1.4))
        self.view = QListWidget(viewMode=QListWidget.IconMode, iconSize=COVER, wordWrap=True)
        self.view.setGridSize(QSize(116, 150))
        self.view.setMovement(QListWidget.Static)
        self.view.setResizeMode(QListWidget.Adjust)
        self.view.setSelectionMode(QListWidget.ExtendedSelection)
        self.view.itemChanged.connect(self._on_title)
        self.view.itemSelectionChanged.connect(self._enable)
        label = _("Genre of the selected cards:")
        self.genre = QComboBox(editable=True, accessibleName=label)
        self.genre.setInsertPolicy(QComboBox.NoInsert)
        self.genre.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.genre.lineEdit().setPlaceholderText(_("Type one and press Enter, or choose one"))
        self.genre.lineEdit().returnPressed.connect(self.tag_selected)
        self.genre.activated.connect(self.tag_selected)

        def button(text: str, action: Callable[[], object]) -> QPushButton:
            return QPushButton(text, autoDefault=False, clicked=action)

        self.folder = button(_("Use a Folder of Pictures…"), self.choose_folder)
        self.add = button(_("Add Pictures…"), self.add_pictures)
        self.add_title = button(_("Add a Title…"), self.ask_for_title)
        self.retitle = button(_("Retitle"), lambda: self.view.editItem(self.view.currentItem()))
        self.drop = button(_("Drop"), self.drop_selected)
        self.drop.setShortcut(QKeySequence.Delete)
        self.undo = button(_("Undo All"), lambda: self.edited.emit({}))
        self._lay_out()
        pictures.changed.connect(self._show_covers)

    def _lay_out(self) -> None:
        tagging = QHBoxLayout()
        tagging.addWidget(QLabel(self.genre.accessibleName()))
        tagging.addWidget(self.genre, 1)
        bar = QHBoxLayout()
        for button in (self.folder, self.add, self.add_title, self.retitle, self.drop, self.undo):
            bar.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.heading)
        layout.addWidget(self.view, 1)
        layout.addLayout(tagging)
        layout.addLayout(bar)

    def show_cards(self, cards: Preferences, first_titles: list[str], edits: CardEdits) -> None:
        """Show the cards as they are after the `edits`.

        `first_titles` are their titles before those.
        """
        self.cards = cards
        self.edits = edits
        scrolled = self.view.verticalScrollBar().value()
        sentence = _("{items}. Press Start to show the pupils a link and a QR code.")
        self.heading.say([sentence.format(items=items_text(len(cards.items)))])
        with QSignalBlocker(self.view):
            self.view.clear()
            for title, first in zip(cards.items, first_titles):
                item = QListWidgetItem(title, self.view)
                item.setData(FIRST_TITLE, first)
                item.setSizeHint(QSize(112, 146))
                item.setFlags(item.flags() | Qt.ItemIsEditable)
        self.genre.clear()
        self.genre.addItems(sorted(set(genres_of(cards)) - {""}, key=str.casefold))
        self.genre.setCurrentIndex(-1)
        self.pictures.expect(cards)
        self.view.doItemsLayout()
        self.view.verticalScrollBar().setValue(scrolled)
        self._enable()

    def _show_covers(self) -> None:
        """Give an icon to each card that has none yet, or whose picture has just arrived."""
        if self.cards is None:
            return
        with QSignalBlocker(self.view):
            for place, genre in enumerate(genres_of(self.cards)):
                item = self.view.item(place)
                picture = self.pictures.pixmap(self.cards.picture(place))
                if item.data(AWAITS_PICTURE) != (picture is None):
                    item.setIcon(self._cover(item.text(), picture, genre))
                    item.setData(AWAITS_PICTURE, picture is None)

    def _cover(self, title: str, picture: QPixmap | None, genre: str) -> QIcon:
        """Make a card's icon, with its genre on a band at the foot."""
        cover = QPixmap(COVER)
        cover.fill(Qt.transparent)
        with QPainter(cover) as painter:
            paint_cover(painter, QRectF(cover.rect()).adjusted(13, 0, -13, 0), title, picture)
            if genre:
                band = QRectF(0, COVER.height() - BAND, COVER.width(), BAND)
                font = self.font()
                painter.fillRect(band, SLATE)
                paint_text(painter, band, genre, sized(font, 12), QColor("white"), Qt.AlignCenter)
        return QIcon(cover)

    def _enable(self) -> None:
        count = len(self.view.selectedItems())
        self.genre.setEnabled(count > 0)
        self.retitle.setEnabled(count == 1)
        self.drop.setEnabled(0 < count <= self.view.count() - 2)  # a survey needs two cards
        self.undo.setEnabled(bool(self.edits))

    def _set_titles(self, titles: dict[str, str]) -> None:
        self.edited.emit({**self.edits, "titles": self.edits.get("titles", {}) | titles})

    def _add(self, cards: list[tuple[str, str]]) -> None:
        if cards:
            self.edited.emit({**self.edits, "added": [*self.edits.get("added", []), *cards]})

    def _on_title(self, item: QListWidgetItem) -> None:
        """A card was retitled in place. With an empty title, it gets its first one back."""
        first = item.data(FIRST_TITLE)
        self._set_titles({first: " ".join(item.text().split()) or first})

    def drop_selected(self) -> None:
        self._set_titles({item.data(FIRST_TITLE): "" for item in self.view.selectedItems()})

    def tag_selected(self) -> None:
        genre = " ".join(self.genre.currentText().split())
        if tags := {item.data(FIRST_TITLE): genre for item in self.view.selectedItems()}:
            self.view.clearSelection()
            self.edited.emit({**self.edits, "genres": self.edits.get("genres", {}) | tags})

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, _("Choose a folder of pictures")):
            self.source_chosen.emit(folder)

    def add_pictures(self) -> None:
        kinds = _("Pictures ({patterns})").format(patterns=" ".join(f"*{end}" for end in ENDINGS))
        paths = QFileDialog.getOpenFileNames(self, _("Add pictures"), "", kinds)[0]
        self._add(list(zip(titles_of([Path(path).name for path in paths]), paths)))

    def ask_for_title(self) -> None:
        title, agreed = QInputDialog.getText(self, _("Add a card"), _("Title:"))
        if agreed and title.strip():
            self._add([(" ".join(title.split()), "")])
