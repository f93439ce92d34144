"""The Jaccard Distances widget."""

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.explaining.sentences import similarity_notes, summary, waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.threshold import ThresholdWidget
from orangecontrib.tasteogram.widgets.framework.wires import DistancesOutput
from orangecontrib.tasteogram.widgets.jaccard_distances.job import PEOPLE, Result, compare
from orangecontrib.tasteogram.widgets.jaccard_distances.pair_table import (
    SHARED_COUNTS,
    PairModel,
    PairTable,
)
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

REPORTED = 40


class OWJaccardDistances(ThresholdWidget):
    name = _("Jaccard Distances")
    description = _("Count the picks that each two people share.")
    icon = "icons/jaccard-distances.svg"
    priority = 30
    keywords = "jaccard distances, similarity, shared picks"
    graph_name = "stage"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        distances = DistancesOutput(_("Distances"))

    between = Setting(PEOPLE)
    form = Setting(SHARED_COUNTS)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.shown: Result | None = None
        area = self.controlArea
        sides = (_("People"), _("Items"))
        gui.radioButtons(
            area, self, "between", sides, box=_("Compare"), callback=self.request_compute
        )
        forms = (_("Shared counts (3)"), _("Fractions (3/8)"), _("Decimals (0.38)"))
        gui.radioButtons(area, self, "form", forms, box=_("Show"), callback=self.redraw)
        self.notes = Note.of_width(190)
        area.layout().addWidget(self.threshold_control)
        area.layout().addWidget(self.notes)
        gui.rubber(area)
        self.view = PairTable()
        self.stage = Stage(self.view)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1200, 660)

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table
        self.request_compute()

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("No picks to compare. Connect Pumice File and load a class."))
        else:
            self.work(compare, self.table, self.between, self.own_threshold, done=self.on_result)

    def on_result(self, result: Result) -> None:
        self.shown = result
        self.show_threshold(result.data, result.given_threshold)
        self.redraw()
        self.Outputs.distances.send(result.matrix)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.show_threshold(None, 0)
        self.notes.say([])
        self.view.show_pairs(None)
        self.stage.say(message)
        self.Outputs.distances.send(None)

    def sentences(self, result: Result) -> list[str]:
        legend = _(
            "Similarity is shared picks over the picks of either; a stronger colour is more "
            "similar. The distance that is sent on is 1 minus the similarity."
        )
        notes = self.on_screen(result.data).notes
        return [summary(result.data), legend, *similarity_notes(result.data), *notes]

    def redraw(self) -> None:
        if self.shown is None:
            return
        compared = self.shown.compared
        if self.shown.between == PEOPLE or self.shown.data.items_are_people:
            compared = self.on_screen(compared).in_name_order()
        self.notes.say(self.sentences(self.shown))
        self.view.show_pairs(PairModel(compared, self.shown.highest, self.form))
        self.stage.present(self.view, unless=waiting(len(self.shown.data.people)))

    on_names_switched = redraw

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes(self.sentences(self.shown))
        model = self.view.model()
        names = model.picks.people
        if len(names) > REPORTED:
            self.report_notes([_("The table is too large for a report.")])
            return
        cells = range(len(names))
        rows = ([names[i], *(model.index(i, j).data() or "" for j in cells)] for i in cells)
        self.report_rows(["", *names], rows)


if __name__ == "__main__":
    WidgetPreview(OWJaccardDistances).run(set_data=sample_table())
