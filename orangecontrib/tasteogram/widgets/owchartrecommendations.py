"""The Chart Recommendations widget."""

from collections.abc import Collection

from AnyQt.QtCore import QSignalBlocker, QSize, Qt
from AnyQt.QtWidgets import QListWidget, QListWidgetItem
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.charts.kinds import charts
from orangecontrib.tasteogram.charts.profile import features
from orangecontrib.tasteogram.charts.ranking import FILE, chart_text
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.datasets.titles import column_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.storage.saving import save
from orangecontrib.tasteogram.storage.without_names import recalled, without_names
from orangecontrib.tasteogram.widgets.chart_recommendations.chart_panels import Picture, Vectors
from orangecontrib.tasteogram.widgets.chart_recommendations.job import (
    Drawn,
    Opened,
    best,
    columns_of,
    drawn,
    opened,
    ranking_table,
)
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.views.choices import ask_where_to_save
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class OWChartRecommendations(TasteWidget):
    name = _("Chart Recommendations")
    description = _("Suggest how to plot any table, from what its columns are like.")
    icon = "icons/chart-recommendations.svg"
    priority = 140
    keywords = "chart recommendations, plot, visualize, heuristics, knowledge based"
    graph_name = "picture"

    class Inputs:
        data = Input(_("Data"), Table, default=True)
        heuristics = Input(_("Heuristics"), Table)

    class Outputs:
        ranking = Output(_("Ranking"), Table)

    class Warning(TasteWidget.Warning):
        notes = Msg("{}")

    ticks: dict[str, list[int]] = Setting({}, schema_only=True)
    """Which columns are chosen. They go without names, because a column may be a pupil."""

    def __init__(self) -> None:
        super().__init__()
        self.given: Table | None = None
        self.table: Table | None = None
        """As it may be shown."""
        self.heuristics: Table | None = None
        self.shown: Drawn | None = None
        self.columns, self.charts = QListWidget(uniformItemSizes=True), QListWidget()
        self.columns.itemChanged.connect(self.on_ticks)
        self.charts.currentRowChanged.connect(self.choose)
        self.choices: list[list[str]] | None = None
        self.worth = QListWidget(maximumHeight=110, horizontalScrollBarPolicy=Qt.ScrollBarAlwaysOff)
        self.worth.itemSelectionChanged.connect(
            self.take_choice
        )  # focus alone moves the current row
        gui.vBox(self.controlArea, _("Worth plotting")).layout().addWidget(self.worth)
        box = gui.vBox(self.controlArea, _("Columns"))
        box.layout().addWidget(self.columns)
        row = gui.hBox(box)
        gui.button(row, self, _("All"), lambda: self.tick_all(True), autoDefault=False)
        gui.button(row, self, _("None"), lambda: self.tick_all(False), autoDefault=False)
        gui.vBox(self.controlArea, _("Charts, by cosine")).layout().addWidget(self.charts)
        label = _("Save a Copy of the Heuristics…")
        gui.button(self.controlArea, self, label, self.save_heuristics, autoDefault=False)
        self.heading, self.where, self.picture, self.vectors = Note(), Note(), Picture(), Vectors()
        self.heading.setFont(scaled(self.font(), 1.6, bold=True))
        self.board = gui.hBox(None, spacing=12)
        left = gui.vBox(self.board)
        for view in (self.heading, self.where, self.picture):
            left.layout().addWidget(view)
        self.board.layout().addWidget(self.vectors)
        self.stage = Stage(self.board)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1270, 640)

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.given, self.table = table, self.on_screen(table)
        columns = [] if self.table is None else columns_of(self.table)
        self.choices = None
        self.worth.clear()
        with QSignalBlocker(self.columns):
            self.columns.clear()
            for column in columns:
                QListWidgetItem(gui.attributeIconDict[column], column.name, self.columns)

    @Inputs.heuristics
    def set_heuristics(self, table: Table | None) -> None:
        self.heuristics = table

    def handleNewSignals(self) -> None:
        self.compute()

    def on_names_switched(self) -> None:
        self.set_data(self.given)
        self.compute()

    @property
    def ticked(self) -> dict[str, int]:
        items = map(self.columns.item, range(self.columns.count()))
        return {item.text(): int(item.checkState() == Qt.Checked) for item in items}

    def tick_all(self, ticked: bool) -> None:
        self.tick(list(self.ticked) * ticked)
        self.on_ticks()

    def tick(self, names: Collection[str]) -> None:
        with QSignalBlocker(self.columns):
            for item in map(self.columns.item, range(self.columns.count())):
                item.setCheckState(Qt.Checked if item.text() in names else Qt.Unchecked)

    def take_choice(self) -> None:
        if self.choices and (chosen := self.worth.selectedIndexes()):
            self.tick(self.choices[chosen[0].row()])
            self.on_ticks()

    def on_opened(self, result: Opened) -> None:
        self.choices = result.choices
        self.worth.addItems([" · ".join(choice) for choice in result.choices])
        self.tick(result.names)
        if isinstance(result.drawn, Refusal):
            self.on_exception(result.drawn)
        else:
            self.on_result(result.drawn)

    def on_ticks(self) -> None:
        self.ticks = without_names({column_key(name): on for name, on in self.ticked.items()})
        self.compute()

    def compute(self) -> None:
        self.shown = None
        if self.table is None:
            self.idle(_("Nothing to plot. Connect any table."))
        elif self.choices is None:
            names = list(self.ticked)
            saved = recalled(Names(map(column_key, names)), self.ticks)
            chosen = [name for name in names if saved.get(column_key(name))] if saved else None
            self.work(opened, self.table, chosen, self.heuristics, done=self.on_opened)
        else:
            names = [name for name, ticked in self.ticked.items() if ticked]
            self.work(best, self.table, names, self.heuristics, done=self.on_result)

    def choose(self, place: int) -> None:
        if self.shown is not None and place >= 0:
            self.work(drawn, self.shown.ranking, place, done=self.on_result)

    def on_result(self, result: Drawn) -> None:
        ranking, suggestion = result.ranking, result.ranking.suggestions[result.place]
        if self.shown is None:
            self.charts.clear()
            self.charts.addItems([f"{s.cosine:.2f}   {chart_text(s)}" for s in ranking.suggestions])
            self.charts.setCurrentRow(0)
            self.Warning.notes(" ".join(ranking.notes), shown=bool(ranking.notes))
            self.Outputs.ranking.send(ranking_table(ranking))
        self.shown, chart = result, charts()[suggestion.chart]
        self.heading.say([chart_text(suggestion)])
        where = _("To draw it in Orange: {widget}").format(widget=chart.widget)
        self.where.say([where if chart.widget else _("Orange itself has no widget for it.")])
        self.picture.show_image(result.image)
        self.vectors.show_vectors(ranking.profile, chart.name, ranking.heuristics[suggestion.chart])
        self.stage.present(self.board)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.charts.clear()
        self.Warning.notes.clear()
        self.stage.say(message)
        self.Outputs.ranking.send(None)

    def save_heuristics(self) -> None:
        if path := ask_where_to_save(self, FILE.name, "CSV"):
            self.command(lambda _progress: save(path, FILE.read_bytes()))

    def send_report(self) -> None:
        if self.shown is not None:
            ranking = self.shown.ranking
            self.report_notes([self.heading.text(), *ranking.notes])
            self.report_picture(self.picture)
            self.report_facts(
                (name, f"{ranking.profile[key]:.2f}") for key, name in features().items()
            )
            rows = [(chart_text(each), f"{each.cosine:.2f}") for each in ranking.suggestions]
            self.report_rows((_("Chart"), _("Cosine")), rows)


if __name__ == "__main__":
    WidgetPreview(OWChartRecommendations).run(set_data=Table("iris"))
