"""The cards of the line that is being typed, so that a wrong number is seen at once."""

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.classroom.contents import Picks
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import paint_whole, sized

WIDTH, COVER_HEIGHT, WORDS_HEIGHT, GAP = 80, 96, 46, 4


class CardStrip(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.cards: Preferences | None = None
        self.picks: Picks = {}
        self.setFixedHeight(COVER_HEIGHT + WORDS_HEIGHT)
        pictures.changed.connect(self.update)

    def show_picks(self, cards: Preferences, picks: Picks) -> None:
        self.cards, self.picks = cards, picks
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Where they do not all fit, the last that were typed."""
        if (cards := self.cards) is None:
            return
        fitting = max(self.width() // (WIDTH + GAP), 1)
        font, color = sized(self.font(), 12), self.palette().color(QPalette.Text)
        with QPainter(self) as painter:
            for place, (number, stars) in enumerate(list(self.picks.items())[-fitting:]):
                title, picture = cards.items[number - 1], cards.picture(number - 1)
                cover = QRectF(place * (WIDTH + GAP), 0, WIDTH, COVER_HEIGHT)
                paint_cover(painter, cover, title, self.pictures.pixmap(picture))
                words = f"{number} {'★' * stars if cards.rated else ''} {title}"
                below = QRectF(cover.left(), COVER_HEIGHT, WIDTH, WORDS_HEIGHT)
                paint_whole(painter, below, " ".join(words.split()), font, color, Qt.AlignHCenter)
