"""The controls that answer children's questions on the tasteogram."""

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QPushButton, QSpinBox, QWidget

from orangecontrib.tasteogram.core.neighbors import EVERYONE, K
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list

MOST_TRIED = 10
MOST_LISTED = 2_000


class Questions(QWidget):
    """What children ask: what about five neighbors, who would like my book, what won?"""

    k_tried = Signal(int)
    card_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.k = QSpinBox(keyboardTracking=False)
        self.cards = narrow_list(15)
        self.k.setToolTip(_("Try another number of neighbors. The other widgets keep theirs."))
        self.k.valueChanged.connect(self.k_tried)
        self.cards.setStyleSheet("combobox-popup: 0")
        self.cards.setMaxVisibleItems(20)
        self.cards.activated.connect(lambda: self.card_chosen.emit(self.cards.currentData()))
        self.top_ten = QPushButton(_("Top Ten"), autoDefault=False, checkable=True)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (QLabel(_("Neighbors:")), self.k, self.cards, self.top_ten):
            layout.addWidget(widget)

    def show_for(self, sketch: Sketch | None, card: int | None) -> None:
        """Offer this sketch's cards, with `card` chosen, and its number of neighbors."""
        data = None if sketch is None else sketch.drawing.data
        choices: dict[int | None, str] = {None: _("Choose a card")}
        if data is not None:
            most_picked = data.favourites[:MOST_LISTED].tolist()
            for item in sorted(most_picked, key=lambda item: data.items.rank[item]):
                choices[item] = data.items[item]
        fill(self.cards, choices, card)
        for control in (self.cards, self.top_ten):
            control.setEnabled(data is not None)
        self.k.setEnabled(sketch is not None and sketch.real.data is not None)
        if sketch is None:
            self._show_k(real=3, shown=3)
        else:
            self._show_k(real=sketch.real.settings.k, shown=sketch.drawing.network.settings.k)

    def _show_k(self, real: K | None, shown: K | None) -> None:
        """Where the network's `real` k is no number, the box's 0 stands for it."""
        with QSignalBlocker(self.k):
            if isinstance(real, int):
                self.k.setSpecialValueText("")
                self.k.setRange(1, max(real, MOST_TRIED))
            else:
                self.k.setSpecialValueText(_("Everyone") if real == EVERYONE else "–")
                self.k.setRange(0, MOST_TRIED)
            self.k.setValue(shown if isinstance(shown, int) else 0)
