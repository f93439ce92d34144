"""A test's results, as a table and as a plot."""

import math

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor, QPalette
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from orangecontrib.tasteogram.experiments.evaluation import SWEPT, Result
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.series import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.text import tooltip

MEASURES = {
    "hits": (_("Hits"), _("How many hidden favourites were in the lists. More is better.")),
    "precision": (_("Precision"), _("The share of a list that was hidden favourites.")),
    "recall": (_("Recall"), _("The share of a person's hidden favourites that were found.")),
    "ndcg": ("nDCG", _("From 0 to 1. A hit counts more near the top of the list.")),
    "coverage": (_("Coverage"), _("The share of the items that were in anyone's list.")),
    "rmse": ("RMSE", _("The error of predicted ratings; big misses count more. Less is better.")),
    "mae": ("MAE", _("The average error of predicted ratings. Less is better.")),
    "unscored": (_("Unscored"), _("The share of hidden ratings that could not be predicted.")),
}


def _color(result: Result) -> QColor:
    return series_color(result.series - 1) if result.series else BASELINE


def _figure(result: Result, measure: str) -> str:
    mean, spread = getattr(result.mean, measure), getattr(result.spread, measure)
    digits = 1 if measure == "hits" else 2
    if math.isnan(mean):
        return "–"
    return f"{mean:.{digits}f}" + ("" if math.isnan(spread) else f" ± {spread:.{digits}f}")


def table_of(results: list[Result]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows, without measures that no method has."""
    measures = [m for m in MEASURES if any(_figure(result, m) != "–" for result in results)]
    rows = [[result.label, *(_figure(result, m) for m in measures)] for result in results]
    return [_("Recommender"), *(MEASURES[m][0] for m in measures)], rows


class ScoreTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(
            editTriggers=QTableWidget.NoEditTriggers,
            showGrid=False,
            alternatingRowColors=True,
            wordWrap=False,
        )
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)

    def show_results(self, results: list[Result]) -> None:
        header, rows = table_of(results)
        self.setRowCount(len(rows))
        self.setColumnCount(len(header))
        self.setHorizontalHeaderLabels(header)
        for column, name in enumerate(header[1:], 1):
            self.horizontalHeaderItem(column).setToolTip(tooltip(dict(MEASURES.values())[name]))
        for row, (result, cells) in enumerate(zip(results, rows)):
            for column, text in enumerate(cells):
                self.setItem(row, column, QTableWidgetItem(text))
            self.item(row, 0).setData(Qt.DecorationRole, _color(result))
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeToContents)
        height = self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(min(len(rows), 7) * height + height)


class ScorePlot(StillPlot):
    def show_results(self, results: list[Result], measure: str, by_k: bool) -> None:
        """A bar for each method or, `by_k`, a line. Whiskers are the spread."""
        self.clear()
        results = [result for result in results if _figure(result, measure) != "–"]
        means = np.array([getattr(result.mean, measure) for result in results])
        spreads = np.nan_to_num([getattr(result.spread, measure) for result in results])
        top = max((means + spreads).max(initial=0), 0.01) * 1.05
        axes = [self.getAxis("bottom"), self.getAxis("left")]
        if by_k:
            self._lines(results, means, spreads)
            axes[0].setTicks([[(i, str(k)) for i, k in enumerate(SWEPT)]])
            axes[1].setTicks(None)
            self.setRange(xRange=(-0.3, len(SWEPT) - 0.7), yRange=(0, top), padding=0)
        else:
            places, ink = -np.arange(len(results)), self.palette().color(QPalette.Text)
            if results:
                brushes = [_color(result) for result in results]
                self.addItem(
                    pg.BarGraphItem(
                        x0=0, x1=means, y=places, height=0.6, brushes=brushes, pen=pg.mkPen(None)
                    )
                )
                self.addItem(
                    pg.ErrorBarItem(x=means, y=places, width=2 * spreads, beam=0.15, pen=ink)
                )
            axes[0].setTicks(None)
            axes[1].setTicks([list(zip(places.tolist(), (result.label for result in results)))])
            self.setRange(xRange=(0, top), yRange=(0.5 - max(len(results), 3), 0.5), padding=0)
        axes[0].setLabel(_("Neighbors (k)") if by_k else MEASURES[measure][0])
        axes[1].setLabel(MEASURES[measure][0] if by_k else "")

    def _lines(self, results: list[Result], means: np.ndarray, spreads: np.ndarray) -> None:
        for series in {result.series for result in results}:
            own = [i for i, result in enumerate(results) if result.series == series]
            color = _color(results[own[0]])
            if not hasattr(results[own[0]].method, "k"):
                self.addLine(y=means[own[0]], pen=pg.mkPen(color, width=3, style=Qt.DashLine))
                continue
            x = np.array([SWEPT.index(vars(results[i].method)["k"]) for i in own]) + 0.03 * series
            self.plot(
                x,
                means[own],
                pen=pg.mkPen(color, width=3),
                symbol="o",
                symbolBrush=color,
                antialias=True,
            )
            self.addItem(pg.ErrorBarItem(x=x, y=means[own], height=2 * spreads[own], pen=color))
