"""The Combine Networks widget."""

from AnyQt.QtCore import QSize
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Msg, MultiInput, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.neighbors import K_RANGE
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.combine_networks.job import Merged, merge
from orangecontrib.tasteogram.widgets.combine_networks.link_list import LinkList
from orangecontrib.tasteogram.widgets.combine_networks.weight_sliders import (
    Source,
    WeightSliders,
    share_text,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_network
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

MIDDLE = 50


class OWCombineNetworks(TasteWidget):
    name = _("Combine Networks")
    description = _("Merge several networks of the same people, with a weight for each.")
    icon = "icons/combine-networks.svg"
    priority = 130
    keywords = "combine networks, merge, mix, graphs, weights, union"

    class Inputs:
        network = MultiInput(_("Network"), Network)

    class Outputs:
        network = Output(_("Network"), Network, dynamic=False)

    class Warning(TasteWidget.Warning):
        left_out = Msg("{}")

    importances: list[int] = Setting([], schema_only=True)
    """A slider's value for each wire. In a workflow that is opening, also for those to come."""
    keep_strongest = Setting(False)
    k = Setting(3)
    apart: bool | None = Setting(None, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.networks: list[Network | None] = []
        self.shown: Merged | None = None
        self.sources: list = []
        self.sliders = WeightSliders()
        self.notes = Note.of_width(290)
        self.sliders.moved.connect(self.set_importance)
        gui.vBox(self.controlArea, _("Weight of each network")).layout().addWidget(self.sliders)
        box = gui.vBox(self.controlArea, _("Links"))
        label = _("Keep only the strongest")
        gui.checkBox(box, self, "keep_strongest", label, callback=self.compute)
        add_number(box, self, "k", K_RANGE, _("For each person (k):"), self.compute)
        kinds = {None: _("Judge by the names"), False: _("The same"), True: _("Different")}
        add_choice(box, self, "apart", kinds, _("People:"), self.compute)
        self.controlArea.setMinimumWidth(300)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)
        self.view = LinkList()
        self.stage = Stage(self.view)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1100, 620)

    @Inputs.network
    def set_network(self, index: int, network: Network | None) -> None:
        self.networks[index] = network

    @Inputs.network.insert
    def insert_network(self, index: int, network: Network | None) -> None:
        self.networks.insert(index, network)
        if len(self.importances) < len(self.networks):
            self.importances.insert(index, MIDDLE)

    @Inputs.network.remove
    def remove_network(self, index: int) -> None:
        del self.networks[index], self.importances[index]

    def handleNewSignals(self) -> None:
        self.follow_sources()
        if self.shown is not None and self.shown.inputs != self.carried:
            self.shown = None
        self.compute()

    def follow_sources(self) -> None:
        """Note which widget on the canvas each wire comes from, and hear when it is renamed."""
        for node in self.sources:
            node.title_changed.disconnect(self.redraw)
        self.sources = []
        if hasattr(self.signalManager, "workflow"):
            workflow = self.signalManager.workflow()
            wires = workflow.find_links(sink_node=workflow.node_for_widget(self))
            self.sources = [wire.source_node for wire in wires]
        for node in self.sources:
            node.title_changed.connect(self.redraw)

    @property
    def carried(self) -> dict[int, Network]:
        return {wire: net for wire, net in enumerate(self.networks) if net is not None}

    @property
    def titles(self) -> list[str]:
        if len(self.sources) == len(self.networks):
            return distinct(node.title for node in self.sources)
        return [_("Network {number}").format(number=i + 1) for i in range(len(self.networks))]

    @property
    def weights(self) -> list[Source]:
        about, shares = dict.fromkeys(self.carried, ""), {}
        if self.shown is not None:
            about = self.shown.about
            shares = dict(zip(self.shown.inputs, self.shown.combination.shares))
        empty = _("This wire carries no network now.")
        return [
            Source(title, about.get(wire, empty), self.importances[wire], shares.get(wire))
            for wire, title in enumerate(self.titles)
        ]

    def set_importance(self, wire: int, importance: int) -> None:
        self.importances[wire] = importance
        self.compute()

    def compute(self) -> None:
        self.controls.k.setEnabled(self.keep_strongest)
        self.sliders.show_sources(self.weights)
        if self.carried:
            k = self.k if self.keep_strongest else None
            self.work(
                merge,
                self.carried,
                list(self.importances),
                k,
                self.apart,
                self.shown,
                done=self.on_result,
            )
        else:
            self.idle(_("Nothing to combine. Connect two or more networks of the same people."))

    def on_result(self, result: Merged) -> None:
        self.shown = result
        self.redraw()
        self.stage.present(self.view, unless=waiting(len(result.combination.network.people)))
        self.Outputs.network.send(result.network)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.redraw()
        self.stage.say(message)
        self.Outputs.network.send(None)

    def redraw(self) -> None:
        self.sliders.show_sources(self.weights)
        shown, titles = self.on_screen(self.shown), self.titles
        warnings = [] if shown is None else shown.warnings(titles)
        self.Warning.left_out(" ".join(warnings), shown=bool(warnings))
        if shown is None:
            self.notes.say([])
            self.view.show_links(None, {})
        else:
            self.notes.say([*warnings, *shown.notes()])
            self.view.show_links(shown.combination, {wire: titles[wire] for wire in shown.inputs})

    on_names_switched = redraw

    def onDeleteWidget(self) -> None:
        for node in self.sources:
            node.title_changed.disconnect(self.redraw)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if (shown := self.on_screen(self.shown)) is None:
            return
        used = [source for source in self.weights if source.share is not None]
        facts = [(source.title, share_text(source.share)) for source in used]
        if self.keep_strongest:
            facts.append((_("Strongest links kept for each person"), str(self.k)))
        self.report_facts(facts)
        self.report_notes([*shown.warnings(self.titles), *shown.notes()])
        links = self.view.links
        rows = map(links.row, self.rows_to_report(links.rowCount()))
        self.report_rows((_("Name"), _("Neighbors")), rows)


if __name__ == "__main__":
    WidgetPreview(OWCombineNetworks).run(insert_network=[(0, sample_network())])
