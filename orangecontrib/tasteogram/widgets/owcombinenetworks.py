"""The Combine Networks widget."""

from typing import Any

from AnyQt.QtCore import QSize
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import MultiInput, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.combine_networks.job import (
    CombinedNetworks,
    CombineRequest,
    combine_networks,
)
from orangecontrib.tasteogram.widgets.combine_networks.link_list import LinkList
from orangecontrib.tasteogram.widgets.combine_networks.weight_sliders import (
    Source,
    WeightSliders,
    share_text,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.framework.wires import wires_into
from orangecontrib.tasteogram.widgets.views.setting_controls import (
    K_NUMBERS,
    add_choice,
    add_number,
)

MIDDLE = 50
"""Where a new wire's slider starts."""


class OWCombineNetworks(TasteWidget):
    name = _("Combine Networks")
    description = _("Merge several networks of the same people, with a weight for each.")
    icon = "icons/combine-networks.svg"
    category = RECOMMENDERS_SHELF
    priority = 130
    keywords = "combine networks, merge, mix, graphs, weights, union"

    class Inputs:
        network = MultiInput(_("Network"), Network)

    class Outputs:
        network = Output(_("Network"), Network, dynamic=False)

    window_size = QSize(1100, 620)

    importances: list[int] = Setting([], schema_only=True)
    """The value of each wire's slider. While a workflow opens, some wires are yet to come."""
    keep_strongest = Setting(False)
    k = Setting(3)
    apart: bool | None = Setting(None, schema_only=True)
    """Whether the networks are of different people, or None to judge that by their names."""

    shown: CombinedNetworks | None

    def __init__(self) -> None:
        super().__init__()
        self.networks: list[Network | None] = []
        """What each wire carries. An empty wire stays in the list, so that it keeps its slider."""
        self.source_nodes: list[Any] = []
        """The widget on the canvas that each wire comes from."""
        self.add_controls()
        self.view = LinkList()
        self.add_stage(self.view)
        self.compute()

    def add_controls(self) -> None:
        self.sliders = WeightSliders()
        self.sliders.moved.connect(self.set_importance)
        box = gui.vBox(self.controlArea, _("Weight of each network"))
        box.layout().addWidget(self.sliders)

        box = gui.vBox(self.controlArea, _("Links"))
        label = _("Keep only the strongest")
        gui.checkBox(box, self, "keep_strongest", label, callback=self.compute)
        add_number(box, self, "k", K_NUMBERS, _("For each person (k):"), self.compute)
        kinds = {None: _("Judge by the names"), False: _("The same"), True: _("Different")}
        add_choice(box, self, "apart", kinds, _("People:"), self.compute)
        self.controlArea.setMinimumWidth(300)
        self.add_notes(width=290)

    @Inputs.network
    def set_network(self, index: int, network: Network | None) -> None:
        self.networks[index] = network

    @Inputs.network.insert
    def insert_network(self, index: int, network: Network | None) -> None:
        self.networks.insert(index, network)
        if len(self.importances) < len(self.networks):  # or else the workflow has saved one
            self.importances.insert(index, MIDDLE)

    @Inputs.network.remove
    def remove_network(self, index: int) -> None:
        del self.networks[index]
        del self.importances[index]

    def handleNewSignals(self) -> None:
        self.follow_titles([wire.source_node for wire in wires_into(self)])
        if self.shown is not None and self.shown.request.networks != self.networks_by_wire:
            self.shown = None  # its numbers of wires no longer hold
        self.compute()

    def follow_titles(self, nodes: list[Any]) -> None:
        """Hear when one of these widgets on the canvas is renamed, as a slider bears its title."""
        for node in self.source_nodes:
            node.title_changed.disconnect(self.on_source_renamed)
        self.source_nodes = nodes
        for node in self.source_nodes:
            node.title_changed.connect(self.on_source_renamed)

    def on_source_renamed(self) -> None:
        self.show_sliders()
        self.redraw()

    @property
    def networks_by_wire(self) -> dict[int, Network]:
        """The networks that have come, by the number of their wire."""
        return {wire: each for wire, each in enumerate(self.networks) if each is not None}

    @property
    def titles(self) -> list[str]:
        """A title for each wire: that of its source on the canvas, or else a number."""
        if len(self.source_nodes) == len(self.networks):
            return distinct(node.title for node in self.source_nodes)
        return [_("Network {number}").format(number=wire + 1) for wire in range(len(self.networks))]

    @property
    def weights(self) -> list[Source]:
        """What each wire's slider shows. Descriptions and shares are known only from a result."""
        if self.shown is None:
            descriptions = dict.fromkeys(self.networks_by_wire, "")
            shares = {}
        else:
            descriptions = self.shown.matched.descriptions
            shares = dict(zip(self.shown.request.networks, self.shown.combination.shares))
        empty = _("This wire carries no network now.")
        return [
            Source(title, descriptions.get(wire, empty), self.importances[wire], shares.get(wire))
            for wire, title in enumerate(self.titles)
        ]

    def show_sliders(self) -> None:
        self.sliders.show_sources(self.weights)

    def set_importance(self, wire: int, importance: int) -> None:
        self.importances[wire] = importance
        self.compute()

    def compute(self) -> None:
        self.controls.k.setEnabled(self.keep_strongest)
        self.show_sliders()
        if not self.networks_by_wire:
            self.idle(_("Nothing to combine. Connect two or more networks of the same people."))
            return
        request = CombineRequest(
            networks=self.networks_by_wire,
            importances=list(self.importances),
            k=self.k if self.keep_strongest else None,
            apart=self.apart,
        )
        self.work(combine_networks, request, self.shown)

    def show_result(self, result: CombinedNetworks) -> None:
        self.show_sliders()
        shown = self.on_screen(result)
        titles = self.titles
        warnings = shown.warnings(titles)
        self.warn_of(warnings)
        self.notes.say([*warnings, *shown.notes()])
        used_titles = {wire: titles[wire] for wire in shown.request.networks}
        self.view.show_links(shown.combination, used_titles)
        people = shown.combination.network.people
        self.stage.present(self.view, unless=waiting(len(people)))

    def send_outputs(self, result: CombinedNetworks) -> None:
        self.Outputs.network.send(result.network)

    def clear_views(self) -> None:
        self.show_sliders()
        self.view.show_links(None, {})

    def onDeleteWidget(self) -> None:
        self.follow_titles([])
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is None:
            return
        shown = self.on_screen(self.shown)
        facts = [
            (source.title, share_text(source.share))
            for source in self.weights
            if source.share is not None
        ]
        if self.keep_strongest:
            facts.append((_("Strongest links kept for each person"), str(self.k)))
        self.report_facts(facts)
        self.report_notes([*shown.warnings(self.titles), *shown.notes()])
        links = self.view.links
        rows = [links.row(row) for row in self.rows_to_report(links.rowCount())]
        self.report_rows((_("Name"), _("Neighbors")), rows)


if __name__ == "__main__":
    WidgetPreview(OWCombineNetworks).run(insert_network=[(0, sample_network())])
