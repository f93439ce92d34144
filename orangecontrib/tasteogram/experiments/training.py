"""Watching profiles being learned: the errors pass by pass, and a map of the people and items."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.entries import rows_of
from orangecontrib.tasteogram.core.methods.profile_learning import ProfileMethod
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.tuning.holding_back import parted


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
    """Likewise; empty if nothing is held out."""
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
        """Of the people and of the items. A flat view of more factors spreads both alike."""
        model = self.model
        sides = [model.people @ self.directions, model.items @ self.directions]
        if model.factors > 2:
            for side, known in zip(sides, (model.known_people, model.known_items)):
                side -= side[known].sum(axis=0) / max(known.sum(), 1)
                side /= max(np.sqrt(np.square(side[known]).sum() / max(known.sum(), 1)), 1e-12)
        return sides[0], sides[1]

    def relabelled(self, names: Names) -> "TrainingState":
        """The people under other names, and in the order of those."""
        return replace(
            self,
            model=self.model.relabelled(names),
            tested=self.tested and self.tested.relabelled(names),
            held_out=self.held_out[names.order],
        )


class Training:
    """One pass at a time. A `share` of the ratings or picks is held out, to test on."""

    def __init__(self, data: Preferences, method: ProfileMethod, share: float) -> None:
        data, self._method = data.in_name_order(), method
        # Profiles that were set by hand have seen everything, so nothing would be a fair test.
        kept, held = parted(data, _hidden(data.values, 0 if method.has_seen_data else share))
        self._held_out, self._learnings = held.values, [method.start(data)]
        if held.values.nnz:
            factors = self._learnings[0].model().factors
            self._learnings.append(replace(method, factors=factors).start(kept))
            self._learnings[1].passes = self._learnings[0].passes
        self.state = self._measured(None)

    def step(self, progress: Progress = unwatched) -> TrainingState:
        if not self.state.finished:
            count = len(self._learnings)
            for i, learning in enumerate(self._learnings):
                learning.step(part(progress, i / count, (i + 1) / count))
            self.state = self._measured(self.state)
        return self.state

    def _measured(self, last: TrainingState | None) -> TrainingState:
        done, passes = (last.done + 1 if last else 0), self._learnings[0].passes
        model, *others = (self._method.model_of(each, done) for each in self._learnings)
        training = (*(last.training_errors if last else ()), _rmse(model, model.data.values))
        held_out = last.held_out_errors if last else ()
        held_out += tuple(_rmse(each, self._held_out) for each in others)
        method = replace(self._method, stop_after=done if done < passes else None)
        directions = _directions(model, last)
        tested = next(iter(others), None)
        return TrainingState(
            model, method, tested, self._held_out, passes, training, held_out, directions
        )


def _hidden(values: sp.csr_matrix, share: float) -> np.ndarray:
    """Which entries to hold out. Every person and item keeps one, so each can still be scored."""
    order = np.random.default_rng(0).permutation(values.nnz)
    free = np.ones(values.nnz, dtype=bool)
    for owners in (rows_of(values), values.indices):
        free[np.unique(owners[order], return_index=True)[1]] = False
    hidden = np.zeros(values.nnz, dtype=bool)
    hidden[order[free][: round(share * values.nnz)]] = True
    return hidden


def _rmse(model: ProfileModel, values: sp.csr_matrix) -> float:
    misses = model.pair_scores(rows_of(values), values.indices) - values.data
    return float(np.sqrt(misses @ misses / max(values.nnz, 1)))


def _directions(model: ProfileModel, last: TrainingState | None) -> np.ndarray:
    """The factors themselves or, past two, the flat view that shows the most of the items."""
    if model.factors <= 2:
        return np.eye(model.factors, 2)
    known = model.items[model.known_items]
    known = known - known.sum(axis=0) / max(len(known), 1)
    directions = np.linalg.eigh(known.T @ known)[1][:, :-3:-1]
    if last is None:
        return directions
    # Turned to lie as it did a pass ago, or the map would flip about while it is watched.
    before = last.model.items[model.known_items] @ last.directions
    u, _strengths, v = np.linalg.svd((known @ directions).T @ before)
    return directions @ u @ v
