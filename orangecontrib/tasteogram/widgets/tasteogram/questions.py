"""The controls that answer children's questions on the tasteogram."""

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QPushButton, QSpinBox, QWidget

from orangecontrib.tasteogram.core.neighbors import EVERYONE, K
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.tasteogram.job import Sketch
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list

USUAL_K = 3
"""What the spin box shows while there is no network."""
MOST_TRIED = 10
"""The largest k that can be tried, unless the network's own is larger."""
MOST_LISTED = 2_000
"""The list of cards offers only so many, the most picked."""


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
        # Another k can be tried only if the network came with the picks that it was made of.
        self.k.setEnabled(sketch is not None and sketch.real.data is not None)
        if sketch is None:
            self._show_k(network_k=USUAL_K, drawn_k=USUAL_K)
        else:
            self._show_k(
                network_k=sketch.real.settings.k, drawn_k=sketch.drawing.network.settings.k
            )

    def _show_k(self, network_k: K | None, drawn_k: K | None) -> None:
        """Set the spin box's range for the input network, and its value to the k that is drawn.

        The two differ while the user tries another k. If `network_k` is no number, the range starts
        at 0, which stands for it. That reads "Everyone", or "–" for a network that was not made by
        choosing the k nearest. `k_tried` is not emitted.
        """
        with QSignalBlocker(self.k):
            if isinstance(network_k, int):
                self.k.setSpecialValueText("")
                self.k.setRange(1, max(network_k, MOST_TRIED))
            else:
                self.k.setSpecialValueText(_("Everyone") if network_k == EVERYONE else "–")
                self.k.setRange(0, MOST_TRIED)
            self.k.setValue(drawn_k if isinstance(drawn_k, int) else 0)
