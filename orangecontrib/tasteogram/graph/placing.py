"""Who is in which group, and where: afresh, or following the last drawing."""

from collections.abc import Sequence
from typing import Literal, Protocol

import numpy as np
import scipy.sparse as sp
from scipy.spatial.distance import cdist

from orangecontrib.tasteogram.core.data.sparse import totals
from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP, renumbered, taste_groups
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.graph import continuity
from orangecontrib.tasteogram.graph.layout import Earlier, arrange, fitted_in, frame_for, separated

MOST_LATECOMERS = 3

Redo = Literal["", "places", "groups"]
"""What is worked out afresh, instead of following the last drawing. New groups get new places."""


class LastDrawing(Protocol):
    """What placing needs to know of the drawing that it follows."""

    @property
    def network(self) -> Neighbors: ...
    @property
    def arrows(self) -> Sequence[tuple]:
        """Each begins with its start and its end."""

    @property
    def group_of(self) -> np.ndarray: ...
    @property
    def frame(self) -> np.ndarray: ...
    @property
    def sizes(self) -> np.ndarray: ...
    @property
    def centres(self) -> np.ndarray: ...
    @property
    def pinned(self) -> frozenset[str]: ...
    @property
    def hides_names(self) -> bool: ...


class Placing:
    """Works out `groups` and `centres`, given those of the drawing `before`, if any."""

    def __init__(
        self,
        network: Neighbors,
        sizes: np.ndarray,
        before: LastDrawing | None,
        was: np.ndarray | None,
        progress: Progress,
    ) -> None:
        """`was` has each person's position in the drawing `before`, or -1 for a newcomer."""
        self.network = network
        self.sizes = sizes
        self.before = before
        self.progress = progress
        self.was = np.full(len(sizes), -1) if was is None else was
        self.weights = network.public_weights
        self.alone = totals(abs(self.weights + self.weights.T), 1) == 0
        self.frame = frame_for(sizes)
        self.pinned = np.zeros(len(sizes), dtype=bool)
        self.groups = np.full(len(sizes), NO_GROUP)
        self.shares = np.full(sizes.shape, np.nan)
        """Where each stood before, as shares of that frame's width and height."""
        if before is not None:
            known = self.was >= 0
            self.groups[known] = before.group_of[self.was[known]]
            self.shares[known] = before.centres[self.was[known]] / before.frame
            pinned = [name in before.pinned for name in before.network.people]
            self.pinned[known] = np.array(pinned)[self.was[known]]
        self.centres = self.shares * self.frame

    def afresh(self, redo: Redo) -> None:
        """Lay everyone out anew, but facing the same way as before."""
        if redo == "places" and self.before is not None:
            self.groups = continuity.joined_groups(self.groups, self.weights)
        else:
            self._regroup()
        self.pinned[:] = False
        centres = arrange(self._links(), self.sizes, self.frame, None, self.progress)
        self.centres = continuity.facing(centres, self.centres, self.frame)
        self._colour_loners()

    def following(self, absent: int) -> None:
        """Move as few as possible. `absent` is how many on the class list have not answered."""
        centres = None
        if continuity.is_settled(self.was, absent):
            self.groups = continuity.joined_groups(self.groups, self.weights)
            centres = self._with_nobody_moved()
        else:
            self._regroup()
        if centres is None:
            earlier = Earlier(self.shares, self.pinned, central=(self.was < 0) & self.alone)
            centres = arrange(self._links(), self.sizes, self.frame, earlier, self.progress)
        self.centres = centres
        self._colour_loners()

    def _with_nobody_moved(self) -> np.ndarray | None:
        """The last drawing's centres, with latecomers in its free places; None if that won't do."""
        assert self.before is not None
        is_new = self.was < 0
        if (is_new & self.alone).any():  # the one free place may be a corner, which shows them up
            return None
        frame = self.before.frame
        centres = fitted_in(self.shares * frame, self._links(), self.sizes, frame)
        if centres is None:
            return None
        self.frame = frame
        has_a_name_grown = (self.sizes > self.before.sizes[self.was])[~is_new].any()
        if has_a_name_grown:
            return separated(centres, self.sizes, frame, priority=self.pinned.astype(int))
        return centres

    def disguise(self, seed: int) -> None:
        """Move everyone and change the colours, or whoever saw the names would know each animal."""
        if not len(self.sizes):
            return
        seen = self._last_seen()
        if self.before is not None and self.before.hides_names:  # it is only tidied
            tries = continuity.shuffles(self.centres, self.groups, seed)
            places = min(tries, key=lambda each: float(np.linalg.norm(each - seen, axis=1).sum()))
        else:
            tries = continuity.shuffles(self.frame - self.centres, self.groups, seed)
            places = max(tries, key=lambda each: float(np.linalg.norm(each - seen, axis=1).min()))
            count = max(self.groups.max() + 1, 2)
            self.groups = np.where(self.groups == NO_GROUP, NO_GROUP, (self.groups + 1) % count)
        self.centres = separated(places, self.sizes, self.frame)

    def came_from(self) -> np.ndarray | None:
        """Where the names glide from; None if nobody has moved."""
        start = self._last_seen()
        return None if np.allclose(start, self.centres) else start

    def earlier_pairs(self) -> set[tuple[int, int]] | None:
        """The arrows before a latecomer or a new k; None where so much is new that nothing is."""
        if self.before is None or (self.was < 0).sum() > MOST_LATECOMERS:
            return None
        if self.before.network.settings.k is None:
            return None
        now = dict(zip(self.was.tolist(), range(len(self.was))))
        pairs = (arrow[:2] for arrow in self.before.arrows)
        return {(now.get(start, -1), now.get(end, -1)) for start, end in pairs}

    def _last_seen(self) -> np.ndarray:
        """Where everyone stood before; a newcomer, where they stand now."""
        return np.where(np.isnan(self.shares), self.centres, self.shares * self.frame)

    def _regroup(self) -> None:
        self.groups = renumbered(taste_groups(self.network), self.groups)

    def _links(self) -> sp.csr_matrix:
        """The wished-for length of each arrow.

        Someone with no arrows gets four unseen ones, to different groups, and so stands among them.
        """
        starts, ends = self.weights.nonzero()
        in_one_group = self.groups[starts] == self.groups[ends]
        # A neighbor who only fills a place is mostly of another group. Left to stand apart, such
        # neighbors would give the child who shares nothing the longest lines of all.
        only_fills = self.network.weights.toarray()[starts, ends] == 0
        lengths = np.where(in_one_group | only_fills, 1.0, 1.8)
        links = sp.lil_matrix(sp.csr_matrix((lengths, (starts, ends)), self.weights.shape))
        others = np.flatnonzero(~self.alone)
        others = others[np.argsort(self.groups[others], kind="stable")]
        if len(others):
            far_apart = np.arange(4) * len(others) // 4
            for turn, person in enumerate(np.flatnonzero(self.alone)):
                links[person, others[(far_apart + turn) % len(others)]] = 1.4
        return links.tocsr()

    def _colour_loners(self) -> None:
        """Someone with no arrows takes the colour of whoever is nearest, so as not to stand out."""
        grouped = np.flatnonzero(self.groups != NO_GROUP)
        if len(grouped):
            loners = np.flatnonzero(self.alone & (self.groups == NO_GROUP))
            nearest = cdist(self.centres[loners], self.centres[grouped]).argmin(axis=1)
            self.groups[loners] = self.groups[grouped[nearest]]
