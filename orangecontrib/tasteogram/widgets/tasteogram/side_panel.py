"""Beside the tasteogram: the taste groups, a pupil's cards, a card's fans, or the top ten."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette, QPen

from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import INK, group_color
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, legible, muted, paint_text, sized

WIDTH, SHARE_WIDTH = 270, 56
LEFT = Qt.AlignLeft | Qt.AlignVCenter
RIGHT = Qt.AlignRight | Qt.AlignVCenter


class ClickTarget(NamedTuple):
    """A place that can be clicked, for these people or for this card."""

    box: QRectF
    people: Set[int] = frozenset()
    card: int | None = None


def fans_and_offered(sketch: Sketch, card: int) -> tuple[set[int], set[int]]:
    """Who picked the card, and who is recommended it."""
    if sketch.model is None or sketch.lists is None:
        return set(), set()
    offered = np.flatnonzero((sketch.lists.items == card).any(axis=1))
    return set(sketch.model.data.picks[:, card].nonzero()[0].tolist()), set(offered.tolist())


class SidePanel:
    """One pass from the top down, over a panel that is WIDTH wide and as high as FRAME."""

    def __init__(
        self, painter: QPainter, sketch: Sketch, pictures: Pictures, font: QFont, palette: QPalette
    ) -> None:
        self.painter, self.sketch, self.pictures, self.font = painter, sketch, pictures, font
        self.ink, self.quiet = palette.color(QPalette.Text), muted(palette)
        self.palette = palette
        self.room, self.spots = QRectF(10, 4, WIDTH - 14, FRAME[1] - 8), list[ClickTarget]()

    def paint(
        self, chosen: Set[int], card: int | None, top_ten: bool, ties: bool
    ) -> list[ClickTarget]:
        if self.sketch.is_what_if:
            self._what_if()
        if card is not None:
            self._card(card)
        elif len(chosen) == 1:
            self._pupil(min(chosen), ties)
        elif top_ten and self.sketch.model is not None:
            self._top_ten()
        else:
            self._groups(ties)
        return self.spots

    def _take(self, height: float) -> QRectF:
        box = QRectF(self.room.left(), self.room.top(), self.room.width(), height)
        self.room.setTop(box.bottom())
        return box

    def _say(self, text: str, size: int, color: QColor, bold: bool = False, lines: int = 4) -> None:
        font = sized(self.font, size, bold)
        height = min(lines * QFontMetricsF(font).height(), self.room.height())
        box = QRectF(self.room.left(), self.room.top(), self.room.width(), height)
        self._take(paint_text(self.painter, box, text, font, color) + 4)

    def _cover(self, box: QRectF, item: int) -> None:
        data = self.sketch.drawing.data
        assert data is not None
        paint_cover(self.painter, box, data.items[item], self.pictures.pixmap(data.picture(item)))

    def _row(
        self, row: QRectF, item: int, color: QColor, under: str = "", tint: QColor = ACCENT
    ) -> None:
        """A cover, its title and perhaps a line under that."""
        data = self.sketch.drawing.data
        assert data is not None
        cover = QRectF(row.left(), row.top() + 1, 0.8 * row.height(), row.height() - 2)
        self._cover(cover, item)
        words = row.adjusted(cover.width() + 6, 0, 0, -18 if under else 0)
        fits = (
            QFontMetricsF(sized(self.font, 16)).horizontalAdvance(data.items[item]) < words.width()
        )
        paint_text(
            self.painter, words, data.items[item], sized(self.font, 16 if fits else 13), color, LEFT
        )
        line = QRectF(words.left(), words.bottom() - 2, words.width(), 18)
        paint_text(self.painter, line, under, sized(self.font, 14, True), tint)

    def _what_if(self) -> None:
        k = self.sketch.drawing.network.settings.k
        assert isinstance(k, int)
        words = ngettext("What if: {k} neighbor", "What if: {k} neighbors", k).format(k=k)
        box = self._take(34)
        self.painter.setPen(Qt.NoPen)
        self.painter.setBrush(QColor("#FFE2B8"))
        self.painter.drawRoundedRect(box.adjusted(0, 0, 0, -4), 8, 8)
        paint_text(
            self.painter,
            box.adjusted(0, 0, 0, -4),
            words,
            sized(self.font, 17, True),
            INK,
            Qt.AlignCenter,
        )

    def _groups(self, ties: bool) -> None:
        drawing = self.sketch.drawing
        if drawing.groups:
            title = _("Taste groups") if drawing.data is None else _("Typical picks")
            self._say(title, 16, self.ink, bold=True)
        height = min((self.room.height() - 58) / max(len(drawing.groups), 1), 128)
        for group in drawing.groups:
            box, color = self._take(height).adjusted(0, 0, 0, -6), group_color(group.number)
            self.spots.append(ClickTarget(box, set(group.members)))
            self.painter.setPen(QPen(color, 2))
            self.painter.setBrush(blend(color, QColor("white"), 0.68))
            self.painter.drawRoundedRect(box, 9, 9)
            if not group.typical:
                words = listing(drawing.labels.at(group.members), 4)
                paint_text(self.painter, box, words, sized(self.font, 16), INK, Qt.AlignCenter)
            step = (box.height() - 6) / 3
            for i, item in enumerate(group.typical):
                row = QRectF(box.left() + 6, box.top() + 3 + i * step, box.width() - 10, step)
                self._row(row.adjusted(0, 0, -SHARE_WIDTH, 0), item, INK)
                self._share(row, item, group.members)
        hint = _("Click a name to see its arrows and its cards.")
        if ties:
            hint = _("A dashed arrow is a tie: someone else is just as similar.")
        elif self.sketch.is_what_if and any(arrow.new for arrow in drawing.arrows):
            hint = _("The bold arrows are new.")
        elif any(arrow.gone for arrow in drawing.arrows):
            hint = _("The dotted arrows would be gone.")
        self._say(hint, 14, self.quiet)

    def _share(self, row: QRectF, item: int, members: list[int]) -> None:
        """So that a colour is not taken to say what any one child likes."""
        data = self.sketch.drawing.data
        assert data is not None
        words = _("{picked} of {wanted}").format(
            picked=data.picks[members, item].nnz, wanted=len(members)
        )
        box = row.adjusted(row.width() - SHARE_WIDTH, 0, 0, 0)
        paint_text(self.painter, box, words, sized(self.font, 12, True), INK, RIGHT)

    def _pupil(self, person: int, ties: bool) -> None:
        drawing, model, lists = self.sketch.drawing, self.sketch.model, self.sketch.lists
        self._say(drawing.labels[person], 24, self.ink, bold=True, lines=2)
        if ties and (
            tied := [drawing.labels[each.position] for each in drawing.network.tied(person)]
        ):
            self._say(_("Tied: {names}").format(names=listing(tied, 4)), 14, self.quiet, lines=2)
        if model is None or lists is None:
            self._say(_("Connect the class's data to Items to see the cards."), 14, self.quiet)
            return
        all_picks = model.data.picked_by(person).tolist()
        picks, across = all_picks[:14], 7
        self._say(_("Picked"), 15, self.quiet, bold=True)
        width = self.room.width() / across
        band = self._take(44 * -(-len(picks) // across) + 6)
        for i, item in enumerate(picks):
            box = QRectF(
                band.left() + i % across * width, band.top() + i // across * 44, width - 2, 42
            )
            self._cover(box, item)
            self.spots.append(ClickTarget(box, card=item))
        if more := len(all_picks) - len(picks):
            words = ngettext("and {count} more", "and {count} more", more)
            self._say(words.format(count=more), 14, self.quiet)
        listed = model.described(lists, person)
        if all(found.filler for found in listed):
            self._say(model.why_nothing(person), 14, self.ink)
        self._say(_("Recommended") * bool(listed), 15, self.quiet, bold=True)
        height = min(self.room.height() / max(len(listed), 1), 76)
        for found in listed:
            self._row(row := self._take(height), found.position, self.ink, found.score_text)
            self.spots.append(ClickTarget(row, card=found.position))

    def _card(self, card: int) -> None:
        drawing = self.sketch.drawing
        assert drawing.data is not None
        self._cover(self._take(200).adjusted(53, 0, -53, -6), card)
        self._say(drawing.data.items[card], 20, self.ink, bold=True, lines=3)
        fans, offered = fans_and_offered(self.sketch, card)
        for words, people, color in (
            (_("✓ Picked by {count}"), fans, SHARED),
            (_("★ Recommended to {count}"), offered, ACCENT),
        ):
            self._take(6)
            self._say(words.format(count=len(people)), 17, legible(color, self.palette), bold=True)
            self._say(
                listing(sorted(drawing.labels.at(people), key=name_key), 12), 15, self.ink, lines=5
            )

    def _top_ten(self) -> None:
        data = self.sketch.drawing.data
        assert data is not None
        self._say(_("The class's top ten"), 17, self.ink, bold=True)
        height = self.room.height() / 10
        for item in data.favourites[: min(10, np.count_nonzero(data.popularity))].tolist():
            count = int(data.popularity[item])
            picks = ngettext("{count} pick", "{count} picks", count).format(count=count)
            self._row(row := self._take(height), item, self.ink, picks, SHARED)
            self.spots.append(ClickTarget(row, card=item))
