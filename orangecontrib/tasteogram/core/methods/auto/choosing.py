"""Finding the blend of candidates that does best on held-back data.

The blend is built greedily (Caruana and others, 2004): each of a few turns adds one more share of
whichever candidate helps the most. Popularity is chosen unless the blend beats it by more than luck
would. How much is tried follows from the size of the data, never from a clock, so the same data
always gives the same choice.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import relative
from orangecontrib.tasteogram.core.methods.auto.candidates import (
    MOST_INVERTED,
    Candidate,
    LearnedWeights,
    Profiles,
    RandomWalk,
    interests,
)
from orangecontrib.tasteogram.core.preferences import Preferences, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks, part
from orangecontrib.tasteogram.core.strengths import strengths
from orangecontrib.tasteogram.core.tuning.holding_back import (
    LENGTH,
    HeldBack,
    highest,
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
            weights = candidate and candidate.fit(interests(fold.kept, low), part(step, 0, 0.7))
            popularity = fold.kept.popularity / max(fold.kept.popularity.max(), 1)
            for rows in blocks(len(fold.people), 256, part(step, 0.7, 1)):
                own = strengths(fold.kept, fold.people[rows], low)
                scores = weights.scores(own) if weights else np.tile(popularity, (own.shape[0], 1))
                scores = fold.unseen(rows, scores)
                scale = relative(scores)
                known = np.isfinite(scores)
                # Bring each row's top to about 1. A trace of popularity settles ties.
                scores[known] = (np.where(known, scores, 0) * scale + 1e-6 * popularity)[known]
                found.append(_shortlist(scores))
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


def _shortlist(scores: np.ndarray) -> sp.csr_matrix:
    items = highest(scores, SHORTLIST)
    top = np.take_along_axis(scores, items, axis=1)
    known = np.isfinite(top)
    # Lower each row until its last score is just above the 0 of an item that is left out.
    top = top - np.where(known, top, np.inf).min(axis=1, keepdims=True) + 1e-12
    return sp.csr_matrix((top[known], (np.nonzero(known)[0], items[known])), scores.shape)


def _effort(data: Preferences) -> float:
    """About how long one fold takes, in entries' worth."""
    side = min(*data.values.shape, MOST_INVERTED)
    return data.values.nnz + 3 * sum(data.values.shape) + side**3 / 50_000


def _candidates(data: Preferences) -> list[Candidate]:
    profiles = [Profiles(12, 5, 1.25), Profiles(48, 3, 2), Profiles(64, 20, 5)]
    return [
        *map(LearnedWeights, (0.2, 0.5, 1, 3, 15)),
        *map(RandomWalk, (0.2, 0.5)),
        *(each for each in profiles if 2 * each.factors <= min(data.values.shape)),
    ]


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
        low = max(LOWS, key=lambda low: figure(trial.shortlists(first, low, part(progress, 0, 0))))
    candidates = [None, *_candidates(data)]
    step = 0.9 / len(candidates)
    tried = {
        candidate: trial.shortlists(candidate, low, part(progress, i * step, (i + 1) * step))
        for i, candidate in enumerate(candidates)
    }
    chosen: list[Candidate | None] = []
    blends = [0 * tried[None]]
    for turn in range(TURNS):
        progress(0.9 + 0.1 * turn / TURNS)
        chosen.append(max(tried, key=lambda each: figure(blends[-1] + tried[each])))
        blends.append(blends[-1] + tried[chosen[-1]])
    turns = max(range(1, TURNS + 1), key=lambda turns: figure(blends[turns]))
    leads = trial.ndcg(blends[turns]) - trial.ndcg(tried[None])
    is_better = leads.mean() > LUCK * leads.std(ddof=1) / len(leads) ** 0.5
    counts = Counter(chosen[:turns] if is_better else [None])
    shares = {candidate: count / counts.total() for candidate, count in counts.most_common()}
    figures = {"count": len(tried), "best": figure(blends[turns]), "popular": figure(tried[None])}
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
