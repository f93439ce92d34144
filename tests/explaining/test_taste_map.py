import numpy as np
import pytest

from orangecontrib.tasteogram import Preferences
from orangecontrib.tasteogram.explaining.taste_map import COLUMNS, taste_map


def class_of_two_tastes():
    """Even pupils like the even cards. Each knows about half of the 24; card 0 is known to two."""
    random = np.random.default_rng(0)
    likes = np.add.outer(range(26), range(24)) % 2 == 0
    stars = np.where(likes, 4, 1) + random.integers(0, 2, likes.shape)
    stars = np.where(random.random(likes.shape) < 0.5, stars, np.nan)
    stars[:, 0] = [5, 1, *[np.nan] * 24]
    return Preferences.from_matrix(stars)


def test_the_strongest_taste_runs_across_and_no_card_covers_another():
    cards = taste_map(class_of_two_tastes())
    assert len({(card.item % 2 == 0) == (card.column < COLUMNS / 2) for card in cards}) == 1
    assert len({card[1:] for card in cards}) == len(cards) == 16


def test_a_card_that_only_two_rated_is_not_on_it():
    assert 0 not in [card.item for card in taste_map(class_of_two_tastes())]


@pytest.mark.parametrize("stars", [np.full((9, 9), 5.0), np.eye(2, 9) + 3, np.eye(9, 5) + 3])
def test_too_few_or_too_alike_give_no_map(stars):
    assert taste_map(Preferences.from_matrix(stars, rated=True)) == []
