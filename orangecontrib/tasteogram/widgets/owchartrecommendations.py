"""The Chart Recommendations widget."""

from collections.abc import Collection

from AnyQt.QtCore import QSignalBlocker, QSize, Qt
from AnyQt.QtWidgets import QListWidget, QListWidgetItem
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram.charts.kinds import charts
from orangecontrib.tasteogram.charts.profile import features
from orangecontrib.tasteogram.charts.ranking import FILE, chart_text
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.datasets.titles import column_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.storage.saving import save
from orangecontrib.tasteogram.storage.without_names import recalled, without_names
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.chart_recommendations.chart_panels import Picture, Vectors
from orangecontrib.tasteogram.widgets.chart_recommendations.job import (
    DrawnChart,
    OpenedTable,
    columns_of,
    draw_best_chart,
    draw_chart,
    open_table,
    ranking_table,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.views.choices import ask_where_to_save
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class OWChartRecommendations(TasteWidget):
    name = _("Chart Recommendations")
    description = _("Suggest how to plot any table, from what its columns are like.")
    icon = "icons/chart-recommendations.svg"
    category = RECOMMENDERS_SHELF
    priority = 140
    keywords = "chart recommendations, plot, visualize, heuristics, knowledge based"
    graph_name = "picture"

    class Inputs:
        data = Input(_("Data"), Table, default=True)
        heuristics = Input(_("Heuristics"), Table)

    class Outputs:
        ranking = Output(_("Ranking"), Table)

    window_size = QSize(1270, 640)

    ticks: dict[str, list[int]] = Setting({}, schema_only=True)
    """Which columns are ticked. They are saved without names, because a column may be a pupil."""

    heuristics: Table | None = None
    set_heuristics = input_setter(Inputs.heuristics, "heuristics")

    shown: DrawnChart | None

    def __init__(self) -> None:
        super().__init__()
        self.given_table: Table | None = None
        self.table: Table | None = None
        """The given table as it may be shown, which is with animals while names are hidden."""
        self.choices: list[list[str]] | None = None
        """The sets of columns that are worth plotting, or None until a new table has been seen."""
        self.add_controls()
        self.add_views()
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Worth plotting"))
        self.worth = QListWidget(maximumHeight=110, horizontalScrollBarPolicy=Qt.ScrollBarAlwaysOff)
        # The current row would not do, because it also moves when the list gets the focus.
        self.worth.itemSelectionChanged.connect(self.tick_selected_choice)
        box.layout().addWidget(self.worth)

        box = gui.vBox(self.controlArea, _("Columns"))
        self.columns = QListWidget(uniformItemSizes=True)
        self.columns.itemChanged.connect(self.on_ticks)
        box.layout().addWidget(self.columns)
        row = gui.hBox(box)
        gui.button(row, self, _("All"), lambda: self.tick_all(True), autoDefault=False)
        gui.button(row, self, _("None"), lambda: self.tick_all(False), autoDefault=False)

        box = gui.vBox(self.controlArea, _("Charts, by cosine"))
        self.charts = QListWidget()
        self.charts.currentRowChanged.connect(self.choose)
        box.layout().addWidget(self.charts)
        label = _("Save a Copy of the Heuristics…")
        gui.button(self.controlArea, self, label, self.save_heuristics, autoDefault=False)

    def add_views(self) -> None:
        self.heading = Note()
        self.heading.setFont(scaled(self.font(), 1.6, bold=True))
        self.where = Note()
        self.picture = Picture()
        self.vectors = Vectors()
        self.board = gui.hBox(None, spacing=12)
        left = gui.vBox(self.board)
        for view in (self.heading, self.where, self.picture):
            left.layout().addWidget(view)
        self.board.layout().addWidget(self.vectors)
        self.add_stage(self.board)

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        """List the new table's columns. They are ticked once the job has looked at them."""
        self.given_table = table
        self.table = self.on_screen(table)
        self.choices = None
        self.worth.clear()
        columns = [] if self.table is None else columns_of(self.table)
        with QSignalBlocker(self.columns):
            self.columns.clear()
            for column in columns:
                self.columns.addItem(QListWidgetItem(gui.attributeIconDict[column], column.name))

    def on_names_switched(self) -> None:
        self.set_data(self.given_table)
        self.compute()

    # Ticking columns.

    def column_items(self) -> list[QListWidgetItem]:
        return [self.columns.item(row) for row in range(self.columns.count())]

    @property
    def ticked(self) -> dict[str, bool]:
        """Whether each column is ticked, by its name."""
        return {item.text(): item.checkState() == Qt.Checked for item in self.column_items()}

    def tick(self, names: Collection[str]) -> None:
        """Tick these columns and no others, without computing."""
        with QSignalBlocker(self.columns):
            for item in self.column_items():
                item.setCheckState(Qt.Checked if item.text() in names else Qt.Unchecked)

    def tick_all(self, is_ticked: bool) -> None:
        self.tick(self.ticked.keys() if is_ticked else ())
        self.on_ticks()

    def tick_selected_choice(self) -> None:
        selected = self.worth.selectedIndexes()
        if self.choices and selected:
            self.tick(self.choices[selected[0].row()])
            self.on_ticks()

    def on_ticks(self) -> None:
        by_key = {column_key(name): int(is_ticked) for name, is_ticked in self.ticked.items()}
        self.ticks = without_names(by_key)
        self.compute()

    def saved_columns(self) -> list[str] | None:
        """Give the columns that were ticked before, or None if the ticks were for another table."""
        names = list(self.ticked)
        saved = recalled(Names(column_key(name) for name in names), self.ticks)
        if not saved:
            return None
        return [name for name in names if saved.get(column_key(name))]

    # The charts.

    def compute(self) -> None:
        self.shown = None
        if self.table is None:
            self.idle(_("Nothing to plot. Connect any table."))
        elif self.choices is None:
            saved = self.saved_columns()
            self.work(open_table, self.table, saved, self.heuristics, done=self.on_table_opened)
        else:
            names = [name for name, is_ticked in self.ticked.items() if is_ticked]
            self.work(draw_best_chart, self.table, names, self.heuristics)

    def on_table_opened(self, opened: OpenedTable) -> None:
        """List the new table's choices, and then show its first chart or why it has none."""
        self.choices = opened.choices
        self.worth.addItems([" · ".join(choice) for choice in opened.choices])
        self.tick(opened.ticked)
        if isinstance(opened.chart, Refusal):
            self.on_exception(opened.chart)
        else:
            self.on_result(opened.chart)

    def on_result(self, best: DrawnChart) -> None:
        """List a new ranking, and show its best chart."""
        # The list is filled while `shown` is still None, so that `choose` starts no work.
        self.charts.clear()
        for suggestion in best.ranking.suggestions:
            self.charts.addItem(f"{suggestion.cosine:.2f}   {chart_text(suggestion)}")
        self.charts.setCurrentRow(0)
        self.warn_of(best.ranking.notes)
        super().on_result(best)

    def choose(self, place: int) -> None:
        """Draw the chart in this place of the ranking. Qt gives -1 when the list is emptied."""
        if self.shown is not None and place >= 0:
            self.work(draw_chart, self.shown.ranking, place, done=self.on_chart_drawn)

    def on_chart_drawn(self, drawn: DrawnChart) -> None:
        self.shown = drawn
        self.redraw()

    def show_result(self, drawn: DrawnChart) -> None:
        ranking = drawn.ranking
        suggestion = ranking.suggestions[drawn.place]
        kind = charts()[suggestion.chart]
        self.heading.say([chart_text(suggestion)])
        if kind.widget:
            self.where.say([_("To draw it in Orange: {widget}").format(widget=kind.widget)])
        else:
            self.where.say([_("Orange itself has no widget for it.")])
        self.picture.show_image(drawn.image)
        self.vectors.show_vectors(ranking.profile, kind.name, ranking.heuristics[suggestion.chart])
        self.stage.present(self.board)

    def send_outputs(self, drawn: DrawnChart) -> None:
        self.Outputs.ranking.send(ranking_table(drawn.ranking))

    def clear_views(self) -> None:
        self.charts.clear()

    def save_heuristics(self) -> None:
        path = ask_where_to_save(self, FILE.name, "CSV")
        if path is not None:
            self.command(lambda _progress: save(path, FILE.read_bytes()))

    def send_report(self) -> None:
        if self.shown is None:
            return
        ranking = self.shown.ranking
        self.report_notes([self.heading.text(), *ranking.notes])
        self.report_picture(self.picture)
        self.report_facts((name, f"{ranking.profile[key]:.2f}") for key, name in features().items())
        rows = [(chart_text(each), f"{each.cosine:.2f}") for each in ranking.suggestions]
        self.report_rows((_("Chart"), _("Cosine")), rows)


if __name__ == "__main__":
    WidgetPreview(OWChartRecommendations).run(set_data=Table("iris"))
