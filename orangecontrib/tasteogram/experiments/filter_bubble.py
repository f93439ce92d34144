"""A filter bubble, or none: what recommenders do to a class that keeps following them.

In a round, the recommender is fitted to everyone's picks and each person is shown their top items.
The person takes some of them, each with a chance in proportion to their taste for it, and gives up
as many older picks, the least liked the likeliest. Tastes come from the real picks, and stay.

Everyone keeps their number of picks, so similarities can be compared across rounds and nobody runs
out of items: what was given up can be shown again. All recommenders meet the same lots.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import Range, Settings, setting
from orangecontrib.tasteogram.experiments.bubble_measures import Measures, StartingClass
from orangecontrib.tasteogram.experiments.bubble_verdict import Verdict, in_sight, judged
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class BubbleSettings(Settings):
    shown: int = setting(5, Range(2, 10))
    """The length of a list."""
    taken: int = setting(1, Range(1, 10))
    surprise: int = setting(0, Range(0, 100))
    """The percentage of a list, from its end, that is replaced with random items."""
    seed: int = setting(0, Range(0))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.taken > self.shown:
            raise Refusal(_("People must take at least one item, and no more than they are shown."))


class Round(NamedTuple):
    """Arrays have a row for each person and a column for each place in the list."""

    shown: np.ndarray
    """Positions of items; -1 where the person has picked all the others."""
    recommended: np.ndarray
    """Whether the item came from the recommender. The rest are random."""
    surprise: np.ndarray
    """Whether the place was kept for a random item. Other random items top up a short list."""
    taken: np.ndarray
    picks: sp.csr_matrix
    """Everyone's picks at the end of the round."""
    measures: Measures


@dataclass(frozen=True, eq=False)
class Run:
    """One recommender's own copy of the class."""

    method: Method | None
    """None for random suggestions."""
    rounds: tuple[Round, ...]
    """Round 0 is the start, when nothing has been shown yet."""
    refusal: str = ""
    """Why the recommender could not go on."""

    @property
    def topped_up(self) -> float:
        """The share of all that was shown that was random because the recommender had no more."""
        shown = sum(int((each.shown >= 0).sum()) for each in self.rounds)
        spare = ((each.shown >= 0) & ~each.recommended & ~each.surprise for each in self.rounds)
        return sum(int(places.sum()) for places in spare) / max(shown, 1)


