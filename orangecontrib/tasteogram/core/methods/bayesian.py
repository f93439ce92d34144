"""Bayesian factorization: the average of many sets of profiles that could explain the ratings.

    rating           ~ Normal(biases + p · q, noise)
    (p, its bias) ~ Normal(the person's traits @ weights, a spread for each factor)

and likewise for items. *Traits* tell what someone chose to rate, whatever the ratings were: the
leading singular vectors of who rated what. A pass of Gibbs sampling draws each unknown in turn,
given the rest. The noise, the weights and the spreads are drawn too, so there is no penalty to
choose. The model is the average grid of all but the first passes, cut back to `factors` factors.

Picks are a full grid of ones and zeros. They have no traits, which would only repeat the picks.
"""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import Batch, ones_at_entries, row_batches, totals
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.factorization import START
from orangecontrib.tasteogram.core.methods.least_squares import FixedProfiles
from orangecontrib.tasteogram.core.methods.profile_learning import (
    Learning,
    PickLearning,
    ProfileMethod,
    rescaled,
    standardised,
)
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.methods.svd import strongest_patterns
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, reported
from orangecontrib.tasteogram.core.threads import in_threads
from orangecontrib.tasteogram.i18n import _, ngettext

TRAITS = 40
PUSH = 0.7
"""Adler's over-relaxation: draws that swing from side to side need fewer passes to average out."""

PRIOR_VARIANCE = 0.2
"""The variance that is assumed for a factor, or for the noise, before any data is seen."""


@dataclass(frozen=True)
class Bayesian(ProfileMethod):
    @property
    def bare_label(self) -> str:
        return _("Bayesian")

    @property
    def label(self) -> str:
        if self.factors is None:
            return self.bare_label
        return ngettext(
            "Bayesian ({count} factor)", "Bayesian ({count} factors)", self.factors
        ).format(count=self.factors)

    def _start(self, data: Preferences) -> Learning:
        sampling = RatingSampling if data.rated else PickSampling
        return sampling(data, self, self._factors(data, usual=10))


def usual_passes(data: Preferences) -> int:
    """The less data, the more doubt there is to average over, and the quicker is a pass."""
    if data.values.nnz < 10_000:
        return 100
    return int(np.clip(50 * (2_000_000 / data.values.nnz) ** 0.5, 16, 50))


class Side:
    """The people or the items: their latest profiles, with the bias last, and their prior.

    A *precision* is 1 / variance.
    """

    def __init__(self, traits: np.ndarray, factors: int, random: np.random.Generator) -> None:
        self.traits = traits
        self.random = random
        self.drawn = random.normal(0, START, (len(traits), factors + 1))
        self.drawn[:, -1] = 0
        self.average = self.drawn
        """The profiles that stand for all the draws so far."""
        self.precisions = np.full(factors + 1, 1 / PRIOR_VARIANCE)
        self.weight_precisions = np.full(factors + 1, 10 / PRIOR_VARIANCE)

    def draw_prior(self) -> np.ndarray:
        """Draw the weights and the spreads, and give each one's expected profile."""
        # Traits are orthogonal and their mean square is 1, so each weight is drawn by itself.
        certainty = len(self.traits) * self.precisions + self.weight_precisions
        # Regress the profiles on the traits: traits x factors, shrunk towards 0.
        weights = self.traits.T @ self.drawn * self.precisions / certainty
        # Shake each weight by as much as it is uncertain.
        weights += self.random.normal(size=weights.shape) / np.sqrt(certainty)
        # The profiles that the traits alone would give.
        expected = self.traits @ weights
        # Draw each column's spreads: of its weights, and of the profiles around the expected.
        self.weight_precisions = precision(
            self.random, (weights**2).sum(0), len(weights), PRIOR_VARIANCE / 10
        )
        misses = ((self.drawn - expected) ** 2).sum(axis=0)
        self.precisions = precision(self.random, misses, len(expected), PRIOR_VARIANCE)
        return expected

    def facing(self) -> np.ndarray:
        """A row for the other side to regress on: the factors, a 1 for its bias, and our bias."""
        return np.insert(self.drawn, -1, 1, axis=1)


