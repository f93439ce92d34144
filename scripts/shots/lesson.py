"""The first workflow and its widgets, on the sample class."""

from AnyQt.QtCore import Qt
from orangecanvas.document.schemeedit import SchemeEditWidget

from scripts.screenshots import shoot
from tests.canvas import TUTORIALS, open_workflow, registry

QUESTION = "tests/reading/files/doubt/side-of-a-rating-grid.csv"


def take():
    with open_workflow("010-who-has-similar-taste.ows") as flow:
        canvas = SchemeEditWidget()
        canvas.setRegistry(registry())
        canvas.setScheme(flow.scheme)
        canvas.scene().clearSelection()
        canvas.view().setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        shoot(canvas, "workflow", (640, 510))
        shoot(flow["OWPumiceFile"], "pumice-file", (1000, 480))
        shoot(flow["OWJaccardDistances"], "jaccard-distances")
        shoot(flow["OWNeighborsNetwork"], "neighbors-network", (1080, 460))
        shoot(flow["OWTasteogram"], "tasteogram")
        widget = flow["OWRecommendations"]
        shoot(widget, "recommendations")
        widget.controls.board.buttons[1].click()
        shoot(widget, "whole-class")
        widget.choose(0)
        shoot(widget, "why-this")
        widget = flow["OWPumiceFile"]
        widget.open_source(str(TUTORIALS.parent / QUESTION))
        widget.field.setText("our-class.csv")
        shoot(widget, "pumice-file-question", (1000, 560))
