"""Opens models that version 0.2 pickled, which name the two classes here. Nothing else uses them.

Pickle fills in their attributes, and the model then asks each for today's re-ranker.
"""

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import PopularityFirst, Reranker, WellKnown


class ByRatings:
    threshold: float
    width: float

    def reranker(self, data: Preferences) -> Reranker:
        return Reranker(WellKnown(data), Liking(self.threshold, self.width))


class ByPicks:
    def reranker(self, data: Preferences) -> PopularityFirst:
        return PopularityFirst(data)
