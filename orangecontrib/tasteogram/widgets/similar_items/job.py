"""From a table to its items, compared by who likes them and by what they are."""

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.similar_items import SimilarItems
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.explaining.disguise import with_titles_hidden
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.tables import to_items


def compared(
    table: Table,
    basis: str,
    content: Content,
    by_picks: SimilarItems,
    hide_names: bool,
    progress: Progress,
) -> tuple[ItemComparison, Network, Table]:
    """While names are hidden, rows that might be pupils are not taken for items."""
    found = ItemComparison(
        to_items(table, still(progress), settles=not hide_names).in_name_order(),
        basis,
        content,
        by_picks,
        progress,
    )
    data = found.data
    nodes = node_table(data.items, data.row_ids.items, data.attributes, table)
    network = to_network(found.network)
    if hide_names and data.items_are_people:
        hidden = with_titles_hidden(data).in_name_order()
        found = ItemComparison(hidden, basis, content, by_picks, still(progress))
    return found, network, nodes
