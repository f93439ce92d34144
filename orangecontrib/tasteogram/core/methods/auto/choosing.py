"""Finding the blend of candidates that does best on held-back data.

Each kind of candidate first finds its settings, as `candidates` says.
The blend is then built greedily (Caruana and others, 2004): each of a few turns adds one more share
of whichever candidate helps the most. Popularity is chosen unless the blend beats it by more than
luck would. How much is tried follows from the data, never from a clock, so the same data always
gives the same choice.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.strengths import interests, strengths
from orangecontrib.tasteogram.core.methods.auto.candidates import (
    FAR_SIGHTED,
    beats,
    climbed,
    kinds,
    quick_ease,
)
from orangecontrib.tasteogram.core.methods.auto.costs import Costs
from orangecontrib.tasteogram.core.methods.auto.trial import Trial
from orangecontrib.tasteogram.core.methods.blending import (
    LEAST_POPULARITY,
    SAMPLED_PEOPLE,
    Blend,
    Popularity,
    in_precision,
    with_one_table,
)
from orangecontrib.tasteogram.core.methods.linear import SumMethod
from orangecontrib.tasteogram.core.methods.sequential import WhatNext
from orangecontrib.tasteogram.core.methods.walk import MOST_IN_TABLE, Walk
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.i18n import _

MIDDLINGS = (0.4, 0.1, 0.8)
"""The strengths of a middling rating that are tried."""
FADES = (0.7, 0.9, 1)
"""For what comes next: what a pick is worth after each later step."""
FIRST_TRIED = quick_ease(regularization=0.4)
TURNS = 6
"""A blend is made of at most so many equal shares."""
LUCK = 1.5
"""A blend must beat popularity by so many standard errors."""

Candidate = SumMethod | None
"""None is popularity."""


@dataclass(frozen=True)
class Choice:
    """What `auto` will fit to all the data."""

    shares: dict[Candidate, float]
    """They add up to 1, and divide what `content_share` leaves."""
    middling: float
    """The strength of a middling rating."""
    findings: tuple[str, ...]
    """Why it was chosen."""
    fade: float = 1
    content_share: float = 0
    attributes: tuple[str, ...] = ()
    """Those that the share of content goes by."""

    @property
    def is_only_popularity(self) -> bool:
        return list(self.shares) == [None] and not self.content_share

    @property
    def notes(self) -> tuple[str, ...]:
        return (_chosen_text(self), *self.findings)

    def fitted_to(self, data: Preferences, progress: Progress) -> Blend:
        """Fit each of the chosen candidates. Content is not among them."""
        picks = in_precision(interests(data, self.middling))
        count = len(self.shares)
        learned = []
        for done, (candidate, share) in enumerate(self.shares.items()):
            if candidate is not None:
                step = part(progress, done / count, (done + 1) / count)
                learned.append((share, candidate.weights(data, picks, step)))

        sample = slice(None, None, max(len(data.people) // SAMPLED_PEOPLE, 1))
        rows = strengths(data, sample, self.middling, self.fade)
        popularity_share = max(self.shares.get(None, 0), LEAST_POPULARITY)
        return [(popularity_share, Popularity(data)), *with_one_table(learned, rows)]


def choose(data: Preferences, in_order: bool, costs: Costs, progress: Progress) -> Choice:
    """Try the candidates, and choose their blend. `in_order` asks for what comes next.

    `data` may be a sample. The `costs` are those of all the data.
    """
    trial = Trial(data, in_order)
    if trial.favourites.shape[0] < 2:
        note = _("There is too little data to compare methods, so the most popular items are used.")
        return Choice({None: 1}, MIDDLINGS[0], (note,))

    # What a pick or a rating is worth is settled first, with one quick method, for all the others.
    fade = _best_fade(trial, still(progress)) if in_order else 1.0
    middling = _best_middling(trial, fade, still(progress)) if data.rated else MIDDLINGS[0]

    tried: dict[Candidate, sp.csr_matrix] = {}

    left_out: list[SumMethod] = []

    @cache
    def figures_of(candidate: Candidate) -> np.ndarray:
        if candidate is not None and not costs.allow(candidate):
            left_out.append(candidate)
            return np.zeros(trial.favourites.shape[0])  # so that the ladder is climbed away from it
        # How many will be tried is not known, so each takes a tenth of what is left.
        left = 0.9 ** len(tried)
        step = part(progress, 1 - left, 1 - 0.9 * left)
        tried[candidate] = trial.shortlists(candidate, middling, fade, step)
        return trial.ndcg(tried[candidate])

    popular = figures_of(None)
    finalists = [climbed(kind, figures_of) for kind in kinds(data, in_order)]
    pool = _fit_to_blend(trial, tried, [each for each in finalists if each in tried])
    blend, shortlists = _greedy_blend(trial, pool)
    if in_order and costs.allow(FAR_SIGHTED):
        # It is much like the walks, so among few people it would often displace them by chance.
        figures_of(FAR_SIGHTED)
        with_it, theirs = _greedy_blend(trial, pool | {FAR_SIGHTED: tried[FAR_SIGHTED]})
        if beats(trial.ndcg(theirs), trial.ndcg(shortlists), LUCK):
            blend, shortlists = with_it, theirs
    is_better = beats(trial.ndcg(shortlists), popular, LUCK)
    counts = Counter(blend if is_better else [None])
    shares = {candidate: count / counts.total() for candidate, count in counts.most_common()}

    why = _why_text(is_better, in_order).format(
        count=len(tried), best=trial.mean_ndcg(shortlists), popular=trial.mean_ndcg(tried[None])
    )
    notes = [why, *_left_out_notes(left_out, tried)]
    if is_better and data.rated:
        notes.append(_("A middling rating counts as {low:g} of a pick.").format(low=middling))
    if is_better and fade < 1:
        notes.append(_("A pick counts {fade:g} times as much as the next.").format(fade=fade))
    return Choice(shares, middling, tuple(notes), fade)


def _best_fade(trial: Trial, progress: Progress) -> float:
    def figure(fade: float) -> float:
        by_ease = trial.shortlists(FIRST_TRIED, MIDDLINGS[0], fade, progress)
        by_order = trial.shortlists(WhatNext(), MIDDLINGS[0], fade, progress)
        return trial.mean_ndcg(by_ease + by_order)

    return max(FADES, key=figure)


def _best_middling(trial: Trial, fade: float, progress: Progress) -> float:
    def figure(middling: float) -> float:
        return trial.mean_ndcg(trial.shortlists(FIRST_TRIED, middling, fade, progress))

    return max(MIDDLINGS, key=figure)


def _fit_to_blend(
    trial: Trial, tried: dict[Candidate, sp.csr_matrix], finalists: list[SumMethod]
) -> dict[Candidate, sp.csr_matrix]:
    """The candidates that may join the blend, with their shortlists.

    Each walk in a blend makes the lists slower. So only the best of each kind may join, or the very
    best where they are too wide to be added up into one table.
    """
    walks = [each for each in finalists if isinstance(each, Walk)]
    item_count = trial.favourites.shape[1]
    if walks and item_count > MOST_IN_TABLE:
        walks = [max(walks, key=lambda walk: trial.mean_ndcg(tried[walk]))]
    return {each: tried[each] for each in tried if each in walks or not isinstance(each, Walk)}


def _greedy_blend(
    trial: Trial, shortlists: dict[Candidate, sp.csr_matrix]
) -> tuple[list[Candidate], sp.csr_matrix]:
    """A candidate for each share of the best blend, and the sum of their shortlists."""
    chosen: list[Candidate] = []
    sums = [0 * shortlists[None]]  # after no turn, after one, and so on
    for _turn in range(TURNS):
        best = max(shortlists, key=lambda each: trial.mean_ndcg(sums[-1] + shortlists[each]))
        chosen.append(best)
        sums.append(sums[-1] + shortlists[best])
    best_turns = max(range(1, TURNS + 1), key=lambda turns: trial.mean_ndcg(sums[turns]))
    return chosen[:best_turns], sums[best_turns]


def _chosen_text(choice: Choice) -> str:
    """Candidates that differ only in what their labels do not say count as one."""
    named = defaultdict[str, float](float)
    for method, share in choice.shares.items():
        named[method.label if method else _("Most popular")] += share * (1 - choice.content_share)
    if choice.content_share:
        named[_("Content")] = choice.content_share
    if len(named) == 1:
        return _("Chose {method}.").format(method=next(iter(named)))
    largest_first = sorted(named, key=lambda name: -named[name])
    blend = ", ".join(f"{named[name]:.0%} {name}" for name in largest_first)
    return _("Chose a blend: {blend}.").format(blend=blend)


def _left_out_notes(left_out: list[SumMethod], tried: Collection[Candidate]) -> list[str]:
    """A kind of which nothing was tried is named without its settings."""
    kinds_tried = set(map(type, tried))
    labels = [each.label if type(each) in kinds_tried else each.bare_label for each in left_out]
    text = _("These would take too long on so much data, and were left out: {methods}.")
    return [text.format(methods=", ".join(dict.fromkeys(labels)))] if labels else []


def _why_text(is_better: bool, in_order: bool) -> str:
    """Why the choice was made, with places for {count}, {best} and {popular}."""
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
