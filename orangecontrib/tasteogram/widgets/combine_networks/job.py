"""From the inputs of Combine Networks to all that it shows and sends."""

from dataclasses import dataclass, replace

from orangecontrib.network import Network

from orangecontrib.tasteogram.core.grouping.combining import Combination, combine, layers_of
from orangecontrib.tasteogram.core.grouping.pooling import are_different_people, told_apart
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.explaining.pseudonyms import pseudonyms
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
    apart: bool | None
    """Whether the networks were asked to be of different people; None to judge by their names."""
    are_apart: bool
    class_key: str
    """Of the first network that was made from picks."""

    def warnings(self, titles: list[str]) -> list[str]:
        """Who is missing from which network, and what else was left out."""
        found, layers = [], self.combination.layers
        if self.are_apart and self.apart is None:
            found.append(
                _(
                    "The networks share few names, so they are taken to be of different people, "
                    "and two of one name stay two. To link two classes, use Pool Classes."
                )
            )
        for wire, layer in zip(self.inputs, layers):
            if (missing := layer.missing) and not self.are_apart:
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


@disguised.register
def _merged(merged: Merged) -> Merged:
    """With animals for names, and in their order."""
    network = merged.combination.network
    animals = pseudonyms(network.people, merged.class_key)
    people, rows = Names.ordered(animals.at(animals.order)), animals.order
    layers = [
        replace(
            each, people=people, present=each.present[rows], weights=each.weights[rows][:, rows]
        )
        for each in merged.combination.layers
    ]
    shown = Neighbors(people, network.weights[rows][:, rows], network.settings, network.has_ties)
    return replace(merged, combination=Combination(layers, merged.combination.shares, shown))


def merge(
    inputs: dict[int, Network],
    importances: list[int],
    k: int | None,
    apart: bool | None,
    last: Merged | None,
    progress: Progress,
) -> Merged:
    """Combine the networks; if they are those of the `last` time, they are not matched again."""
    if last is not None and (last.inputs, last.apart) == (inputs, apart):
        layers, about, are_apart = last.combination.layers, last.about, last.are_apart
        key = last.class_key
    else:
        networks: dict[int, Neighbors] = {}
        for wire, network in inputs.items():
            progress(0.3 * len(networks) / len(inputs))
            networks[wire] = to_neighbors(network)
        names = [network.people for network in networks.values()]
        if are_apart := are_different_people(names) if apart is None else apart:
            names = told_apart(names, [str(wire + 1) for wire in networks])
        renamed = [replace(each, people=own) for each, own in zip(networks.values(), names)]
        layers = layers_of(renamed, part(progress, 0.3, 0.7))
        about = {wire: _about(network) for wire, network in networks.items()}
        key = next((each.data.class_key for each in networks.values() if each.data), "")
    progress(0.7)
    combination = combine(layers, [importances[wire] for wire in inputs], k)
    return Merged(
        inputs, about, combination, to_network(combination.network), apart, are_apart, key
    )


def _size(network: Neighbors) -> str:
    count = network.weights.nnz
    links = ngettext("{count} link", "{count} links", count).format(count=count)
    return listing([people_text(len(network.people)), links])


def _about(network: Neighbors) -> str:
    """Its size and, if it was made from picks that are not names, a few of them, to know it by."""
    data = network.data
    if data is None or not data.picks.nnz or data.items_are_people:
        return _size(network)
    favourites = data.favourites[:2]
    picks = _("From picks such as {titles}").format(titles=listing(data.items.at(favourites)))
    return f"{_size(network)}\n{picks}"
