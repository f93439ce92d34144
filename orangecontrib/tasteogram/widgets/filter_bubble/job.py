"""From a table and recommenders to their bubbles."""

from Orange.data import Table

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.teaching.bubbles import LESSON, BubbleComparison, compared


def simulated(
    table: Table, methods: list[Method], rules: BubbleSettings, progress: Progress
) -> BubbleComparison:
    """With no `methods`: the lesson's, `content` if the items have attributes, and `popular`."""
    start = StartingClass(to_preferences(table, progress=still(progress)))
    if not methods:
        content = [] if Features(start.data).obstacle else [Content()]
        methods = [LESSON, *content, Popular()]
    return compared(start, methods, rules, progress)
