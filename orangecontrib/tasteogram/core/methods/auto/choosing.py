"""Finding the blend of candidates that does best on held-back data.

Each kind of candidate has its settings on *ladders*, and climbs up or down each while that helps.
The blend is then built greedily (Caruana and others, 2004): each of a few turns adds one more share
of whichever candidate helps the most. Popularity is chosen unless the blend beats it by more than
luck would. How much is tried follows from the data, never from a clock, so the same data always
gives the same choice.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import Popularity, in_precision, relative
from orangecontrib.tasteogram.core.highest import highest
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.auto.candidates import (
    MOST_INVERTED,
    Candidate,
    GraphFilter,
    LearnedWeights,
    Profiles,
    RandomWalk,
    interests,
)
from orangecontrib.tasteogram.core.preferences import Preferences, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once, still
from orangecontrib.tasteogram.core.strengths import strengths
from orangecontrib.tasteogram.core.tuning.holding_back import (
    LENGTH,
    HeldBack,
    hits_in,
    ndcg,
)
from orangecontrib.tasteogram.i18n import _

LOWS = (0.4, 0.1, 0.8)
"""The strengths of a middling rating that are tried."""
TURNS = 6
SHORTLIST = 50
"""So many of each candidate's scores are kept for each person, to try blends on."""
ENOUGH_PEOPLE = 4_000
"""More folds are tried until so many lists are judged."""
LUCK = 1.5
"""In standard errors."""
STEP_LUCK = 1


@dataclass(frozen=True)
class Choice:
    shares: dict[Candidate | None, float]
    """They add up to 1. None is popularity."""
    low: float
    notes: tuple[str, ...]


