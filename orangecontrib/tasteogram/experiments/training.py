"""Watching profiles being learned: the errors pass by pass, and a map of the items."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.methods.profiles import ProfileMethod, ProfileModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences, only_entries, rows_of
from orangecontrib.tasteogram.core.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class TrainingState:
    """How things stand after some passes. `model.data` lacks what is `held_out`."""

    data: Preferences
    model: ProfileModel
    held_out: sp.csr_matrix
    passes: int
    training_errors: tuple[float, ...]
    """The mean squared error at the start, and after each pass so far."""
    held_out_errors: tuple[float, ...]
    """Likewise; empty if nothing is held out."""
    places: np.ndarray
    """Each item's x and y on the map."""

    @property
    def done(self) -> int:
        return len(self.training_errors) - 1

    @property
    def finished(self) -> bool:
        return self.done >= self.passes

    def relabelled(self, names: Names) -> "TrainingState":
        """The people under other names, and in the order of those."""
        model, rows = self.model, names.order
        averages = model.averages and replace(model.averages, people=model.averages.people[rows])
        data, seen = (replace(each, people=names).select(rows) for each in (self.data, model.data))
        model = ProfileModel(seen, model.people[rows], model.items, averages)
        return replace(self, data=data, model=model, held_out=self.held_out[rows])


class Training:
    """Learns from all but a `share` of the ratings or picks, one pass at a time."""

    def __init__(self, data: Preferences, method: ProfileMethod, share: float) -> None:
        self._data = data = data.in_name_order()
        hidden = _hidden(data.values, share)
        self._held_out = only_entries(data.values, hidden)
        self._learning = method.start(data.with_values(only_entries(data.values, ~hidden)))
        self.state = self._measured(None)

    def step(self, progress: Progress = unwatched) -> TrainingState:
        if not self.state.finished:
            self._learning.step(progress)
            self.state = self._measured(self.state)
        return self.state

    def _measured(self, last: TrainingState | None) -> TrainingState:
        model = self._learning.model()
        training = (*(last.training_errors if last else ()), _error(model, model.data.values))
        held_out = last.held_out_errors if last else ()
        if self._held_out.nnz:
            held_out += (_error(model, self._held_out),)
        places = _places(model, last.places if last else None)
        passes = self._learning.passes
        return TrainingState(self._data, model, self._held_out, passes, training, held_out, places)


def _hidden(values: sp.csr_matrix, share: float) -> np.ndarray:
    """Which entries to hold out. Every person and item keeps one, so each can still be scored."""
    order = np.random.default_rng(0).permutation(values.nnz)
    free = np.ones(values.nnz, dtype=bool)
    for owners in (rows_of(values), values.indices):
        free[np.unique(owners[order], return_index=True)[1]] = False
    hidden = np.zeros(values.nnz, dtype=bool)
    hidden[order[free][: round(share * values.nnz)]] = True
    return hidden


def _error(model: ProfileModel, values: sp.csr_matrix) -> float:
    misses = model.pair_scores(rows_of(values), values.indices) - values.data
    return float(misses @ misses / max(values.nnz, 1))


def _places(model: ProfileModel, before: np.ndarray | None) -> np.ndarray:
    """The profiles themselves or, past two factors, the flat view that shows the most of them."""
    if model.factors <= 2:
        return np.pad(model.items, ((0, 0), (0, 2 - model.factors)))
    known = model.items[model.known_items]
    centre = known.sum(axis=0) / max(len(known), 1)
    directions = np.linalg.eigh((known - centre).T @ (known - centre))[1][:, :-3:-1]
    places = (model.items - centre) @ directions
    if before is None:
        return places
    # Turned to lie as it did a pass ago, or the map would flip about while it is watched.
    u, _strengths, v = np.linalg.svd(places[model.known_items].T @ before[model.known_items])
    return places @ u @ v
