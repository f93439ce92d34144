"""The Neighbors Network widget."""

from dataclasses import replace
from typing import NamedTuple

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.misc import DistMatrix
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import EVERYONE, Neighbors, nearest, neighbors
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.explaining.sentences import network_notes, similarity_notes, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, people_of, picks_behind
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.common.threshold import OwnThreshold, ThresholdWidget
from orangecontrib.tasteogram.widgets.neighbors_network.neighbor_table import NeighborTable
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class Result(NamedTuple):
    neighbors: Neighbors
    network: Network
    notes: list[str]
    method: SimilarPeople | None
    """What gives the same lists as the network does, if anything can."""
    withheld: str = ""
    given_threshold: float = 0


def link(
    source: Table | DistMatrix, method: SimilarPeople, threshold: OwnThreshold, progress: Progress
) -> Result:
    if isinstance(source, Table):
        given = to_preferences(source)
        data = threshold.applied(given)
    elif (picks := picks_behind(source, part(progress, 0, 0.3))) is not None:
        given = data = picks
    else:
        found = nearest(people_of(source), source, method.k, method.with_ties, progress)
        note = _("These are not Jaccard distances of picks, so neighbors are simply the nearest.")
        withheld = _("No Recommender is sent, because it could not work out these distances again.")
        notes = [*network_notes(found), note]
        return Result(found, to_network(found, method.weighted), notes, None, withheld)
    found = neighbors(data.in_name_order(), method.k, method.with_ties, part(progress, 0.3, 1))
    network = to_network(found, method.weighted)
    notes = [*network_notes(found), *similarity_notes(data), *data.notes]
    if isinstance(source, JaccardMatrix) and source.between == "items":
        withheld = _("No Recommender is sent, because this network links items and not people.")
        return Result(found, network, notes, None, withheld)
    method = replace(method, threshold=data.threshold if data.rated else None)
    return Result(found, network, notes, method, given_threshold=given.threshold)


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
        recommender = Output(_("Recommender"), Recommender, dynamic=False)

    class Information(ThresholdWidget.Information):
        withheld = Msg("{}")

    k = Setting(3)
    everyone = Setting(False)
    with_ties = Setting(False)
    weighted = Setting(False)

    def __init__(self) -> None:
        super().__init__()
        self.matrix: DistMatrix | None = None
        self.table: Table | None = None
        self.shown: Result | None = None
        box = gui.vBox(self.controlArea, _("Neighbors"))
        gui.spin(box, self, "k", 1, 99_999, label=_("For each person (k):"), callback=self.compute)
        self.controls.k.setKeyboardTracking(False)
        gui.checkBox(box, self, "everyone", _("Everyone"), callback=self.compute)
        gui.checkBox(box, self, "with_ties", _("Include those who are tied"), callback=self.compute)
        box = gui.vBox(self.controlArea, _("Votes"))
        label = _("More similar neighbors count more")
        gui.checkBox(box, self, "weighted", label, callback=self.compute)
        self.notes = Note()
        self.notes.setFixedWidth(250)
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
        return SimilarPeople(EVERYONE if self.everyone else self.k, self.with_ties, self.weighted)

    @Inputs.distances
    def set_distances(self, matrix: DistMatrix | None) -> None:
        self.matrix = matrix

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table

    def handleNewSignals(self) -> None:
        self.compute()

    def compute(self) -> None:
        self.controls.k.setDisabled(self.everyone)
        self.controls.with_ties.setDisabled(self.everyone)
        both = self.matrix is not None and self.table is not None
        self.warning(_("Both Distances and Data are connected. Only Data is used."), shown=both)
        source = self.matrix if self.table is None else self.table
        if source is None:
            self.idle(_("Nobody to link. Connect Jaccard Distances, or the data itself."))
        else:
            self.work(link, source, self.method, self.own_threshold)

    def on_done(self, result: Result) -> None:
        self.shown = result
        data = None if self.table is None else result.neighbors.data
        self.show_threshold(data, result.given_threshold)
        self.Information.withheld(result.withheld, shown=bool(result.withheld))
        self.view.show_network(result.neighbors)
        sentence = waiting(len(result.neighbors.people))
        self.stage.present(self.view, unless=sentence)
        self.notes.say([] if sentence else result.notes)
        self.Outputs.network.send(result.network)
        self.send_recommender(result.method)

    def on_refused(self, message: str) -> None:
        self.shown = None
        self.show_threshold(None)
        self.Information.withheld.clear()
        self.view.show_network(None)
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.network.send(None)
        is_alone = self.table is None and self.matrix is None  # then it is just the settings
        self.send_recommender(self.method if is_alone else None)

    def send_report(self) -> None:
        self.report_notes([self.method.label])
        if self.shown is not None:
            self.report_notes(self.shown.notes)
            model = self.view.model()
            self.report_rows(model.header, map(model.row, self.reported(model.rowCount())))
