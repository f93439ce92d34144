"""What recommenders do to a class that keeps following them.

In a round, the recommender is fitted to everyone's picks and each person is shown their top items.
A short list is filled with class favourites, as on a screen: random items would widen the view,
and the recommender would get the credit. The person takes some of the items, each with a chance in
proportion to their taste for it, and gives up as many older picks, the least liked the likeliest.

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
from orangecontrib.tasteogram.core.ranking.top_n import top_n
from orangecontrib.tasteogram.core.settings import Range, Settings, setting
from orangecontrib.tasteogram.experiments.bubble_measures import Measures, StartingClass
from orangecontrib.tasteogram.i18n import _

SPAN = 4
"""The first so many rounds are compared with the last so many."""


@dataclass(frozen=True)
class BubbleSettings(Settings):
    shown: int = setting(5, Range(2, 10))
    """The length of a list."""
    taken: int = setting(1, Range(1, 10))
    surprise: int = setting(0, Range(0, 100))
    """The percentage of a list, from its end, that is replaced with random items."""
    seed: int = setting(0, Range(0))
    rounds: int = setting(20, Range(2 * SPAN, 100))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.taken > self.shown:
            raise Refusal(_("People must take at least one item, and no more than they are shown."))


class Round(NamedTuple):
    shown: np.ndarray
    """People x places in the list: positions of items; -1 where there was nothing to show."""
    picks: sp.csr_matrix
    """Everyone's picks at the end of the round."""
    measures: Measures


class Run(NamedTuple):
    """One recommender's own copy of the class."""

    method: Method | None
    """None for a class with no recommender, which comes across items by chance."""
    rounds: list[Round]
    """Round 0 is the start, when nothing has been shown yet."""
    refusal: str = ""
    """Why the recommender could not go on."""


class Simulation(NamedTuple):
    runs: list[Run]
    """The class with no recommender comes last."""

    @property
    def labels(self) -> list[str]:
        return distinct(
            _("Random suggestions") if run.method is None else run.method.legend
            for run in self.runs
        )


def simulate(
    start: StartingClass,
    methods: Iterable[Method],
    rules: BubbleSettings,
    progress: Progress = unwatched,
) -> Simulation:
    wanted = [*dict.fromkeys(methods), None]
    return Simulation(
        [
            _run(start, method, rules, part(progress, i / len(wanted), (i + 1) / len(wanted)))
            for i, method in enumerate(wanted)
        ]
    )


def _run(
    start: StartingClass, method: Method | None, rules: BubbleSettings, progress: Progress
) -> Run:
    data, picks = start.data, start.data.picks
    if method is None:
        rules = replace(rules, surprise=100)
    shown = np.zeros((picks.shape[0], 0), dtype=int)
    rounds = [Round(shown, picks, start.measure(shown, picks))]
    for done in range(rules.rounds):
        share = part(progress, done / rules.rounds, (done + 1) / rules.rounds)
        share(0)
        top = np.full((picks.shape[0], min(rules.shown, picks.shape[1])), -1)
        if method is not None:
            try:
                data = data.with_later(picks)
                if method.taken(data) is not data:
                    raise Refusal(_("It recommends people, and a filter bubble is about items."))
                model = method.fit(data, share)
                top = model.lists(rules.shown, fill=True).items
            except Refusal as refusal:
                return Run(method, rounds, str(refusal))
        lots = np.random.default_rng([rules.seed, done + 1])
        shown, picks = _play(top, picks.toarray() > 0, start, rules, lots)
        rounds.append(Round(shown, picks, start.measure(shown, picks)))
    return Run(method, rounds)


def _play(
    top: np.ndarray,
    held: np.ndarray,
    start: StartingClass,
    rules: BubbleSettings,
    lots: np.random.Generator,
) -> tuple[np.ndarray, sp.csr_matrix]:
    """From the recommender's lists and the picks: what is shown, and the picks after that."""
    (people, length), tastes, selves = top.shape, start.tastes, start.data.selves
    barred = held if selves is None else held | (np.arange(people)[:, None] == selves)
    showing, giving_up = lots.exponential(size=(2, *held.shape))
    taking = lots.exponential(size=top.shape)
    # 30% of five is one and a half: one surprise or two, at random.
    surprises = (rules.surprise * length + lots.integers(100, size=(people, 1))) // 100
    surprise = np.arange(length) >= length - surprises
    shown = np.where(surprise, _topped_up(np.where(surprise, -1, top), barred, showing), top)

    count = np.minimum(np.minimum((shown >= 0).sum(axis=1), held.sum(axis=1)), rules.taken)
    # The lowest of exponential lots, each over its weight, is drawn in proportion to that.
    taken = _drawn(shown >= 0, taking / np.take_along_axis(tastes, shown, axis=1), count)
    held = held & ~_drawn(held, giving_up * tastes, count)
    held[np.nonzero(taken)[0], shown[taken]] = True
    return shown, sp.csr_matrix(held, dtype=float)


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
    columns = top_n(np.where(among, -lots, -np.inf), count)
    return np.where(np.take_along_axis(among, columns, axis=1), columns, -1)
