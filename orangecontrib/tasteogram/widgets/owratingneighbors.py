"""The Rating Neighbors widget."""

from typing import Any, get_args

import numpy as np
from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QSplitter, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.core.methods.rating_neighbors import (
    MOST_COMPARED,
    Among,
    RatingNeighbors,
)
from orangecontrib.tasteogram.core.rating_similarity import Measure
from orangecontrib.tasteogram.explaining.cell_sums import cell_sums
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import (
    DistancesOutput,
    MethodOutput,
    input_setter,
)
from orangecontrib.tasteogram.widgets.rating_neighbors.cell_example import CellExample
from orangecontrib.tasteogram.widgets.rating_neighbors.job import PredictedGrid, predict_grid
from orangecontrib.tasteogram.widgets.rating_neighbors.likes_table import (
    LikesTable,
    likes_header,
    likes_row,
)
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import RatingGrid, cell_text
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.setting_controls import (
    K_NUMBERS,
    add_choice,
    add_number,
)

AMONG = get_args(Among)
MOST_REPORTED_ITEMS = 15


class OWRatingNeighbors(ThresholdWidget):
    name = _("Rating Neighbors")
    description = _("Fill the blanks of a rating grid from the nearest people or items.")
    icon = "icons/rating-neighbors.svg"
    category = RECOMMENDERS_SHELF
    priority = 90
    keywords = "rating neighbors, neighbours, knn, collaborative filtering, pearson, predict"
    graph_name = "stage"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        distances = DistancesOutput(_("Distances"))
        filled_grid = Output(_("Filled Grid"), Table, dynamic=False)

    window_size = QSize(1220, 670)

    settings_version = 2
    k = Setting(RatingNeighbors.k)
    among = Setting(AMONG.index(RatingNeighbors.among))
    """The place in `AMONG` of what the neighbors are, as Orange's radio buttons save it."""
    measure: Measure = Setting(RatingNeighbors.measure)
    order = Setting(RatingMethod.order, schema_only=True)
    adjusted = Setting(RatingNeighbors.adjusted)
    plain = Setting(RatingNeighbors.plain, schema_only=True)
    use_averages = Setting(RatingNeighbors.use_averages)

    table: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    shown: PredictedGrid | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Version 1 saved the measure as its place in the list."""
        if isinstance(settings.get("measure"), int):
            listed = ("euclidean", "manhattan", "cosine", "pearson")
            settings["measure"] = listed[settings["measure"]]

    def __init__(self) -> None:
        super().__init__()
        self.chosen_cell: tuple[str, str] | None = None
        """The name and the title of the cell whose sums are shown."""
        self.add_controls()
        self.grid = RatingGrid(self.pictures)
        self.grid.chosen.connect(self.show_cell)
        self.example = CellExample()
        splitter = QSplitter(Qt.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.grid)
        splitter.addWidget(self.example)
        splitter.setSizes([420, 180])
        splitter.setStretchFactor(0, 1)  # a taller window goes to the grid
        self.likes = LikesTable()
        self.tabs = QTabWidget()
        self.tabs.addTab(splitter, _("Grid"))
        self.tabs.addTab(self.likes, _("Likes and dislikes"))
        self.add_stage(self.tabs)
        self.compute()

    def add_controls(self) -> None:
        on_change = self.request_compute
        box = gui.vBox(self.controlArea, _("Neighbors"))
        sides = (_("Similar people"), _("Similar items"))
        gui.radioButtons(box, self, "among", sides, callback=on_change)
        add_number(box, self, "k", K_NUMBERS, _("For each cell (k):"), on_change)
        measures = {
            "euclidean": _("Euclidean"),
            "manhattan": _("Manhattan"),
            "cosine": _("Cosine"),
            "pearson": _("Pearson"),
        }
        add_choice(box, self, "measure", measures, _("Measure:"), on_change)
        gui.checkBox(box, self, "plain", RatingNeighbors.caption("plain"), callback=on_change)

        box = gui.vBox(self.controlArea, _("Averages"))
        label = _("Allow for strict raters")
        tip = _("Compare how far ratings are from the person's and the item's averages.")
        gui.checkBox(box, self, "adjusted", label, tooltip=tip, callback=on_change)
        label = _("Use where there are no neighbors")
        gui.checkBox(box, self, "use_averages", label, callback=on_change)

        box = gui.vBox(self.controlArea, _("Lists"))
        order_choice(box, self, on_change)
        self.controlArea.layout().addWidget(self.threshold_control)
        self.add_notes(width=235)

    @property
    def method(self) -> RatingNeighbors:
        return RatingNeighbors(
            k=self.k,
            among=AMONG[self.among],
            measure=self.measure,
            adjusted=self.adjusted,
            use_averages=self.use_averages,
            plain=self.plain,
            order=self.order,
        )

    def compute(self) -> None:
        self.Outputs.recommender.send(self.method)
        if self.table is None:
            self.idle(_("No grid to fill. Connect Pumice File and load some ratings."))
        else:
            self.work(predict_grid, self.table, self.method, self.own_threshold, self.hide_names)

    def on_names_switched(self) -> None:
        self.compute()

    def show_result(self, result: PredictedGrid) -> None:
        filled = result.filled
        data = filled.model.data
        self.grid.show_grid(filled)
        self.likes.show_likes(filled)
        self.show_threshold(data, result.given_threshold)
        self.enable_rating_controls(data.rated)
        self.notes.say(result.notes)
        self.pictures.expect(data)
        limit = _("Distances are sent for at most {limit} people.").format(limit=MOST_COMPARED)
        self.inform_of([limit] if result.distances is None else [])

        if sentence := waiting(len(data.people)):
            self.stage.say(sentence)
        elif not data.values.nnz:
            self.stage.say(_("Nobody has picked or rated anything yet."))
        else:
            self.stage.present(self.tabs)
            person, item = self.cell_to_open(filled)
            self.grid.setCurrentIndex(self.grid.model().index(person, item))

    def send_outputs(self, result: PredictedGrid) -> None:
        self.Outputs.distances.send(result.distances)
        self.Outputs.filled_grid.send(result.table)

    def clear_views(self) -> None:
        self.grid.show_grid(None)
        self.likes.show_likes(None)
        self.enable_rating_controls(True)

    def enable_rating_controls(self, are_enabled: bool) -> None:
        """Enable or disable the controls that mean nothing for picks."""
        for control in (self.controls.use_averages, self.controls.order, self.controls.plain):
            control.setEnabled(are_enabled)
        self.controls.adjusted.setEnabled(are_enabled and not self.plain)

    def cell_to_open(self, filled: FilledGrid) -> tuple[int, int]:
        """Give the row and column of the cell chosen before, or else of the first prediction."""
        data = filled.model.data
        if self.chosen_cell is not None:
            name, title = self.chosen_cell
            if name in data.people and title in data.items:
                return data.people.position[name], data.items.position[title]
        is_predicted = ~(filled.given | filled.averaged | np.isnan(filled.values))
        person, item = np.unravel_index(is_predicted.argmax(), is_predicted.shape)
        return int(person), int(item)

    def show_cell(self, person: int, item: int) -> None:
        """Show the sums behind one cell, and mark the ratings that went into them."""
        assert self.shown is not None
        filled = self.shown.filled
        data = filled.model.data
        self.chosen_cell = (data.people[person], data.items[item])
        sums = cell_sums(filled, person, item)
        self.example.show_sums(sums)
        self.grid.highlight(sums.used)

    def send_report(self) -> None:
        measure = self.controls.measure.currentText()
        self.report_facts([(_("Method"), self.method.label), (_("Measure"), measure)])
        if self.shown is None:
            return
        filled = self.shown.filled
        data = filled.model.data
        self.report_notes(self.shown.notes)
        people = self.rows_to_report(len(data.people))
        if len(data.items) <= MOST_REPORTED_ITEMS:
            self.report_notes([_("Predictions are in brackets.")])
            self.report_rows(["", *data.items], (_grid_row(filled, person) for person in people))
        self.report_rows(likes_header(filled), (likes_row(filled, person) for person in people))


def _grid_row(filled: FilledGrid, person: int) -> list[str]:
    """Word a person's row for the report: the name, and each cell, bracketed if it is predicted."""
    data = filled.model.data
    row = [data.people[person]]
    for item in range(len(data.items)):
        text = cell_text(filled, person, item)
        row.append(text if filled.given[person, item] else f"({text})")
    return row


if __name__ == "__main__":
    WidgetPreview(OWRatingNeighbors).run(set_table=sample_table())
