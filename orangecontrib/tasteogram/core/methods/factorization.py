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

from orangecontrib.tasteogram.core.data.sparse import products_at, rows_of, usual_counts
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.ease import REGULARIZATION
from orangecontrib.tasteogram.core.methods.least_squares import Alternation, FixedProfiles
from orangecontrib.tasteogram.core.methods.profile_learning import (
    Learning,
    PickLearning,
    ProfileMethod,
    rescaled,
    standardised,
)
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.methods.rating_scale import BIAS_DAMPING
from orangecontrib.tasteogram.core.names import Names, as_name
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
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
        # The settings must be hashable, so a dict of lists becomes sorted tuples.
        object.__setattr__(self, "people", _frozen(self.people))
        object.__setattr__(self, "items", _frozen(self.items))
        lengths = {len(profile) for _name, profile in self.people + self.items}
        if lengths:
            factors = self.factors or max(lengths)
            if self.biases or lengths != {factors}:
                message = _(
                    "Given profiles need biases=False, and a number for each of the factors."
                )
                raise Refusal(message)
            object.__setattr__(self, "factors", factors)
        super().__post_init__()

    @property
    def has_seen_data(self) -> bool:
        return bool(self.people or self.items)

    def unused_in(self, data: Preferences) -> list[str]:
        """A note on the given profiles whose names the data lacks; or none."""
        strangers = [name for name, _profile in self.people if name not in data.people.position]
        strangers += [title for title, _profile in self.items if title not in data.items.position]
        count = len(strangers)
        text = ngettext(
            "{count} given profile is not used, as its name is not in the data.",
            "{count} given profiles are not used, as their names are not in the data.",
            count,
        )
        return [text.format(count=count)] if count else []

    @property
    def bare_label(self) -> str:
        return _("Factorization")

    @property
    def label(self) -> str:
        if self.factors is None:
            return self.bare_label
        return ngettext(
            "Factorization ({count} factor)", "Factorization ({count} factors)", self.factors
        ).format(count=self.factors)

    def _start(self, data: Preferences) -> Learning:
        if data.rated:
            return GradientDescent(data, self, self._factors(data, usual=50))
        return AlternatingLeastSquares(data, self, self._factors(data, usual=48))


def _frozen(given: Profiles) -> Profiles:
    profiles = [(as_name(name), tuple(map(float, own))) for name, own in dict(given).items()]
    return tuple(sorted(profiles))


def _put_given(given: Profiles, names: Names, profiles: np.ndarray, unit: float = 1) -> np.ndarray:
    """Write the given profiles, divided by `unit`, into their rows. Returns who was given one."""
    is_given = np.zeros(len(names), dtype=bool)
    for name, profile in given:
        if name in names.position:
            profiles[names.position[name]] = np.divide(profile, unit)
            is_given[names.position[name]] = True
    return is_given


class _Side:
    """What gradient descent keeps for the people, or for the items."""

    def __init__(self, owners: np.ndarray, rating_counts: np.ndarray, profiles: np.ndarray) -> None:
        self.owners = owners
        """For each rating, the person who gave it, or the item that got it."""
        self.rating_counts = rating_counts
        self.profiles = profiles
        self.biases = np.zeros(len(profiles))
        self.penalties = np.zeros(len(profiles))
        self.is_known = rating_counts > 0
        squares = rating_counts.astype(float) @ rating_counts
        self.usual_count = max(squares / max(len(owners), 1), 1)
        """How many ratings the owner of an average rating has."""

    def move(
        self, batch: np.ndarray, pull: np.ndarray, faced_sizes: np.ndarray, pace: float
    ) -> np.ndarray:
        """Move each profile along its pull, and return the length of each one's step.

        `faced_sizes` has, for each rating in the batch, the squared length of the other profile.
        """
        penalties = self.penalties / BATCHES
        # A step longer than 1 / steepness would overshoot, and an odd rating could blow up.
        faced = np.bincount(self.owners[batch], faced_sizes, len(self.profiles))
        steepness = 2 * faced + penalties
        steps = pace / np.maximum(4 + self.rating_counts / 2, steepness)
        # The penalty shrinks each profile towards 0.
        self.profiles = self.profiles + steps[:, None] * (pull - penalties[:, None] * self.profiles)
        return steps

    def move_biases(self, batch: np.ndarray, errors: np.ndarray, steps: np.ndarray) -> None:
        """A bias follows the sum of its errors, and is damped towards 0."""
        own_errors = np.bincount(self.owners[batch], errors, len(self.biases))
        self.biases += steps / 3 * (own_errors - BIAS_DAMPING / BATCHES * self.biases)


