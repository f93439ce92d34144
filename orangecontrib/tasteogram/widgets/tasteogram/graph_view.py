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
from orangecontrib.tasteogram.widgets.tasteogram import graph_items as items
from orangecontrib.tasteogram.widgets.tasteogram import side_panel
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import tooltip

GLIDE_MS, MOST_GLIDING = 900, 300
FRESH_MS = 8000
"""For so long, the arrows that a late answer brings stand out."""


class _Sheet(QGraphicsItem):
    """The whole picture, legend included, so that Save Image and the report have all of it."""

    def __init__(self, view: "GraphView") -> None:
        super().__init__()
        self.view, self.bounds = view, QRectF()

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(self, painter: QPainter, *_details: Any) -> None:
        view = self.view
        if view.sketch is None or (drawing := view.gliding or view.drawing) is None:
            return
        font, palette, focus = view.font(), view.palette(), view.focus
        painter.setRenderHints(QPainter.Antialiasing | QPainter.TextAntialiasing)
        painter.fillRect(self.bounds, palette.color(QPalette.Base))
        shapes = list(map(items.arrow_shape, drawing.curves)) if view.gliding else view.shapes
        items.paint_arrows(painter, drawing, shapes, focus, palette)
        if view.counts:  # only when they are asked for: a child's counts may all be 0
            counted = view.chosen or set(range(len(drawing.labels)))
            items.paint_counts(painter, drawing, counted, font, palette)
        items.paint_names(painter, drawing, focus, font, palette)
        painter.save()
        painter.setTransform(view.legend_place, combine=True)
        panel = side_panel.SidePanel(view.sketch, font, palette)
        panel.lay_out(view.chosen, view.card, view.top_ten, view.ties)
        panel.sheet.paint(painter, view.pictures)
        view.spots = panel.click_targets
        painter.restore()


