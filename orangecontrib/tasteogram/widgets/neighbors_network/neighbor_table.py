"""Each person's neighbors, and who was tied with the last of them."""

from typing import Any

from AnyQt.QtCore import QAbstractTableModel, QModelIndex, Qt
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.core.neighbors import Neighbor, Neighbors
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.text import scaled, tooltip


def _with_similarity(other: Neighbor) -> str:
    return other.name if other.shared is None else f"{other.name} ({other.shared}/{other.union})"


class NeighborModel(QAbstractTableModel):
    """Works out a row when it is first drawn."""

    def __init__(self, network: Neighbors) -> None:
        super().__init__()
        self.network = network
        self.header = (_("Name"), _("Neighbors"), _("Tied"))
        self._rows: dict[int, tuple[str, str, str]] = {}

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.network.people)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.header)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        return self.header[section] if side == Qt.Horizontal and role == Qt.DisplayRole else None

    def row(self, row: int) -> tuple[str, str, str]:
        if row not in self._rows:
            network, person = self.network, int(self.network.people.order[row])
            chosen = listing([_with_similarity(other) for other in network.of(person)], 30)
            first, count = network.first_tied(person)
            tied = listing(first, len(first), of=count)
            if not tied and network.has_ties is not None and network.has_ties[person]:
                tied = _("someone equally near")
            self._rows[row] = (network.people[person], chosen or _("a taste of their own"), tied)
        return self._rows[row]

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role not in (Qt.DisplayRole, Qt.ToolTipRole):
            return None
        text = self.row(index.row())[index.column()]
        return tooltip(text) if text and role == Qt.ToolTipRole else text


class NeighborTable(QTableView):
    def __init__(self) -> None:
        super().__init__(
            selectionMode=QTableView.NoSelection,
            alternatingRowColors=True,
            showGrid=False,
            wordWrap=False,
        )
        self._model: NeighborModel | None = None
        self.setFont(scaled(self.font(), 1.2))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)

    def show_network(self, network: Neighbors | None) -> None:
        model = None if network is None else NeighborModel(network)
        self.setModel(model)
        self._model = model
        if model is not None:
            header = self.horizontalHeader()
            header.resizeSection(0, 140)
            header.setSectionResizeMode(1, QHeaderView.Stretch)
            header.resizeSection(2, 230)
