"""Finding the blend of candidates that does best on held-back data.

Each kind of candidate first finds its settings, as `ladders` says.
The blend is then built greedily (Caruana and others, 2004): each of a few turns adds one more share
of whichever candidate helps the most. Popularity is chosen unless the blend beats it by more than
luck would. How much is tried follows from the data, never from a clock, so the same data always
gives the same choice.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.methods.auto.candidates import (
    MOST_IN_TABLE,
    Candidate,
    GraphFilter,
    LearnedWeights,
    RandomWalk,
)
from orangecontrib.tasteogram.core.methods.auto.ladders import beats, climbed, kinds
from orangecontrib.tasteogram.core.methods.auto.trial import Trial
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.i18n import _

LOWS = (0.4, 0.1, 0.8)
"""The strengths of a middling rating that are tried."""
TURNS = 6
LUCK = 1.5
"""In standard errors."""


@dataclass(frozen=True)
class Choice:
    shares: dict[Candidate | None, float]
    """They add up to 1. None is popularity."""
    low: float
    notes: tuple[str, ...]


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
    finalists = [climbed(kind, figures_of) for kind in kinds(data)]
    # Each walk in a blend makes the lists slower. So only the best of each kind may join, or the
    # very best where they are too wide to be added up into one table.
    walks = [each for each in finalists if isinstance(each, RandomWalk | GraphFilter)]
    if len(data.items) > MOST_IN_TABLE:
        walks = [max(walks, key=lambda each: figure(tried[each]))]
    found = {
        each: shortlists
        for each, shortlists in tried.items()
        if each in walks or not isinstance(each, RandomWalk | GraphFilter)
    }
    chosen: list[Candidate | None] = []
    blends = [0 * found[None]]
    for _turn in range(TURNS):
        chosen.append(max(found, key=lambda each: figure(blends[-1] + found[each])))
        blends.append(blends[-1] + found[chosen[-1]])
    turns = max(range(1, TURNS + 1), key=lambda turns: figure(blends[turns]))
    is_better = beats(trial.ndcg(blends[turns]), popular, LUCK)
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
