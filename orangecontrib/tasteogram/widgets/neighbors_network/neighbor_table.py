"""Each person's neighbors, and who was tied with the last of them."""

from functools import partial

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.core.neighbors import Neighbor, Neighbors
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.tables import TextRows
from orangecontrib.tasteogram.widgets.views.text import scaled


def _with_similarity(other: Neighbor) -> str:
    return other.name if other.shared is None else f"{other.name} ({other.shared}/{other.union})"


def _row(network: Neighbors, row: int) -> tuple[str, str, str]:
    person = int(network.people.order[row])
    chosen = listing([_with_similarity(other) for other in network.of(person)], 30)
    first, count = network.first_tied(person)
    tied = listing(first, len(first), of=count)
    if not tied and network.has_ties is not None and network.has_ties[person]:
        tied = _("someone equally near")
    return network.people[person], chosen or _("a taste of their own"), tied


def _rows(network: Neighbors) -> TextRows:
    header = (_("Name"), _("Neighbors"), _("Tied"))
    return TextRows(header, len(network.people), partial(_row, network))


class NeighborTable(QTableView):
    def __init__(self) -> None:
        super().__init__(
            selectionMode=QTableView.NoSelection,
            alternatingRowColors=True,
            showGrid=False,
            wordWrap=False,
        )
        self._model: TextRows | None = None
        self.setFont(scaled(self.font(), 1.2))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)

    def show_network(self, network: Neighbors | None) -> None:
        model = None if network is None else _rows(network)
        self.setModel(model)
        self._model = model
        if model is not None:
            header = self.horizontalHeader()
            header.resizeSection(0, 140)
            header.setSectionResizeMode(1, QHeaderView.Stretch)
            header.resizeSection(2, 230)
