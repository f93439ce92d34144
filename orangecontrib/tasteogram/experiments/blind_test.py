"""A class tests recommenders on itself: who is offered which cards, and what the likes show.

A *source* is a recommender, the class favourites or chance. Each offers a pupil its best few cards
of those that they have not picked. A short list is filled with class favourites, as the pupil's own
will be, so that all sources are judged by the same pupils. A card that several offer is shown once,
and counts for each.

One pupil's answers are not independent: some like everything. So two sources are compared pupil by
pupil, and the gap is *clear* only if flipping the sign of each pupil's gap at random seldom gives
as large a total. The more pairs of sources, the more seldom it must be (Bonferroni).
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, taken_by
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.i18n import _, speaking, whole_languages

CARDS_EACH = Range(1, 5)
MOST_RECOMMENDERS = 4
FEWEST_PUPILS = 5
"""With fewer pupils, a bar would come close to showing one child's answers."""
LUCK = 0.05
FLIPS = 10_000

Hand = list[tuple[str, tuple[int, ...]]]
"""One pupil's cards, shuffled: each title, and the sources that offer it."""


def _usual_sources() -> list[str]:
    return [_("Recommended for you"), _("Class favourites"), _("Random cards")]


def retold(sources: Sequence[str]) -> tuple[str, ...]:
    """The sources' names in the present language. A round stores them in the teacher's.

    A name that the teacher gave to a recommender stays as it is.
    """
    spoken = _usual_sources()
    words: dict[str, str] = {}
    for code in whole_languages():
        with speaking(code):
            words |= dict(zip(_usual_sources(), spoken))
    return tuple(words.get(source, source) for source in sources)


@dataclass(frozen=True)
class Design:
    """The sources to test: the `recommenders`, or else the lesson's; favourites; and chance."""

    recommenders: tuple[Method, ...] = ()
    each: int = 3
    """How many cards each source offers a pupil."""

    def along(self, method: Method | None) -> "Design":
        """The design that tests a network's own method, unless it has recommenders already."""
        if method is None or self.recommenders:
            return self
        return replace(self, recommenders=(method,))

    @property
    def methods(self) -> list[Method]:
        own = [method for method in dict.fromkeys(self.recommenders) if method != Popular()]
        if len(own) > MOST_RECOMMENDERS:
            message = _("A class can test at most {limit} recommenders. Disconnect some.")
            raise Refusal(message.format(limit=MOST_RECOMMENDERS))
        return [*(own or [IN_A_CLASS]), Popular()]

    @property
    def sources(self) -> tuple[str, ...]:
        own = self.methods[:-1]
        names = [method.legend for method in own]
        recommended, *others = _usual_sources()
        if len(own) == 1 and not own[0].name:
            names = [recommended]
        return tuple(distinct([*names, *others]))

    def deal(
        self,
        data: Preferences,
        seed: int,
        judged: Mapping[str, Set[str]] | None = None,
        progress: Progress = unwatched,
    ) -> dict[str, Hand]:
        """Each pupil's hand, by name. A title that they have `judged` is not dealt again."""
        methods = self.methods
        data = taken_by(methods, data)
        judged = judged or {}
        length = self.each + max(map(len, judged.values()), default=0)
        lists = []
        for done, method in enumerate(methods):
            model = method.fit(data, part(progress, done / len(methods), (done + 1) / len(methods)))
            lists.append(model.lists(length, fill=True))

        random = np.random.default_rng(seed)
        hands = {}
        for person, name in enumerate(data.people):
            unseen = np.setdiff1d(np.arange(len(data.items)), data.seen[person].indices)
            by_source = [*(each.items[person] for each in lists), random.permutation(unseen)]
            titles = [data.items.at(items[items >= 0]) for items in by_source]
            hand = self._offers(titles, without=judged.get(name, set()))
            hands[name] = [hand[place] for place in random.permutation(len(hand))]
        return hands

    def _offers(self, titles_by_source: list[list[str]], without: Set[str]) -> Hand:
        """Each source's first few titles, with all the sources that offer each."""
        offers: dict[str, tuple[int, ...]] = {}
        for source, titles in enumerate(titles_by_source):
            new = [title for title in titles if title not in without]
            for title in new[: self.each]:
                offers[title] = (*offers.get(title, ()), source)
        return list(offers.items())


Tally = tuple[tuple[int, int], ...]
"""One pupil's answers: for each source, the numbers of its cards that were liked, and shown."""


class Bar(NamedTuple):
    source: int
    liked: int
    shown: int
    margin: float
    """Half of the 95% interval of the share, with pupils as what is sampled."""

    @property
    def share(self) -> float:
        return self.liked / self.shown

    @property
    def in_ten(self) -> int:
        """So many of every ten cards were liked, rounded as at school."""
        return (20 * self.liked + self.shown) // (2 * self.shown)


class Outcome(NamedTuple):
    bars: list[Bar]
    """A bar for each source that enough pupils have judged."""
    clear: set[tuple[int, int]]
    """Pairs of sources, of which the first was liked more than luck would have it."""
    pupils: int


def outcome(tallies: Sequence[Tally], sources: int) -> Outcome:
    """What the pupils' answers show. They are sorted, so that who answered first does not count."""
    counts = np.array(sorted(tallies), dtype=float).reshape(-1, sources, 2)
    liked = counts[:, :, 0]
    shown = counts[:, :, 1]
    bars = []
    for source in range(sources):
        has_judged = shown[:, source] > 0
        if has_judged.sum() >= FEWEST_PUPILS:
            bars.append(_bar(source, liked[has_judged, source], shown[has_judged, source]))
    shares = liked / np.where(shown > 0, shown, np.nan)
    return Outcome(bars, _significant_pairs(bars, shares), pupils=len(tallies))


def _significant_pairs(bars: list[Bar], shares: np.ndarray) -> set[tuple[int, int]]:
    """The pairs of sources, the better one first, whose gap is more than luck would give.

    This is a paired permutation test. `shares` has what share each pupil liked of each source.
    """
    pairs = list(combinations(sorted(bars, key=lambda bar: -bar.share), 2))
    # If two sources were equally good, each pupil's gap could as well have had the other sign.
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (FLIPS, len(shares)))
    significant = set()
    for better, worse in pairs:
        gaps = np.nan_to_num(shares[:, better.source] - shares[:, worse.source])
        flipped_totals = np.abs(signs @ gaps)
        as_large = np.count_nonzero(flipped_totals >= gaps.sum() - 1e-9)
        p_value = (as_large + 1) / (FLIPS + 1)  # the real answers count as one more flip
        if better.share > worse.share and p_value <= LUCK / len(pairs):
            significant.add((better.source, worse.source))
    return significant


def _bar(source: int, liked: np.ndarray, shown: np.ndarray) -> Bar:
    """One source's bar, from each pupil's counts. The margin is a t interval of their ratio."""
    pupils = len(liked)
    expected_likes = shown * liked.sum() / shown.sum()
    misses = liked - expected_likes
    standard_error = (misses @ misses * pupils / (pupils - 1)) ** 0.5 / shown.sum()
    margin = stdtrit(pupils - 1, 1 - LUCK / 2) * standard_error
    return Bar(source, int(liked.sum()), int(shown.sum()), float(margin))
