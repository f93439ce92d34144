"""The face that every method has: settings, and `fit`, which gives a `Model`."""

import logging
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.evidence import (
    ByPicks,
    ByRatings,
    Order,
    Weighing,
)
from orangecontrib.tasteogram.core.given import (
    as_preferences,
)
from orangecontrib.tasteogram.core.methods.model import Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import OneOf, Settings, setting
from orangecontrib.tasteogram.core.tuning.shows_tastes import shows_tastes
from orangecontrib.tasteogram.i18n import _

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Method(Settings, ABC):
    """An unfitted method: only its settings. It is what a Recommender wire carries."""

    name: str = field(default="", kw_only=True)
    """What to call it in a legend or a table, in place of its `label`."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A short name, with the main setting in brackets."""

    @property
    def has_seen_data(self) -> bool:
        """Whether its settings hold what it learned, so that no test of it would be fair."""
        return False

    @property
    def goes_by_order(self) -> bool:
        """Whether it predicts what comes next on any data, so that only a test by time is fair."""
        return False

    @property
    def legend(self) -> str:
        return self.name or self.label

    def fit(self, data: Any, progress: Progress = unwatched) -> Model:
        """Learn from the data.

        Args:
            data: `Preferences`, a people x items matrix, or anything that `read` takes. A frame of
                numbers whose index has a name, or holds names, is people x items.
            progress: called with the share done; it cancels by raising.

        Returns:
            A model, whose own `data` is in name order.

        Raises:
            Refusal: if the data is past the method's limits, or lacks what it goes by.
        """
        data = self.taken(as_preferences(data)).in_name_order()
        log.info(
            "Fitting %s to %d x %d, %d filled", self.label, *data.values.shape, data.values.nnz
        )
        # Not refused: a workflow or a saved model may keep settings from the data that it had.
        for sentence in self.unused_in(data):
            warnings.warn(sentence, stacklevel=2)
        model = self._fitted(data, progress)
        model.method = self
        return model

    def unused_in(self, data: Preferences) -> list[str]:
        """A sentence for each setting that names something that this data has not."""
        return []

    def taken(self, data: Preferences) -> Preferences:
        """The data with the people and the items that its models have."""
        return data

    def _fitted(self, data: Preferences, progress: Progress) -> Model:
        return self._fit(data, progress)

    @abstractmethod
    def _fit(self, data: Preferences, progress: Progress) -> Model: ...


def taken_by(methods: Iterable[Method], data: Preferences) -> Preferences:
    """For an experiment: data in whose positions all these methods' models will answer."""
    for method in methods:
        with suppress(Refusal):  # it is refused again, and reported, when it is fitted
            data = method.taken(data)
    return data.in_name_order()


@dataclass(frozen=True)
class RatingMethod(Method):
    """One that predicts ratings, if it is given ratings."""

    _keywords: KW_ONLY
    order: Order = setting(
        "evidence",
        OneOf.named(
            evidence=lambda: _("By taste and rating"),
            rating=lambda: _("By predicted rating alone"),
        ),
        lambda: _("Lists"),
    )

    def _fitted(self, data: Preferences, progress: Progress) -> Model:
        if self.order == "rating":
            return self._fit(data, progress)
        model = self._fit(data, part(progress, 0, 0.6))
        model.weighing = self._weighing(model, part(progress, 0.6, 1))
        model.notes += model.weighing.notes if model.weighing else ()
        return model

    def _weighing(self, model: Model, progress: Progress) -> Weighing | None:
        """What lists go by, unless it is the prediction alone."""
        if model.data.rated:
            return ByRatings(model.data)
        return None if shows_tastes(model.data) else ByPicks(model.data)
