"""From the inputs of Combine Networks to all that it shows and sends."""

from dataclasses import dataclass

import numpy as np
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.combining import Combination, combine, layers_of
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.explaining.sentences import people_text, tie_rule
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.signals.networks import to_neighbors, to_network


@dataclass(frozen=True, eq=False)
class Merged:
    inputs: dict[int, Network]
    """By the number of the wire; wires that carry nothing are left out."""
    about: dict[int, str]
    combination: Combination
    network: Network

    def warnings(self, titles: list[str]) -> list[str]:
        """Who is missing from which network, and what else was left out."""
        found, layers = [], self.combination.layers
        for wire, layer in zip(self.inputs, layers):
            others = [other.present for other in layers if other is not layer]
            shared = layer.present & np.any(others, axis=0)
            if layer.present.any() and np.any(others) and not shared.any():
                sentence = _(
                    "{network} has no name in common with the other networks. "
                    "Check that they are all of the same people."
                )
                found.append(sentence.format(network=titles[wire]))
            if missing := layer.missing:
                sentence = ngettext(
                    "{count} person is missing from {network}: {names}.",
                    "{count} people are missing from {network}: {names}.",
                    len(missing),
                )
                names = listing(missing, 40)
                found.append(sentence.format(count=len(missing), network=titles[wire], names=names))
            if layer.negative:
                sentence = ngettext(
                    "{count} link in {network} has a negative weight and is left out.",
                    "{count} links in {network} have negative weights and are left out.",
                    layer.negative,
                )
                found.append(sentence.format(count=layer.negative, network=titles[wire]))
        if not any(self.combination.shares):
            found.append(_("All the weights are 0, so nobody is linked. Move a slider up."))
        return found

    def notes(self) -> list[str]:
        network = self.combination.network
        notes = [
            _size(network),
            _(
                "Weights are brought to one scale and added up. In Recommendations, "
                "a vote counts as much as its link."
            ),
        ]
        if network.has_ties is not None and network.has_ties.any():
            notes.append(tie_rule())
        return notes


def merge(
    inputs: dict[int, Network],
    importances: list[int],
    k: int | None,
    last: Merged | None,
    progress: Progress,
) -> Merged:
    """Combine the networks; if they are those of the `last` time, they are not matched again."""
    if last is not None and last.inputs == inputs:
        layers, about = last.combination.layers, last.about
    else:
        networks: dict[int, Neighbors] = {}
        for wire, network in inputs.items():
            progress(0.3 * len(networks) / len(inputs))
            networks[wire] = to_neighbors(network)
        layers = layers_of(list(networks.values()), part(progress, 0.3, 0.7))
        about = {wire: _about(network) for wire, network in networks.items()}
    progress(0.7)
    combination = combine(layers, [importances[wire] for wire in inputs], k)
    return Merged(inputs, about, combination, to_network(combination.network))


def _size(network: Neighbors) -> str:
    count = network.weights.nnz
    links = ngettext("{count} link", "{count} links", count).format(count=count)
    return listing([people_text(len(network.people)), links])


def _about(network: Neighbors) -> str:
    """Its size and, if it was made from picks, a few of them, to know it by."""
    data = network.data
    if data is None or not data.picks.nnz:
        return _size(network)
    favourites = data.favourites[:2]
    picks = _("From picks such as {titles}").format(titles=listing(data.items.at(favourites)))
    return f"{_size(network)}\n{picks}"
