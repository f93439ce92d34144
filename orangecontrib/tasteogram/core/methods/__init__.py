"""Every way of recommending, by the name that `--method` takes.

    the common face   `base` (a method), `scorer` (what it supplies), `model` (what users ask)
    baselines         `popular`, `averages`
    kNN               `similar_people`, `similar_items`, `rating_neighbors`
    linear            `linear`, which `ease`, `walk` and `als` build on
    factorization     `profiles`, which `factorization` and `bayesian` build on
    content           `content`
    sequential        `sequential`: what comes next
    social            `social`: whom to follow
    automatic         `auto`, which blends the linear ones

The other files are steps that several methods share.
"""

from typing import NoReturn

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.als import Als
from orangecontrib.tasteogram.core.methods.auto import Auto
from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.ease import Ease
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.sequential import WhatNext
from orangecontrib.tasteogram.core.methods.similar_items import SimilarItems
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.methods.social import SharedContacts
from orangecontrib.tasteogram.core.methods.walk import Walk
from orangecontrib.tasteogram.i18n import _


class UnknownMethod(Refusal, KeyError):
    __str__ = Refusal.__str__  # a KeyError would put its text in quotation marks


class Methods(dict[str, type[Method]]):
    def __missing__(self, name: object) -> NoReturn:
        message = _("There is no method {name}. The methods are: {names}.")
        raise UnknownMethod(message.format(name=name, names=", ".join(self)))


METHODS = Methods(
    {
        "popular": Popular,
        "similar-people": SimilarPeople,
        "similar-items": SimilarItems,
        "content": Content,
        "ease": Ease,
        "als": Als,
        "walk": Walk,
        "next": WhatNext,
        "shared-contacts": SharedContacts,
        "rating-neighbors": RatingNeighbors,
        "factorization": Factorization,
        "bayesian": Bayesian,
        "averages": MeanAndBiases,
        "auto": Auto,
    }
)

BY_ATTRIBUTES = ("content", "auto")
"""The methods that go by the items' attributes, and so take their `kinds`."""
