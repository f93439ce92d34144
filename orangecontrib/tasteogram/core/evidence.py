"""What the lists of a method that predicts ratings go by.

The highest predicted ratings are mostly for what three people rated highly, and few want those. So

    score = liking * what else speaks for the item
    liking = Φ((predicted rating - threshold) / (half the standard deviation of all ratings))

Φ is the normal distribution: liking is 1/2 at the threshold, and nears 0 below it and 1 above. What
else speaks for it is each method's own (see `tastes`), or at the least

    evidence = sqrt((the item's ratings + 1) / (the most that any item has + 1))

Picks are their own evidence, except where they show no tastes (see `shows_tastes`). A method then
finds mostly chance, so it may only tip the balance:

    score = the item's picks / the most that any has * (2 + its own score / the person's best) / 3
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, final

import numpy as np
from scipy.special import ndtr

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _, ngettext

Order = Literal["evidence", "rating"]
"""What a list goes by: the score above, or the prediction alone."""


class Asked(NamedTuple):
    """Some items for one person, with the model's own prediction for each."""

    data: Preferences
    person: int
    items: np.ndarray
    predicted: np.ndarray
    own: Callable[[], list[Reason]]
    """Gives the reasons for the predictions."""
    most: int | None
    """How many parts a reason needs; None for all."""
    names_people: bool


class Weighing(ABC):
    """It keeps no names and nothing of a person's, so it serves newcomers and pseudonyms too."""

    notes: tuple[str, ...] = ()

    @abstractmethod
    def scores(self, data: Preferences, people: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        """From these people's rows of predictions."""

    @abstractmethod
    def reasons(self, asked: Asked) -> list[Reason]:
        """What each score rests on."""


def evidence_of(counts: np.ndarray) -> np.ndarray:
    """From 0 to 1, for items that have so many ratings."""
    return np.sqrt((counts + 1) / (counts.max(initial=0) + 1))


class ByRatings(Weighing):
    """score = liking * evidence"""

    def __init__(self, data: Preferences) -> None:
        spread = data.values.data.std() if data.values.nnz else 0
        self.threshold, self.raters = data.threshold, data.raters
        self.evidence = evidence_of(self.raters)
        self.width = max(spread / 2, (data.scale[1] - data.scale[0]) / 20)

    def liking(self, predicted: np.ndarray) -> np.ndarray:
        return ndtr((predicted - self.threshold) / self.width)

    def ceilings(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        """These people's rows of scores, if they were sure to like everything."""
        return np.broadcast_to(self.evidence, (len(people), len(self.evidence)))

    def under(self, ceilings: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        """The scores, cell by cell."""
        return ceilings * self.liking(predicted)

    @final
    def scores(self, data: Preferences, people: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        return self.under(self.ceilings(data, people), predicted)

    def reasons(self, asked: Asked) -> list[Reason]:
        return self.with_predictions(asked.own(), asked.items, asked.predicted)

    def with_predictions(
        self, reasons: list[Reason], items: np.ndarray, predicted: np.ndarray
    ) -> list[Reason]:
        found = []
        for reason, count, rating in zip(reasons, self.raters[items].tolist(), predicted.tolist()):
            text = ngettext(
                "Predicted {rating:.1f} ({count} rating). {reason}",
                "Predicted {rating:.1f} ({count} ratings). {reason}",
                count,
            ).format(rating=rating, count=count, reason=reason.text)
            found.append(reason if math.isnan(rating) else replace(reason, text=text))
        return found


class ByPicks(Weighing):
    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity
        self.shares = np.where(self.counts > 0, self.counts / self.counts.max(), np.nan)
        self.notes = (no_tastes_text(),)

    def scores(self, data: Preferences, people: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        own = np.fmax(predicted, 0)
        return self.shares * (2 + own / np.maximum(own.max(axis=1, keepdims=True), 1e-12)) / 3

    def reasons(self, asked: Asked) -> list[Reason]:
        found = []
        for reason, item, predicted in zip(asked.own(), asked.items, asked.predicted):
            favourite = picked_text(int(self.counts[item]))
            text = f"{favourite} {reason.text}" if predicted > 0 else favourite
            found.append(replace(reason, text=text))
        return found


def no_tastes_text() -> str:
    return _("The picks show no clear tastes, so the lists lean on what is popular.")


def picked_text(count: int) -> str:
    text = ngettext("{count} person picked it.", "{count} people picked it.", count)
    return text.format(count=count)
