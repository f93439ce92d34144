"""A widget's inputs and outputs, and the wires on the canvas that lead to it."""

from collections.abc import Callable
from typing import Any

from Orange.data import Domain, Table
from Orange.misc import DistMatrix
from Orange.widgets.widget import Input, Output, OWWidget


def input_setter(signal: Input, attribute: str) -> Callable[[OWWidget, Any], None]:
    """Make the handler of an input that is only to be stored, in the widget's `attribute`.

    Orange finds a handler by its name, so assign it to `set_` and the attribute's name:

        table: Table | None = None
        set_table = input_setter(Inputs.data, "table")
    """

    def store(widget: OWWidget, value: Any) -> None:
        setattr(widget, attribute, value)

    store.__name__ = f"set_{attribute}"
    return signal(store)  # as the decorator `@Inputs.data` would


def workflow_of(widget: OWWidget) -> Any:
    """Give the workflow that the widget is in, or None if it runs alone or in a test."""
    if not hasattr(widget.signalManager, "workflow"):
        return None
    return widget.signalManager.workflow()


def wires_into(widget: OWWidget) -> list[Any]:
    """Give the links on the canvas that end at the widget, in the order of its inputs."""
    workflow = workflow_of(widget)
    if workflow is None:
        return []
    return workflow.find_links(sink_node=workflow.node_for_widget(widget))


def limiting_table(widget: OWWidget, channel: str, table: Table | None) -> Table | None:
    """Say what came to an input such as Candidates: a table, or None if it sets no limit.

    Select Rows sends None when no row matches. So None on a wire allows nothing at all, and
    becomes an empty table.
    """
    if table is not None:
        return table
    for wire in wires_into(widget):
        if wire.enabled and wire.sink_channel.id == channel:
            return Table.from_domain(Domain([]))
    return None


class MethodOutput(Output):
    """An output for an unfitted method, which depends on the widget's settings and not its data.

    It is not cleared when there is no result. An equal method is not sent twice, because
    whatever is connected would start over.
    """

    last_sent: Any = None

    def __init__(self, name: str, kind: type) -> None:
        super().__init__(name, kind, dynamic=False)

    def send(self, value: Any) -> None:
        if value != self.last_sent:
            self.last_sent = value
            super().send(value)


class DistancesOutput(Output):
    """An output of distances, which sends nothing, not even None, until it first has some.

    Orange's Network of Neighbors may be connected to it. When that is sent None, it sets its k
    to 1 and leaves it so.
    """

    _has_had_distances = False

    def __init__(self, name: str) -> None:
        super().__init__(name, DistMatrix, dynamic=False)

    def send(self, value: DistMatrix | None) -> None:
        if value is not None:
            self._has_had_distances = True
        if self._has_had_distances:
            super().send(value)