class GibbsSampling(Learning):
    """Draws the people's profiles, the items' and the noise in turn, and averages the draws."""

    mean: float
    spread: float

    def __init__(self, data: Preferences, method: Bayesian, factors: int, traits: int) -> None:
        self.data = data
        self.done = 0
        self.passes = method.passes or usual_passes(data)
        self.random = np.random.default_rng(method.seed)
        person_traits, item_traits = _traits(data, traits, method.seed)
        self.people = Side(person_traits, factors, self.random)
        self.items = Side(item_traits, factors, self.random)
        self.noise_precision = 1.0

    def step(self, progress: Progress) -> None:
        """Draw both sides' profiles and the noise once, and add the draw to the average."""
        self._draw(self.people, self.items, part(progress, 0, 0.5))
        squares, cells = self._draw(self.items, self.people, part(progress, 0.5, 1))
        self.noise_precision = float(precision(self.random, squares, cells, PRIOR_VARIANCE))
        self.done += 1

        # The first eighth of the draws still remember the random start, so they are not averaged.
        averaged = self.done - self.passes // 8
        if averaged <= 1:
            self.people.average = self.people.drawn
            self.items.average = self.items.drawn
        else:
            _mix_in(self.people, self.items, share=1 / averaged)

    def model(self) -> ProfileModel:
        return rescaled(self.data, self.people.average, self.items.average, self.mean, self.spread)

    @abstractmethod
    def _draw(self, side: Side, other: Side, progress: Progress) -> tuple[float, int]:
        """Draw one side's profiles. Returns the sum of squared errors, and how many there are."""


class RatingSampling(GibbsSampling):
    def __init__(self, data: Preferences, method: Bayesian, factors: int) -> None:
        supported_traits = min(data.values.shape) // 8
        super().__init__(data, method, factors, traits=min(TRAITS, supported_traits))
        grid, self.mean, self.spread = standardised(data)
        grid = in_precision(grid)  # which halves the batches of large data
        self.rows = {
            self.people: row_batches(grid, factors + 2),
            self.items: row_batches(grid.T.tocsr(), factors + 2),
        }

    def _draw(self, side: Side, other: Side, progress: Progress) -> tuple[float, int]:
        """Draw one side's profiles from its ratings, while the other side stands still.

        Returns the sum of the squared errors that are left, and how many ratings it is over.
        """
        noise = self.noise_precision**-0.5
        prior = side.draw_prior()
        # How hard each factor is pulled towards the prior, compared with one rating.
        ridge = side.precisions * noise**2
        # A ridge regression that is shaken by as much as it is uncertain is an exact draw. It
        # stays exact when pushed away from the last one, if it is shaken that much less.
        shake = ((1 - PUSH) / (1 + PUSH)) ** 0.5
        shakes = self.random.normal(0, shake * noise, prior.shape)
        faced = np.pad(other.facing(), ((0, 1), (0, 0)))  # a row of zeros, for the padding
        drawn = np.empty_like(prior)

        def draw(batch: Batch) -> float:
            rows = batch.rows
            # For each row, X is the profiles that it rated, and y its ratings less their biases.
            x_and_y = faced.take(batch.columns, axis=0)
            x_and_y[..., -1] = batch.values - x_and_y[..., -1]
            x = x_and_y[..., :-1]
            y = x_and_y[..., -1]
            # With y as a last column, one product gives both XᵀX and Xᵀy.
            sums = x.swapaxes(1, 2) @ x_and_y
            # Solve (XᵀX + ridge) profile = Xᵀy + ridge * prior, for each row.
            matrices = sums[..., :-1] + np.diag(ridge)
            targets = (sums[..., -1] + ridge * prior[rows])[..., None]
            # The Cholesky factor turns independent shakes into those of the ratings and the prior.
            targets += np.linalg.cholesky(matrices) @ shakes[rows, :, None]
            solved = np.linalg.solve(matrices, targets)[..., 0]
            # Go past the solution, away from the last draw.
            drawn[rows] = solved + PUSH * (solved - side.drawn[rows])
            # What the new profiles leave unexplained, from which the noise is drawn.
            return float(np.square(y - (x @ drawn[rows, :, None])[..., 0]).sum())

        squares = sum(in_threads(draw, reported(self.rows[side], progress)))
        side.drawn = drawn
        return squares, self.data.values.nnz


