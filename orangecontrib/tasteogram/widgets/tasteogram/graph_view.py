"""The tasteogram's view: choosing, dragging and zooming."""

from dataclasses import replace
from typing import Any

import numpy as np
from AnyQt.QtCore import (
    QEasingCurve,
    QEvent,
    QPoint,
    QPointF,
    QRectF,
    Qt,
    QTimer,
    QVariantAnimation,
)
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QTransform, QWheelEvent
from AnyQt.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene, QGraphicsView, QToolTip

from orangecontrib.tasteogram.graph.drawing import Drawing
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.tasteogram import graph_items, side_panel
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import tooltip

GLIDE_MS = 900
MOST_GLIDING = 300
"""With more arrows than this, names jump to their new places instead of gliding."""
FRESH_MS = 8000
"""For so long, the arrows that a late answer brings stand out."""


def _title_at(drawing: Drawing | None, item: int) -> str | None:
    if drawing is None or drawing.data is None or item >= len(drawing.data.items):
        return None
    return drawing.data.items[item]


class _WholePicture(QGraphicsItem):
    """The whole picture, legend included, so that Save Image and the report have all of it."""

    def __init__(self, view: "GraphView") -> None:
        super().__init__()
        self.view = view
        self.bounds = QRectF()

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(self, painter: QPainter, *_details: Any) -> None:
        """Paint the arrows, the names over them and the side panel, and note its targets."""
        view = self.view
        if view.sketch is None or (drawing := view.gliding or view.drawing) is None:
            return
        font = view.font()
        palette = view.palette()
        focus = view.focus
        painter.setRenderHints(QPainter.Antialiasing | QPainter.TextAntialiasing)
        painter.fillRect(self.bounds, palette.color(QPalette.Base))
        shapes = list(map(graph_items.arrow_shape, drawing.curves)) if view.gliding else view.shapes
        graph_items.paint_arrows(painter, drawing, shapes, focus, palette)
        if view.counts:  # only when they are asked for: a child's counts may all be 0
            counted = view.chosen or set(range(len(drawing.labels)))
            graph_items.paint_counts(painter, drawing, counted, font, palette)
        graph_items.paint_names(painter, drawing, focus, font, palette)
        painter.save()
        painter.setTransform(view.legend_place, combine=True)
        panel = side_panel.SidePanel(view.sketch, font, palette)
        panel.lay_out(view.chosen, view.card, view.top_ten, view.ties)
        panel.sheet.paint(painter, view.pictures)
        view.spots = panel.click_targets
        painter.restore()


