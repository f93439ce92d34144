"""The widgets of the later lessons."""

from scripts.screenshots import shoot
from tests.canvas import open_workflow


def take():
    with open_workflow("035-two-classes.ows") as flow:
        shoot(flow["OWPoolClasses"], "pool-classes", (900, 480))
    with open_workflow("050-similar-items.ows") as flow:
        shoot(flow["OWSimilarItems"], "similar-items", (1150, 620))
    with open_workflow("080-which-is-better.ows") as flow:
        shoot(flow["OWTestRecommenders"], "test-recommenders", (1220, 520))
        shoot(flow["OWFilterBubble"], "filter-bubble")
    with open_workflow("082-a-real-catalogue.ows") as flow:
        shoot(flow["OWRecommender"], "recommender", (1150, 580))
        widget = flow["OWTestRecommenders"]
        widget.controls.measure.setCurrentIndex(widget.controls.measure.count() - 1)
        shoot(widget, "long-tail", (1270, 690))
    with open_workflow("110-several-networks.ows") as flow:
        shoot(flow["OWCombineNetworks"], "combine-networks", (1100, 500))
    with open_workflow("085-any-table.ows") as flow:
        shoot(flow["Charts for your file"], "chart-recommendations", (1200, 560))
