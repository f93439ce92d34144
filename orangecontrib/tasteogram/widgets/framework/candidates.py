"""The Candidates input."""

from Orange.data import Domain, Table
from Orange.widgets.widget import OWWidget


def candidates_given(widget: OWWidget, table: Table | None) -> Table | None:
    """Select Rows sends nothing when no row matches. That means no candidates, and not all."""
    if table is not None or not hasattr(widget.signalManager, "workflow"):
        return table
    workflow = widget.signalManager.workflow()
    links = workflow.find_links(sink_node=workflow.node_for_widget(widget))
    is_linked = any(link.enabled and link.sink_channel.id == "candidates" for link in links)
    return Table.from_domain(Domain([])) if is_linked else None
