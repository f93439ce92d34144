"""People x factors, times factors x items, beside the grid that the product should resemble."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from AnyQt.QtWidgets import QToolTip

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.profile_sums import sum_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import SHARED, blend, muted, shade, warmth_of
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized, tooltip

MOST_PEOPLE = 40
MOST_ITEMS = 80
MOST_SHOWN_FACTORS = 8
# In pixels.
NAMES_WIDTH = 76
TITLES_HEIGHT = 64
CAPTION_HEIGHT = 20
GAP = 8
SIGN_WIDTH = 14
"""The room for the ≈ between the product and the grid."""

MOVES = {Qt.Key_Up: (-1, 0), Qt.Key_Down: (1, 0), Qt.Key_Left: (0, -1), Qt.Key_Right: (0, 1)}
"""By key, how many rows down and columns to the right the chosen cell goes."""


def fits(model: ProfileModel) -> bool:
    """Whether the model is small enough for the grids to be drawn at all."""
    people, items = model.data.values.shape
    return people <= MOST_PEOPLE and items <= MOST_ITEMS and model.factors <= MOST_SHOWN_FACTORS


def is_readable(model: ProfileModel) -> bool:
    """Whether the cells have room for their numbers."""
    people, items = model.data.values.shape
    return fits(model) and people + model.factors <= 20 and items <= 14


def too_large() -> str:
    return _(
        "The grids would not fit. They are drawn for up to {people} people, {items} items and "
        "{factors} factors. See the map."
    ).format(people=MOST_PEOPLE, items=MOST_ITEMS, factors=MOST_SHOWN_FACTORS)


class Block(NamedTuple):
    """One matrix, at its place in the view."""

    box: QRectF
    values: np.ndarray
    warmth: np.ndarray
    """For each value, its colour: from -1 for the coldest to 1 for the warmest."""
    form: str
    """The format of its numbers."""
    of_people: bool = True
    """Whether its rows are people, and not factors."""
    of_items: bool = True
    """Whether its columns are items, and not factors."""

    def cell(self, row: int, column: int) -> QRectF:
        rows, columns = self.values.shape
        width, height = self.box.width() / columns, self.box.height() / rows
        return QRectF(self.box.x() + column * width, self.box.y() + row * height, width, height)

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        """The row and column under this point, or None if it is outside the block."""
        if not self.box.contains(point):
            return None
        rows, columns = self.values.shape
        first = self.cell(0, 0)
        row = int((point.y() - first.top()) // first.height())
        column = int((point.x() - first.left()) // first.width())
        return min(row, rows - 1), min(column, columns - 1)

    def part_for(self, person: int, item: int) -> QRectF:
        """The part that concerns one rating: its cell, or the person's or the item's profile."""
        rows, columns = self.values.shape
        if not self.of_items:
            return self.cell(person, 0).united(self.cell(person, columns - 1))
        if not self.of_people:
            return self.cell(0, item).united(self.cell(rows - 1, item))
        return self.cell(person, item)


class Blocks(NamedTuple):
    """The people's profiles times the items' make the product, which should be like the grid."""

    people: Block
    items: Block
    product: Block
    grid: Block


def _warmth(data: Preferences, ratings: np.ndarray) -> np.ndarray:
    return np.vectorize(lambda rating: warmth_of(data, rating), otypes=[float])(ratings)


def _half_scale(data: Preferences) -> float:
    lowest, highest = data.scale
    return (highest - lowest) / 2


def _people_profiles(model: ProfileModel) -> tuple[np.ndarray, np.ndarray]:
    """People by factors, with each person's generosity as a last column; and their warmth."""
    reach = _half_scale(model.data)
    values = model.people
    warmth = values / reach**0.5  # two such numbers multiply to a rating's reach
    if model.averages is not None:
        values = np.column_stack([values, model.averages.people])
        warmth = np.column_stack([warmth, model.averages.people / reach])
    return np.where(model.known_people[:, None], values, np.nan), warmth


def _item_profiles(model: ProfileModel) -> tuple[np.ndarray, np.ndarray]:
    """Factors by items, with each item's average as a last row; and their warmth."""
    values = model.items.T
    warmth = values / _half_scale(model.data) ** 0.5
    if model.averages is not None:
        averages = model.averages.mean + model.averages.items
        values = np.vstack([values, averages])
        warmth = np.vstack([warmth, _warmth(model.data, averages)])
    return np.where(model.known_items, values, np.nan), warmth


