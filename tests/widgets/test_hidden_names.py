"""With Hide names on, no widget that Orange finds shows a real name anywhere."""

import re
from importlib import import_module

import pandas as pd
import pypdfium2
import pytest
from AnyQt.QtCore import QBuffer, Qt
from AnyQt.QtGui import QPainter, QPdfWriter
from AnyQt.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QGraphicsView,
    QTabWidget,
    QWidget,
)
from Orange.data import Table
from Orange.data.pandas_compat import table_from_frame
from Orange.misc import DistMatrix
from orangecontrib.network import Network

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.charts import preview
from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.signals.tables import data_table, people_table, to_preferences
from orangecontrib.tasteogram.widgets.owjaccarddistances import OWJaccardDistances
from orangecontrib.tasteogram.widgets.owneighborsnetwork import OWNeighborsNetwork
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from tests.canvas import messages, open_workflow, registry, settle
from tests.sheets import as_csv

SIGN = "Qzx"
NAMES = [SIGN + end for end in ["ana", "bo", "cene", "dana", "eli", "fay", "gus", "hal", "ana"]]
TITLES = ["Up", "Cars", "Coco", "Bolt", "Shrek", "Rango", "Moana", "Brave"]
LESSON = "010-who-has-similar-taste.ows"
HANDED_TO_A_CHILD = {"animals", "blind"}


def sheet(cell, names=NAMES):
    rows = ([title, *(cell(p, i) for p in range(len(names)))] for i, title in enumerate(TITLES))
    return [["Title", *names], *rows]


PICKS = sheet(lambda p, i: int((i - p) % 8 < 3))
RATINGS = sheet(lambda p, i: "" if (p + i) % 4 == 0 else 1 + (p * p + 2 * i) % 5)
FOLLOWS = [
    ["Name", "Follows"],
    *([name, NAMES[(p + step) % 8]] for p, name in enumerate(NAMES[:8]) for step in (1, 2, 4)),
]
IN_DOUBT = [
    ["", *TITLES],
    *([name, *(1 + (p + i) % 7 for i in range(8))] for p, name in enumerate(NAMES)),
]


def our_widgets():
    for found in registry().widgets():
        module, _dot, name = found.qualified_name.rpartition(".")
        if module.startswith("orangecontrib.tasteogram"):
            yield getattr(import_module(module), name)


def pdf_texts(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


def painted(widget):
    """Painted into a PDF, in which text stays text."""
    buffer = QBuffer()
    buffer.open(QBuffer.WriteOnly)
    writer = QPdfWriter(buffer)
    painter = QPainter(writer)
    widget.render(painter)
    painter.end()
    return pdf_texts(bytes(buffer.data()))


def in_models(widget):
    for view in widget.findChildren((QAbstractItemView, QComboBox)):
        if (model := view.model()) is not None and view.isVisibleTo(widget):
            for role in (Qt.DisplayRole, Qt.ToolTipRole):
                for row in range(model.rowCount()):
                    cells = (model.index(row, column) for column in range(12))
                    yield from (cell.data(role) for cell in cells if cell.isValid())


def everything_in(widget):
    """Each tab as it is painted, with the cells, tooltips, messages and the report."""
    widget.show()
    texts = [*messages(widget), *painted(widget), *in_models(widget)]
    for tabs in widget.findChildren(QTabWidget):
        for tab in range(tabs.count()):
            tabs.setCurrentIndex(tab)
            texts += [*painted(widget), *in_models(widget)]
    texts += [part.toolTip() for part in widget.findChildren(QWidget) if part.isVisibleTo(widget)]
    for view in widget.findChildren(QGraphicsView):
        texts += [item.toolTip() for item in view.items()]
    for summaries in (widget.input_summaries, widget.output_summaries):  # a click on the counts
        widget.show_preview(summaries)
        if popup := QApplication.activePopupWidget():
            texts += [*painted(popup), *in_models(popup)]
            popup.close()
    widget.create_report_html()
    texts.append(re.sub("base64[^>]*", "", widget.report_html))
    return "\n".join(map(str, texts))


def on_paper(widget):
    for kind in widget.kinds.keys() - HANDED_TO_A_CHILD:
        widget.kind, widget.with_names, widget.each_child = kind, True, True
        widget.compute()
        settle(widget)
        if widget.shown is not None:
            yield from widget.kit.private
            yield from pdf_texts(widget.kit.printout.pdf)


def feed(bench, widget, rows, path):
    """Whatever the widget takes, made of these rows."""
    path.write_bytes(as_csv(rows))
    table = table_from_frame(pd.read_csv(path)) if rows is IN_DOUBT else data_table(read(path))
    distances, network = bench.make(OWJaccardDistances), bench.make(OWNeighborsNetwork)
    bench.send(distances, data=table)
    bench.send(network, data=table)
    signals = {
        Table: table,
        DistMatrix: bench.output(distances, "distances"),
        Network: bench.output(network, "network"),
    }
    for name in dir(widget.Inputs):
        signal = getattr(widget.Inputs, name)
        if name not in ("item_list", "heuristics") and getattr(signal, "type", None) in signals:
            bench.send(widget, *[0] * (not signal.single), **{name: signals[signal.type]})
    if hasattr(widget, "open_source"):
        widget.open_source(str(path))
    if hasattr(widget, "choose_survey"):
        host = SurveyStore().create(read().select(people=[]), Rules(1, 3), "", NAMES[:-1])[0]
        for number, name in enumerate(NAMES[2:], 1):
            host.survey.change(teacher_changes.add_pupil, name, {number: 1})
        widget.choose_survey(host.survey.key)
    if hasattr(widget, "try_changes") and widget.shown:
        widget.choose(0)
    settle(widget)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rows", [PICKS, RATINGS, FOLLOWS, IN_DOUBT], ids=["picks", "ratings", "follows", "in doubt"]
)
def test_no_widget_shows_a_name(bench, tmp_path, monkeypatch, rows):
    plotted, pixels = [], preview.pixels
    monkeypatch.setattr(preview, "pixels", lambda chart: plotted.append(chart) or pixels(chart))
    named, leaking = set(), {}
    for kind in our_widgets():
        widget = bench.make(kind)
        feed(bench, widget, rows, tmp_path / "class.csv")
        if SIGN in everything_in(widget):
            named.add(kind.__name__)
        plotted.clear()
        widget.names_switch.click()
        settle(widget)
        texts = [everything_in(widget), *(repr(chart.fields) for chart in plotted)]
        texts += on_paper(widget) if hasattr(widget, "kinds") else []
        if found := re.findall(f".*{SIGN}.*", "\n".join(texts)):
            leaking[kind.__name__] = found[0][:150]
        widget.hide()
    assert leaking == {}
    assert named >= {"OWPumiceFile", "OWClassSurvey"}
    assert rows is IN_DOUBT or named >= {"OWTasteogram", "OWChartRecommendations"}


