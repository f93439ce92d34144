"""Matrix factorization: profiles that are nudged until their products resemble the grid.

Ratings are standardised, and learned by gradient descent on

    sum over the ratings of (rating - biases - p · q)² + sum over the profiles of penalty * |p|²

where p and q are a person's and an item's profile. Picks are learned by weighted alternating
least squares, because there the empty cells speak too, only less surely:

    sum over all cells of weight * (pick - p · q)² + penalty * sum over the profiles of |p|²

Without `biases`, ratings are only scaled, and a prediction is the plain product p · q.

Both penalties are set near the strength that a pattern of pure chance would have in data with so
many ratings to a person and to an item, and are capped so that a small class is not flattened.
"""

from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.entries import rows_of, usual_counts
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.least_squares import Folded
from orangecontrib.tasteogram.core.methods.ease import REGULARIZATION
from orangecontrib.tasteogram.core.methods.profiles import (
    Learning,
    PickLearning,
    ProfileMethod,
    ProfileModel,
    products,
    rescaled,
    standardised,
)
from orangecontrib.tasteogram.core.methods.rating_scale import BIAS_DAMPING, counts
from orangecontrib.tasteogram.core.names import as_name
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.row_batches import RowBatches
from orangecontrib.tasteogram.core.settings import YES_OR_NO, setting
from orangecontrib.tasteogram.i18n import _, ngettext

START = 0.1
"""The spread of the random numbers that profiles start from."""

BATCHES = 4
PICK_WEIGHT = 2
"""An empty cell weighs 1."""

Profiles = tuple[tuple[str, tuple[float, ...]], ...]
"""Names or titles, each with its profile. A dict will do too."""


@dataclass(frozen=True)
class Factorization(ProfileMethod):
    regularization: float = setting(1.0, REGULARIZATION, lambda: _("Regularization"))
    """Multiplies the penalty that is chosen from the data. At 0, profiles learn it by heart."""
    biases: bool = setting(True, YES_OR_NO, lambda: _("Add averages"))
    people: Profiles = field(default=(), repr=False)
    items: Profiles = field(default=(), repr=False)
    """With `people`: profiles to start from, in place of random ones. They need `biases=False`."""

    def __post_init__(self) -> None:
        for side in ("people", "items"):
            given = dict(getattr(self, side)).items()
            profiles = sorted((as_name(name), tuple(map(float, own))) for name, own in given)
            object.__setattr__(self, side, tuple(profiles))
        lengths = {len(profile) for _name, profile in self.people + self.items}
        if lengths and (self.biases or len(lengths | {self.factors or max(lengths)}) > 1):
            message = _("Given profiles need biases=False, and a number for each of the factors.")
            raise Refusal(message)
        object.__setattr__(self, "factors", next(iter(lengths), self.factors))
        super().__post_init__()

    @property
    def has_seen_data(self) -> bool:
        return bool(self.people or self.items)

    def unused_in(self, data: Preferences) -> list[str]:
        found = data.people.find(dict(self.people)), data.items.find(dict(self.items))
        count = int((np.concatenate(found) < 0).sum())
        text = ngettext(
            "{count} given profile is not used, as its name is not in the data.",
            "{count} given profiles are not used, as their names are not in the data.",
            count,
        )
        return [text.format(count=count)] if count else []

    def put_given(
        self, data: Preferences, sides: list[np.ndarray], unit: float
    ) -> list[np.ndarray]:
        """Write the given profiles, over `unit`, into `sides`. Returns who has one or any entry."""
        known = [count > 0 for count in counts(data)]
        for side, (names, given) in enumerate(
            ((data.people, self.people), (data.items, self.items))
        ):
            for position, (_name, profile) in zip(names.find(dict(given)), given):
                if position >= 0:
                    sides[side][position], known[side][position] = np.divide(profile, unit), True
        return known

    @property
    def label(self) -> str:
        if self.factors is None:
            return _("Factorization")
        return ngettext(
            "Factorization ({count} factor)", "Factorization ({count} factors)", self.factors
        ).format(count=self.factors)

    def _start(self, data: Preferences) -> Learning:
        if data.rated:
            return GradientDescent(data, self, self._factors(data, 50))
        return AlternatingLeastSquares(data, self, self._factors(data, 48))


