"""Beside the tasteogram: the taste groups, a pupil's cards, a card's fans, or the top ten."""

import math
from collections.abc import Set
from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QPalette, QPen

from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.graph.drawing import Group
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import INK, group_color
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.card_view import (
    Card,
    CardSheet,
    Text,
    cut_top,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, SHARED, blend, legible
from orangecontrib.tasteogram.widgets.views.text import sized

WIDTH = 270
SHARE_WIDTH = 56
"""The room for a figure such as "5 of 7"."""
MOST_PICKS = 14
PICKS_ACROSS = 7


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
    """Fills a sheet that is WIDTH wide and as high as the graph's FRAME, from the top down."""

    def __init__(self, sketch: Sketch, font: QFont, palette: QPalette) -> None:
        self.sketch = sketch
        self.drawing = sketch.drawing
        self.palette = palette
        self.sheet = CardSheet(self.drawing.data, font, palette)
        self.room = QRectF(10, 4, WIDTH - 14, FRAME[1] - 8)
        self._group_targets: list[ClickTarget] = []

    def lay_out(self, chosen: Set[int], card: int | None, top_ten: bool, ties: bool) -> None:
        """Show what the teacher points at: a card, one pupil, the top ten, or else the groups."""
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

    @property
    def click_targets(self) -> list[ClickTarget]:
        cards = [placed for placed in self.sheet.cards if placed.card.is_clickable]
        return self._group_targets + [ClickTarget(box, card=card.item) for box, card in cards]

    def _say(
        self,
        words: str,
        pixels: int,
        color: QColor | None = None,
        bold: bool = False,
        lines: int = 4,
    ) -> None:
        self.sheet.write_down(self.room, Text(words, pixels, color, bold, most_lines=lines))

    def _entry(self, row: QRectF, card: Card, color: QColor, under: Text | None = None) -> None:
        """Add a cover with its title beside it, and perhaps a line under the title."""
        words = self.sheet.list_entry(row.adjusted(0, 1, 0, -1), card)
        title_box = words if under is None else cut_top(words, words.height() - 18)
        title = self.sheet.title(card.item)
        title_width = QFontMetricsF(sized(self.sheet.font, 16)).horizontalAdvance(title)
        pixels = 16 if title_width < title_box.width() else 13
        self.sheet.write(title_box, Text(title, pixels, color, align=Qt.AlignVCenter))
        if under is not None:
            self.sheet.write(words, under)

    def _clickable_entry(self, height: float, item: int, figure: str, color: QColor) -> None:
        card = Card(item, is_clickable=True)
        under = Text(figure, 14, color, bold=True)
        self._entry(cut_top(self.room, height), card, self.sheet.ink, under)

    def _what_if(self) -> None:
        k = self.drawing.network.settings.k
        assert isinstance(k, int)
        words = ngettext("What if: {k} neighbor", "What if: {k} neighbors", k).format(k=k)
        banner = cut_top(self.room, 34).adjusted(0, 0, 0, -4)
        self.sheet.panel(banner, QColor("#FFE2B8"))
        self.sheet.write(banner, Text(words, 17, INK, bold=True, align=Qt.AlignCenter))

    def _groups(self, ties: bool) -> None:
        """List the taste groups in the room that is left, with a hint under them."""
        groups = self.drawing.groups
        if groups:
            title = _("Taste groups") if self.drawing.data is None else _("Typical picks")
            self._say(title, 16, bold=True)
        height = min((self.room.height() - 58) / max(len(groups), 1), 128)
        for group in groups:
            self._group(cut_top(self.room, height).adjusted(0, 0, 0, -6), group)
        self._say(self._hint(ties), 14, self.sheet.quiet)

    def _group(self, box: QRectF, group: Group) -> None:
        """Add a taste group's typical picks or, if the picks are not known, its names."""
        self._group_targets.append(ClickTarget(box, set(group.members)))
        color = group_color(group.number)
        self.sheet.panel(box, blend(color, QColor("white"), 0.68), radius=9, outline=QPen(color, 2))
        data = self.drawing.data
        if data is None or not group.typical:
            names = listing(self.drawing.labels.at(group.members), most=4)
            self.sheet.write(box, Text(names, 16, INK, align=Qt.AlignCenter))
            return
        rows = box.adjusted(6, 3, -4, -3)
        row_height = rows.height() / 3
        for item in group.typical:
            row = cut_top(rows, row_height)
            self._entry(row.adjusted(0, 0, -SHARE_WIDTH, 0), Card(item), INK)
            # With the share beside it, a colour is not taken to say what any one child likes.
            fans = data.picks[group.members, item].nnz
            words = _("{picked} of {wanted}").format(picked=fans, wanted=len(group.members))
            share = Text(words, 12, INK, bold=True, align=Qt.AlignRight | Qt.AlignVCenter)
            self.sheet.write(row.adjusted(row.width() - SHARE_WIDTH, 0, 0, 0), share)

    def _hint(self, ties: bool) -> str:
        arrows = self.drawing.arrows
        if ties:
            return _("A dashed arrow is a tie: someone else is just as similar.")
        if self.sketch.is_what_if and any(arrow.new for arrow in arrows):
            return _("The bold arrows are new.")
        if any(arrow.gone for arrow in arrows):
            return _("The dotted arrows would be gone.")
        return _("Click a name to see its arrows and its cards.")

    def _pupil(self, person: int, ties: bool) -> None:
        """Add one pupil's name, ties, picks and recommendations."""
        labels = self.drawing.labels
        quiet = self.sheet.quiet
        self._say(labels[person], 24, bold=True, lines=2)
        if ties and (tied := self.drawing.network.tied(person)):
            names = listing([labels[other.position] for other in tied], most=4)
            self._say(_("Tied: {names}").format(names=names), 14, quiet, lines=2)
        model = self.sketch.model
        lists = self.sketch.lists
        if model is None or lists is None:
            self._say(_("Connect the class's data to Items to see the cards."), 14, quiet)
            return

        self._picks(model.data.picked_by(person).tolist())
        listed = model.described(lists, person)
        if all(found.filler for found in listed):
            self._say(model.why_nothing(person), 14)
        if listed:
            self._say(_("Recommended"), 15, quiet, bold=True)
            height = min(self.room.height() / len(listed), 76)
            for found in listed:
                self._clickable_entry(height, found.position, found.score_text, ACCENT)

    def _picks(self, items: list[int]) -> None:
        """Add the picks as a grid of small cards that can be clicked."""
        self._say(_("Picked"), 15, self.sheet.quiet, bold=True)
        cards = [Card(item, is_clickable=True) for item in items[:MOST_PICKS]]
        band = cut_top(self.room, 44 * math.ceil(len(cards) / PICKS_ACROSS) + 6)
        width = band.width() / PICKS_ACROSS
        cells = grid_cells(band.topLeft(), width, 44, len(cards), PICKS_ACROSS)
        self.sheet.row((cell.adjusted(0, 0, -2, -2) for cell in cells), cards)
        if more := len(items) - len(cards):
            words = ngettext("and {count} more", "and {count} more", more)
            self._say(words.format(count=more), 14, self.sheet.quiet)

    def _card(self, item: int) -> None:
        self.sheet.card(cut_top(self.room, 200), Card(item), caption_height=6, cover_width=150)
        self._say(self.sheet.title(item), 20, bold=True, lines=3)
        fans, offered = fans_and_offered(self.sketch, item)
        self._people(_("✓ Picked by {count}"), fans, SHARED)
        self._people(_("★ Recommended to {count}"), offered, ACCENT)

    def _people(self, heading: str, people: set[int], color: QColor) -> None:
        cut_top(self.room, 6)
        self._say(heading.format(count=len(people)), 17, legible(color, self.palette), bold=True)
        names = sorted(self.drawing.labels.at(people), key=name_key)
        self._say(listing(names, most=12), 15, lines=5)

    def _top_ten(self) -> None:
        data = self.drawing.data
        assert data is not None
        self._say(_("The class's top ten"), 17, bold=True)
        height = self.room.height() / 10
        for item in data.favourites[:10].tolist():
            if count := int(data.popularity[item]):
                picks = ngettext("{count} pick", "{count} picks", count).format(count=count)
                self._clickable_entry(height, item, picks, SHARED)
