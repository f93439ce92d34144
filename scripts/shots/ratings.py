"""Rating Neighbors and Matrix Factorization, on the small ratings and on Food World Cup."""

from scripts.screenshots import shoot
from tests.canvas import open_workflow


def take():
    with open_workflow("085-any-table.ows") as flow:
        shoot(flow["OWWhoPickedWhat"], "who-picked-what", (1000, 480))
    with open_workflow("060-fill-in-the-ratings.ows") as flow:
        shoot(flow["OWRatingNeighbors"], "rating-neighbors", (1150, 640))
        flow["OWMatrixFactorization"].view.board.choose(3, 2)
        shoot(flow["OWMatrixFactorization"], "by-hand", (1050, 660))
        widget = flow["OWSimilarItems"]
        widget.choose(widget.comparison.data.items.position["Monkey"])
        shoot(widget, "by-ruler", (1050, 560))
    with open_workflow("070-hidden-tastes.ows") as flow:
        kind = type(flow["OWMatrixFactorization"])
        small, food = (widget for widget in flow.widgets if isinstance(widget, kind))
        shoot(small, "matrix-factorization", (1250, 680))
        shoot(food, "matrix-factorization-map", (1250, 680))
