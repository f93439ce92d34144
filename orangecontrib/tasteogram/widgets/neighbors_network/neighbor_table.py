"""Each person's neighbors, and who was tied with the last of them."""

from functools import partial

from AnyQt.QtWidgets import QHeaderView

from orangecontrib.tasteogram.core.neighbors import Neighbor, Neighbors
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.tables import RowsView, TextRows
from orangecontrib.tasteogram.widgets.views.text import scaled


def _with_similarity(other: Neighbor) -> str:
    """A neighbor's name, with the fraction of shared picks if that is known: "Bo (2/5)"."""
    return other.name if other.shared is None else f"{other.name} ({other.shared}/{other.union})"


def _row(network: Neighbors, row: int) -> tuple[str, str, str]:
    """The name, the neighbors and the tied of the person who is at this place in name order."""
    person = int(network.people.order[row])
    chosen = listing([_with_similarity(other) for other in network.of(person)], most=30)
    first_tied, tied_count = network.first_tied(person)
    tied = listing(first_tied, most=len(first_tied), of=tied_count)
    if not tied and network.has_ties is not None and network.has_ties[person]:
        tied = _("someone equally near")
    return network.people[person], chosen or _("a taste of their own"), tied


class NeighborTable(RowsView):
    def __init__(self) -> None:
        super().__init__(selectionMode=RowsView.NoSelection)
        self.setFont(scaled(self.font(), 1.2))
        self.set_row_height()

    def show_network(self, network: Neighbors | None) -> None:
        if network is None:
            self.show_model(None)
            return
        header = (_("Name"), _("Neighbors"), _("Tied"))
        self.show_model(TextRows(header, len(network.people), partial(_row, network)))
        self.setColumnWidth(0, 140)
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.Stretch)
        self.setColumnWidth(2, 230)