class GraphView(QGraphicsView):
    chosen_changed = Signal()
    card_changed = Signal()
    dropped = Signal()
    zoom_asked = Signal(int)
    """In steps of the wheel."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(frameShape=QGraphicsView.NoFrame)
        self.pictures = pictures
        self.drawing: Drawing | None = None
        self.shapes: list[items.Shape] = []
        self.chosen: set[int] = set()
        self.sketch: Sketch | None = None
        self.card: int | None = None
        self.spots: list[side_panel.ClickTarget] = []
        self.counts, self.ties, self.top_ten, self.zoom = False, False, False, 1.0
        self.gliding: Drawing | None = None
        """What is painted while names are on their way to new places."""
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.InOutQuad)
        self._glide.valueChanged.connect(self._on_glide)
        self._fresh = QTimer(self, singleShot=True, interval=FRESH_MS)
        self._fresh.timeout.connect(self.viewport().update)
        self.legend_place = QTransform()
        self._pressed: QPoint | None = None
        self._held: tuple[str, QPointF] | None = None
        self._moved = False
        self.sheet = _Sheet(self)
        self.setScene(QGraphicsScene(self))
        self.scene().addItem(self.sheet)
        self.setResizeAnchor(QGraphicsView.AnchorViewCenter)
        self.setAccessibleName(_("Tasteogram"))
        pictures.changed.connect(self.viewport().update)

    def show_sketch(self, sketch: Sketch | None) -> None:
        before, self.sketch, drawing = self.drawing, sketch, sketch and sketch.drawing
        old, new = (each.data.items if each and each.data else () for each in (before, drawing))
        if (
            self.card is not None
            and old[self.card : self.card + 1] != new[self.card : self.card + 1]
        ):
            self.card = None
        if before and drawing and before.hides_names != drawing.hides_names:
            self.chosen = set()  # or the outline would tell which animal that pupil is
        self.show_drawing(drawing)
        self._fresh.start()
        if drawing and drawing.came_from is not None and len(drawing.arrows) <= MOST_GLIDING:
            self._glide.start()
            self._on_glide(0.0)

    def _on_glide(self, share: float) -> None:
        self.gliding, drawing = None, self.drawing
        if drawing is not None and drawing.came_from is not None and share < 1:
            centres = drawing.came_from + share * (drawing.centres - drawing.came_from)
            self.gliding = replace(drawing, centres=centres)
        self.viewport().update()

    @property
    def focus(self) -> items.Focus:
        fans, offered = set[int](), set[int]()
        if self.sketch is not None and self.card is not None:
            fans, offered = side_panel.fans_and_offered(self.sketch, self.card)
        is_what_if = self.sketch is not None and self.sketch.is_what_if
        changes = self._fresh.isActive() or is_what_if
        return items.Focus(self.chosen, fans, offered, self.card is not None, self.ties, changes)

    def show_drawing(self, drawing: Drawing | None) -> None:
        """Those who were chosen stay chosen: answers arrive during a lesson."""
        self._glide.stop()
        names, self.gliding = self.chosen_names, None
        known = (
            {} if self.drawing is None else dict(zip(map(bytes, self.drawing.curves), self.shapes))
        )
        self.drawing, self.chosen, self.shapes = drawing, set(), []
        if drawing is not None:
            self.chosen = set(drawing.network.people.find(names).tolist()) - {-1}
            self.shapes = [known.get(bytes(c)) or items.arrow_shape(c) for c in drawing.curves]
            scale = drawing.frame[1] / FRAME[1]
            self.legend_place = QTransform(scale, 0, 0, scale, drawing.frame[0], 0)
            height = (drawing.centres + drawing.sizes / 2)[:, 1].max(initial=drawing.frame[1])
            self.sheet.prepareGeometryChange()
            panel, self.spots = scale * side_panel.WIDTH, []
            self.sheet.bounds = QRectF(0, 0, drawing.frame[0] + panel, height)
            self.scene().setSceneRect(self.sheet.bounds)
        self.set_zoom(self.zoom)

    @property
    def chosen_names(self) -> list[str]:
        return [] if self.drawing is None else self.drawing.network.people.at(sorted(self.chosen))

    def choose(self, people: set[int]) -> None:
        self._point_at(people, None)

    def choose_card(self, card: int | None) -> None:
        self._point_at(set(), card)

    def _point_at(self, people: set[int], card: int | None) -> None:
        before, self.chosen, self.card = self.chosen, people, card
        self.viewport().update()
        self.card_changed.emit()
        if people != before:
            self.chosen_changed.emit()

    def set_style(self, counts: bool, ties: bool, top_ten: bool) -> None:
        self.counts, self.ties, self.top_ten = counts, ties, top_ten
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        """At 1, everything fits."""
        self.zoom, bounds = zoom, self.sheet.bounds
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
        """The person there, or the group or the card that is there in the panel."""
        if (person := self.person_at(point)) is not None:
            return side_panel.ClickTarget(QRectF(), {person})
        place = self.legend_place.inverted()[0].map(self.mapToScene(point))
        return next(
            (s for s in self.spots if s.box.contains(place)), side_panel.ClickTarget(QRectF())
        )

    def resizeEvent(self, event: QEvent) -> None:
        super().resizeEvent(event)
        self.set_zoom(self.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.LeftButton:
            return
        self._pressed, self._moved, self._held = event.pos(), False, None
        if self.drawing is not None and (person := self.person_at(event.pos())) is not None:
            grip = self.mapToScene(event.pos()) - QPointF(*self.drawing.centres[person])
            self._held = self.drawing.network.people[person], grip

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.drawing is None:
            return
        way = event.pos() - self._pressed
        self._moved |= way.manhattanLength() >= QApplication.startDragDistance()
        if self._moved and self._held is None:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - way.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() - way.y())
            self._pressed = event.pos()
        elif self._moved and self._held is not None:
            person = self.drawing.network.people.position.get(self._held[0])
            place = self.mapToScene(event.pos()) - self._held[1]
            if person is not None:
                self.show_drawing(self.drawing.dragged(person, (place.x(), place.y())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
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
        step = {Qt.Key_Right: 1, Qt.Key_Left: -1}.get(event.key())
        if step is None or self.drawing is None or not self.drawing.labels:
            super().keyPressEvent(event)
            return
        labels = self.drawing.labels
        place = labels.rank[min(self.chosen)] + step if self.chosen else min(step, 0)
        person = int(labels.order[place % len(labels)])
        self.choose({person})
        self.ensureVisible(items.box_of(self.drawing, person))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.ToolTip:
            return super().viewportEvent(event)
        person = self.person_at(event.pos())
        text = "" if person is None else tooltip(*self.about(person))
        QToolTip.showText(event.globalPos(), text, self)
        return True

    def about(self, person: int) -> list[str]:
        """The person's name, neighbors, ties and picks."""
        if (drawing := self.drawing) is None:
            return []
        labels, data = drawing.labels, drawing.data
        lines = [labels[person]]
        if own := [
            f"{labels[a.end]} ({a.label})" if self.counts else labels[a.end]
            for a in drawing.arrows
            if a.start == person and not a.gone
        ]:
            lines.append(_("Neighbors: {names}").format(names=listing(own)))
        if tied := [labels[other.position] for other in drawing.network.tied(person)]:
            lines.append(_("Tied: {names}").format(names=listing(tied)))
        if data is not None and (titles := data.items.at(data.picked_by(person))):
            lines.append(_("Picked: {titles}").format(titles=listing(titles, 12, " · ")))
        return lines