class PickSampling(GibbsSampling, PickLearning):
    def __init__(self, data: Preferences, method: Bayesian, factors: int) -> None:
        super().__init__(data, method, factors, traits=0)
        self.cells = len(data.people) * len(data.items)
        values = data.values.data
        self.mean = values.sum() / max(self.cells, 1)
        variance = values @ values / max(self.cells, 1) - self.mean**2
        self.spread = max(variance, 1e-8) ** 0.5
        self.grids = {
            self.people: data.values / self.spread,
            self.items: data.values.T.tocsr() / self.spread,
        }

    def weights(self) -> FixedProfiles:
        """What the averages expect of an item is one more factor, of which a person has about 1."""
        model = self.model()
        assert model.averages is not None
        # Scale the factors so that the people's vary by 1. The penalty is then a cell's variance.
        spreads = np.sqrt(np.square(model.people).sum(axis=0) / max(len(model.people), 1))
        items = np.column_stack([model.items * spreads, self.mean + model.averages.items])
        return FixedProfiles(items, weight=0, penalty=self.spread**2)

    def _draw(self, side: Side, other: Side, progress: Progress) -> tuple[float, int]:
        """Draw one side's profiles from its picks, where every empty cell counts as a 0.

        Returns the sum of the squared errors that are left, and how many cells it is over.
        """
        # Every row faces all columns, so one matrix serves them all.
        progress(0)
        grid = self.grids[side]
        faced = other.facing()
        # X is the other side's profiles. A row's y is its picks less the offsets.
        x = faced[:, :-1]
        offsets = faced[:, -1] + self.mean / self.spread
        # XᵀX, and Xᵀy for every row, without making the grid dense.
        xx = x.T @ x
        xy = grid @ x - offsets @ x
        prior = side.draw_prior()
        # How uncertain a profile is, given the picks and the prior.
        covariance = np.linalg.inv(self.noise_precision * xx + np.diag(side.precisions))
        # Each row's likeliest profile: the picks and the prior, weighed by their precisions.
        drawn = (self.noise_precision * xy + side.precisions * prior) @ covariance
        # The Cholesky factor turns independent noise into noise with that covariance.
        drawn += self.random.normal(size=drawn.shape) @ np.linalg.cholesky(covariance).T
        side.drawn = drawn
        # The squared errors of all cells, as |y - Xp|² = yᵀy - 2 pᵀXᵀy + pᵀXᵀXp.
        yy = grid.data @ grid.data - 2 * (grid @ offsets).sum() + len(drawn) * offsets @ offsets
        return yy + (drawn * (drawn @ xx - 2 * xy)).sum(), self.cells


def precision(
    random: np.random.Generator, squares: np.ndarray | float, count: int, prior: float
) -> np.ndarray:
    """Draw 1 / variance, given `count` deviations, and two more of the size that was assumed."""
    return np.asarray(random.gamma(1 + count / 2, 1 / (prior + squares / 2)))


def _traits(data: Preferences, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For people and for items: a constant, how much they rated, and `count` singular vectors."""
    if not count:
        return _orthogonal([np.ones(len(data.people))]), _orthogonal([np.ones(len(data.items))])
    seen = ones_at_entries(data.values)
    person_sizes = totals(seen, axis=1) + 1
    item_sizes = totals(seen, axis=0) + 1
    # Scale rows and columns down by their sizes, so that the busiest do not dominate.
    evened = sp.diags(person_sizes**-0.5) @ seen @ sp.diags(item_sizes**-0.5)
    patterns = strongest_patterns(evened.tocsr(), count, rounds=7, seed=seed)

    def traits(sizes: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        return _orthogonal([np.ones(len(sizes)), np.log(sizes), vectors / np.sqrt(sizes)[:, None]])

    return traits(person_sizes, patterns.people), traits(item_sizes, patterns.items)


def _orthogonal(columns: list[np.ndarray]) -> np.ndarray:
    """Columns that span the same, are at right angles, and have a mean square of 1."""
    unit_columns, _mix = np.linalg.qr(np.column_stack(columns))
    return unit_columns * len(unit_columns) ** 0.5


def _mix_in(people: Side, items: Side, share: float) -> None:
    """Move the average grid towards that of the latest draw, by this share.

    The profiles themselves cannot be averaged, as their factors turn from draw to draw. Their grids
    can, but the mean of two grids has twice as many factors. So it is cut back to the strongest.
    """
    factors = people.drawn.shape[1] - 1
    shares = np.repeat([1 - share, share], factors)

    def side_by_side(side: Side) -> np.ndarray:
        return np.hstack([side.average[:, :-1], side.drawn[:, :-1]])

    # Old and new factors, as orthogonal columns (P, Q) times small matrices (R, S).
    p, r = np.linalg.qr(side_by_side(people))
    q, s = np.linalg.qr(side_by_side(items))
    # The mixed grid is P (R shares Sᵀ) Qᵀ, so it is enough to decompose the small middle.
    u, strengths, v = np.linalg.svd((r * shares) @ s.T, full_matrices=False)
    # Keep the strongest factors, and give each side the root of their strength.
    roots = np.sqrt(strengths[:factors])
    person_factors = p @ (u[:, :factors] * roots)
    item_factors = q @ (v.T[:, :factors] * roots)
    # Turn them to lie along the old factors, so that each keeps its meaning from pass to pass.
    u, _strengths, v = np.linalg.svd(item_factors.T @ items.average[:, :-1], full_matrices=False)
    turn = u @ v

    for side, mixed in ((people, person_factors), (items, item_factors)):
        biases = (1 - share) * side.average[:, -1] + share * side.drawn[:, -1]
        side.average = np.column_stack([mixed @ turn, biases])
