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
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K, Neighbors
from orangecontrib.tasteogram.explaining.sentences import network_notes, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput, input_setter
from orangecontrib.tasteogram.widgets.neighbors_network.job import FoundNeighbors, find_neighbors
from orangecontrib.tasteogram.widgets.neighbors_network.neighbor_table import NeighborTable
from orangecontrib.tasteogram.widgets.views.setting_controls import K_NUMBERS, add_number


class OWNeighborsNetwork(ThresholdWidget):
    name = _("Neighbors Network")
    description = _("Draw an arrow from each person to the most similar others.")
    icon = "icons/neighbors-network.svg"
    category = LESSON_SHELF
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

    window_size = QSize(1080, 620)

    k = Setting(3)
    everyone = Setting(False)
    always = Setting(True)
    with_ties = Setting(False)
    weighted = Setting(False)

    matrix: DistMatrix | None = None
    table: Table | None = None
    set_matrix = input_setter(Inputs.distances, "matrix")
    set_table = input_setter(Inputs.data, "table")

    shown: FoundNeighbors | None

    def __init__(self) -> None:
        super().__init__()
        self.add_controls()
        self.view = NeighborTable()
        self.add_stage(self.view)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Neighbors"))
        add_number(box, self, "k", K_NUMBERS, _("For each person (k):"), self.request_compute)
        for setting, label in (
            ("everyone", _("Everyone")),
            ("always", _("In a class, always give k neighbors")),
            ("with_ties", _("Include those who are tied")),
        ):
            gui.checkBox(box, self, setting, label, callback=self.request_compute)
        box = gui.vBox(self.controlArea, _("Votes"))
        label = _("More similar neighbors count more")
        gui.checkBox(box, self, "weighted", label, callback=self.request_compute)
        self.controlArea.layout().addWidget(self.threshold_control)
        self.add_notes(width=250)

    @property
    def method(self) -> SimilarPeople:
        k: K = EVERYONE if self.everyone else self.k
        return SimilarPeople(
            k=k, with_ties=self.with_ties, weighted=self.weighted, always=self.always
        )

    @property
    def source(self) -> Table | DistMatrix | None:
        """The input that the neighbors are found from."""
        return self.matrix if self.table is None else self.table

    def compute(self) -> None:
        for control in (self.controls.k, self.controls.always, self.controls.with_ties):
            control.setDisabled(self.everyone)
        self.Warning.both(shown=self.matrix is not None and self.table is not None)
        if self.source is None:
            self.idle(_("Nobody to link. Connect Jaccard Distances, or the data itself."))
        else:
            self.work(find_neighbors, self.source, self.method, self.own_threshold)

    def on_result(self, result: FoundNeighbors) -> None:
        # Distances were counted with a threshold already, so this widget cannot offer another.
        data = None if self.table is None else result.neighbors.data
        self.show_threshold(data, result.given_threshold)
        super().on_result(result)

    def show_result(self, result: FoundNeighbors) -> None:
        network = self.on_screen(result.neighbors)
        self.view.show_network(network)
        self.stage.present(self.view, unless=waiting(len(network.people)))
        self.notes.say(_notes_on(network, result.notes))
        self.inform_of([result.why_no_method])

    def send_outputs(self, result: FoundNeighbors) -> None:
        self.Outputs.network.send(result.network)
        self.Outputs.node_data.send(result.nodes)
        self.Outputs.recommender.send(result.method)

    def clear_views(self) -> None:
        self.view.show_network(None)

    def clear_outputs(self) -> None:
        """With nothing connected, send the method as it is set. After a refusal, send none."""
        super().clear_outputs()
        self.Outputs.recommender.send(self.method if self.source is None else None)

    def send_report(self) -> None:
        self.report_notes([self.method.label])
        if self.shown is not None:
            self.report_notes(_notes_on(self.on_screen(self.shown.neighbors), self.shown.notes))
            model = self.view.model()
            rows = [model.row(row) for row in self.rows_to_report(model.rowCount())]
            self.report_rows(model.header, rows)


def _notes_on(network: Neighbors, job_notes: list[str]) -> list[str]:
    """Say what there is to say of a network, which is nothing while a class is still arriving."""
    if waiting(len(network.people)):
        return []
    reading_notes = network.data.notes if network.data else ()
    notes = [*network_notes(network), *job_notes, *reading_notes]
    return [note for note in notes if note]


if __name__ == "__main__":
    WidgetPreview(OWNeighborsNetwork).run(set_table=sample_table())