class FactorGrids(PaintedView):
    """The four `Blocks`, fitted to the window.

    Cells too small for their numbers show only colours.
    """

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__(focusPolicy=Qt.StrongFocus)
        self.state: TrainingState | None = None
        self.cell = 0, 0
        """The person and the item that are chosen."""
        self.setMinimumSize(520, 260)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self.choose(*self.cell)

    def choose(self, person: int, item: int) -> None:
        """Choose a person's rating of an item, or the nearest cell that there is."""
        if self.state is not None:
            people, items = self.state.model.data.values.shape
            self.cell = min(max(person, 0), people - 1), min(max(item, 0), items - 1)
        self.redraw()
        self.chosen.emit()

    def blocks(self, state: TrainingState) -> Blocks:
        """Work out the four matrices, and place them in the view as it now is."""
        model = state.model
        data = model.data
        people, items = data.values.shape
        person_profiles, person_warmth = _people_profiles(model)
        item_profiles, item_warmth = _item_profiles(model)
        product = model.scores(np.arange(people))
        grid = dense(data.values) if data.rated else data.values.toarray()

        factors = len(item_profiles)
        factor_width, cell_width = self._column_widths(factors, items)
        factor_height, cell_height = self._row_heights(factors, people)
        left = NAMES_WIDTH + factors * factor_width + GAP
        top = TITLES_HEIGHT + factors * factor_height + GAP
        people_box = QRectF(NAMES_WIDTH, top, factors * factor_width, people * cell_height)
        items_box = QRectF(left, TITLES_HEIGHT, items * cell_width, factors * factor_height)
        product_box = QRectF(left, top, items * cell_width, people * cell_height)
        grid_box = product_box.translated(product_box.width() + 2 * GAP + SIGN_WIDTH, 0)
        form = "z.2f" if cell_width >= 50 else "z.1f"
        return Blocks(
            people=Block(people_box, person_profiles, person_warmth, form, of_items=False),
            items=Block(items_box, item_profiles, item_warmth, form, of_people=False),
            product=Block(product_box, product, _warmth(data, np.nan_to_num(product)), form),
            grid=Block(grid_box, grid, _warmth(data, np.nan_to_num(grid)), "g"),
        )

    def _column_widths(self, factors: int, items: int) -> tuple[float, float]:
        """The width of a factor's column and of an item's. Factors get at least 16% of the room."""
        room = self.width() - NAMES_WIDTH - 4 * GAP - SIGN_WIDTH
        even_share = room / (factors + 2 * items)  # items are in the product and in the grid
        factor_width = min(max(even_share, 0.16 * room / factors), 64)
        return factor_width, min((room - factor_width * factors) / (2 * items), 64)

    def _row_heights(self, factors: int, people: int) -> tuple[float, float]:
        """The height of a factor's row and of a person's. Factors stay readable while they can."""
        room = self.height() - TITLES_HEIGHT - CAPTION_HEIGHT - 2 * GAP
        even_share = room / (factors + people)
        readable = min(0.22 * room / factors, 16)
        factor_height = min(max(even_share, readable), 40)
        return factor_height, min((room - factor_height * factors) / people, 40)

    def paint(self, painter: QPainter) -> None:
        """Paint the matrices. Then frame the held-out cells, and all that makes the chosen one."""
        if self.state is None:
            return
        painter.fillRect(self.rect(), self.paper)
        blocks = self.blocks(self.state)
        for block in blocks:
            self._paint_block(painter, block)
        self._paint_names(painter, self.state.model, blocks)
        self._paint_captions(painter, self.state.model, blocks)

        held_out = self.state.held_out.tocoo()
        painter.setPen(QPen(SHARED, 2.5 if blocks.grid.cell(0, 0).width() > 20 else 1.5))
        for block in (blocks.product, blocks.grid):
            for person, item in zip(held_out.row, held_out.col):
                painter.drawRect(block.cell(person, item).adjusted(1, 1, -1, -1))
        painter.setPen(QPen(self.ink, 2))
        for block in blocks:
            painter.drawRect(block.part_for(*self.cell))

    def _paint_block(self, painter: QPainter, block: Block) -> None:
        """Paint a matrix's cells in their colours, with their numbers if those can be read."""
        size = block.cell(0, 0).size()
        known = block.values[~np.isnan(block.values)]
        most_digits = max((len(f"{value:{block.form}}") for value in known), default=1)
        pixels = int(min(size.height() * 0.8, size.width() * 1.7 / max(most_digits, 3), 17))
        painter.setFont(sized(self.font(), pixels))
        painter.setPen(self.ink)
        palette = self.palette()
        blank = blend(self.paper, self.ink, 0.1)
        gap = 1 if size.width() > 12 else 0
        for (row, column), value in np.ndenumerate(block.values):
            box = block.cell(row, column).adjusted(0, 0, -gap, -gap)
            if np.isnan(value):
                painter.fillRect(box, blank)
                continue
            painter.fillRect(box, shade(palette, float(block.warmth[row, column])))
            if pixels >= 9:
                painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, f"{value:{block.form}}")
        painter.setPen(muted(palette))
        painter.drawRect(block.box.adjusted(-1, -1, 0, 0))

    def _write(
        self, painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag, pixels: float
    ) -> None:
        """Write a label, unless its letters would be too small to read."""
        if pixels >= 8:
            paint_text(painter, box, text, sized(self.font(), int(pixels)), self.ink, align)

    def _write_upright_above(self, painter: QPainter, cell: QRectF, text: str) -> None:
        painter.save()
        painter.translate(cell.topLeft())
        painter.rotate(-90)
        box = QRectF(3, 0, TITLES_HEIGHT - 4, cell.width())
        self._write(painter, box, text, Qt.AlignLeft | Qt.AlignVCenter, min(cell.width(), 11))
        painter.restore()

    def _paint_names(self, painter: QPainter, model: ProfileModel, blocks: Blocks) -> None:
        """Name the rows and the columns: the people, the items and the factors."""
        right = Qt.AlignRight | Qt.AlignVCenter
        for person, name in enumerate(model.data.people):
            cell = blocks.people.cell(person, 0)
            box = QRectF(0, cell.center().y() - 8, NAMES_WIDTH - 5, 16)
            self._write(painter, box, name, right, min(cell.height() * 0.9, 13))
        for item, title in enumerate(model.data.items):
            for block in (blocks.items, blocks.grid):
                self._write_upright_above(painter, block.cell(0, item), title)
        for factor in range(len(blocks.items.values)):
            name = model.factor_names[factor] if factor < model.factors else _("+ average")
            cell = blocks.items.cell(factor, 0)
            box = QRectF(cell.x() - NAMES_WIDTH, cell.y(), NAMES_WIDTH - 5, min(cell.height(), 22))
            self._write(painter, box, name, right, min(cell.height() * 0.9, 11))
        for factor, name in enumerate(model.own_names):
            cell = blocks.people.cell(0, factor)
            box = QRectF(cell.x(), cell.y() - 17, cell.width(), 16)
            self._write(painter, box, name, Qt.AlignHCenter, 11)

    def _paint_captions(self, painter: QPainter, model: ProfileModel, blocks: Blocks) -> None:
        """Say what each block is."""
        font = sized(self.font(), 13, bold=True)
        box = QRectF(0, TITLES_HEIGHT - 40, blocks.items.box.left() - 5, 38)
        paint_text(
            painter, box, _("Items' profiles"), font, self.ink, Qt.AlignRight | Qt.AlignVCenter
        )
        caption = _("People's profiles") if model.averages is None else _("Profiles + generosity")
        people = blocks.people.box
        box = QRectF(2, people.bottom() + 3, people.right() - 2, CAPTION_HEIGHT)
        paint_text(painter, box, caption, font, self.ink, Qt.AlignRight)
        for block, caption in ((blocks.product, _("Multiplied")), (blocks.grid, _("The grid"))):
            box = QRectF(block.box.center().x() - 80, block.box.bottom() + 3, 160, CAPTION_HEIGHT)
            paint_text(painter, box, caption, font, self.ink, Qt.AlignHCenter)
        between = QRectF(blocks.product.box.topRight(), blocks.grid.box.bottomLeft())
        paint_text(
            painter, between, "≈", sized(self.font(), 24), muted(self.palette()), Qt.AlignCenter
        )

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        """The person and the item at a point. A profile gives one of them, and the other stays."""
        if self.state is None:
            return None
        person, item = self.cell
        for block in self.blocks(self.state):
            if cell := block.cell_at(point):
                row, column = cell
                return row if block.of_people else person, column if block.of_items else item
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self.cell_at(QPointF(event.pos())):
            self.choose(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MOVES:
            super().keyPressEvent(event)
            return
        down, right = MOVES[event.key()]
        person, item = self.cell
        self.choose(person + down, item + right)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.ToolTip and self.state is not None:
            cell = self.cell_at(QPointF(event.pos()))
            text = tooltip(sum_text(self.state, *cell)) if cell else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)
