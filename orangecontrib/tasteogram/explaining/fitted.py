"""A model that is ready to be shown: from a network or a method, with names or pseudonyms."""

import copy
from dataclasses import dataclass, replace

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.similar_people import (
    SimilarPeople,
    SimilarPeopleModel,
    matched,
)
from orangecontrib.tasteogram.core.names import match_key, without_accents
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.i18n import _, listing, ngettext


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    method: Method | None
    """What would make the model again from other picks; None if that is not known."""
    strangers: tuple[str, ...] = ()
    """Those who are in the network but not in the data."""
    unlinked: tuple[str, ...] = ()
    """Those who are in the data but not in the network."""

    def mismatches(self, hide_names: bool) -> list[str]:
        """Sentences that name those whom only the network, or only the data, has."""
        strangers = strangers_text(len(self.strangers))
        unlinked = ngettext(
            "{count} person in the item table is not in the network: {names}.",
            "{count} people in the item table are not in the network: {names}.",
            len(self.unlinked),
        )
        sentences = []
        for sentence, names in ((strangers, self.strangers), (unlinked, self.unlinked)):
            if names:
                shown = _("(names hidden)") if hide_names else listing(names)
                sentences.append(sentence.format(count=len(names), names=shown))
        return sentences


def strangers_text(count: int) -> str:
    """That the network has people whom the data lacks; with places for {count} and {names}."""
    return ngettext(
        "{count} person in the network is not in the item table: {names}. "
        "Connect the same class to both inputs.",
        "{count} people in the network are not in the item table: {names}. "
        "Connect the same class to both inputs.",
        count,
    )


def fitted_by(method: Method, data: Preferences, title: str, progress: Progress) -> Fitted:
    """Fit a method, with titles from the column `title`."""
    return Fitted(method.fit(data.titled_by(title), progress), method)


def fitted_already(model: Model, title: str, progress: Progress) -> Fitted:
    """A model that was made elsewhere, with titles from the column `title`."""
    data = model.data.titled_by(title)
    if model.network is None:
        titled = copy.copy(model)
        titled.data = data
        return Fitted(titled, model.method)
    method = SimilarPeople.making(model.network)
    if data is model.data:
        return Fitted(model, method)
    # Its lists must be the paper's, where equal votes go by the titles that are shown.
    return fitted_by(method, data, "", progress)


def fitted_along(network: Neighbors, data: Preferences, title: str) -> Fitted:
    """Let people vote along a network's arrows, with titles from the column `title`."""
    data = network.settings.picks_in(data)
    titled = data.titled_by(title).in_name_order()
    network, strangers, unlinked = matched(network, titled)
    method = None
    if network.data is not None and _same_picks(network.data, data):
        method = SimilarPeople.making(network)
        network = replace(network, data=titled)
    return Fitted(SimilarPeopleModel(titled, network), method, tuple(strangers), tuple(unlinked))


def _same_picks(one: Preferences, other: Preferences) -> bool:
    one = one.in_name_order()
    other = other.in_name_order()
    return one.items == other.items and (one.picks != other.picks).nnz == 0


class ShownNames:
    """The people of a model as they are shown: by name or by pseudonym, in that order."""

    def __init__(self, model: Model, hide_names: bool) -> None:
        self.hide_names = hide_names
        self.model = on_screen(model, hide_names)
        self.names = self.model.data.people
        ids = self.model.data.person_ids or {}
        names = self.names.at(self.names.order)
        self._keys = [_plain(f"{name} {ids.get(name, '')}") for name in names]

    def search(self, text: str) -> np.ndarray:
        """The positions of those whose name or id has `text`, letter case and accents aside."""
        wanted = _plain(text)
        if not wanted:
            return self.names.order
        return self.names.order[np.array([wanted in key for key in self._keys], dtype=bool)]


def _plain(name: str) -> str:
    return without_accents(match_key(name))
