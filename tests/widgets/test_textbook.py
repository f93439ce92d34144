"""What comes next, whom to follow and left-out columns, as the widgets show them."""

import pandas as pd
import pytest
from Orange.data import Table, table_from_frame
from Orange.widgets.unsupervised.owdistances import Jaccard, OWDistances

from orangecontrib.tasteogram import METHODS, read
from orangecontrib.tasteogram.core.data.friendships import as_follows
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.widgets.owchartrecommendations import OWChartRecommendations
from orangecontrib.tasteogram.widgets.owcombinenetworks import OWCombineNetworks
from orangecontrib.tasteogram.widgets.owneighborsnetwork import OWNeighborsNetwork
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from tests.canvas import settle

pytestmark = pytest.mark.slow

FOLLOWS = read("sample:sample-class-follows")


def loaded(bench, key, output="data"):
    return bench.output(bench.make(OWPumiceFile, source=f"sample:{key}"), output)


def test_predictive_text(bench):
    widget = bench.make(OWRecommender, method="next")
    bench.send(widget, data=loaded(bench, "sample-class-messages"))
    for ticked, first in ((["are", "you"], "coming"), (["are", "you", "after"], "school")):
        widget.tick(ticked)
        settle(widget)
        assert widget.view.tables[0].contents[1][0][0] == first
    assert "after → school → we" in widget.view.trail.text()
    assert "circle" in widget.view.trail.text()
    network = bench.output(widget, "network")
    words, arrows = list(network.nodes), network.edges[0].edges
    assert words[arrows[words.index("after")].argmax()] == "school"
    bench.send(widget, data=loaded(bench, "sample-class"))
    assert "column of times" in " ".join(map(str, widget.Error.active))
    assert bench.output(widget, "network") is None


@pytest.mark.parametrize("hide_names", [False, True])
def test_people_to_follow_along_any_network(bench, hide_names):
    square = as_follows(FOLLOWS)
    widget = bench.make(OWRecommendations, to_follow=True, hide_names=hide_names)
    bench.send(widget, network=to_network(Neighbors(square.people, 0.5 * square.values)))
    expected = METHODS["shared-contacts"]().fit(FOLLOWS).recommend().to_frame()
    assert (
        bench.output(widget, "recommendations").get_column("item").tolist()
        == expected["item"].tolist()
    )
    assert "52 triangles" in widget.headline.text()
    widget.choose(0)
    settle(widget)
    first = widget.shown.example.tally[0].item
    assert (first in FOLLOWS.people) != hide_names
    widget.toggle(first)
    settle(widget)
    example = widget.shown.example
    assert example.data.items.at(example.added) == [first]
    assert not {first, example.name} & {each.item for each in example.tally}


def test_recommender_hides_names_that_are_titles(bench):
    widget = bench.make(OWRecommender, method="shared-contacts", hide_names=True)
    bench.send(widget, data=loaded(bench, "sample-class-follows"))
    widget.tick(widget.view.titles.stringList()[:2])
    settle(widget)
    cells = [cell for table in widget.view.tables for row in table.contents[1] for cell in row]
    shown = " ".join([*cells, *widget.view.titles.stringList(), widget.view.heading.text()])
    assert len(cells) > 20 and len(widget.shown.ticked) == 2
    assert not set(shown.replace(",", " ").split()) & set(FOLLOWS.people)


def test_what_people_write_joins_the_other_networks(bench):
    written = bench.make(OWNeighborsNetwork)
    distances = bench.make(OWDistances, metric_id=Jaccard, __version__=OWDistances.settings_version)
    bench.send(distances, wait=False, data=loaded(bench, "sample-class-messages", "people"))
    bench.send(written, distances=bench.output(distances, "distances"))
    follows = bench.make(OWRecommender, method="shared-contacts")
    bench.send(follows, data=loaded(bench, "sample-class-follows"))
    widget = bench.make(OWCombineNetworks)
    for wire, source in enumerate((written, follows)):
        bench.send(widget, wire, network=bench.output(source, "network"))
    assert sorted(bench.output(widget, "network").nodes) == sorted(FOLLOWS.people)
    assert not widget.Warning.about_result.is_shown()


def test_a_chart_uses_every_ticked_column_or_says_which_it_leaves_out(bench):
    about = read("sample:cartoons").attributes
    table = table_from_frame(pd.DataFrame({name: about[name] for name in ("Year", "Genre")}))
    widget = bench.make(OWChartRecommendations)
    for data in (table, Table("iris")):
        bench.send(widget, data=data)
        widget.tick_all(True)
        settle(widget)
        for place, each in enumerate(widget.shown.ranking.suggestions):
            widget.choose(place)
            settle(widget)
            unused = set(widget.ticked) - {field.name for field in each.fields}
            assert {name for name in widget.ticked if name in widget.heading.text()} == unused
        assert data is not table or any(
            not each.left_out for each in widget.shown.ranking.suggestions
        )
