"""Finding the blend of candidates that does best on held-back data.

Each kind of candidate first finds its settings, as `candidates` says.
The blend is then built greedily (Caruana and others, 2004): each of a few turns adds one more share
of whichever candidate helps the most. Popularity is chosen unless the blend beats it by more than
luck would. How much is tried follows from the data, never from a clock, so the same data always
gives the same choice.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.methods.auto.candidates import beats, climbed, kinds, quick_ease
from orangecontrib.tasteogram.core.methods.auto.trial import Trial
from orangecontrib.tasteogram.core.methods.sums import SumMethod
from orangecontrib.tasteogram.core.methods.walk import MOST_IN_TABLE, Walk
from orangecontrib.tasteogram.core.methods.what_next import WhatNext
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.i18n import _

LOWS = (0.4, 0.1, 0.8)
"""The strengths of a middling rating that are tried."""
FADES = (0.7, 0.9, 1)
"""For what comes next: what a pick is worth after each later step."""
TURNS = 6
LUCK = 1.5
"""In standard errors."""


@dataclass(frozen=True)
class Choice:
    shares: dict[SumMethod | None, float]
    """They add up to 1. None is popularity."""
    middling: float
    """The strength of a middling rating."""
    notes: tuple[str, ...]
    fade: float = 1

    @property
    def is_only_popularity(self) -> bool:
        return list(self.shares) == [None]


def choose(data: Preferences, in_order: bool, progress: Progress) -> Choice:
    """`in_order` asks for what comes next."""
    trial = Trial(data, in_order)
    if trial.favourites.shape[0] < 2:
        note = _("There is too little data to compare methods, so the most popular items are used.")
        return Choice({None: 1}, LOWS[0], (note,))

    def figure(shortlists: sp.csr_matrix) -> float:
        return round(trial.ndcg(shortlists).mean(), 9)

    low, fade, first = LOWS[0], 1.0, quick_ease(0.4)
    if in_order:

        def figure_with(fade: float) -> float:
            both = (trial.shortlists(m, low, fade, still(progress)) for m in (first, WhatNext()))
            return figure(sum(both))

        fade = max(FADES, key=figure_with)
    if data.rated:
        low = max(LOWS, key=lambda low: figure(trial.shortlists(first, low, fade, still(progress))))
    tried: dict[SumMethod | None, sp.csr_matrix] = {}

    def figures_of(candidate: SumMethod | None) -> np.ndarray:
        if candidate not in tried:
            # How many will be tried is not known, so each takes a tenth of what is left.
            left = 0.9 ** len(tried)
            step = part(progress, 1 - left, 1 - 0.9 * left)
            tried[candidate] = trial.shortlists(candidate, low, fade, step)
        return trial.ndcg(tried[candidate])

    popular = figures_of(None)
    finalists = [climbed(kind, figures_of) for kind in kinds(data, in_order)]
    # Each walk in a blend makes the lists slower. So only the best of each kind may join, or the
    # very best where they are too wide to be added up into one table.
    walks = [each for each in finalists if isinstance(each, Walk)]
    if len(data.items) > MOST_IN_TABLE:
        walks = [max(walks, key=lambda each: figure(tried[each]))]
    found = {
        each: shortlists
        for each, shortlists in tried.items()
        if each in walks or not isinstance(each, Walk)
    }
    chosen: list[SumMethod | None] = []
    blends = [0 * found[None]]
    for _turn in range(TURNS):
        chosen.append(max(found, key=lambda each: figure(blends[-1] + found[each])))
        blends.append(blends[-1] + found[chosen[-1]])
    turns = max(range(1, TURNS + 1), key=lambda turns: figure(blends[turns]))
    is_better = beats(trial.ndcg(blends[turns]), popular, LUCK)
    counts = Counter(chosen[:turns] if is_better else [None])
    shares = {candidate: count / counts.total() for candidate, count in counts.most_common()}
    figures = {"count": len(tried), "best": figure(blends[turns]), "popular": figure(found[None])}
    notes = [_chosen_text(shares), _why_text(is_better, in_order).format(**figures)]
    if is_better and data.rated:
        notes.append(_("A middling rating counts as {low:g} of a pick.").format(low=low))
    if is_better and fade < 1:
        notes.append(_("A pick counts {fade:g} times as much as the next.").format(fade=fade))
    return Choice(shares, low, tuple(notes), fade)


def _chosen_text(shares: dict[SumMethod | None, float]) -> str:
    """Candidates that differ only in what their labels do not say count as one."""
    named = defaultdict[str, float](float)
    for method, share in shares.items():
        named[method.label if method else _("Most popular")] += share
    if len(named) == 1:
        return _("Chose {method}.").format(method=next(iter(named)))
    blend = ", ".join(
        f"{named[name]:.0%} {name}" for name in sorted(named, key=lambda n: -named[n])
    )
    return _("Chose a blend: {blend}.").format(blend=blend)


def _why_text(is_better: bool, in_order: bool) -> str:
    """With places for {count}, {best} and {popular}."""
    if is_better:
        why = _(
            "Of {count} candidates and their blends, it did best on what was held back: "
            "nDCG@10 was {best:.3f}, and {popular:.3f} for the most popular items."
        )
    else:
        why = _(
            "None of {count} candidates, and no blend, did better than luck would on what was "
            "held back: nDCG@10 was {popular:.3f}, and at best {best:.3f}."
        )
    if in_order:
        return _("It held back the latest picks of each person.") + " " + why
    return _("It held back a fifth of the data.") + " " + why
