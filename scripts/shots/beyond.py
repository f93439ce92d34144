"""The widgets of the later lessons."""

from orangecontrib.tasteogram import METHODS
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from orangecontrib.tasteogram.widgets.owrecommendations import OWRecommendations
from orangecontrib.tasteogram.widgets.owrecommender import OWRecommender
from orangecontrib.tasteogram.widgets.owsimilaritems import OWSimilarItems
from orangecontrib.tasteogram.widgets.owtestrecommenders import OWTestRecommenders
from orangecontrib.tasteogram.widgets.views.scores import LONG_TAIL
from scripts.screenshots import shoot
from tests.canvas import open_workflow
from tests.conftest import Bench


def take():
    with open_workflow("035-two-classes.ows") as flow:
        shoot(flow["OWPoolClasses"], "pool-classes", (900, 480))
    with open_workflow("050-similar-items.ows") as flow:
        shoot(flow["OWSimilarItems"], "similar-items", (1150, 620))
    with open_workflow("080-which-is-better.ows") as flow:
        shoot(flow["OWTestRecommenders"], "test-recommenders", (1220, 520))
        shoot(flow["OWFilterBubble"], "filter-bubble")
    with open_workflow("082-a-real-catalogue.ows") as flow:
        shoot(flow["OWRecommender"], "recommender", (1220, 680))
        shoot(flow["OWRecommendations"], "library", (1270, 690))
    with open_workflow("110-several-networks.ows") as flow:
        shoot(flow["OWCombineNetworks"], "combine-networks", (1100, 500))
    with open_workflow("085-any-table.ows") as flow:
        shoot(flow["Charts for your file"], "chart-recommendations", (1200, 560))
    take_the_textbook()


def take_the_textbook():
    bench = Bench()

    def loaded(key):
        return bench.output(bench.make(OWPumiceFile, source=f"sample:{key}"), "data")

    widget = bench.make(
        OWTestRecommenders, details=True, split="folds", folds=3, length=10, measure=LONG_TAIL
    )
    widget.methods = [METHODS["auto"](), METHODS["factorization"]()]
    bench.send(widget, data=loaded("food-world-cup"))
    shoot(widget, "long-tail", (1270, 690))
    widget = bench.make(OWRecommender, method="next", length=5)
    bench.send(widget, data=loaded("sample-class-messages"))
    widget.tick(["are", "you"])
    shoot(widget, "what-comes-next", (1100, 420))
    widget = bench.make(OWRecommendations)
    bench.send(
        widget, items=loaded("sample-class-follows"), recommender=METHODS["shared-contacts"]()
    )
    shoot(widget, "whom-to-follow", (1270, 680))
    widget = bench.make(OWSimilarItems, tab=2)
    bench.send(widget, items=loaded("cartoons"))
    widget.choose(widget.comparison.data.items.position["Shrek"])
    shoot(widget, "as-numbers", (1200, 520))
    widget = bench.make(OWSimilarItems, tab=3, basis="content")
    bench.send(widget, items=loaded("library-books"))
    widget.choose(widget.comparison.data.items.position["The Ember Gate"])
    shoot(widget, "words", (1270, 680))
    bench.close()
