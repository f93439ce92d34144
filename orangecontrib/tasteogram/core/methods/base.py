"""The face that every method has: settings, and `fit`, which gives a `Model`."""

import logging
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from orangecontrib.tasteogram.core.data.lookup import (
    as_preferences,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.model import Model
from orangecontrib.tasteogram.core.methods.svd import shows_tastes
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import (
    PopularityFirst,
    Reranker,
    WellKnown,
    no_tastes_text,
)
from orangecontrib.tasteogram.core.settings import OneOf, Settings, setting
from orangecontrib.tasteogram.core.threads import ONE_BLAS_THREAD
from orangecontrib.tasteogram.i18n import _

Order = Literal["evidence", "rating"]
"""What a list goes by: the re-ranked score, or the predicted rating alone."""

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
    def bare_label(self) -> str:
        """The `label` without any setting, for a list of methods and for a sweep's legend."""
        return self.label

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        """The settings whose values the `label` shows. A sweep of any other adds its own."""
        return ()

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
        if how_long := self.how_long(data):
            log.info(how_long)
        with ONE_BLAS_THREAD:  # so that the model is the same on any number of cores
            model = self._fitted(data, progress)
        model.method = self
        return model

    def how_long(self, data: Preferences) -> str:
        """A sentence on how long `fit` will take, if the method can tell that it will be long."""
        return ""

    def unused_in(self, data: Preferences) -> list[str]:
        """A sentence for each setting that names something that this data has not."""
        return []

    def taken(self, data: Preferences) -> Preferences:
        """The data as its models have it. Whom to follow, for one, makes every person an item."""
        return data

    def _fitted(self, data: Preferences, progress: Progress) -> Model:
        """The finished model: what `_fit` gives, with whatever a family of methods adds to it."""
        return self._fit(data, progress)

    @abstractmethod
    def _fit(self, data: Preferences, progress: Progress) -> Model:
        """Learn from data that is in name order. This is the step that each method writes."""


def taken_by(methods: Iterable[Method], data: Preferences) -> Preferences:
    """For an experiment: data in whose positions all these methods' models will answer."""
    for method in methods:
        with suppress(Refusal):  # it is refused again, and reported, when it is fitted
            data = method.taken(data)
    return data.in_name_order()


@dataclass(frozen=True)
class RatingMethod(Method):
    """A method that predicts ratings if it is given ratings, and then re-ranks its lists."""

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
        self._add_reranker(model, part(progress, 0.6, 1))
        return model

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        """Give the model what its lists go by. A method that knows of tastes overrides this."""
        data = model.data
        if data.rated:
            model.reranker = Reranker(WellKnown(data), Liking.of(data))
        elif not shows_tastes(data):
            model.reranker = PopularityFirst(data)
            model.notes += (no_tastes_text(),)
