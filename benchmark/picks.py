"""How many picks a set of cards needs: python -m benchmark.picks

Made-up classes of 26 have four tastes. Each card suits one of them, and some cards are more famous
than others. The measure is the share of the recommendations that rest on a single vote.
"""

import numpy as np

from benchmark.common import row, table
from orangecontrib.tasteogram import METHODS, Preferences
from orangecontrib.tasteogram.classroom.rules import usual_picks

PUPILS, TASTES, CLASSES = 26, 4, 200
LIKING = 5
"""A pupil is so many times likelier to pick a card of their own taste."""


def single_votes(cards, picks):
    random, single, listed = np.random.default_rng(0), 0, 0
    for _class in range(CLASSES):
        suits = np.arange(PUPILS)[:, None] % TASTES == np.arange(cards) % TASTES
        chances = random.lognormal(0, 0.7, cards) * np.where(suits, LIKING, 1)
        order = np.argsort(random.exponential(size=chances.shape) / chances, axis=1)
        data = Preferences.from_matrix(np.argsort(order, axis=1) < picks)
        scores = METHODS["similar-people"]().fit(data).lists(5).scores
        single, listed = single + (scores == 1).sum(), listed + (scores > 0).sum()
    return single / listed


def main():
    aim = single_votes(60, 7)
    table("cards", "a tenth", "single votes", "the rule", "single votes", "nearest to 7 of 60")
    for cards in (20, 30, 40, 60, 100, 200, 300):
        tenth, usual = round(cards / 10), usual_picks(cards)
        shares = {n: single_votes(cards, n) for n in {tenth, *range(usual - 2, usual + 3)}}
        best = min(shares, key=lambda n: abs(shares[n] - aim))
        row(cards, tenth, f"{shares[tenth]:.0%}", usual, f"{shares[usual]:.0%}", best)


if __name__ == "__main__":
    main()
