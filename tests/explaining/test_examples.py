import numpy as np

from orangecontrib.tasteogram import METHODS, Preferences, neighbors
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.explaining.fitted import fitted_along
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.explaining.worked_example import with_changes


def test_equally_similar_items_are_listed_from_the_next_in_the_alphabet():
    data = Preferences.from_picks({"Ana": "abcde", "Bo": "abcde"})
    found = ItemComparison(data, "picks", METHODS["content"](), False, unwatched).by_picks(2).found
    assert data.items.at(each.item for each in found) == list("deab")


def test_what_if_gives_a_rated_item_the_top_rating():
    data = Preferences.from_matrix([[4, np.nan], [2, 3]], ["Ana", "Bo"], ["Up", "Cars"])
    assert with_changes(data, 0, {"Up", "Cars"}).values[0].toarray().tolist() == [[0, 5]]


def test_a_network_from_other_picks_cannot_be_made_again():
    data = Preferences.from_picks({"Ana": "ab", "Bo": "bc"})
    other = Preferences.from_picks({"Ana": "ac", "Bo": "bc"})
    assert fitted_along(neighbors(data, 1), data, "").method == METHODS["similar-people"](k=1)
    assert fitted_along(neighbors(data, 1), other, "").method is None
