"""From a table to its items, compared by who likes them and by what they are."""

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.tables import to_preferences


def compared(
    table: Table, basis: str, content: Content, stand_in: bool, progress: Progress
) -> tuple[ItemComparison, Network]:
    found = ItemComparison(
        to_preferences(table, progress=still(progress)).in_name_order(),
        basis,
        content,
        stand_in,
        progress,
    )
    return found, to_network(found.network)
