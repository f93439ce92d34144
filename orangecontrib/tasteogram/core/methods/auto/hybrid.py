"""The *hybrid*: blending what items are into the blend of who picked them, where that helps.

Content helps most with the items that few have picked, and two things would hide that:

- The candidates are tried without the new items. Here the whole catalogue takes part. An item
  whose only picks are held back then stands for the new ones, and competes with them all. So new
  items get about as much room as picks of unknown items have had so far.
- The candidates are blended by their few highest scores. Content raises many items a little, so
  here every item's score counts.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.holdout import HeldBack
from orangecontrib.tasteogram.core.data.strengths import strengths
from orangecontrib.tasteogram.core.methods.auto.attribute_walk import AttributeWalk
from orangecontrib.tasteogram.core.methods.auto.candidates import beats
from orangecontrib.tasteogram.core.methods.auto.choosing import LUCK, TURNS, Choice
from orangecontrib.tasteogram.core.methods.auto.trial import Trial
from orangecontrib.tasteogram.core.methods.blending import blended
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once
from orangecontrib.tasteogram.i18n import _, listing

SHARES = [turn / TURNS for turn in range(1, TURNS)]
"""The shares of content that are tried."""
SHARE_ALONE = 1 / 3
"""The share with which each attribute is tried alone."""


class Mix(NamedTuple):
    attributes: tuple[str, ...]
    share: float


NO_CONTENT = Mix((), 0)


def with_content(
    choice: Choice, features: Features, data: Preferences, in_order: bool, progress: Progress
) -> Choice:
    """The choice with the mix of content that does best, if that beats none by more than luck."""
    folds = Trial(data, in_order).folds
    if sum(len(fold.people) for fold in folds) < 2:
        return choice
    trial = _ContentTrial(choice, features, folds, part(progress, 0, 0.3))

    # A column such as the number of pages would only blur the others, so each is tried alone.
    alone = trial.figures(
        [Mix((name,), SHARE_ALONE) for name in features.attributes], part(progress, 0.3, 0.6)
    )
    without = alone.pop(NO_CONTENT)
    best_first = sorted(alone, key=lambda mix: -_mean(alone[mix]))
    helpful = [mix.attributes[0] for mix in best_first if _mean(alone[mix]) > _mean(without)]

    # Then the best one, the best two, the best four and so on are tried with every share.
    counts = sorted({min(2**power, len(helpful)) for power in range(len(helpful))})
    mixes = [Mix(tuple(helpful[:count]), share) for count in counts for share in SHARES]
    figures = trial.figures(mixes, part(progress, 0.6, 1))
    best = max(figures, key=lambda mix: _mean(figures[mix]))

    if not beats(figures[best], without, LUCK):
        note = _("In a second test, the attributes did not clearly help, so they are not used.")
        return replace(choice, findings=(*choice.findings, note, *features.notes))
    note = _(
        "In a second test, going by {attributes} too raised nDCG@10 "
        "from {without:.3f} to {best:.3f}."
    )
    note = note.format(
        attributes=listing(best.attributes), without=_mean(without), best=_mean(figures[best])
    )
    findings = (*choice.findings, note, *features.notes)
    return replace(choice, attributes=best.attributes, content_share=best.share, findings=findings)


def _mean(figures: np.ndarray) -> float:
    """Rounded, so that an error of rounding never decides between two equal mixes."""
    return round(float(figures.mean()), 9)


class _ContentTrial:
    """The choice, fitted to each fold of the held-back data, for content to be mixed into."""

    def __init__(
        self, choice: Choice, features: Features, folds: list[HeldBack], progress: Progress
    ) -> None:
        self.choice = choice
        self.features = features
        self.folds = folds
        self.blends = [choice.fitted_to(fold.kept, step) for fold, step in _steps(folds, progress)]

    def figures(self, mixes: list[Mix], progress: Progress) -> dict[Mix, np.ndarray]:
        """For `NO_CONTENT` and each of the mixes, the nDCG of each judged person's list."""
        found: dict[Mix, list[np.ndarray]] = {mix: [] for mix in (NO_CONTENT, *mixes)}
        groups = list(dict.fromkeys(mix.attributes for mix in mixes))
        for (fold, step), blend in zip(_steps(self.folds, progress), self.blends):
            walks = {group: AttributeWalk(self.features, group, fold.kept) for group in groups}
            own = strengths(fold.kept, fold.people, self.choice.middling, self.choice.fade)
            for rows in blocks(len(fold.people), rows_at_once(len(fold.kept.items)), step):
                of_picks = blended(blend, own[rows]).matches
                found[NO_CONTENT].append(fold.ndcg(rows, of_picks.copy()))
                for group, walk in walks.items():
                    of_content = blended([(1, walk)], own[rows]).matches
                    for mix in (mix for mix in mixes if mix.attributes == group):
                        mixed = (1 - mix.share) * of_picks + mix.share * of_content
                        found[mix].append(fold.ndcg(rows, mixed))
        return {mix: np.concatenate(by_block) for mix, by_block in found.items()}


def _steps(folds: list[HeldBack], progress: Progress) -> Iterator[tuple[HeldBack, Progress]]:
    """Each fold, with its part of the progress."""
    for done, fold in enumerate(folds):
        yield fold, part(progress, done / len(folds), (done + 1) / len(folds))
