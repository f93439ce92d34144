"""The made-up examples that are worked by hand, on the screen and on paper alike."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.datasets.titles import cover_name, retitled
from orangecontrib.tasteogram.experiments.training import Training
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid, fill
from orangecontrib.tasteogram.i18n import ENGLISH, _, language, pgettext, speaking
from orangecontrib.tasteogram.reading import read, read_items

FOUR_PUPILS = {
    "Ana": ("cars", "frozen", "moana", "up"),
    "Bor": ("frozen", "moana", "shrek", "up"),
    "Cvetka": ("cars", "coco", "frozen", "shrek"),
    "Dev": ("coco", "minions", "rio", "up"),
}
"""Cards are named by their pictures, as titles are in the reader's language."""
TWO_NEIGHBORS = SimilarPeople(2, always=True)
TWO_RATERS = RatingNeighbors(2, "people", "manhattan", adjusted=False, plain=True)
BLANKS = (("Ana", "kung-fu-panda"), ("Ema", "shrek"))
"""The cells that pupils fill in. Neither has a tie for the second neighbor."""
PEOPLE_PROFILES = {"Ana": (0.2, 0.6), "Bor": (1.2, 1.2), "Cvetka": (1.2, 0.6), "Dev": (1.0, 0.0)}
ITEM_PROFILES = {"aladdin": (0.9, 0.8), "mulan": (1.0, 2.0), "tangled": (2.0, 1.0)}


def _titles(cards: Preferences) -> dict[str, str]:
    """The cards' titles, by the names of their pictures."""
    return dict(zip(map(cover_name, cards.pictures), cards.items))


def _sample(source: str, reader: Callable[[str], Preferences] = read) -> Preferences:
    """Read a bundled sample. Only its titles are translated, as pupils see nothing else of it."""
    with speaking(ENGLISH):
        data = reader(source)
    return retitled(data, language())


def four_pupils() -> Preferences:
    """The picks with which the idea is first shown."""
    cards = _sample(DEFAULT_ITEMS.source, read_items)
    titles = _titles(cards)
    picks = {name: [titles[cover] for cover in covers] for name, covers in FOUR_PUPILS.items()}
    return Preferences.from_picks(picks, cards.items, pictures=cards.pictures)


def four_patterns() -> Features:
    """Four knitting patterns with two attributes. Distances are measured from the first."""
    cards = _sample("sample:four-patterns", read_items)
    attributes = {pgettext("sample", name): cells for name, cells in cards.attributes.items()}
    return Features(replace(cards, attributes=attributes))


def small_grid() -> tuple[FilledGrid, list[tuple[int, int]]]:
    """A small grid of ratings with its predictions, and the row and column of each of BLANKS."""
    filled = fill(_sample("sample:small-ratings"), TWO_RATERS)
    data = filled.model.data
    titles = _titles(data)
    blanks = [
        (data.people.position[name], data.items.position[titles[cover]]) for name, cover in BLANKS
    ]
    return filled, blanks


def unfilled(filled: FilledGrid) -> FilledGrid:
    """The grid with only its given ratings."""
    return replace(filled, values=np.where(filled.given, filled.values, np.nan))


def by_hand() -> Training:
    """A training that has not begun: four ratings, and profiles that are a poor guess at them."""
    data = _sample("sample:four-ratings")
    titles = _titles(data)
    method = Factorization(
        passes=40,
        regularization=0.0,
        biases=False,
        names=(_("romance"), _("action")),
        people=tuple(PEOPLE_PROFILES.items()),
        items=tuple((titles[cover], profile) for cover, profile in ITEM_PROFILES.items()),
    )
    return Training(data, method, 0)
