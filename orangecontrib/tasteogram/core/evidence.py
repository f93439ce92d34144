"""A list weighs the evidence as well as the prediction.

The highest predicted ratings are mostly for what three people rated highly, and few want those. So

    score = liking * evidence
    liking = Φ((predicted rating - threshold) / (half the standard deviation of all ratings))
    evidence = sqrt((the item's ratings + 1) / (the most that any item has + 1))

Φ is the normal distribution: liking is 1/2 at the threshold, and nears 0 below it and 1 above.

Picks are their own evidence, except where they show no tastes (see `useful_factors`). A method then
finds mostly chance, so it may only tip the balance:

    score = the item's picks / the most that any has * (2 + its own score / the person's best) / 3
"""

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np
from scipy.special import ndtr

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.tuning.useful_factors import useful_factors
from orangecontrib.tasteogram.i18n import _, ngettext

Order = Literal["evidence", "rating"]
"""What a list goes by: the score above, or the prediction alone."""


class Weighing(ABC):
    notes: tuple[str, ...] = ()

    @abstractmethod
    def scores(self, predicted: np.ndarray) -> np.ndarray:
        """From some people's rows of predictions."""

    @abstractmethod
    def account(self, item: int, predicted: float, reason: str) -> str:
        """The method's own reason, with what else the score rests on."""


def weighing_for(data: Preferences) -> Weighing | None:
    if data.rated:
        return ByRatings(data)
    return ByPicks(data) if useful_factors(data, 8) == 1 else None


class ByRatings(Weighing):
    def __init__(self, data: Preferences) -> None:
        spread = data.values.data.std() if data.values.nnz else 0
        self.threshold, self.raters = data.threshold, data.raters
        self.evidence = np.sqrt((self.raters + 1) / (self.raters.max(initial=0) + 1))
        self.width = max(spread / 2, (data.scale[1] - data.scale[0]) / 20)

    def scores(self, predicted: np.ndarray, items: int | slice = slice(None)) -> np.ndarray:
        return ndtr((predicted - self.threshold) / self.width) * self.evidence[items]

    def account(self, item: int, predicted: float, reason: str) -> str:
        if np.isnan(predicted):
            return reason
        count = int(self.raters[item])
        return ngettext(
            "Predicted {rating:.1f} ({count} rating). {reason}",
            "Predicted {rating:.1f} ({count} ratings). {reason}",
            count,
        ).format(rating=predicted, count=count, reason=reason)


class ByPicks(Weighing):
    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity
        self.shares = np.where(self.counts > 0, self.counts / self.counts.max(), np.nan)
        self.notes = (_("The picks show no clear tastes, so the lists lean on what is popular."),)

    def scores(self, predicted: np.ndarray) -> np.ndarray:
        own = np.fmax(predicted, 0)
        return self.shares * (2 + own / np.maximum(own.max(axis=1, keepdims=True), 1e-12)) / 3

    def account(self, item: int, predicted: float, reason: str) -> str:
        favourite = picked_text(int(self.counts[item]))
        return f"{favourite} {reason}" if predicted > 0 else favourite


def picked_text(count: int) -> str:
    text = ngettext("{count} person picked it.", "{count} people picked it.", count)
    return text.format(count=count)