class GradientDescent(Learning):
    """A pass shuffles the ratings into batches. After each, every profile takes a step downhill.

    p += step * (sum over its ratings in the batch of error * q - penalty * p / BATCHES)

    Steps are shorter for a profile with many ratings, and shorten as the passes go by.
    """

    def __init__(self, data: Preferences, method: Factorization, factors: int) -> None:
        self.data, self.passes, self.done = data, method.passes or (40 if method.biases else 200), 0
        self.random = np.random.default_rng(method.seed)
        grid, self.mean, self.spread = standardised(data)
        self.ratings, self.owners = grid.data, (rows_of(grid), grid.indices)
        self.counts = counts(data)
        # P is people x factors and Q is items x factors. Both start small and random.
        self.profiles = [self.random.normal(0, START, (size, factors)) for size in grid.shape]
        self.is_plain = not method.biases
        if self.is_plain:  # the product itself must come up to the ratings
            mean, self.mean = self.mean, 0.0
            self.ratings = data.values.data / self.spread
            for side, sign in zip(self.profiles, (1, np.sign(mean))):
                # Shift every entry, so that p · q starts near the mean rating.
                side += sign * (abs(mean) / self.spread / factors) ** 0.5
        self.known = method.put_given(data, self.profiles, self.spread**0.5)
        self.biases = [np.zeros(size) for size in grid.shape]
        # How many ratings the person, and the item, of an average rating has.
        usual = [max(count.astype(float) @ count / max(grid.nnz, 1), 1) for count in self.counts]
        # A plain product is pulled towards 0, and not towards the averages, so it bears less.
        most = 0.06 if self.is_plain else 0.22
        strength = method.regularization * min((usual[0] ** -0.5 + usual[1] ** -0.5) / 2, most)
        # One penalty for each profile, growing with the root of its number of ratings.
        self.penalties = [strength * np.sqrt(n * count) for n, count in zip(usual, self.counts)]

    def step(self, progress: Progress) -> None:
        pace = 1 - 0.9 * self.done / self.passes
        batch_of = self.random.permutation(len(self.ratings)) % BATCHES
        for batch in range(BATCHES):
            progress(batch / BATCHES)
            self._learn(np.flatnonzero(batch_of == batch), pace)
        self.done += 1

    def _learn(self, batch: np.ndarray, pace: float) -> None:
        people, items = (owners[batch] for owners in self.owners)
        p, q = self.profiles
        # Each rating, less its cell of P Qᵀ and the two biases.
        errors = self.ratings[batch] - products(p, people, q, items)
        errors -= self.biases[0][people] + self.biases[1][items]
        # Lay the errors out as a sparse people x items grid, E.
        starts = np.searchsorted(people, np.arange(len(p) + 1))
        grid = sp.csr_matrix((errors, items, starts), shape=(len(p), len(q)))
        # E Q pulls each person towards the items that were guessed too low; Eᵀ P pulls the items.
        sides = ((p, people, grid @ q, q, items), (q, items, grid.T @ p, p, people))
        for side, (own, owners, pull, other, others) in enumerate(sides):
            penalty = self.penalties[side] / BATCHES
            # A step longer than 1 / steepness would overshoot, and an odd rating could blow up.
            sizes = np.einsum("ij,ij->i", other, other)
            steepness = 2 * np.bincount(owners, sizes[others], len(own)) + penalty
            step = pace / np.maximum(4 + self.counts[side] / 2, steepness)
            # Move each row along its pull, while the penalty shrinks it towards 0.
            self.profiles[side] = own + step[:, None] * (pull - penalty[:, None] * own)
            if self.is_plain:
                continue
            # A bias follows the sum of its errors, and is damped towards 0.
            bias = self.biases[side]
            bias += (
                step / 3 * (np.bincount(owners, errors, len(own)) - BIAS_DAMPING / BATCHES * bias)
            )

    def model(self) -> ProfileModel:
        # The biases become the last column of each side.
        people, items = map(np.column_stack, zip(self.profiles, self.biases))
        model = rescaled(self.data, people, items, self.mean, self.spread)
        model.known_people, model.known_items = self.known
        model.averages = None if self.is_plain else model.averages
        return model


class AlternatingLeastSquares(PickLearning):
    """A pass solves for the best people's profiles, given the items'; then the other way round.

    `least_squares` has the formula.
    """

    def __init__(self, data: Preferences, method: Factorization, factors: int) -> None:
        self.data, self.passes = data, method.passes or 12
        random = np.random.default_rng(method.seed)
        self.people, self.items = (random.normal(0, START, (n, factors)) for n in data.values.shape)
        self.known = method.put_given(data, [self.people, self.items], 1)
        self.batches = RowBatches(data.values, factors), RowBatches(data.values.T.tocsr(), factors)
        a, b = np.sqrt(usual_counts(data.values))
        # Above 0, which keeps every person's and item's equations solvable.
        self.penalty = max(method.regularization * min(1.25 * (a + b), a * b), 1e-6)

    def step(self, progress: Progress) -> None:
        self.people = self.weights().profiles(self.batches[0], part(progress, 0, 0.5))
        facing_people = Folded(self.people, PICK_WEIGHT - 1, self.penalty)
        self.items = facing_people.profiles(self.batches[1], part(progress, 0.5, 1))

    def weights(self) -> Folded:
        return Folded(self.items, PICK_WEIGHT - 1, self.penalty)

    def model(self) -> ProfileModel:
        model = ProfileModel(self.data, self.people, self.items, None)
        model.known_people, model.known_items = self.known
        return model
