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
from orangecontrib.tasteogram.core.preferences import Preferences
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
    """Run a copy of the class with each recommender, and one more with none."""
    wanted = [*dict.fromkeys(methods), None]
    runs = []
    for done, method in enumerate(wanted):
        step = part(progress, done / len(wanted), (done + 1) / len(wanted))
        runs.append(_run(start, method, rules, step))
    return Simulation(runs)


def _run(
    start: StartingClass, method: Method | None, rules: BubbleSettings, progress: Progress
) -> Run:
    """Play all the rounds with one method, which learns again from the picks before each.

    With no method, every card that is shown is a surprise.
    """
    data = start.data
    picks = data.picks
    people, items = picks.shape
    if method is None:
        rules = replace(rules, surprise=100)
    shown = np.zeros((people, 0), dtype=int)
    rounds = [Round(shown, picks, start.measure(shown, picks))]
    for done in range(rules.rounds):
        step = part(progress, done / rules.rounds, (done + 1) / rules.rounds)
        step(0)
        top = np.full((people, min(rules.shown, items)), -1)
        if method is not None:
            data = data.with_later(picks)
            try:
                top = _recommended(method, data, rules.shown, step)
            except Refusal as refusal:
                return Run(method, rounds, str(refusal))
        lots = np.random.default_rng([rules.seed, done + 1])
        shown, picks = _play(top, picks.toarray() > 0, start, rules, lots)
        rounds.append(Round(shown, picks, start.measure(shown, picks)))
    return Run(method, rounds)


def _recommended(method: Method, data: Preferences, n: int, progress: Progress) -> np.ndarray:
    if method.taken(data) is not data:
        raise Refusal(_("It recommends people, and a filter bubble is about items."))
    return method.fit(data, progress).lists(n, fill=True).items


def _play(
    top: np.ndarray,
    held: np.ndarray,
    start: StartingClass,
    rules: BubbleSettings,
    lots: np.random.Generator,
) -> tuple[np.ndarray, sp.csr_matrix]:
    """Play one round, from the recommender's lists and the picks that each person holds.

    Returns what is shown, and the picks after that.
    """
    people, length = top.shape
    # All the lots are drawn whether or not they are needed, so that every recommender gets the
    # same.
    lots_to_show, lots_to_give_up = lots.exponential(size=(2, *held.shape))
    lots_to_take = lots.exponential(size=top.shape)
    rounding = lots.integers(100, size=(people, 1))

    # 30% of five is one and a half: one surprise or two, at random.
    surprises = (rules.surprise * length + rounding) // 100
    is_surprise = np.arange(length) >= length - surprises
    barred = held
    if start.data.selves is not None:
        barred = held | (np.arange(people)[:, None] == start.data.selves)
    with_surprises = _topped_up(np.where(is_surprise, -1, top), barred, lots_to_show)
    shown = np.where(is_surprise, with_surprises, top)

    # Each takes so many items, and gives up as many.
    most = np.minimum((shown >= 0).sum(axis=1), held.sum(axis=1))
    count = np.minimum(most, rules.taken)
    # The lowest of exponential lots, each over its weight, is drawn in proportion to that weight.
    tastes_for_shown = np.take_along_axis(start.tastes, shown, axis=1)
    is_taken = _drawn(shown >= 0, lots_to_take / tastes_for_shown, count)
    is_given_up = _drawn(held, lots_to_give_up * start.tastes, count)
    held = held & ~is_given_up
    takers, _places = np.nonzero(is_taken)
    held[takers, shown[is_taken]] = True
    return shown, sp.csr_matrix(held, dtype=float)


def _topped_up(top: np.ndarray, held: np.ndarray, lots: np.ndarray) -> np.ndarray:
    """The lists, with the empty places at their ends given to new items with the lowest lots."""
    length = top.shape[1]
    is_listed = top >= 0
    owners, _places = np.nonzero(is_listed)
    is_free = ~held
    is_free[owners, top[is_listed]] = False
    spares = _lowest(is_free, lots, length)
    which_spare = np.maximum(np.arange(length) - is_listed.sum(axis=1, keepdims=True), 0)
    return np.where(is_listed, top, np.take_along_axis(spares, which_spare, axis=1))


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
