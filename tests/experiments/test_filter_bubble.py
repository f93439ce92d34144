from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings, simulate

POPULAR, PEOPLE = METHODS["popular"](), METHODS["similar-people"]()


def played(methods, data=None, **rules):
    return simulate(StartingClass(data or read()), methods, BubbleSettings(**rules)).runs


def history(runs):
    return [[each.shown.tolist() for each in run.rounds] for run in runs]


def test_the_stated_rule_holds_and_nobody_runs_out():
    for run in played([PEOPLE], rounds=100, taken=2):
        for before, now in zip(run.rounds, run.rounds[1:]):
            had, has = before.picks.toarray() > 0, now.picks.toarray() > 0
            assert (now.shown >= 0).all()
            assert not np.take_along_axis(had, now.shown, axis=1).any()
            assert set(np.take_along_axis(has, now.shown, axis=1).sum(axis=1)) == {2}
            assert (set(has.sum(axis=1)), set((has & ~had).sum(axis=1))) == ({7}, {2})


@pytest.mark.parametrize("pupils", [2, 26])
def test_the_list_is_the_refitted_recommenders_with_nothing_random_in_it(pupils):
    data, short = read().select(range(pupils)).in_name_order(), 0
    rounds = played([PEOPLE], data)[0].rounds
    for before, now in pairwise(rounds):
        refitted = PEOPLE.fit(data.with_values(before.picks))
        assert np.array_equal(now.shown, refitted.lists(5, fill=True).items)
        short += (refitted.lists(5).items < 0).sum()
    assert short


def test_it_is_seeded():
    whole = history(played([PEOPLE]))
    assert history(played([PEOPLE], read().select(range(25, -1, -1)))) == whole
    assert history(played([PEOPLE], seed=1)) != whole


def test_popularity_narrows_and_surprise_widens():
    def last(surprise):
        return [run.rounds[-1].measures for run in played([POPULAR], surprise=surprise)]

    (narrow, random), (wider, _same) = last(0), last(40)
    assert narrow.catalogue_shown < wider.catalogue_shown < random.catalogue_shown
    assert narrow.alike_between > 3 * random.alike_between
    assert last(100)[0] == random


def test_measures_by_hand():
    start = StartingClass(
        Preferences.from_picks({"Ana": "ab", "Bo": "ab", "Cene": "cd", "Dana": "ce"})
    )
    shown = np.array([[2, 3], [2, 3], [0, 1], [0, 1]])
    assert start.measure(shown, start.data.picks) == pytest.approx((1 / 4, 4 / 5, 2 / 3, 0))
    with pytest.raises(Refusal, match="at least two people"):
        StartingClass(read("sample:cartoons"))


def test_surprises_end_a_list():
    data, rounds = read().in_name_order(), played([POPULAR], surprise=30)[0].rounds
    replaced = [
        now.shown != POPULAR.fit(data.with_values(before.picks)).lists(5).items
        for before, now in pairwise(rounds)
    ]
    assert np.mean(replaced, axis=(0, 1)) == pytest.approx([0, 0, 0, 0.5, 1], abs=0.07)


def test_two_who_are_in_no_group_are_not_in_the_same_one():
    start = StartingClass(Preferences.from_picks({"A": "ab", "B": "ab", "C": "x", "D": "y"}))
    assert start.measure(np.zeros((4, 0), dtype=int), start.data.picks).alike_within == 1


def test_pupils_choose_by_the_taste_of_their_real_picks():
    start = StartingClass(replace(read(), attributes={}))
    last = played([], start.data)[0].rounds[-1].picks
    assert last.multiply(start.data.picks).sum() / (26 * 7) > 0.25  # at random it would be 7 / 60
    new = (last - start.data.picks).toarray() > 0
    assert start.tastes[new].mean() > 1.5 * start.tastes[start.tastes < 1].mean()
