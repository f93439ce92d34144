"""The same list for everyone, which any other method should beat.

score(person, item) = the number of people who picked the item
"""

from dataclasses import dataclass

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.scorer import votes_text
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.reranking import picked_text
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class Popular(Method):
    @property
    def label(self) -> str:
        return _("Most popular")

    def _fit(self, data: Preferences, progress: Progress) -> "PopularModel":
        return PopularModel(data)


class PopularModel(Model):
    def scores(self, people: np.ndarray) -> np.ndarray:
        counts = np.where(self.data.popularity > 0, self.data.popularity, np.nan)
        return np.broadcast_to(counts, (len(people), len(counts)))

    def reason(self, person: int, item: int) -> Reason:
        count = int(self.data.popularity[item])
        if not count:
            return Reason(_("Nobody has picked it yet."))
        return Reason(picked_text(count), (Part(_("votes"), float(count)),), leading=0)

    def score_text(self, score: float) -> str:
        return votes_text(score)
