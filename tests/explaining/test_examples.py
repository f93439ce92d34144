import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, neighbors, read
from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.explaining.fitted import ShownNames, fitted_along, fitted_by
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.explaining.worked_example import with_changes, worked_example


def test_equally_similar_items_are_listed_from_the_next_in_the_alphabet():
    data = Preferences.from_picks({"Ana": "abcde", "Bo": "abcde"})
    found = (
        ItemComparison(data, "picks", METHODS["content"](), METHODS["similar-items"](), unwatched)
        .by_picks(2)
        .found
    )
    assert data.items.at(each.item for each in found) == list("deab")


def test_what_if_gives_a_rated_item_the_top_rating():
    data = Preferences.from_matrix([[4, np.nan], [2, 3]], ["Ana", "Bo"], ["Up", "Cars"])
    assert with_changes(data, 0, {"Up", "Cars"}).values[0].toarray().tolist() == [[0, 5]]


def test_a_network_from_other_picks_cannot_be_made_again():
    data = Preferences.from_picks({"Ana": "ab", "Bo": "bc"})
    other = Preferences.from_picks({"Ana": "ac", "Bo": "bc"})
    assert fitted_along(neighbors(data, 1), data, "").method == METHODS["similar-people"](k=1)
    assert fitted_along(neighbors(data, 1), other, "").method is None


@pytest.mark.slow
def test_what_if_marks_as_new_only_what_the_change_brought_in(quick_auto):
    data = read("sample:food-world-cup").select(range(120))
    fitted = fitted_by(METHODS["auto"](), data, "", unwatched)
    model, names, beside_the_change = fitted.model, ShownNames(fitted.model, False), 0
    for person in range(120):
        items, stars = row_of(model.data.values, person)
        ratings = dict(zip(model.data.items.at(items), stars))
        own = set(model.lists(3, np.array([person])).items[0])
        as_newcomer = {found.position for found in model.recommend_for(ratings, 3)}
        example = worked_example(fitted, names, person, 3, changed={model.data.items[items[0]]})
        shown = {found.position for found in example.tally}
        assert example.new_items == shown - own - as_newcomer
        beside_the_change += len(shown & as_newcomer - own)
    assert beside_the_change
