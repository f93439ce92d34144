"""The Neighbors Network widget."""

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.misc import DistMatrix
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K_RANGE, K
from orangecontrib.tasteogram.explaining.sentences import network_notes, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput
from orangecontrib.tasteogram.widgets.neighbors_network.job import Result, link
from orangecontrib.tasteogram.widgets.neighbors_network.neighbor_table import NeighborTable
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class OWNeighborsNetwork(ThresholdWidget):
    name = _("Neighbors Network")
    description = _("Draw an arrow from each person to the most similar others.")
    icon = "icons/neighbors-network.svg"
    priority = 40
    keywords = "neighbors network, neighbours, nearest, knn, graph"

    class Inputs:
        distances = Input(_("Distances"), DistMatrix)
        data = Input(_("Data"), Table)

    class Outputs:
        network = Output(_("Network"), Network, default=True, dynamic=False)
        recommender = MethodOutput(_("Recommender"), Recommender)
        node_data = Output(_("Node Data"), Table, dynamic=False)

    class Warning(ThresholdWidget.Warning):
        both = Msg(_("Both Distances and Data are connected. Only Data is used."))

    class Information(ThresholdWidget.Information):
        withheld = Msg("{}")

    k = Setting(3)
    everyone = Setting(False)
    always = Setting(True)
    with_ties = Setting(False)
    weighted = Setting(False)

    def __init__(self) -> None:
        super().__init__()
        self.matrix: DistMatrix | None = None
        self.table: Table | None = None
        self.shown: Result | None = None
        box = gui.vBox(self.controlArea, _("Neighbors"))
        add_number(box, self, "k", K_RANGE, _("For each person (k):"), self.request_compute)
        gui.checkBox(box, self, "everyone", _("Everyone"), callback=self.request_compute)
        label = _("In a class, always give k neighbors")
        gui.checkBox(box, self, "always", label, callback=self.request_compute)
        gui.checkBox(
            box, self, "with_ties", _("Include those who are tied"), callback=self.request_compute
        )
        box = gui.vBox(self.controlArea, _("Votes"))
        label = _("More similar neighbors count more")
        gui.checkBox(box, self, "weighted", label, callback=self.request_compute)
        self.notes = Note.of_width(250)
        self.controlArea.layout().addWidget(self.threshold_control)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)
        self.view = NeighborTable()
        self.stage = Stage(self.view)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1080, 620)

    @property
    def method(self) -> SimilarPeople:
        k: K = EVERYONE if self.everyone else self.k
        return SimilarPeople(k, self.with_ties, self.weighted, always=self.always)

    @Inputs.distances
    def set_distances(self, matrix: DistMatrix | None) -> None:
        self.matrix = matrix

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table

    def handleNewSignals(self) -> None:
        self.request_compute()

    def compute(self) -> None:
        for control in (self.controls.k, self.controls.always, self.controls.with_ties):
            control.setDisabled(self.everyone)
        both = self.matrix is not None and self.table is not None
        self.Warning.both(shown=both)
        source = self.matrix if self.table is None else self.table
        if source is None:
            self.idle(_("Nobody to link. Connect Jaccard Distances, or the data itself."))
        else:
            self.work(link, source, self.method, self.own_threshold, done=self.on_result)

    def on_result(self, result: Result) -> None:
        self.shown = result
        data = None if self.table is None else result.neighbors.data
        self.show_threshold(data, result.given_threshold)
        self.Information.withheld(result.withheld, shown=bool(result.withheld))
        self.redraw()
        self.Outputs.network.send(result.network)
        self.Outputs.node_data.send(result.nodes)
        self.send_recommender(result.method)

    def redraw(self) -> None:
        if (shown := self.shown) is not None:
            network = self.on_screen(shown.neighbors)
            self.view.show_network(network)
            sentence = waiting(len(network.people))
            self.stage.present(self.view, unless=sentence)
            read = network.data.notes if network.data else ()
            self.notes.say([] if sentence else [*network_notes(network), *shown.notes, *read])

    on_names_switched = redraw

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.show_threshold(None, 0)
        self.Information.withheld.clear()
        self.view.show_network(None)
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.network.send(None)
        self.Outputs.node_data.send(None)
        is_alone = self.table is None and self.matrix is None  # then it is just the settings
        self.send_recommender(self.method if is_alone else None)

    def send_report(self) -> None:
        self.report_notes([self.method.label])
        if self.shown is not None:
            self.report_notes(self.notes.text().split("\n\n"))
            model = self.view.model()
            self.report_rows(model.header, map(model.row, self.rows_to_report(model.rowCount())))


if __name__ == "__main__":
    WidgetPreview(OWNeighborsNetwork).run(set_data=sample_table())
