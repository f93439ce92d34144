"""The tasteogram's view: choosing, dragging and zooming."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QTransform, QWheelEvent
from AnyQt.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene, QGraphicsView, QToolTip

from orangecontrib.tasteogram.graph.drawing import Drawing
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.tasteogram import graph_items as items
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import tooltip


class _Sheet(QGraphicsItem):
    """The whole picture, legend included, so that Save Image and the report have all of it."""

    def __init__(self, view: "GraphView") -> None:
        super().__init__()
        self.view, self.bounds = view, QRectF()

    def boundingRect(self) -> QRectF:
        return self.bounds

    def paint(self, painter: QPainter, *_details: Any) -> None:
        view, drawing = self.view, self.view.drawing
        if drawing is None:
            return
        font, palette = view.font(), view.palette()
        painter.setRenderHints(QPainter.Antialiasing | QPainter.TextAntialiasing)
        painter.fillRect(self.bounds, palette.color(QPalette.Base))
        items.paint_arrows(painter, drawing, view.shapes, view.chosen, palette)
        counted = view.chosen or (set(range(len(drawing.labels))) if view.counts else set())
        items.paint_counts(painter, drawing, counted, font, palette)
        items.paint_names(painter, drawing, view.chosen, font, palette)
        painter.save()
        painter.setTransform(view.legend_place, combine=True)
        items.paint_legend(painter, drawing, view.pictures, font, palette)
        painter.restore()


class GraphView(QGraphicsView):
    chosen_changed = Signal()
    dropped = Signal()
    zoom_asked = Signal(int)
    """In steps of the wheel."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(frameShape=QGraphicsView.NoFrame)
        self.pictures = pictures
        self.drawing: Drawing | None = None
        self.shapes: list[items.Shape] = []
        self.chosen: set[int] = set()
        self.counts, self.zoom = False, 1.0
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

    def show_drawing(self, drawing: Drawing | None) -> None:
        """Those who were chosen stay chosen: answers arrive during a lesson."""
        names = self.chosen_names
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
            self.sheet.bounds = QRectF(0, 0, drawing.frame[0] + scale * items.LEGEND_WIDTH, height)
            self.scene().setSceneRect(self.sheet.bounds)
        self.set_zoom(self.zoom)

    @property
    def chosen_names(self) -> list[str]:
        return [] if self.drawing is None else self.drawing.network.people.at(sorted(self.chosen))

    def choose(self, people: set[int]) -> None:
        if people != self.chosen:
            self.chosen = people
            self.viewport().update()
            self.chosen_changed.emit()

    def set_counts(self, shown: bool) -> None:
        self.counts = shown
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

    def _people_at(self, point: QPoint) -> set[int]:
        """The person there, or the members of the group whose legend is there."""
        if (person := self.person_at(point)) is not None or self.drawing is None:
            return set() if person is None else {person}
        place = self.legend_place.inverted()[0].map(self.mapToScene(point))
        boxes = items.legend_boxes(self.drawing)
        return {one for box, group in boxes if box.contains(place) for one in group.members}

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
            people = self._people_at(event.pos())
            if event.modifiers() & (Qt.ControlModifier | Qt.ShiftModifier):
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
        if own := [f"{labels[a.end]} ({a.label})" for a in drawing.arrows if a.start == person]:
            lines.append(_("Neighbors: {names}").format(names=listing(own)))
        if tied := [labels[other.position] for other in drawing.network.tied(person)]:
            lines.append(_("Tied: {names}").format(names=listing(tied)))
        if data is not None and (titles := data.items.at(data.picked_by(person))):
            lines.append(_("Picked: {titles}").format(titles=listing(titles, 12, " · ")))
        return lines