class GradientDescent(Learning):
    """A pass shuffles the ratings into batches. After each, every profile takes a step downhill.

    p += step * (sum over its ratings in the batch of error * q - penalty * p / BATCHES)

    Steps are shorter for a profile with many ratings, and shorten as the passes go by.
    """

    def __init__(self, data: Preferences, method: Factorization, factors: int) -> None:
        self.data = data
        self.is_plain = not method.biases
        self.passes = method.passes or (200 if self.is_plain else 40)
        self.done = 0
        self.random = np.random.default_rng(method.seed)
        grid, self.mean, self.spread = standardised(data)
        self.ratings = grid.data
        self.precision = in_precision(grid).dtype
        """That of the products, which take most of the time. The profiles are kept in double."""

        # P is people x factors and Q is items x factors. Both start small and random.
        p = self.random.normal(0, START, (len(data.people), factors))
        q = self.random.normal(0, START, (len(data.items), factors))
        self.people = _Side(rows_of(grid), data.entry_counts, p)
        self.items = _Side(grid.indices, data.raters, q)
        if self.is_plain:
            self._start_at_the_mean(factors)
        unit = self.spread**0.5
        self.people.is_known |= _put_given(method.people, data.people, p, unit)
        self.items.is_known |= _put_given(method.items, data.items, q, unit)
        self._set_penalties(method.regularization)

    def _start_at_the_mean(self, factors: int) -> None:
        """With no biases, the product itself must come up to the ratings."""
        shift = (abs(self.mean) / self.spread / factors) ** 0.5
        self.people.profiles += shift
        self.items.profiles += np.sign(self.mean) * shift
        self.ratings = self.data.values.data / self.spread
        self.mean = 0.0

    def _set_penalties(self, regularization: float) -> None:
        """Set how hard each profile is pulled towards 0. Less data needs a harder pull."""
        chance = (self.people.usual_count**-0.5 + self.items.usual_count**-0.5) / 2
        # A plain product is pulled towards 0, and not towards the averages, so it bears less.
        most = 0.06 if self.is_plain else 0.22
        strength = regularization * min(chance, most)
        # One penalty for each profile, growing with the root of its number of ratings.
        for side in (self.people, self.items):
            side.penalties = strength * np.sqrt(side.usual_count * side.rating_counts)

    def step(self, progress: Progress) -> None:
        pace = 1 - 0.9 * self.done / self.passes
        batch_of = (np.arange(len(self.ratings)) % BATCHES).astype(np.int8)  # quicker to shuffle
        self.random.shuffle(batch_of)
        for batch in range(BATCHES):
            progress(batch / BATCHES)
            self._learn(np.flatnonzero(batch_of == batch), pace)
        self.done += 1

    def _learn(self, batch: np.ndarray, pace: float) -> None:
        """Take one step of gradient descent on the ratings at the places in `batch`."""
        people = self.people.owners[batch]
        items = self.items.owners[batch]
        p = self.people.profiles.astype(self.precision, copy=False)
        q = self.items.profiles.astype(self.precision, copy=False)
        # Each rating, less its cell of P Qᵀ and the two biases.
        errors = self.ratings[batch] - products_at(p, people, q, items)
        errors -= self.people.biases[people] + self.items.biases[items]
        # Lay the errors out as a sparse people x items grid, E.
        starts = np.searchsorted(people, np.arange(len(p) + 1))
        grid = sp.csr_matrix((errors, items, starts), (len(p), len(q)), self.precision)

        # E Q pulls each person towards the items that were guessed too low; Eᵀ P pulls the items.
        person_steps = self.people.move(batch, grid @ q, _squared_lengths(q)[items], pace)
        item_steps = self.items.move(batch, grid.T @ p, _squared_lengths(p)[people], pace)
        if not self.is_plain:
            self.people.move_biases(batch, errors, person_steps)
            self.items.move_biases(batch, errors, item_steps)

    def model(self) -> ProfileModel:
        """The model that the profiles make as they now stand, on the data's own scale."""
        people = np.column_stack([self.people.profiles, self.people.biases])
        items = np.column_stack([self.items.profiles, self.items.biases])
        model = rescaled(self.data, people, items, self.mean, self.spread)
        model.known_people = self.people.is_known
        model.known_items = self.items.is_known
        if self.is_plain:
            model.averages = None
        return model


def _squared_lengths(profiles: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", profiles, profiles)


class AlternatingLeastSquares(PickLearning):
    """A pass solves for the best people's profiles, given the items'; then the other way round.

    `least_squares` has the formula.
    """

    def __init__(self, data: Preferences, method: Factorization, factors: int) -> None:
        self.data = data
        self.passes = method.passes or 12
        random = np.random.default_rng(method.seed)
        people = random.normal(0, START, (len(data.people), factors))
        items = random.normal(0, START, (len(data.items), factors))
        self.given_people = _put_given(method.people, data.people, people)
        self.given_items = _put_given(method.items, data.items, items)

        person_root, item_root = np.sqrt(usual_counts(data.values))
        chance = 1.25 * (person_root + item_root)
        most = person_root * item_root
        # Above 0, which keeps every person's and item's equations solvable.
        penalty = max(method.regularization * min(chance, most), 1e-6)
        self.turns = Alternation(in_precision(data.values), items, PICK_WEIGHT - 1, penalty)
        self.turns.people[:] = people  # they count only until the first pass

    def step(self, progress: Progress) -> None:
        self.turns.step(progress)

    def weights(self) -> FixedProfiles:
        return self.turns.fixed(self.turns.items)

    def model(self) -> ProfileModel:
        people = self.turns.people.astype(float)
        items = self.turns.items.astype(float)
        model = ProfileModel(self.data, people, items, averages=None)
        model.known_people |= self.given_people
        model.known_items |= self.given_items
        return model
