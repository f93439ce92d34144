"""A slider for each network that is being combined."""

from collections.abc import Sequence
from typing import NamedTuple

from AnyQt.QtCore import QSignalBlocker, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QPixmap
from AnyQt.QtWidgets import QGridLayout, QLabel, QSizePolicy, QSlider, QVBoxLayout, QWidget

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import series_color
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class Source(NamedTuple):
    """One network that is being combined, as its slider shows it."""

    title: str
    about: str
    importance: int
    share: float | None
    """Its share of all the weight; None while its wire carries nothing."""


def share_text(share: float | None) -> str:
    return "" if share is None else _("{percent:.0f}%").format(percent=100 * share)


class WeightSlider(QWidget):
    """One source's colour, title and share, over its slider."""

    def __init__(self, index: int) -> None:
        super().__init__()
        patch = QPixmap(16, 16)
        patch.fill(series_color(index))
        self.title = Note()
        self.about = Note()
        self.share = QLabel(alignment=Qt.AlignRight | Qt.AlignVCenter)
        for label in (self.title, self.share):
            label.setFont(scaled(self.font(), 1.2, bold=True))
        for label in (self.title, self.about):  # a long word must not widen the window
            policy = label.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Ignored)
            label.setSizePolicy(policy)
        self.slider = QSlider(Qt.Horizontal, maximum=100, singleStep=5, pageStep=10)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 2, 0, 8)
        layout.setVerticalSpacing(2)
        layout.setColumnStretch(1, 1)
        layout.addWidget(QLabel(pixmap=patch), 0, 0)
        layout.addWidget(self.title, 0, 1)
        layout.addWidget(self.share, 0, 2)
        layout.addWidget(self.slider, 1, 0, 1, 3)
        layout.addWidget(self.about, 2, 0, 1, 3)

    def show_source(self, source: Source) -> None:
        self.title.say([source.title])
        self.about.say([source.about])
        self.share.setText(share_text(source.share))
        self.slider.setAccessibleName(source.title)
        with QSignalBlocker(self.slider):
            self.slider.setValue(source.importance)


class WeightSliders(QWidget):
    """A slider for each source.

    They outlive new data, which may come while one is being dragged.
    """

    moved = Signal(int, int)
    """Which slider, and to what value."""

    def __init__(self) -> None:
        super().__init__()
        self.sliders: list[WeightSlider] = []
        QVBoxLayout(self).setContentsMargins(0, 0, 0, 0)

    def show_sources(self, weights: Sequence[Source]) -> None:
        """Show these sources. Sliders are added or removed only as their number changes."""
        while len(self.sliders) > len(weights):
            gone = self.sliders.pop()
            gone.hide()
            gone.deleteLater()
        for index in range(len(self.sliders), len(weights)):
            slider = WeightSlider(index)
            slider.slider.valueChanged.connect(lambda value, i=index: self.moved.emit(i, value))
            self.layout().addWidget(slider)
            self.sliders.append(slider)
        for slider, source in zip(self.sliders, weights):
            slider.show_source(source)