class Trial:
    """The lists of all folds, one under another."""

    def __init__(self, data: Preferences) -> None:
        self.folds = [HeldBack(data)]
        people = max(len(self.folds[0].people), 1)
        count = min(-(-ENOUGH_PEOPLE // people), int(250_000 // max(_effort(data), 1)), 5)
        self.folds += [HeldBack(data, fold) for fold in range(1, count)]
        self.favourites = sp.vstack([fold.favourites for fold in self.folds], "csr")

    def shortlists(
        self, candidate: Candidate | None, low: float, progress: Progress
    ) -> sp.csr_matrix:
        """Each person's highest scores, counted from the last of them."""
        found = []
        for number, fold in enumerate(self.folds):
            step = part(progress, number / len(self.folds), (number + 1) / len(self.folds))
            weights: ItemWeights = Popularity(fold.kept)
            if candidate:
                weights = candidate.fit(interests(fold.kept, low), part(step, 0, 0.7))
            trace = 1e-6 * fold.kept.popularity / max(fold.kept.popularity.max(), 1)
            own = in_precision(strengths(fold.kept, fold.people, low))
            for rows in blocks(len(fold.people), rows_at_once(len(trace)), part(step, 0.7, 1)):
                found.append(_shortlist(fold.unseen(rows, weights.scores(own[rows])), trace))
        return sp.vstack(found, "csr")

    def ndcg(self, shortlists: sp.csr_matrix) -> np.ndarray:
        """Of each list."""
        rows = rows_of(shortlists)
        # Pack each row's entries to the left of a narrow dense grid, where they sort quickly.
        where = rows, np.arange(shortlists.nnz) - shortlists.indptr[rows]
        shape = shortlists.shape[0], max(shortlists.getnnz(axis=1).max(), LENGTH)
        scores, items = np.zeros(shape), np.full(shape, -1)
        scores[where], items[where] = shortlists.data, shortlists.indices
        lists = np.take_along_axis(items, highest(scores, LENGTH), axis=1)
        return ndcg(hits_in(lists, self.favourites), self.favourites.getnnz(axis=1))


def _shortlist(scores: np.ndarray, trace: np.ndarray) -> sp.csr_matrix:
    items = highest(scores, SHORTLIST)
    top = np.take_along_axis(scores, items, axis=1)
    known = np.isfinite(top)
    # Bring each row's top to about 1. A trace of popularity settles ties.
    top = np.where(known, top, 0) * relative(top) + trace[items]
    # Lower each row until its last score is just above the 0 of an item that is left out.
    top = top - np.where(known, top, np.inf).min(axis=1, keepdims=True) + 1e-12
    return sp.csr_matrix((top[known], (np.nonzero(known)[0], items[known])), scores.shape)


def _effort(data: Preferences) -> float:
    """About how long one fold takes, in entries' worth."""
    side = min(*data.values.shape, MOST_INVERTED)
    return data.values.nnz + 3 * sum(data.values.shape) + side**3 / 50_000


class Kind(NamedTuple):
    """A kind of candidate, which is `made` from one rung of each of its ladders."""

    made: Callable[..., Candidate]
    ladders: Sequence[Sequence[Any]]
    start: tuple[int, ...]


PROFILES = (
    Profiles(12, 5, 1.25, passes=10),
    Profiles(48, 3, 2, passes=8),
    Profiles(64, 20, 5, passes=6, damping=0.25),
    Profiles(256, 60, 15, passes=5, damping=0.25),
)
"""The sparser the data, the more factors it takes, and the more a pick must weigh."""
POWERS = ((0.25, 0.25), (0.5, 0.25), (0.5, 0.5), (0.5, 0.75), (0.75, 1), (1, 1))
"""Of a walk's `start` and `through`: from nearly counting the paths to their true chance."""
BETAS = (0, 0.1, 0.25, 0.4, 0.55)
PATTERNS = (8, 32, 128)
EVENNESS = ((0.25, 0.2), (0.5, 0.3), (0.75, 0.4), (1, 0.5))
"""Of a graph filter's `through` and `evenness`."""


def _kinds(data: Preferences) -> list[Kind]:
    kinds = []
    most_picked = np.sort(data.raters)[-MOST_INVERTED:].sum()
    if len(data.people) <= MOST_INVERTED or 2 * most_picked >= data.values.nnz:
        kinds.append(Kind(LearnedWeights, [(0.2, 0.5, 1, 3, 15)], (1,)))
    if fitting := [each for each in PROFILES if 2 * each.factors <= min(data.values.shape)]:
        kinds.append(Kind(lambda each: each, [fitting], (min(1, len(fitting) - 1),)))
    if counts := [count for count in PATTERNS if 4 * count <= min(data.values.shape)]:
        start = (len(counts) - 1, 2)
        kinds.append(Kind(lambda count, rest: GraphFilter(count, *rest), [counts, EVENNESS], start))
    return [
        *kinds,
        Kind(lambda powers, beta: RandomWalk(powers[0], powers[1], beta), [POWERS, BETAS], (3, 2)),
    ]


def _beats(figures: np.ndarray, others: np.ndarray, luck: float) -> bool:
    """Whether lists are better than the same people's others by so many standard errors."""
    leads = figures - others
    return bool(leads.mean().round(9) > luck * leads.std(ddof=1) / len(leads) ** 0.5)


def _climbed(kind: Kind, figures: Callable[[Candidate], np.ndarray]) -> Candidate:
    """The best that is found by going along one ladder after another."""

    def at(rungs: list[int]) -> Candidate:
        return kind.made(*(ladder[rung] for ladder, rung in zip(kind.ladders, rungs)))

    best = list(kind.start)
    for which, ladder in enumerate(kind.ladders):
        for step in (1, -1):
            while 0 <= (rung := best[which] + step) < len(ladder):
                other = [*best[:which], rung, *best[which + 1 :]]
                if not _beats(figures(at(other)), figures(at(best)), STEP_LUCK):
                    break
                best = other
    return at(best)


def choose(data: Preferences, progress: Progress) -> Choice:
    trial = Trial(data)
    if trial.favourites.shape[0] < 2:
        note = _("There is too little data to compare methods, so the most popular items are used.")
        return Choice({None: 1}, LOWS[0], (note,))

    def figure(shortlists: sp.csr_matrix) -> float:
        return round(trial.ndcg(shortlists).mean(), 9)

    low = LOWS[0]
    if data.rated:
        first = LearnedWeights(0.5)
        low = max(LOWS, key=lambda low: figure(trial.shortlists(first, low, still(progress))))
    tried: dict[Candidate | None, sp.csr_matrix] = {}

    def figures_of(candidate: Candidate | None) -> np.ndarray:
        if candidate not in tried:
            # How many will be tried is not known, so each takes a tenth of what is left.
            left = 0.9 ** len(tried)
            step = part(progress, 1 - left, 1 - 0.9 * left)
            tried[candidate] = trial.shortlists(candidate, low, step)
        return trial.ndcg(tried[candidate])

    popular = figures_of(None)
    finalists = [None, *(_climbed(kind, figures_of) for kind in _kinds(data))]
    # Each walk in a blend makes the lists slower, so only the best one of each kind may join.
    found = {
        each: tried[each]
        for each in tried
        if each in finalists or not isinstance(each, RandomWalk | GraphFilter)
    }
    chosen: list[Candidate | None] = []
    blends = [0 * found[None]]
    for _turn in range(TURNS):
        chosen.append(max(found, key=lambda each: figure(blends[-1] + found[each])))
        blends.append(blends[-1] + found[chosen[-1]])
    turns = max(range(1, TURNS + 1), key=lambda turns: figure(blends[turns]))
    is_better = _beats(trial.ndcg(blends[turns]), popular, LUCK)
    counts = Counter(chosen[:turns] if is_better else [None])
    shares = {candidate: count / counts.total() for candidate, count in counts.most_common()}
    figures = {"count": len(tried), "best": figure(blends[turns]), "popular": figure(found[None])}
    return Choice(shares, low, _notes(shares, is_better, figures, low if data.rated else None))


def _notes(
    shares: dict[Candidate | None, float],
    is_better: bool,
    figures: dict[str, float],
    low: float | None,
) -> tuple[str, ...]:
    names = [candidate.label if candidate else _("the most popular items") for candidate in shares]
    if len(shares) > 1:
        blend = ", ".join(f"{share:.0%} {name}" for name, share in zip(names, shares.values()))
        notes = [_("Chose a blend: {blend}.").format(blend=blend)]
    else:
        notes = [_("Chose {method}.").format(method=names[0])]
    if is_better:
        why = _(
            "Of {count} candidates and their blends, it did best on a held-back fifth of the "
            "data: nDCG@10 was {best:.3f}, and {popular:.3f} for the most popular items."
        )
    else:
        why = _(
            "None of {count} candidates, and no blend, did better than luck would on a held-back "
            "fifth of the data: nDCG@10 was {popular:.3f}, and at best {best:.3f}."
        )
    notes.append(why.format(**figures))
    if is_better and low is not None:
        notes.append(_("A middling rating counts as {low:g} of a pick.").format(low=low))
    return tuple(notes)
