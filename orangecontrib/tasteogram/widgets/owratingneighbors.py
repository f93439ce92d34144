"""The Rating Neighbors widget."""

from typing import Any, get_args

import numpy as np
from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.core.methods.rating_neighbors import (
    MOST_COMPARED,
    Among,
    RatingNeighbors,
)
from orangecontrib.tasteogram.core.neighbors import K_RANGE
from orangecontrib.tasteogram.core.rating_similarity import Measure
from orangecontrib.tasteogram.explaining.cell_sums import cell_sums
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import DistancesOutput, MethodOutput
from orangecontrib.tasteogram.widgets.rating_neighbors.cell_example import CellExample
from orangecontrib.tasteogram.widgets.rating_neighbors.job import Result, predict
from orangecontrib.tasteogram.widgets.rating_neighbors.likes_table import (
    LikesTable,
    likes_header,
    likes_row,
)
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import RatingGrid, cell_text
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

AMONG = get_args(Among)
REPORTED_ITEMS = 15


class OWRatingNeighbors(ThresholdWidget):
    name = _("Rating Neighbors")
    description = _("Fill the blanks of a rating grid from the nearest people or items.")
    icon = "icons/rating-neighbors.svg"
    priority = 90
    keywords = "rating neighbors, neighbours, knn, collaborative filtering, pearson, predict"
    graph_name = "stage"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        distances = DistancesOutput(_("Distances"))
        filled_grid = Output(_("Filled Grid"), Table, dynamic=False)

    class Information(ThresholdWidget.Information):
        no_distances = Msg(_("Distances are sent for at most {limit} people."))

    settings_version = 2
    k = Setting(RatingNeighbors.k)
    among = Setting(AMONG.index(RatingNeighbors.among))
    measure: Measure = Setting(RatingNeighbors.measure)
    order = Setting(RatingMethod.order, schema_only=True)
    adjusted = Setting(RatingNeighbors.adjusted)
    plain = Setting(RatingNeighbors.plain, schema_only=True)
    use_averages = Setting(RatingNeighbors.use_averages)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Version 1 saved the measure as its place in the list."""
        if isinstance(settings.get("measure"), int):
            listed = ("euclidean", "manhattan", "cosine", "pearson")
            settings["measure"] = listed[settings["measure"]]

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.shown: Result | None = None
        self.cell: tuple[str, str] | None = None
        self.add_controls()
        self.pictures = self.new_pictures()
        self.grid, self.example, self.likes = RatingGrid(self.pictures), CellExample(), LikesTable()
        self.grid.chosen.connect(self.show_cell)
        splitter = QSplitter(Qt.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.grid)
        splitter.addWidget(self.example)
        splitter.setSizes([420, 180])
        splitter.setStretchFactor(0, 1)
        self.tabs = QTabWidget()
        self.tabs.addTab(splitter, _("Grid"))
        self.tabs.addTab(self.likes, _("Likes and dislikes"))
        self.stage = Stage(self.tabs)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def add_controls(self) -> None:
        box, changed = (
            gui.vBox(self.controlArea, _("Neighbors")),
            {"callback": self.request_compute},
        )
        gui.radioButtons(box, self, "among", (_("Similar people"), _("Similar items")), **changed)
        add_number(box, self, "k", K_RANGE, _("For each cell (k):"), self.request_compute)
        measures = {
            "euclidean": _("Euclidean"),
            "manhattan": _("Manhattan"),
            "cosine": _("Cosine"),
            "pearson": _("Pearson"),
        }
        add_choice(box, self, "measure", measures, _("Measure:"), self.request_compute)
        gui.checkBox(box, self, "plain", RatingNeighbors.caption("plain"), **changed)
        box = gui.vBox(self.controlArea, _("Averages"))
        tip = _("Compare how far ratings are from the person's and the item's averages.")
        gui.checkBox(box, self, "adjusted", _("Allow for strict raters"), tooltip=tip, **changed)
        gui.checkBox(box, self, "use_averages", _("Use where there are no neighbors"), **changed)
        order_choice(gui.vBox(self.controlArea, _("Lists")), self, self.request_compute)
        self.notes = Note.of_width(235)
        self.controlArea.layout().addWidget(self.threshold_control)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1220, 670)

    @property
    def method(self) -> RatingNeighbors:
        return RatingNeighbors(
            self.k,
            AMONG[self.among],
            self.measure,
            self.adjusted,
            self.use_averages,
            self.plain,
            order=self.order,
        )

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table
        self.request_compute()

    def compute(self) -> None:
        self.send_recommender(self.method)
        if self.table is None:
            self.idle(_("No grid to fill. Connect Pumice File and load some ratings."))
        else:
            self.work(
                predict,
                self.table,
                self.method,
                self.own_threshold,
                self.hide_names,
                done=self.on_result,
            )

    on_names_switched = compute

    def on_result(self, result: Result) -> None:
        data = result.filled.model.data
        self.present(result)
        if sentence := waiting(len(data.people)):
            self.stage.say(sentence)
        elif not data.values.nnz:
            self.stage.say(_("Nobody has picked or rated anything yet."))
        else:
            self.stage.present(self.tabs)
            self.grid.setCurrentIndex(self.grid.model().index(*self.first_cell(result.filled)))

    def show_nothing(self, message: str) -> None:
        self.present(None)
        self.stage.say(message)

    def present(self, result: Result | None) -> None:
        self.shown = result
        filled = None if result is None else result.filled
        data = None if filled is None else filled.model.data
        self.grid.show_grid(filled)
        self.likes.show_likes(filled)
        self.show_threshold(data, result.given_threshold if result else 0)
        self.notes.say([] if result is None else result.notes)
        for control in (
            self.controls.adjusted,
            self.controls.use_averages,
            self.controls.order,
            self.controls.plain,
        ):
            control.setEnabled(data is None or data.rated)
        self.controls.adjusted.setEnabled(self.controls.plain.isEnabled() and not self.plain)
        self.pictures.expect(data)
        self.Outputs.distances.send(None if result is None else result.distances)
        self.Outputs.filled_grid.send(None if result is None else result.table)
        is_too_large = result is not None and result.distances is None
        self.Information.no_distances(limit=MOST_COMPARED, shown=is_too_large)

    def first_cell(self, filled: FilledGrid) -> tuple[int, int]:
        """The cell that was chosen before, if it is still there; or else the first prediction."""
        data = filled.model.data
        if self.cell and self.cell[0] in data.people and self.cell[1] in data.items:
            return data.people.position[self.cell[0]], data.items.position[self.cell[1]]
        predicted = ~(filled.given | filled.averaged | np.isnan(filled.values))
        return divmod(int(predicted.argmax()), len(data.items))

    def show_cell(self, person: int, item: int) -> None:
        assert self.shown is not None
        data, sums = self.shown.filled.model.data, cell_sums(self.shown.filled, person, item)
        self.cell = data.people[person], data.items[item]
        self.example.show_sums(sums)
        self.grid.highlight(sums.used)

    def send_report(self) -> None:
        self.report_facts(
            [(_("Method"), self.method.label), (_("Measure"), self.controls.measure.currentText())]
        )
        if self.shown is None:
            return
        filled, data = self.shown.filled, self.shown.filled.model.data
        self.report_notes(self.shown.notes)
        people, items = self.rows_to_report(len(data.people)), range(len(data.items))
        if len(items) <= REPORTED_ITEMS:
            self.report_notes([_("Predictions are in brackets.")])
            forms = np.where(filled.given[: len(people)], "{}", "({})")
            rows = (
                [data.people[p], *(forms[p, i].format(cell_text(filled, p, i)) for i in items)]
                for p in people
            )
            self.report_rows(["", *data.items], rows)
        self.report_rows(likes_header(filled), (likes_row(filled, person) for person in people))


if __name__ == "__main__":
    WidgetPreview(OWRatingNeighbors).run(set_data=sample_table())