@dataclass(frozen=True, eq=False)
class Simulation:
    start: StartingClass
    rules: BubbleSettings
    runs: tuple[Run, ...] = ()
    """Random suggestions come last."""

    @property
    def number(self) -> int:
        """The number of rounds that have been played."""
        return len(self.runs[-1].rounds) - 1

    @property
    def labels(self) -> list[str]:
        return distinct(
            _("Random suggestions") if run.method is None else run.method.legend
            for run in self.runs
        )

    def in_sight(self, run: Run) -> np.ndarray:
        return in_sight([each.shown for each in run.rounds], self.start.data.values.shape)

    def verdict(self, run: Run) -> Verdict:
        by_chance = self.in_sight(self.runs[-1])
        return judged(self.in_sight(run), by_chance, self.start.groups, len(run.rounds) - 1)

    def notes(self) -> list[str]:
        """What is assumed, and where the lists were not the recommender's own."""
        notes = [
            _(
                "This is a simulation, not a forecast. In each round everyone is shown a list, "
                "takes what suits the taste of their real picks, and gives up an older pick. Then "
                "the recommender learns again. Nobody finds anything on their own."
            ),
            *self.start.notes,
        ]
        for label, run in zip(self.labels, self.runs):
            if share := round(100 * run.topped_up):
                note = _("{method} ran out of ideas, so random items filled {share}% of its lists.")
                notes.append(note.format(method=label, share=share))
        return notes

    def played(
        self, methods: Iterable[Method], rounds: int, progress: Progress = unwatched
    ) -> "Simulation":
        """These methods and random suggestions after so many rounds. No round is played twice."""
        known = {run.method: run for run in self.runs}
        wanted = [*dict.fromkeys(methods), None]
        runs = []
        for i, method in enumerate(wanted):
            run = known.get(method) or Run(method, (self._round_zero(),))
            share = part(progress, i / len(wanted), (i + 1) / len(wanted))
            runs.append(self._continued(run, rounds, share))
        return replace(self, runs=tuple(runs))

    def _round_zero(self) -> Round:
        picks = self.start.data.picks
        nothing = np.zeros((picks.shape[0], 0), dtype=bool)
        shown = nothing.astype(int)
        return Round(shown, nothing, nothing, nothing, picks, self.start.measure(shown, picks))

    def _continued(self, run: Run, last: int, progress: Progress) -> Run:
        rounds = list(run.rounds[: last + 1])
        first, count = len(rounds), last + 1 - len(rounds)
        try:
            for i in range(count):
                progress(i / count)
                share = part(progress, i / count, (i + 1) / count)
                rounds.append(self._play(run.method, rounds[-1].picks, first + i, share))
        except Refusal as refusal:
            return Run(run.method, tuple(rounds), str(refusal))
        return Run(run.method, tuple(rounds))

    def _play(
        self, method: Method | None, picks: sp.csr_matrix, number: int, progress: Progress
    ) -> Round:
        rules, held = self.rules, picks.toarray() > 0
        people, length = len(held), min(rules.shown, held.shape[1])
        lots = np.random.default_rng([rules.seed, number])
        showing, giving_up = lots.exponential(size=(2, *held.shape))
        taking, tastes = lots.exponential(size=(people, length)), self.start.tastes
        # 30% of five is one and a half: one surprise or two, at random.
        surprises = (rules.surprise * length + lots.integers(100, size=(people, 1))) // 100
        surprise = np.arange(length) >= length - (length if method is None else surprises)
        surprise = np.broadcast_to(surprise, (people, length))

        top = np.full((people, length), -1)
        if method is not None:
            model = method.fit(self.start.data.with_values(picks), progress)
            top = np.where(surprise, -1, model.lists(length).items)
        shown = _topped_up(top, held, showing)

        count = np.minimum(np.minimum((shown >= 0).sum(axis=1), held.sum(axis=1)), rules.taken)
        # The lowest of exponential lots, each over its weight, is drawn in proportion to that.
        taken = _drawn(shown >= 0, taking / np.take_along_axis(tastes, shown, axis=1), count)
        held &= ~_drawn(held, giving_up * tastes, count)
        held[np.nonzero(taken)[0], shown[taken]] = True
        picks = sp.csr_matrix(held, dtype=float)
        return Round(shown, top >= 0, surprise, taken, picks, self.start.measure(shown, picks))


def _topped_up(top: np.ndarray, held: np.ndarray, lots: np.ndarray) -> np.ndarray:
    """The lists, with the empty places at their ends given to new items with the lowest lots."""
    listed, length = top >= 0, top.shape[1]
    free = ~held
    free[np.nonzero(listed)[0], top[listed]] = False
    spare = _lowest(free, lots, length)
    turn = np.maximum(np.arange(length) - listed.sum(axis=1, keepdims=True), 0)
    return np.where(listed, top, np.take_along_axis(spare, turn, axis=1))


def _drawn(among: np.ndarray, lots: np.ndarray, count: np.ndarray) -> np.ndarray:
    """In each row, mark the `count` of `among` that have the lowest lots."""
    lowest = _lowest(among, lots, max(int(count.max()), 1))
    rows, places = np.nonzero(np.arange(lowest.shape[1]) < count[:, None])
    drawn = np.zeros_like(among)
    drawn[rows, lowest[rows, places]] = True
    return drawn


def _lowest(among: np.ndarray, lots: np.ndarray, count: int) -> np.ndarray:
    """In each row, the columns of the `count` lowest lots of `among`, in order; then -1."""
    columns = np.argsort(np.where(among, lots, np.inf), axis=1)[:, :count]
    return np.where(np.take_along_axis(among, columns, axis=1), columns, -1)
