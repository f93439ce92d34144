"""Several networks of the same people as one.

    weight(a, b) = the sum, over the networks, of share * weight there / the network's unit

A network's *unit* is the weight of a typical person's strongest link (the median), so that
similarities, counts of messages and links with no weight can be added up. Its *share* is its
importance divided by the sum of all importances. A link that a network lacks adds nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, united
from orangecontrib.tasteogram.core.neighbors import Neighbors, NetworkSettings, k_largest_sparse
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _

HEAVIEST = 1e30
"""Anything heavier stands for infinity."""


@dataclass(frozen=True, eq=False)
class Layer:
    """One network, over the people of all the networks."""

    people: Names
    """Everyone, in name order; the same in all layers."""
    present: np.ndarray
    """For each of them, whether this network has them."""
    weights: sp.csr_matrix
    """The links' weights, in the network's own unit. All are above 0."""
    negative: int
    """So many links were left out because their weight is below 0."""

    @property
    def missing(self) -> list[str]:
        return self.people.at(np.flatnonzero(~self.present))


class Link(NamedTuple):
    name: str
    weight: float
    parts: list[float]
    """What each layer adds to the weight."""


@dataclass(frozen=True, eq=False)
class Combination:
    layers: Sequence[Layer]
    shares: list[float]
    network: Neighbors

    def links(self, person: int, most: int) -> list[Link]:
        """The person's strongest links, with where their weight comes from."""
        rows = [dict(zip(*row_of(layer.weights, person))) for layer in self.layers]
        links = []
        for other in self.network.of(person)[:most]:
            parts = [share * row.get(other.position, 0.0) for share, row in zip(self.shares, rows)]
            links.append(Link(other.name, other.weight, parts))
        return links


def layers_of(networks: Sequence[Neighbors], progress: Progress = unwatched) -> list[Layer]:
    """Match the networks' people by name, and bring their weights to one scale."""
    everyone, places = united(network.people for network in networks)
    people = Names.ordered(everyone.at(everyone.order))
    layers = []
    for i, (network, place) in enumerate(zip(networks, places)):
        progress(0.5 + i / len(networks) / 2)
        layers.append(_layer(network, people, everyone.rank[place]))
    return layers


def _layer(network: Neighbors, people: Names, place: np.ndarray) -> Layer:
    """One network over all the `people`. `place` has where each of its own is among them."""
    arrows = network.weights.tocoo()
    values = arrows.data.astype(float)
    if (values > HEAVIEST).any():
        raise Refusal(_("A link has an infinite weight. Replace it with a number."))
    if network.data is None and not values.any():  # all 0 is a way to say "no weights"
        values = np.ones(len(values))
    kept = values > 0
    where = (place[arrows.row[kept]], place[arrows.col[kept]])
    weights = sp.csr_matrix((values[kept], where), shape=(len(people), len(people)))
    if weights.nnz:
        strongest = weights.max(axis=1).toarray()
        weights.data /= np.median(strongest[strongest > 0])
    present = np.zeros(len(people), dtype=bool)
    present[place] = True
    return Layer(people, present, weights, int((values < 0).sum()))


def combine(
    layers: Sequence[Layer], importances: Sequence[float], k: int | None = None
) -> Combination:
    """Add up one or more layers; with `k`, keep only each person's k strongest links."""
    people = layers[0].people
    total = sum(importances)
    shares = [importance / total if total else 0.0 for importance in importances]
    weights = sp.csr_matrix((len(people), len(people)))
    for layer, share in zip(layers, shares, strict=True):
        weights = weights + share * layer.weights
    weights.eliminate_zeros()
    weights.sort_indices()
    # Weighted, or the importances would change no recommendation while all links are kept.
    settings = NetworkSettings(k, weighted=True)
    if k is None:
        return Combination(layers, shares, Neighbors(people, weights, settings))
    arrows, has_ties = k_largest_sparse(people, weights, k)
    return Combination(layers, shares, Neighbors(people, arrows, settings, has_ties))