class GraphView(QGraphicsView):
    """The graph with its side panel. People and cards can be chosen, and names dragged."""

    chosen_changed = Signal()
    card_changed = Signal()
    dropped = Signal()
    """A name was dragged, and has been let go."""
    zoom_asked = Signal(int)
    """The wheel was turned with Ctrl held: 1 to zoom in, and -1 to zoom out."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(frameShape=QGraphicsView.NoFrame)
        self.pictures = pictures
        self.drawing: Drawing | None = None
        self.shapes: list[graph_items.Shape] = []
        self.chosen: set[int] = set()
        self.sketch: Sketch | None = None
        self.card: int | None = None
        self.spots: list[side_panel.ClickTarget] = []
        self.counts = False
        self.ties = False
        self.top_ten = False
        self.zoom = 1.0
        self.gliding: Drawing | None = None
        """What is painted while names are on their way to new places."""
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.InOutQuad)
        self._glide.valueChanged.connect(self._on_glide)
        self._fresh = QTimer(self, singleShot=True, interval=FRESH_MS)
        self._fresh.timeout.connect(self.viewport().update)
        self.legend_place = QTransform()
        """From the side panel's own pixels to the scene."""
        self._pressed: QPoint | None = None
        """Where the mouse went down, while it is down."""
        self._held: tuple[str, QPointF] | None = None
        """The name that is under the mouse, and the way from its centre to the mouse."""
        self._moved = False
        self.sheet = _WholePicture(self)
        self.setScene(QGraphicsScene(self))
        self.scene().addItem(self.sheet)
        self.setResizeAnchor(QGraphicsView.AnchorViewCenter)
        self.setAccessibleName(_("Tasteogram"))
        pictures.changed.connect(self.viewport().update)

    def show_sketch(self, sketch: Sketch | None) -> None:
        """Show a new state of the class. What the teacher has chosen stays, where it still can."""
        before = self.drawing
        drawing = None if sketch is None else sketch.drawing
        self.sketch = sketch
        if self.card is not None and _title_at(before, self.card) != _title_at(drawing, self.card):
            self.card = None
        if before and drawing and before.hides_names != drawing.hides_names:
            self.chosen = set()  # or the outline would tell which animal that pupil is
        self.show_drawing(drawing)
        self._fresh.start()
        if drawing and drawing.came_from is not None and len(drawing.arrows) <= MOST_GLIDING:
            self._glide.start()
            self._on_glide(0.0)

    def _on_glide(self, share: float) -> None:
        """Put the names this `share` of the way from their old places to their new ones."""
        self.gliding = None
        drawing = self.drawing
        if drawing is not None and drawing.came_from is not None and share < 1:
            centres = drawing.came_from + share * (drawing.centres - drawing.came_from)
            self.gliding = replace(drawing, centres=centres)
        self.viewport().update()

    @property
    def focus(self) -> graph_items.Focus:
        """What the painters need to know of the teacher's choices."""
        fans: set[int] = set()
        offered: set[int] = set()
        if self.sketch is not None and self.card is not None:
            fans, offered = side_panel.fans_and_offered(self.sketch, self.card)
        is_what_if = self.sketch is not None and self.sketch.is_what_if
        changes = self._fresh.isActive() or is_what_if
        on_card = self.card is not None
        return graph_items.Focus(
            self.chosen, fans, offered, on_card, ties=self.ties, changes=changes
        )

    def show_drawing(self, drawing: Drawing | None) -> None:
        """Show the drawing. Those who were chosen stay chosen: answers arrive during a lesson."""
        self._glide.stop()
        self.gliding = None
        if drawing is None:
            self.chosen = set()
            self.shapes = []
        else:
            self.chosen = set(drawing.network.people.find(self.chosen_names).tolist()) - {-1}
            self.shapes = self._shapes_for(drawing)
            self._make_room_for(drawing)
        self.drawing = drawing
        self.set_zoom(self.zoom)

    def _shapes_for(self, drawing: Drawing) -> list[graph_items.Shape]:
        """The arrows' shapes. Those that have not moved are reused, which keeps dragging quick."""
        known = {}
        if self.drawing is not None:
            known = {bytes(curve): shape for curve, shape in zip(self.drawing.curves, self.shapes)}
        return [
            known.get(bytes(curve)) or graph_items.arrow_shape(curve) for curve in drawing.curves
        ]

    def _make_room_for(self, drawing: Drawing) -> None:
        """Size the scene for the drawing, with the side panel in proportion at its right."""
        width, height = drawing.frame
        scale = height / FRAME[1]
        self.legend_place = QTransform(scale, 0, 0, scale, width, 0)
        self.spots = []
        bottom = (drawing.centres + drawing.sizes / 2)[:, 1].max(initial=height)
        self.sheet.prepareGeometryChange()
        self.sheet.bounds = QRectF(0, 0, width + scale * side_panel.WIDTH, bottom)
        self.scene().setSceneRect(self.sheet.bounds)

    @property
    def chosen_names(self) -> list[str]:
        return [] if self.drawing is None else self.drawing.network.people.at(sorted(self.chosen))

    def choose(self, people: set[int]) -> None:
        self._point_at(people, None)

    def choose_card(self, card: int | None) -> None:
        self._point_at(set(), card)

    def _point_at(self, people: set[int], card: int | None) -> None:
        """Choose these people and this card, and tell the widget what has changed."""
        before = self.chosen
        self.chosen = people
        self.card = card
        self.viewport().update()
        self.card_changed.emit()
        if people != before:
            self.chosen_changed.emit()

    def set_style(self, counts: bool, ties: bool, top_ten: bool) -> None:
        self.counts = counts
        self.ties = ties
        self.top_ten = top_ten
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        """Zoom the view. At 1, everything fits."""
        self.zoom = zoom
        bounds = self.sheet.bounds
        policy = Qt.ScrollBarAsNeeded if zoom > 1 else Qt.ScrollBarAlwaysOff
        self.setHorizontalScrollBarPolicy(policy)
        self.setVerticalScrollBarPolicy(policy)
        if not bounds.isEmpty():
            fit = min((self.width() - 2) / bounds.width(), (self.height() - 2) / bounds.height())
            self.setTransform(QTransform.fromScale(fit * zoom, fit * zoom))
        self.viewport().update()

    def person_at(self, point: QPoint) -> int | None:
        if self.drawing is None:
            return None
        place = self.mapToScene(point)
        gaps = np.abs(self.drawing.centres - (place.x(), place.y()))
        found = np.flatnonzero((gaps <= self.drawing.sizes / 2).all(axis=1))
        return int(found[-1]) if len(found) else None

    def _spot_at(self, point: QPoint) -> side_panel.ClickTarget:
        """What a click at this point chooses: a person, or a group or a card in the side panel."""
        if (person := self.person_at(point)) is not None:
            return side_panel.ClickTarget(QRectF(), {person})
        to_panel, _is_invertible = self.legend_place.inverted()
        place = to_panel.map(self.mapToScene(point))
        nothing = side_panel.ClickTarget(QRectF())
        return next((spot for spot in self.spots if spot.box.contains(place)), nothing)

    def resizeEvent(self, event: QEvent) -> None:
        super().resizeEvent(event)
        self.set_zoom(self.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Note the name that is pressed, and where. Only a move tells a drag from a click."""
        if event.button() != Qt.LeftButton:
            return
        self._pressed = event.pos()
        self._moved = False
        self._held = None
        if self.drawing is not None and (person := self.person_at(event.pos())) is not None:
            grip = self.mapToScene(event.pos()) - QPointF(*self.drawing.centres[person])
            self._held = self.drawing.network.people[person], grip

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Drag the name that is held or, if none is, the whole picture."""
        if self._pressed is None or self.drawing is None:
            return
        way = event.pos() - self._pressed
        if way.manhattanLength() >= QApplication.startDragDistance():
            self._moved = True
        if not self._moved:
            return
        if self._held is None:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - way.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() - way.y())
            self._pressed = event.pos()
            return
        name, grip = self._held
        person = self.drawing.network.people.position.get(name)  # new data may have come meanwhile
        if person is not None:
            place = self.mapToScene(event.pos()) - grip
            self.show_drawing(self.drawing.dragged(person, (place.x(), place.y())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End a drag; or take a click, which with Ctrl or Shift adds to those who are chosen."""
        if self._pressed is None or event.button() != Qt.LeftButton:
            return
        self._pressed = None
        if not self._moved:
            spot = self._spot_at(event.pos())
            people = set(spot.people)
            if spot.card is not None:
                self.choose_card(spot.card)
            elif event.modifiers() & (Qt.ControlModifier | Qt.ShiftModifier):
                self.choose(self.chosen ^ people)
            else:
                self.choose(set() if people == self.chosen else people)
        elif self._held is not None:
            self.dropped.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.ControlModifier:
            self.zoom_asked.emit(int(np.sign(event.angleDelta().y())))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Right and Left go through the people, in name order."""
        step = {Qt.Key_Right: 1, Qt.Key_Left: -1}.get(event.key())
        if step is None or self.drawing is None or not self.drawing.labels:
            super().keyPressEvent(event)
            return
        labels = self.drawing.labels
        place = 0 if step > 0 else -1  # the first or the last, while nobody is chosen
        if self.chosen:
            place = labels.rank[min(self.chosen)] + step
        person = int(labels.order[place % len(labels)])
        self.choose({person})
        self.ensureVisible(graph_items.box_of(self.drawing, person))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.ToolTip:
            return super().viewportEvent(event)
        person = self.person_at(event.pos())
        text = "" if person is None else tooltip(*self.about(person))
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def about(self, person: int) -> list[str]:
        """The lines of a person's tooltip: their name, neighbors, ties and picks."""
        if (drawing := self.drawing) is None:
            return []
        labels = drawing.labels
        data = drawing.data
        lines = [labels[person]]
        arrows = [arrow for arrow in drawing.arrows if arrow.start == person and not arrow.gone]
        neighbors = [
            f"{labels[arrow.end]} ({arrow.label})" if self.counts else labels[arrow.end]
            for arrow in arrows
        ]
        if neighbors:
            lines.append(_("Neighbors: {names}").format(names=listing(neighbors)))
        if tied := [labels[other.position] for other in drawing.network.tied(person)]:
            lines.append(_("Tied: {names}").format(names=listing(tied)))
        if data is not None and (titles := data.items.at(data.picked_by(person))):
            lines.append(
                _("Picked: {titles}").format(titles=listing(titles, most=12, between=" · "))
            )
        return lines
