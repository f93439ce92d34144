"""People x factors, times factors x items, beside the grid that the product should resemble."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QToolTip, QWidget

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.scores import dense
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.profile_sums import sum_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import SHARED
from orangecontrib.tasteogram.widgets.views.rating_colours import shade, warmth_of
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized, tooltip

MOST_PEOPLE, MOST_ITEMS, MOST_SHOWN_FACTORS = 40, 80, 8
NAMES, TITLES, GAP, CAPTION = 76, 64, 8, 20


def fits(model: ProfileModel) -> bool:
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
    """A matrix on the board. An axis of people, or of items, follows the chosen cell."""

    box: QRectF
    values: np.ndarray
    warmth: np.ndarray
    form: str
    of_people: bool = True
    of_items: bool = True

    def cell(self, row: int, column: int) -> QRectF:
        height, width = (self.box.height(), self.box.width()) / np.array(self.values.shape)
        return QRectF(self.box.x() + column * width, self.box.y() + row * height, width, height)

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        if not self.box.contains(point):
            return None
        size, at = self.cell(0, 0).size(), point - self.box.topLeft()
        place = at.y() // size.height(), at.x() // size.width()
        row, column = np.minimum(place, np.array(self.values.shape) - 1)
        return int(row), int(column)


class FactorGrids(QWidget):
    """Fits the window. Cells that are too small for their numbers show only colours."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__(focusPolicy=Qt.StrongFocus)
        self.state: TrainingState | None = None
        self.cell = 0, 0
        self.setMinimumSize(520, 260)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self.choose(*self.cell)

    def choose(self, person: int, item: int) -> None:
        if self.state is not None:
            people, items = self.state.model.data.values.shape
            self.cell = min(max(person, 0), people - 1), min(max(item, 0), items - 1)
        self.update()
        self.chosen.emit()

    def blocks(self, state: TrainingState) -> list[Block]:
        """The people's profiles, the items', their product and the grid."""
        model, data = state.model, state.model.data
        reach = (data.scale[1] - data.scale[0]) / 2
        warm = np.vectorize(lambda value: warmth_of(data, value), otypes=[float])
        p, q = model.people, model.items.T
        p_warmth, q_warmth = p / reach**0.5, q / reach**0.5
        if model.averages is not None:
            biases, averages = model.averages.people, model.averages.mean + model.averages.items
            p, p_warmth = (np.column_stack(e) for e in ((p, biases), (p_warmth, biases / reach)))
            q, q_warmth = np.vstack([q, averages]), np.vstack([q_warmth, warm(averages)])
        p, q = (
            np.where(model.known_people[:, None], p, np.nan),
            np.where(model.known_items, q, np.nan),
        )
        product = model.scores(np.arange(len(p)))
        grid = dense(data.values) if data.rated else data.values.toarray()
        (people, items), factors = grid.shape, len(q)
        room = self.width() - NAMES - 4 * GAP - 14
        narrow = min(max(room / (factors + 2 * items), 0.16 * room / factors), 64)
        width = min((room - narrow * factors) / (2 * items), 64)
        room = self.height() - TITLES - CAPTION - 2 * GAP
        low = min(max(room / (factors + people), min(0.22 * room / factors, 16)), 40)
        height = min((room - low * factors) / people, 40)
        left, top = NAMES + factors * narrow + GAP, TITLES + factors * low + GAP
        boxes = [
            QRectF(NAMES, top, factors * narrow, people * height),
            QRectF(left, TITLES, items * width, factors * low),
            QRectF(left, top, items * width, people * height),
            QRectF(left + items * width + 2 * GAP + 14, top, items * width, people * height),
        ]
        form = "z.2f" if width >= 50 else "z.1f"
        return [
            Block(boxes[0], p, p_warmth, form, of_items=False),
            Block(boxes[1], q, q_warmth, form, of_people=False),
            Block(boxes[2], product, warm(np.nan_to_num(product)), form),
            Block(boxes[3], grid, warm(np.nan_to_num(grid)), "g"),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.state is None:
            return
        painter = QPainter(self)
        painter.fillRect(self.rect(), self.palette().base())
        blocks = self.blocks(self.state)
        for block in blocks:
            self._paint_block(painter, block)
        self._paint_labels(painter, self.state.model, blocks)
        held = self.state.held_out.tocoo()
        painter.setPen(QPen(SHARED, 2.5 if blocks[3].cell(0, 0).width() > 20 else 1.5))
        for block in blocks[2:]:
            for row, column in zip(held.row, held.col):
                painter.drawRect(block.cell(row, column).adjusted(1, 1, -1, -1))
        painter.setPen(QPen(self.palette().color(QPalette.Text), 2))
        for block in blocks:
            (rows, columns), (person, item) = block.values.shape, self.cell
            first = block.cell(person * block.of_people, item * block.of_items)
            last = block.cell(
                person if block.of_people else rows - 1, item if block.of_items else columns - 1
            )
            painter.drawRect(first.united(last))
        painter.end()

    def _paint_block(self, painter: QPainter, block: Block) -> None:
        palette, size = self.palette(), block.cell(0, 0).size()
        ink = palette.color(QPalette.Text)
        blank = blend(palette.color(QPalette.Base), ink, 0.1)
        known = block.values[~np.isnan(block.values)]
        letters = max((len(f"{value:{block.form}}") for value in known), default=1)
        pixels = int(min(size.height() * 0.8, size.width() * 1.7 / max(letters, 3), 17))
        painter.setFont(sized(self.font(), max(pixels, 1)))
        painter.setPen(ink)
        edge = 1 if size.width() > 12 else 0
        for (row, column), value in np.ndenumerate(block.values):
            box = block.cell(row, column).adjusted(0, 0, -edge, -edge)
            missing = np.isnan(value)
            warmth = float(block.warmth[row, column])
            painter.fillRect(box, blank if missing else shade(palette, warmth))
            if pixels >= 9 and not missing:
                painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, f"{value:{block.form}}")
        painter.setPen(muted(palette))
        painter.drawRect(block.box.adjusted(-1, -1, 0, 0))

    def _paint_labels(self, painter: QPainter, model: ProfileModel, blocks: list[Block]) -> None:
        p, q, product, grid = blocks

        def write(
            box: QRectF, text: str, align: Qt.AlignmentFlag, pixels: float = 13, bold: bool = False
        ) -> None:
            if pixels >= 8:
                font = sized(self.font(), int(min(pixels, 13)), bold)
                paint_text(painter, box, text, font, self.palette().color(QPalette.Text), align)

        def upright(cell: QRectF, text: str) -> None:
            painter.save()
            painter.translate(cell.bottomLeft())
            painter.rotate(-90)
            box = QRectF(3, 0, cell.height() - 4, cell.width())
            write(box, text, Qt.AlignLeft | Qt.AlignVCenter, min(cell.width(), 11))
            painter.restore()

        right = Qt.AlignRight | Qt.AlignVCenter
        for row, name in enumerate(model.data.people):
            cell = p.cell(row, 0)
            box = QRectF(0, cell.center().y() - 8, NAMES - 5, 16)
            write(box, name, right, cell.height() * 0.9)
        for column, title in enumerate(model.data.items):
            for block in (q, grid):
                cell = block.cell(0, column)
                upright(QRectF(cell.x(), cell.y() - TITLES, cell.width(), TITLES), title)
        for row in range(len(q.values)):
            extra, cell = row == model.factors, q.cell(row, 0)
            name = _("+ average") if extra else model.factor_names[row]
            box = QRectF(cell.x() - NAMES, cell.y(), NAMES - 5, min(cell.height(), 22))
            write(box, name, right, min(cell.height() * 0.9, 11))
        for column, name in enumerate(model.own_names):
            cell = p.cell(0, column)
            write(QRectF(cell.x(), cell.y() - 17, cell.width(), 16), name, Qt.AlignHCenter, 11)
        top = QRectF(0, TITLES - 40, q.box.left() - 5, 38)
        write(top, _("Items' profiles"), Qt.AlignRight | Qt.AlignVCenter, bold=True)
        between = QRectF(product.box.topRight(), grid.box.bottomLeft())
        paint_text(
            painter, between, "≈", sized(self.font(), 24), muted(self.palette()), Qt.AlignCenter
        )
        own = _("People's profiles") if model.averages is None else _("Profiles + generosity")
        box = QRectF(2, p.box.bottom() + 3, p.box.right() - 2, CAPTION)
        write(box, own, Qt.AlignRight, bold=True)
        for block, caption in ((product, _("Multiplied")), (grid, _("The grid"))):
            box = QRectF(block.box.center().x() - 80, block.box.bottom() + 3, 160, CAPTION)
            write(box, caption, Qt.AlignHCenter, bold=True)

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        for block in self.blocks(self.state) if self.state else []:
            if cell := block.cell_at(point):
                return (
                    cell[0] if block.of_people else self.cell[0],
                    cell[1] if block.of_items else self.cell[1],
                )
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self.cell_at(QPointF(event.pos())):
            self.choose(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = {
            Qt.Key_Up: (-1, 0),
            Qt.Key_Down: (1, 0),
            Qt.Key_Left: (0, -1),
            Qt.Key_Right: (0, 1),
        }
        if move := moves.get(event.key()):
            self.choose(self.cell[0] + move[0], self.cell[1] + move[1])
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.ToolTip and self.state is not None:
            cell = self.cell_at(QPointF(event.pos()))
            text = tooltip(sum_text(self.state, *cell)) if cell else ""
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)
