"""The Jaccard Distances widget."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.misc import DistMatrix
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.core.neighbors.similarity import jaccard_distances
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.explaining.sentences import similarity_notes, summary, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, to_distances
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import OwnThreshold, ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import DistancesOutput, input_setter
from orangecontrib.tasteogram.widgets.views.pair_table import (
    SHARED_COUNTS,
    PairModel,
    PairTable,
)

PEOPLE, ITEMS = range(2)
MOST_REPORTED = 40


class ComparedPairs(NamedTuple):
    data: Preferences
    compared: Preferences
    """The data in name order. It is turned if items are compared, so that they are its people."""
    between: int
    matrix: DistMatrix
    highest_similarity: float
    """The similarity of the closest pair, which gets the strongest colour."""
    given_threshold: float


def compare_pairs(
    table: Table, between: int, threshold: OwnThreshold, progress: Progress
) -> ComparedPairs:
    """Find the Jaccard distance between each two of the table's `PEOPLE`, or of its `ITEMS`."""
    given = to_preferences(table, progress=still(progress))
    data = threshold.applied_to(given)
    are_items = between == ITEMS
    compared = (data.transposed() if are_items else data).in_name_order()
    distances = jaccard_distances(compared, progress)
    off_diagonal = ~np.eye(len(distances), dtype=bool)
    highest_similarity = 1 - distances.min(initial=1, where=off_diagonal)
    matrix = to_distances(compared, distances, "items" if are_items else "people")
    if isinstance(matrix, JaccardMatrix):
        # Neighbors Network passes these on, for Network Explorer to colour its nodes by.
        attributes = data.in_name_order().attributes if are_items else {}
        matrix.nodes = node_table(compared.people, compared.row_ids.people, attributes, table)
    return ComparedPairs(data, compared, between, matrix, highest_similarity, given.threshold)


class OWJaccardDistances(ThresholdWidget):
    name = _("Jaccard Distances")
    description = _("Count the picks that each two people share.")
    icon = "icons/jaccard-distances.svg"
    category = LESSON_SHELF
    priority = 30
    keywords = "jaccard distances, similarity, shared picks"
    graph_name = "stage"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        distances = DistancesOutput(_("Distances"))

    window_size = QSize(1200, 660)

    between = Setting(PEOPLE)
    form = Setting(SHARED_COUNTS)

    table: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    shown: ComparedPairs | None

    def __init__(self) -> None:
        super().__init__()
        area = self.controlArea
        sides = (_("People"), _("Items"))
        gui.radioButtons(
            area, self, "between", sides, box=_("Compare"), callback=self.request_compute
        )
        forms = (_("Shared counts (3)"), _("Fractions (3/8)"), _("Decimals (0.38)"))
        gui.radioButtons(area, self, "form", forms, box=_("Show"), callback=self.redraw)
        area.layout().addWidget(self.threshold_control)
        self.add_notes(width=190)
        self.view = PairTable()
        self.add_stage(self.view)
        self.compute()

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("No picks to compare. Connect Pumice File and load a class."))
        else:
            self.work(compare_pairs, self.table, self.between, self.own_threshold)

    def on_result(self, result: ComparedPairs) -> None:
        self.show_threshold(result.data, result.given_threshold)
        super().on_result(result)

    def show_result(self, result: ComparedPairs) -> None:
        compared = result.compared
        are_people_compared = result.between == PEOPLE or result.data.items_are_people
        if are_people_compared:
            # Animals get their own order, or their places would tell who is who.
            compared = self.on_screen(compared).in_name_order()
        self.notes.say(self.notes_on(result))
        self.view.show_pairs(PairModel(compared, result.highest_similarity, self.form))
        self.stage.present(self.view, unless=waiting(len(result.data.people)))

    def notes_on(self, result: ComparedPairs) -> list[str]:
        legend = _(
            "Similarity is shared picks over the picks of either; a stronger colour is more "
            "similar. The distance that is sent on is 1 minus the similarity."
        )
        reading_notes = self.on_screen(result.data).notes
        return [summary(result.data), legend, *similarity_notes(result.data), *reading_notes]

    def send_outputs(self, result: ComparedPairs) -> None:
        self.Outputs.distances.send(result.matrix)

    def clear_views(self) -> None:
        self.view.show_pairs(None)

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes(self.notes_on(self.shown))
        model = self.view.model()
        names = model.picks.people
        if len(names) > MOST_REPORTED:
            self.report_notes([_("The table is too large for a report.")])
            return
        rows = []
        for row, name in enumerate(names):
            cells = [model.index(row, column).data() or "" for column in range(len(names))]
            rows.append([name, *cells])
        self.report_rows(["", *names], rows)


if __name__ == "__main__":
    WidgetPreview(OWJaccardDistances).run(set_table=sample_table())
