"""Scripted classes take the blind test."""

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.experiments.blind_test import Design, outcome
from orangecontrib.tasteogram.explaining.blind_test_sentences import verdict

SOURCES = Design().sources


def tallies(hands, likes, sources=3):
    found = []
    for name, hand in hands.items():
        said = [(likes(name, title), offered) for title, offered in hand]
        own = [[liked for liked, by in said if source in by] for source in range(sources)]
        found.append(tuple((sum(each), len(each)) for each in own))
    return found


def test_a_card_that_two_sources_offer_is_shown_once_and_counts_for_both():
    data = read()
    hands, lists = (
        Design().deal(data, 0),
        [METHODS[n]().fit(data).recommend(3) for n in ("similar-people", "popular")],
    )
    for name, hand in hands.items():
        titles, picked = [title for title, _by in hand], data.picked_by(data.people.position[name])
        assert len(set(titles)) == len(titles)
        assert not set(titles) & set(data.items.at(picked))
        for source, own in enumerate(lists):
            assert {t for t, by in hand if source in by} == {each.item for each in own[name]}
        assert sum(2 in by for _title, by in hand) == 3
    assert any(len(by) > 1 for hand in hands.values() for _title, by in hand)
    assert len({hand[0][1] for hand in hands.values()}) > 2  # shuffled


@pytest.mark.slow
@pytest.mark.parametrize("recommenders", [(), ("similar-people", "ease", "content")])
@pytest.mark.parametrize("pupils", [8, 26])
def test_a_class_that_taps_at_random_seldom_has_a_winner(recommenders, pupils):
    design = Design(tuple(METHODS[name]() for name in recommenders))
    hands, random, winners = (
        design.deal(read().select(range(pupils)), 0),
        np.random.default_rng(0),
        0,
    )
    for _run in range(400):
        keen = dict(zip(hands, random.beta(0.7, 0.7, pupils)))  # some like all, and some nothing
        found = tallies(
            hands, lambda name, _t, k=keen: random.random() < k[name], len(design.sources)
        )
        winners += "no clear winner" not in verdict(
            outcome(found, len(design.sources)), design.sources
        )
    assert winners <= 20


def test_a_recommender_that_truly_helps_wins():
    won = 0
    for seed in range(30):
        random, own = np.random.default_rng(seed), np.arange(28)[:, None] % 4 == np.arange(60) % 4
        picks = np.argsort(np.argsort(-np.log(1 + 19 * own) - random.gumbel(size=own.shape))) < 7
        hands = Design().deal(Preferences.from_matrix(picks), seed)
        likes = random.random(own.shape) < 0.2 + 0.6 * own
        found = tallies(hands, lambda name, title, x=likes: x[int(name) - 1, int(title) - 1])
        won += verdict(outcome(found, 3), SOURCES).startswith("We liked “Recommended for you” the")
    assert won >= 25


def test_pupils_are_the_evidence_and_not_cards():
    few_keen = [((5, 5), (0, 5), (0, 5))] * 3 + [((0, 5), (0, 5), (0, 5))] * 20
    many_mild = [((1, 5), (0, 5), (0, 5))] * 15 + [((0, 5), (0, 5), (0, 5))] * 8
    keen, mild = outcome(few_keen, 3), outcome(many_mild, 3)
    assert keen.bars[0].liked == mild.bars[0].liked == 15
    assert (keen.clear, mild.clear) == (set(), {(0, 1), (0, 2)})
    assert keen.bars[0].margin > 3 * mild.bars[0].margin


def test_a_partial_win_and_too_few_pupils():
    close = [((3, 3), (2, 3), (0, 3)), ((2, 3), (3, 3), (0, 3))] * 8 + [((3, 3), (2, 3), (1, 3))]
    assert verdict(outcome(close, 3), SOURCES) == (
        "“Recommended for you” did better than “Random cards”, but the gap to “Class favourites” "
        "could be luck."
    )
    assert outcome(close[:4], 3).bars == outcome([], 3).bars == []
