"""Orange's conventions, which hold in all our widgets."""

import sys
from dataclasses import replace

import pandas as pd
import pytest
from AnyQt.QtGui import QImage
from Orange.data import Domain, Table
from Orange.data.pandas_compat import table_from_frame
from orangecontrib.network.widgets.OWNxExplorer import OWNxExplorer
from orangewidget.io import PngFormat
from orangewidget.utils import getdeepattr

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.owfilterbubble import OWFilterBubble
from orangecontrib.tasteogram.widgets.owjaccarddistances import OWJaccardDistances
from orangecontrib.tasteogram.widgets.owmatrixfactorization import OWMatrixFactorization
from orangecontrib.tasteogram.widgets.owneighborsnetwork import OWNeighborsNetwork
from orangecontrib.tasteogram.widgets.owratingneighbors import OWRatingNeighbors
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from orangecontrib.tasteogram.widgets.owsimilaritems import OWSimilarItems
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders
from orangecontrib.tasteogram.widgets.owwhopickedwhat import OWWhoPickedWhat
from tests.canvas import TUTORIALS, messages, open_workflow, settle

pytestmark = pytest.mark.slow

COSTLY = [
    OWFilterBubble,
    OWJaccardDistances,
    OWMatrixFactorization,
    OWNeighborsNetwork,
    OWRatingNeighbors,
    OWRecommender,
    OWSimilarItems,
    OWTestRecommenders,
]


def feed(bench, widget, table):
    bench.send(widget, **{"data" if hasattr(widget.Inputs, "data") else "items": table})


@pytest.mark.parametrize("name", sorted(path.name for path in TUTORIALS.glob("*.ows")))
def test_tables_have_names_and_plots_can_be_saved(name, tmp_path):
    with open_workflow(name) as flow:
        for node, widget in zip(flow.scheme.nodes, flow.widgets):
            if not isinstance(widget, TasteWidget):
                continue
            for channel in node.output_channels():
                sent = flow.scheme.signal_manager.link_contents(
                    type("Link", (), {"source_node": node, "source_channel": channel})
                )
                assert all(v.name != "untitled" for v in sent.values() if isinstance(v, Table))
            has_plot = (
                widget.graph_name and widget.stage.currentWidget() is not widget.stage.sentence
            )
            widget.show()
            for writer in widget.graph_writers if has_plot else ():
                if ".svg" in writer.EXTENSIONS and sys.platform == "win32":
                    continue  # Orange reads its own SVG back in the local code page, and may fail
                path = tmp_path / f"picture{writer.EXTENSIONS[0]}"
                writer.write(str(path), getdeepattr(widget, widget.graph_name))
                assert writer is not PngFormat or QImage(str(path)).width() > 100
                assert path.stat().st_size > 500


def ids(table, column):
    return dict(zip(table.get_column(column), table.ids))


def test_a_pupil_or_a_card_has_one_id_in_every_table(bench):
    with open_workflow("010-who-has-similar-taste.ows") as flow:
        cards, people, _long = flow["OWPumiceFile"].shown.tables
        widget = flow["OWRecommendations"]
        widget.choose(0)
        flow.settle()
        assert ids(widget.shown.selected, "Title").items() < ids(cards, "Title").items()
        assert ids(flow["OWNeighborsNetwork"].shown.nodes, "Name") == ids(people, "Name")
        assert flow["OWNeighborsNetwork"].shown.neighbors.data.row_ids.people == ids(people, "Name")
    widget = bench.make(OWMatrixFactorization)
    bench.send(widget, data=cards[::-1][:40])
    assert ids(bench.output(widget, "item_profiles"), "Title").items() < ids(cards, "Title").items()
    assert (
        ids(bench.output(widget, "people_profiles"), "Name").items() <= ids(people, "Name").items()
    )


def test_anyones_rows_keep_their_ids_and_colour_the_nodes(bench):
    frame = pd.DataFrame(
        {"Name": ["Zoja", "Ana", "Bo", "Dev"], "Club": ["chess", "art", "chess", "art"]}
    )
    table = table_from_frame(frame.assign(Up=[5, 4, 1, 2], Cars=[4, 5, 2, 5], Coco=[1, 2, 5, 4]))
    club, *films = table.domain.attributes  # as a meta, it is not asked about
    table = table.transform(Domain(films, metas=[*table.domain.metas, club]))
    reader, distances = bench.make(OWWhoPickedWhat), bench.make(OWJaccardDistances)
    for widget in (reader, distances):
        bench.send(widget, data=table)
    assert ids(bench.output(reader, "people"), "Name") == ids(table, "Name")
    for source in ({"data": table}, {"distances": bench.output(distances, "distances")}):
        network = bench.make(OWNeighborsNetwork)
        bench.send(network, **source)
        nodes = bench.output(network, "node_data")
        assert nodes.get_column("Name").tolist() == bench.output(network, "network").nodes.tolist()
        assert ids(nodes, "Name") == ids(table, "Name")
        assert nodes.domain["Club"].is_discrete
        assert [row["Club"].value for row in nodes] == ["art", "chess", "art", "chess"]


def test_network_explorer_shows_names_with_no_setup(monkeypatch):
    # It would reuse the choice of no labels from any earlier workflow.
    monkeypatch.setattr(OWNxExplorer.settingsHandler, "global_contexts", [])
    with open_workflow("110-several-networks.ows") as flow:
        assert set(flow["OWNxExplorer"].get_label_data()) == set(read().people)


@pytest.mark.parametrize("kind", COSTLY)
def test_costly_widgets_wait_for_apply(bench, kind):
    widget = bench.make(kind, auto_apply=False)
    feed(bench, widget, data_table(read()))
    assert widget.stage.currentWidget() is widget.stage.sentence
    widget.commit.now()
    settle(widget)
    assert widget.stage.currentWidget() is not widget.stage.sentence


@pytest.mark.parametrize(
    "kind",
    [OWFilterBubble, OWMatrixFactorization, OWRatingNeighbors, OWSimilarItems, OWRecommendations],
)
def test_missing_pictures_are_reported_alike(bench, kind, tmp_path):
    data, widget = read(), bench.make(kind)
    if kind is OWRecommendations:
        bench.send(widget, recommender=bench.output(bench.make(OWNeighborsNetwork), "recommender"))
    feed(
        bench,
        widget,
        data_table(replace(data, pictures=(str(tmp_path / "gone.png"), *data.pictures[1:]))),
    )
    (said,) = messages(widget)
    assert said.startswith(
        f"1 picture could not be loaded, so its card shows only the title: {data.items[0]}."
    )
    feed(bench, widget, data_table(data))
    assert messages(widget) == []
