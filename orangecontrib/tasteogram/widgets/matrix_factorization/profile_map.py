"""A map of the items, on which those with like profiles lie close."""

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QToolTip, QWidget

from orangecontrib.tasteogram.core.methods.rating_scale import counts
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized, tooltip

MOST_CARDS, MOST_DOTS = 80, 5_000
TITLE = 15


class ProfileMap(QWidget):
    """Each item is a dot. The best known also get a card, on the dot or in free room near it."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.pictures = pictures
        pictures.changed.connect(self.update)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self.update()

    def arrange(self, state: TrainingState) -> tuple[np.ndarray, np.ndarray, dict[int, QRectF]]:
        """The items, the best known first; their dots; and cards, by place in that order."""
        known = counts(state.model.data)[1]
        items = np.argsort(-known, kind="stable")[: min(np.count_nonzero(known), MOST_DOTS)]
        room = np.array([self.width(), self.height()], dtype=float)
        side = np.clip(np.sqrt(room.prod() / min(len(items), MOST_CARDS) / 5), 30, 64)
        size = np.array([max(1.4 * side, 66), side + TITLE])
        places = state.places[items] * [1, -1]
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        reach = np.ptp(places, axis=0)
        # A direction that holds next to nothing must not be stretched into a pattern.
        reach = np.maximum(reach, max(reach.max() / 4, 1e-9))
        dots = room / 2 + (places - middle) / reach * (room - size - 8)
        far = 12 if len(items) <= MOST_CARDS else 2
        shifts = np.mgrid[-far : far + 1, -far : far + 1].reshape(2, -1).T * size / 4
        shifts = shifts[np.argsort(np.hypot(*shifts.T), kind="stable")]
        cards, taken = {}, np.empty((0, 2))
        for place, dot in enumerate(dots[:MOST_CARDS]):
            tries = dot + shifts
            free = (np.abs(tries - room / 2) <= (room - size) / 2).all(axis=1)
            free &= (np.abs(tries[:, None] - taken) >= size - 0.01).any(axis=2).all(axis=1)
            if free.any():
                taken = np.vstack([taken, tries[free.argmax()]])
                cards[place] = QRectF(*(taken[-1] - size / 2), *size)
        return items, dots, cards

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.state is None:
            return
        data, palette = self.state.model.data, self.palette()
        items, dots, cards = self.arrange(self.state)
        painter = QPainter(self)
        painter.fillRect(self.rect(), palette.base())
        painter.setRenderHint(QPainter.Antialiasing)
        painter.setPen(QPen(muted(palette), 0.6))
        for place, card in cards.items():
            painter.drawLine(QPointF(*dots[place]), card.center())
        crowded = len(items) > MOST_CARDS
        color = blend(ACCENT, palette.color(QPalette.Base), 0.5 * crowded)
        painter.setPen(QPen(color, 6, cap=Qt.RoundCap))
        for x, y in zip(*dots.T.astype(int).tolist()):
            if crowded:  # squares are many times faster
                painter.fillRect(x - 1, y - 1, 3, 3, color)
            else:
                painter.drawPoint(x, y)
        font, ink = sized(self.font(), 11), palette.color(QPalette.Text)
        for place, card in cards.items():
            title, side = data.items[items[place]], card.height() - TITLE - 2
            cover = QRectF(card.center().x() - side / 2, card.top() + 2, side, side)
            paint_cover(painter, cover, title, self.pictures.pixmap(data.picture(items[place])))
            label = QRectF(card.left(), cover.bottom(), card.width() - 2, TITLE)
            paint_text(painter, label, title, font, ink, Qt.AlignCenter)
        painter.end()

    def titles_at(self, point: QPointF) -> list[str]:
        """The item whose card is there, or else those whose dots are."""
        if self.state is None:
            return []
        items, dots, cards = self.arrange(self.state)
        near = np.flatnonzero(np.hypot(*(dots - [point.x(), point.y()]).T) < 7)[:10]
        places = [place for place, card in cards.items() if card.contains(point)] or near.tolist()
        return self.state.model.data.items.at(items[places])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.ToolTip:
            titles = self.titles_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(*titles) if titles else "", self)
            return True
        return super().event(event)
