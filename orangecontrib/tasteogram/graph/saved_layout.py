"""Where a drawing's names stand, in a form that can be stored and followed on another day."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.graph.continuity import are_mostly_known


class Spot(NamedTuple):
    """The centre of one name, and its group."""

    x: float
    y: float
    group: int


NOWHERE = Spot(np.nan, np.nan, NO_GROUP)


class SavedLayout(NamedTuple):
    """It is stored as JSON, so the fields' order is part of the format."""

    spots: Mapping[str, Spot]
    frame: tuple[float, float]
    hides_names: bool

    def renamed(self, new_names: Mapping[str, str]) -> "SavedLayout":
        """The layout under other names. Whoever has no new name is left out."""
        spots = {new_names[name]: spot for name, spot in self.spots.items() if name in new_names}
        return self._replace(spots=spots)

    def recalled(self, network: Neighbors, sizes: np.ndarray) -> "RecalledDrawing | None":
        """Put today's people at their spots; or give None if most of them have none."""
        spots = [self.spots.get(name, NOWHERE) for name in network.people]
        is_known = np.array([spot is not NOWHERE for spot in spots])
        was = np.where(is_known, np.arange(len(spots)), -1)
        if not are_mostly_known(was):
            return None
        return RecalledDrawing(
            network=network,
            was=was,
            group_of=np.array([spot.group for spot in spots]),
            frame=np.array(self.frame),
            sizes=sizes,
            centres=np.array([(spot.x, spot.y) for spot in spots]),
            hides_names=self.hides_names,
        )

    @classmethod
    def restored(cls, stored: list) -> "SavedLayout":
        spots, (width, height), hides_names = stored
        return cls(
            {
                str(key): Spot(float(x), float(y), int(group))
                for key, (x, y, group) in spots.items()
            },
            (float(width), float(height)),
            bool(hides_names),
        )


@dataclass(frozen=True, eq=False)
class RecalledDrawing:
    """A saved layout as the `LastDrawing` that a new one follows."""

    network: Neighbors
    was: np.ndarray
    """Each person's own position, or -1 for one who has no spot."""
    group_of: np.ndarray
    frame: np.ndarray
    sizes: np.ndarray
    centres: np.ndarray
    hides_names: bool
    arrows: tuple[tuple, ...] = ()
    pinned: frozenset[str] = frozenset()
