"""The method that chooses and tunes by itself.

It holds back a fifth of the data, and lets each of the `candidates` make lists from the rest.
`choosing` finds the blend of them that finds the most of what was held back, and that blend is
fitted to all the data. Where the items have attributes, `hybrid` first finds how much of those to
blend in. Ratings, where there are any, are predicted by `bayesian`.

On large data it chooses on a sample of the people, and leaves out what `costs` finds too slow.

For what comes next, which is its goal on dated picks, it holds back each person's latest picks
instead, also tries `next`, and finds how fast old picks should fade.
"""

from dataclasses import dataclass, replace
from typing import Literal

from orangecontrib.tasteogram.core.attributes import Features, unused_kinds
from orangecontrib.tasteogram.core.data.attribute_kinds import Kinds, as_kinds
from orangecontrib.tasteogram.core.data.time_order import are_dated_picks, check_order
from orangecontrib.tasteogram.core.memory import check_entries
from orangecontrib.tasteogram.core.methods.auto.blend import BlendModel
from orangecontrib.tasteogram.core.methods.auto.candidates import STEPS_AHEAD
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice, choose
from orangecontrib.tasteogram.core.methods.auto.costs import Costs
from orangecontrib.tasteogram.core.methods.auto.hybrid import with_content
from orangecontrib.tasteogram.core.methods.auto.trial import MOST_TRIED_ON, sample_of
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.sequential import WhatNext
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.ranking.cold_start import without_new
from orangecontrib.tasteogram.core.settings import OneOf, setting
from orangecontrib.tasteogram.i18n import _, ngettext

WORTH_SAYING = 30
"""A wait of so many seconds is announced."""
GOALS = OneOf(
    (None, "likes", "next"),
    {
        None: lambda: _("What suits the data"),
        "likes": lambda: _("What people would like"),
        "next": lambda: _("What comes next"),
    },
)


@dataclass(frozen=True)
class Auto(Method):
    goal: Literal["likes", "next"] | None = setting(None, GOALS, lambda: _("Find"))
    """None is "next" on dated picks, and "likes" on any other data."""
    kinds: Kinds = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "kinds", as_kinds(self.kinds))
        super().__post_init__()

    def unused_in(self, data: Preferences) -> list[str]:
        return unused_kinds(data, self.kinds)

    @property
    def bare_label(self) -> str:
        return _("Automatic")

    @property
    def label(self) -> str:
        if self.goal == "next":
            return _("Automatic (what comes next)")
        if self.goal == "likes":
            return _("Automatic (what people would like)")
        return self.bare_label

    @property
    def goes_by_order(self) -> bool:
        return self.goal == "next"

    def _fit(self, data: Preferences, progress: Progress) -> Model:
        """Try the methods on a part of the data, and blend those that did best on the rest."""
        check_entries(data)
        if self.goes_by_order:
            check_order(data)
        in_order = self.goes_by_order or (self.goal is None and _tells_what_comes_next(data))
        sample = sample_of(data)
        # Choosing takes most of the time, unless it is on a sample of much larger data.
        chosen_at = 0.9 * (sample.values.nnz / max(data.values.nnz, 1)) ** 0.5
        rated_at = (1 + chosen_at) / 2 if data.rated else chosen_at
        features = Features(data, kinds=self.kinds)
        choice = _chosen(data, sample, features, in_order, part(progress, 0, chosen_at))
        rater = None
        if data.rated:
            rater = Bayesian(order="rating").fit(data, part(progress, chosen_at, rated_at))
        return BlendModel(features, choice, rater, part(progress, rated_at, 1))

    def how_long(self, data: Preferences) -> str:
        seconds = Costs(data).of_a_usual_fit(min(data.values.nnz, MOST_TRIED_ON))
        if seconds < WORTH_SAYING:
            return ""
        minutes = max(round(seconds / 60), 1)
        text = ngettext(
            "Learning will take about {count} minute.",
            "Learning will take about {count} minutes.",
            minutes,
        )
        return text.format(count=minutes)


def _chosen(
    data: Preferences, sample: Preferences, features: Features, in_order: bool, progress: Progress
) -> Choice:
    known, _places = without_new(sample)
    choice = choose(known, in_order, Costs(data), part(progress, 0, 0.8))
    if not features.obstacle:
        choice = with_content(choice, features, sample, in_order, part(progress, 0.8, 1))
    if sample is data:
        return choice
    note = _("It chose on a sample of {sampled} of the {count} people, and learned from them all.")
    note = note.format(sampled=len(sample.people), count=len(data.people))
    return replace(choice, findings=(note, *choice.findings))


def _tells_what_comes_next(data: Preferences) -> bool:
    """Whether the data is a log of picks with times that are exact enough.

    Times as coarse as years can make too many pairs to count, and say little of order anyway.
    """
    return are_dated_picks(data) and WhatNext(max(STEPS_AHEAD)).can_count(data)
