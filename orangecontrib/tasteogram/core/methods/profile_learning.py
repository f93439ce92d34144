"""What the methods that learn `profiles` share: settings, and learning pass by pass.

The Matrix Factorization widget shows the profiles after each pass. So learning is an object that
can be stepped, and not one loop.
"""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import filled_shape
from orangecontrib.tasteogram.core.data.strengths import strengths
from orangecontrib.tasteogram.core.memory import check_entries, check_profiles
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.least_squares import FixedProfiles
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.methods.rating_scale import Averages
from orangecontrib.tasteogram.core.methods.svd import shows_tastes
from orangecontrib.tasteogram.core.methods.taste_match import Leading, TasteMatch
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.ranking.cold_start import without_new
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import Reranker, no_tastes_text
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _

MOST_PASSES = 1_000


class Learning(ABC):
    """Profiles on their way from a random start. Ask for the `model` after any pass."""

    passes: int
    """How many passes are enough."""

    @abstractmethod
    def step(self, progress: Progress) -> None:
        """Make one pass over the data."""

    @abstractmethod
    def model(self) -> ProfileModel:
        """The profiles so far. Later passes leave them as they are."""


class _WithNewItems(Learning):
    """Learns without the items that nobody has rated, and gives those profiles of zeros."""

    def __init__(self, learning: Learning, data: Preferences, places: sp.csr_matrix) -> None:
        self.learning = learning
        self.data = data
        self.places = places
        self.passes = learning.passes

    def step(self, progress: Progress) -> None:
        self.learning.passes = self.passes  # the caller may have changed it
        self.learning.step(progress)

    def model(self) -> ProfileModel:
        known = self.learning.model()
        averages = known.averages
        if averages is not None:
            averages = replace(averages, items=self.places @ averages.items)
        return ProfileModel(self.data, known.people, self.places @ known.items, averages)


class PickLearning(Learning):
    """Learning from picks or strengths, where every empty cell counts as a 0."""

    @abstractmethod
    def weights(self) -> FixedProfiles:
        """The items' profiles so far, from which any person's can be solved."""


def _goes_with(leading: Leading) -> str:
    return _("By its profile, it goes with {titles}").format(titles=leading.rated_titles())


@dataclass(frozen=True)
class ProfileMethod(RatingMethod):
    """`factors` and `passes` are chosen to suit the data, unless they are given."""

    factors: int | None = setting(None, Range(1, 200, also=(None,)), lambda: _("Factors"))
    passes: int | None = setting(None, Range(1, MOST_PASSES, also=(None,)), lambda: _("Passes"))
    seed: int = setting(0, Range(0), lambda: _("Random start"))
    _keywords: KW_ONLY
    names: tuple[str, ...] = ()
    """What to call the factors, in reasons and tables."""
    stop_after: int | None = None
    """So many of the passes are made, if not all."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(self.names))  # a list would not be hashable
        super().__post_init__()

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("factors",)

    def model_of(self, learning: Learning, done: int) -> ProfileModel:
        """The model after `done` passes. At the end it is `turned`, unless it was set by hand."""
        model = learning.model()
        model.names = self.names
        if done >= learning.passes and not self.has_seen_data:
            return model.turned()
        return model

    def start(self, data: Preferences) -> Learning:
        """Random profiles for data that is in name order."""
        known, places = without_new(data)
        if known is data or self.has_seen_data:  # a new item may have been given a profile
            return self._start(data)
        return _WithNewItems(self._start(known), data, places)

    @abstractmethod
    def _start(self, data: Preferences) -> Learning:
        """As `start`, for data in which every item has a rating or a pick."""

    def _fit(self, data: Preferences, progress: Progress) -> ProfileModel:
        learning = self.start(data)
        self._learn(learning, progress)
        return self.model_of(learning, done=len(self._passes_made(learning)))

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        """Order the lists of ratings by taste, if who rated what shows any tastes."""
        data = model.data
        if not data.rated or self.has_seen_data:  # profiles that were given must be what counts
            super()._add_reranker(model, progress)
        elif shows_tastes(data.as_picks()):
            model.reranker = Reranker(self._taste_match(data, progress), Liking.of(data))
        else:
            super()._add_reranker(model, progress)
            model.notes += (no_tastes_text(),)

    def _taste_match(self, data: Preferences, progress: Progress) -> TasteMatch:
        """Learn a second set of profiles from the ratings' strengths, just as from picks."""
        known, places = without_new(data)
        as_picks = replace(known, values=strengths(known), rated=False)
        learning = replace(self, passes=None)._start(as_picks)
        self._learn(learning, progress)
        assert isinstance(learning, PickLearning)
        match = TasteMatch.through(data, learning.weights().widened(places), _goes_with)
        match.quotes_prediction = bool(self.names)  # factors that were named are worth showing
        return match

    def _passes_made(self, learning: Learning) -> range:
        return range(learning.passes)[: self.stop_after]

    def _learn(self, learning: Learning, progress: Progress) -> None:
        for done in self._passes_made(learning):
            learning.step(part(progress, done / learning.passes, (done + 1) / learning.passes))

    def _factors(self, data: Preferences, usual: int) -> int:
        """How many factors to learn. Data that is too large for them is refused."""
        check_entries(data)
        factors = self.factors or suitable_factors(data, usual)
        check_profiles(data, factors)
        return factors


def suitable_factors(data: Preferences, usual: int) -> int:
    """As many factors as the data can pin down, from 2 to `usual`; 1 if picks show no tastes."""
    if not data.rated and not shows_tastes(data):
        return 1
    people, items = filled_shape(data.values)
    supported = min(people, items) // 8
    if data.rated:  # among picks, the empty cells tell something too
        supported = min(supported, 2 * data.values.nnz // max(people + items, 1))
    return int(min(max(supported, 2), usual))


def standardised(data: Preferences) -> tuple[sp.csr_matrix, float, float]:
    """Ratings with mean 0 and spread 1, so that any scale learns alike; the mean; the spread."""
    values = data.values.copy()
    if not values.nnz:
        return values, 0.0, 1.0
    mean = float(values.data.mean())
    spread = max(float(values.data.std()), (data.scale[1] - data.scale[0]) / 1e4)
    values.data = (values.data - mean) / spread
    return values, mean, spread


def rescaled(
    data: Preferences, people: np.ndarray, items: np.ndarray, mean: float, spread: float
) -> ProfileModel:
    """The model from standardised profiles, whose last column is the bias."""
    averages = Averages(mean, spread * people[:, -1], spread * items[:, -1])
    return ProfileModel(data, spread**0.5 * people[:, :-1], spread**0.5 * items[:, :-1], averages)