@pytest.mark.parametrize("header", ["Name", "Pupil"])
def test_a_register_is_not_taken_for_a_list_of_items(bench, tmp_path, header):
    widget = bench.make(OWPumiceFile, hide_names=True)
    (tmp_path / "4b.csv").write_text("\n".join([header, *NAMES[:-1]]))
    widget.open_source(str(tmp_path / "4b.csv"))
    settle(widget)
    assert SIGN not in everything_in(widget)


def test_those_with_a_tie_are_not_listed_in_the_order_of_the_register(bench):
    widget = bench.make(OWNeighborsNetwork, hide_names=True)
    bench.send(widget, data=data_table(read()))
    tied = widget.notes.text().split(" and ")[0].split(", ")
    assert len(tied) > 5 and tied == sorted(tied)
    assert set(tied) < set(animals_of(read()))


def test_an_animal_is_the_classes_own_and_stays(load):
    def animals(rows):
        data = load(rows)
        return dict(zip(data.people, animals_of(data)))

    own, other = animals(PICKS), animals(sheet(lambda p, i: int((i + p) % 8 < 3)))
    assert sum(own[name] == other[name] for name in own) <= 2
    earlier = animals([row[:-1] for row in PICKS])
    assert sum(own[name] != earlier[name] for name in earlier) <= 1
    data = load(PICKS)
    for table in (data_table(data.in_name_order()), people_table(data.select([4, 0, 7]))):
        assert to_preferences(table).class_key == data.class_key


@pytest.mark.slow
def test_all_widgets_agree_on_the_animals_and_the_switch_outlives_them(tmp_path):
    with open_workflow(LESSON) as flow:
        flow["OWTasteogram"].names_switch.click()
        flow.settle()
        animals = animals_of(read().in_name_order())
        assert flow["OWTasteogram"].view.drawing.labels == animals
        assert flow["OWRecommendations"].shown.shown_names.names == animals
        in_order = Names(sorted(animals))
        assert flow["OWJaccardDistances"].view.model().picks.people == in_order
        rows = flow["OWNeighborsNetwork"].view.model()
        assert tuple(rows.row(row)[0] for row in range(rows.rowCount())) == in_order
        for node in flow.scheme.nodes:
            if node.description.name in ("Tasteogram", "Recommendations", "Print Kit"):
                flow.scheme.remove_node(node)
        flow.save(tmp_path / "less.ows")
    with open_workflow(tmp_path / "less.ows") as flow:
        widget = flow["OWJaccardDistances"]
        assert widget.view.model().picks.people == in_order
        assert widget.names_switch.isVisibleTo(widget)
        widget.names_switch.click()
        assert not flow["OWPumiceFile"].hide_names
