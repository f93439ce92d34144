"""One pupil's feed in a simulation: a column of cards for each round."""

from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt
from AnyQt.QtGui import QPainter, QPalette, QPen
from AnyQt.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.filter_bubble import Round
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import SHARED, paint_badge, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import paint_text, sized, tooltip


class FeedModel(QAbstractTableModel):
    def __init__(self, cards: Preferences, rounds: tuple[Round, ...], person: int) -> None:
        super().__init__()
        self.cards, self.rounds, self.person = cards, rounds, person

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return self.rounds[0].shown.shape[1] if self.rounds else 0

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.rounds)

    def headerData(
        self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole
    ) -> str | None:
        return _("Round {number}").format(number=section + 1) if role == Qt.DisplayRole else None

    def card(self, index: QModelIndex) -> tuple[int, bool, bool]:
        """The item or -1; whether it was taken; and whether it was random."""
        played, at = self.rounds[index.column()], (self.person, index.row())
        return int(played.shown[at]), bool(played.taken[at]), not played.recommended[at]

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> str | None:
        item = self.card(index)[0]
        if item < 0 or role not in (Qt.DisplayRole, Qt.ToolTipRole):
            return None
        return self.cards.items[item] if role == Qt.DisplayRole else tooltip(self.cards.items[item])


class _Card(QStyledItemDelegate):
    def __init__(self, view: "Feed") -> None:
        super().__init__(view)
        self.pictures = view.pictures

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        cards, (item, taken, random) = index.model().cards, index.model().card(index)
        if item < 0:
            return
        box = QRectF(option.rect).adjusted(4, 4, -4, -3)
        painter.save()
        room = QRectF(box.left(), box.top(), min(box.height() * 0.75, 44), box.height())
        cover = paint_cover(
            painter, room, cards.items[item], self.pictures.pixmap(cards.picture(item))
        )
        words, ink = box.adjusted(room.width() + 7, 0, 0, 0), option.palette.color(QPalette.Text)
        paint_text(
            painter, words, cards.items[item], sized(option.font, 12, taken), ink, Qt.AlignVCenter
        )
        if taken:
            painter.setPen(QPen(SHARED, 3))
            painter.drawRoundedRect(box.adjusted(-2, -2, 2, 1), 5, 5)
        if random:
            paint_badge(painter, cover.topRight(), "?", sized(option.font, 10, bold=True))
        painter.restore()


class Feed(QTableView):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, showGrid=False)
        self.pictures = pictures
        self._model: FeedModel | None = None
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)
        self.setItemDelegate(_Card(self))
        self.setHorizontalScrollMode(QTableView.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(40)
        self.verticalHeader().setSectionResizeMode(QHeaderView.Stretch)
        self.horizontalHeader().setDefaultSectionSize(138)
        pictures.changed.connect(self.viewport().update)

    def show_feed(self, model: FeedModel) -> None:
        """The latest round comes into view."""
        self.setModel(model)
        self._model = model
        self.scrollTo(model.index(0, model.columnCount() - 1))
