"""From the inputs of Combine Networks to all that it shows and sends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import scipy.sparse as sp
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.groups.combining import Combination, Layer, combine, layers_of
from orangecontrib.tasteogram.core.groups.pooling import are_different_people, told_apart
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.explaining.pseudonyms import pseudonyms
from orangecontrib.tasteogram.explaining.sentences import people_text, tie_rule
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.signals.networks import to_neighbors, to_network

MOST_NAMED = 40


class CombineRequest(NamedTuple):
    networks: dict[int, Network]
    """The networks by the number of their wire. Wires that carry nothing are left out."""
    importances: list[int]
    """The weight of each wire, whether it carries a network or not."""
    k: int | None
    """How many of each person's strongest links to keep, or None for all."""
    apart: bool | None
    """Whether the networks are of different people, or None to judge that by their names."""


class MatchedNetworks(NamedTuple):
    """The networks laid over one list of people. This does not depend on their weights."""

    layers: list[Layer]
    descriptions: dict[int, str]
    """A few words on each network, by the number of its wire."""
    are_apart: bool
    """Whether they were taken to be of different people."""
    class_key: str
    """What chooses the animals for hidden names. It is from the first network made of picks."""


@dataclass(frozen=True, eq=False)
class CombinedNetworks:
    request: CombineRequest
    matched: MatchedNetworks
    combination: Combination
    network: Network

    def warnings(self, titles: list[str]) -> list[str]:
        """Say who is missing from which network, and what else was left out.

        `titles` has a title for each wire.
        """
        warnings = []
        are_apart = self.matched.are_apart
        if are_apart and self.request.apart is None:
            warnings.append(
                _(
                    "The networks share few names, so they are taken to be of different people, "
                    "and two of one name stay two. To link two classes, use Pool Classes."
                )
            )
        for wire, layer in zip(self.request.networks, self.combination.layers):
            if layer.missing and not are_apart:
                warnings.append(_missing_text(layer.missing, titles[wire]))
            if layer.negative:
                warnings.append(_negative_text(layer.negative, titles[wire]))
        if not any(self.combination.shares):
            warnings.append(_("All the weights are 0, so nobody is linked. Move a slider up."))
        return warnings

    def notes(self) -> list[str]:
        network = self.combination.network
        notes = [
            _size_text(network),
            _(
                "Weights are brought to one scale and added up. In Recommendations, "
                "a vote counts as much as its link."
            ),
        ]
        if network.has_ties is not None and network.has_ties.any():
            notes.append(tie_rule())
        return notes


@disguised.register
def _disguise_combined(result: CombinedNetworks) -> CombinedNetworks:
    """Put animals for the names, and sort by them, so that no place tells who is who."""
    network = result.combination.network
    animals = pseudonyms(network.people, result.matched.class_key)
    order = animals.order
    people = Names.ordered(animals.at(order))

    def reordered(weights: sp.csr_matrix) -> sp.csr_matrix:
        return weights[order][:, order]

    layers = [
        replace(
            layer, people=people, present=layer.present[order], weights=reordered(layer.weights)
        )
        for layer in result.combination.layers
    ]
    shown = Neighbors(people, reordered(network.weights), network.settings, network.has_ties)
    return replace(result, combination=Combination(layers, result.combination.shares, shown))


def combine_networks(
    request: CombineRequest, last: CombinedNetworks | None, progress: Progress
) -> CombinedNetworks:
    """Add up the networks. If only the weights or k differ from `last`, keep its matching."""
    if (
        last is not None
        and last.request.networks == request.networks
        and last.request.apart == request.apart
    ):
        matched = last.matched
    else:
        matched = _match(request, part(progress, 0, 0.7))
    progress(0.7)
    importances = [request.importances[wire] for wire in request.networks]
    combination = combine(matched.layers, importances, request.k)
    return CombinedNetworks(request, matched, combination, to_network(combination.network))


def _match(request: CombineRequest, progress: Progress) -> MatchedNetworks:
    """Find out who is who across the networks, and lay each over all of the people."""
    networks: dict[int, Neighbors] = {}
    for wire, network in request.networks.items():
        progress(0.4 * len(networks) / len(request.networks))
        networks[wire] = to_neighbors(network)

    names = [network.people for network in networks.values()]
    are_apart = are_different_people(names) if request.apart is None else request.apart
    if are_apart:
        names = told_apart(names, [str(wire + 1) for wire in networks])
    renamed = [replace(network, people=own) for network, own in zip(networks.values(), names)]
    class_keys = (network.data.class_key for network in networks.values() if network.data)
    return MatchedNetworks(
        layers=layers_of(renamed, part(progress, 0.4, 1)),
        descriptions={wire: _describe(network) for wire, network in networks.items()},
        are_apart=are_apart,
        class_key=next(class_keys, ""),
    )


def _describe(network: Neighbors) -> str:
    """Give a network's size and, to know it by, two of the picks that it was made from."""
    data = network.data
    if data is None or not data.picks.nnz or data.items_are_people:  # names are never quoted
        return _size_text(network)
    titles = listing(data.items.at(data.favourites[:2]))
    picks = _("From picks such as {titles}").format(titles=titles)
    return f"{_size_text(network)}\n{picks}"


def _size_text(network: Neighbors) -> str:
    count = network.weights.nnz
    links = ngettext("{count} link", "{count} links", count).format(count=count)
    return listing([people_text(len(network.people)), links])


def _missing_text(names: Sequence[str], network: str) -> str:
    sentence = ngettext(
        "{count} person is missing from {network}: {names}.",
        "{count} people are missing from {network}: {names}.",
        len(names),
    )
    return sentence.format(count=len(names), network=network, names=listing(names, MOST_NAMED))


def _negative_text(count: int, network: str) -> str:
    sentence = ngettext(
        "{count} link in {network} has a negative weight and is left out.",
        "{count} links in {network} have negative weights and are left out.",
        count,
    )
    return sentence.format(count=count, network=network)
