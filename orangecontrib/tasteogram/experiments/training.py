"""Watching profiles being learned: the errors pass by pass, and a map of the people and items."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.holdout import parted
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.methods.profile_learning import Learning, ProfileMethod
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched

MOST_MEASURED = 500_000
"""An error is measured on at most so many entries, which give it to about three places."""


@dataclass(frozen=True, eq=False)
class TrainingState:
    """How things stand after some passes.

    `model` learns from everything, so it is the very one that its `method` makes. `tested` is a
    second one, which learns in step with it but never sees what is `held_out`.
    """

    model: ProfileModel
    method: ProfileMethod
    tested: ProfileModel | None
    held_out: sp.csr_matrix
    passes: int
    training_errors: tuple[float, ...]
    """The RMSE at the start, and after each pass so far."""
    held_out_errors: tuple[float, ...]
    """The same on what is held out; empty if nothing is."""
    directions: np.ndarray
    """Factors x 2: what turns a profile into a place on the map."""

    @property
    def done(self) -> int:
        return len(self.training_errors) - 1

    @property
    def finished(self) -> bool:
        return self.done >= self.passes

    @property
    def places(self) -> tuple[np.ndarray, np.ndarray]:
        """Where the people are on the map, and where the items are."""
        people = self.model.people @ self.directions
        items = self.model.items @ self.directions
        if self.model.factors <= 2:
            return people, items
        # A flat view of more factors has no units of its own, so both are spread alike.
        return _spread(people, self.model.known_people), _spread(items, self.model.known_items)

    def relabelled(self, names: Names) -> "TrainingState":
        """The state with its people under other names, and in the order of those."""
        return replace(
            self,
            model=self.model.relabelled(names),
            tested=self.tested and self.tested.relabelled(names),
            held_out=self.held_out[names.order],
        )


class Training:
    """One pass at a time. A `share` of the ratings or picks is held out, to test on."""

    def __init__(self, data: Preferences, method: ProfileMethod, share: float) -> None:
        data = data.in_name_order()
        self._method = method
        if method.has_seen_data:  # profiles that were set by hand would not be tested fairly
            share = 0
        kept, held = parted(data, _hidden(data.values, share))
        self._held_out = held.values
        self._learning = method.start(data)
        self._tested: Learning | None = None
        if held.values.nnz:
            # Left to itself, it might choose other settings for its smaller data.
            self._tested = replace(method, factors=self._learning.model().factors).start(kept)
            self._tested.passes = self._learning.passes
        self.state = self._measured(last=None)

    def step(self, progress: Progress = unwatched) -> TrainingState:
        """Learn for one more pass and measure it, unless the training has finished."""
        if self.state.finished:
            return self.state
        if self._tested is None:
            self._learning.step(progress)
        else:
            self._learning.step(part(progress, 0, 0.5))
            self._tested.step(part(progress, 0.5, 1))
        self.state = self._measured(self.state)
        return self.state

    def _measured(self, last: TrainingState | None) -> TrainingState:
        """The state that follows the `last`."""
        training_errors = last.training_errors if last else ()
        held_out_errors = last.held_out_errors if last else ()
        done = len(training_errors)
        passes = self._learning.passes

        model = self._method.model_of(self._learning, done)
        training_errors += (_rmse(model, model.data.values),)
        tested = None
        if self._tested is not None:
            tested = self._method.model_of(self._tested, done)
            held_out_errors += (_rmse(tested, self._held_out),)
        return TrainingState(
            model=model,
            method=replace(self._method, stop_after=done if done < passes else None),
            tested=tested,
            held_out=self._held_out,
            passes=passes,
            training_errors=training_errors,
            held_out_errors=held_out_errors,
            directions=_directions(model, last),
        )


def _spread(places: np.ndarray, is_known: np.ndarray) -> np.ndarray:
    """The places around (0, 0), at a root mean square distance of 1."""
    count = max(is_known.sum(), 1)
    places = places - places[is_known].sum(axis=0) / count
    radius = np.sqrt(np.square(places[is_known]).sum() / count)
    return places / max(radius, 1e-12)


def _hidden(values: sp.csr_matrix, share: float) -> np.ndarray:
    """Which entries to hold out. Every person and item keeps one, so each can still be scored."""
    shuffled = np.random.default_rng(0).permutation(values.nnz)
    may_be_hidden = np.ones(values.nnz, dtype=bool)
    for owners in (rows_of(values), values.indices):
        # Where each owner first comes in the shuffle. One with no entry stays past its end.
        first_of_each = np.full(max(values.shape), values.nnz)
        np.minimum.at(first_of_each, owners[shuffled], np.arange(values.nnz))
        may_be_hidden[first_of_each[first_of_each < values.nnz]] = False
    hidden = np.zeros(values.nnz, dtype=bool)
    hidden[shuffled[may_be_hidden][: round(share * values.nnz)]] = True
    return hidden


def _rmse(model: ProfileModel, values: sp.csr_matrix) -> float:
    measured = slice(None, None, values.nnz // MOST_MEASURED + 1)
    predicted = model.pair_scores(rows_of(values)[measured], values.indices[measured])
    misses = predicted - values.data[measured]
    return float(np.sqrt(misses @ misses / max(len(misses), 1)))


def _directions(model: ProfileModel, last: TrainingState | None) -> np.ndarray:
    """The factors themselves or, past two, the flat view that shows the most of the items."""
    if model.factors <= 2:
        return np.eye(model.factors, 2)
    known = model.items[model.known_items]
    known = known - known.sum(axis=0) / max(len(known), 1)
    _spreads, weakest_first = np.linalg.eigh(known.T @ known)
    directions = weakest_first[:, [-1, -2]]
    if last is None:
        return directions
    # Turned to lie as it did a pass ago, or the map would flip about while it is watched.
    before = last.model.items[model.known_items] @ last.directions
    u, _strengths, v = np.linalg.svd((known @ directions).T @ before)
    return directions @ u @ v
