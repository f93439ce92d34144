"""Jaccard Distances, Neighbors Network and Recommendations, on the sample class."""

from scripts.screenshots import shoot
from tests.canvas import open_workflow


def take():
    with open_workflow("010-who-has-similar-taste.ows") as flow:
        shoot(flow["OWJaccardDistances"], "jaccard-distances")
        shoot(flow["OWNeighborsNetwork"], "neighbors-network")
        widget = flow["OWRecommendations"]
        shoot(widget, "recommendations")
        widget.choose(0)
        shoot(widget, "why-this")
