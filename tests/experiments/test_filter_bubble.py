import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings, Simulation
from orangecontrib.tasteogram.explaining.bubble_sentences import conclusion

POPULAR, PEOPLE = METHODS["popular"](), METHODS["similar-people"]()


def played(methods, rounds, data=None, **rules):
    return Simulation(StartingClass(data or read()), BubbleSettings(**rules)).played(
        methods, rounds
    )


def history(simulation):
    return [[each.shown.tolist() for each in run.rounds] for run in simulation.runs]


def test_the_stated_rule_holds_and_nobody_runs_out():
    for run in played([PEOPLE], 100, taken=2).runs:
        for before, now in zip(run.rounds, run.rounds[1:]):
            had, has = before.picks.toarray() > 0, now.picks.toarray() > 0
            assert (now.shown >= 0).all()
            assert not np.take_along_axis(had, now.shown, axis=1).any()
            assert np.array_equal(np.take_along_axis(has, now.shown, axis=1), now.taken)
            assert (set(has.sum(axis=1)), set((has & ~had).sum(axis=1))) == ({7}, {2})


def test_the_list_is_the_refitted_recommenders():
    simulation = played([POPULAR], 4)
    before, now = simulation.runs[0].rounds[-2:]
    refitted = POPULAR.fit(simulation.start.data.with_values(before.picks))
    assert np.array_equal(now.shown, refitted.lists(5).items)


def test_it_is_seeded_and_the_same_step_by_step():
    whole = history(played([PEOPLE], 6))
    assert history(played([PEOPLE], 2).played([PEOPLE], 6)) == whole
    assert history(played([PEOPLE], 6, read().select(range(25, -1, -1)))) == whole
    assert history(played([PEOPLE], 6, seed=1)) != whole


def test_popularity_narrows_and_surprise_widens():
    def last(surprise):
        return [run.rounds[-1].measures for run in played([POPULAR], 15, surprise=surprise).runs]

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


def test_surprises_end_a_list_and_are_drawn_anew_in_each_round():
    rounds = played([POPULAR], 8, surprise=30).runs[0].rounds[1:]
    surprise = np.array([each.surprise for each in rounds])
    assert surprise[:, :, 4].all()
    assert not surprise[:, :, :3].any()
    assert surprise.mean() == pytest.approx(0.3, abs=0.03)
    assert (surprise[0] != surprise[1]).any()


def test_two_who_are_in_no_group_are_not_in_the_same_one():
    start = StartingClass(Preferences.from_picks({"A": "ab", "B": "ab", "C": "x", "D": "y"}))
    assert start.measure(np.zeros((4, 0), dtype=int), start.data.picks).alike_within == 1


def test_pupils_choose_by_the_taste_of_their_real_picks():
    simulation = played([], 20)
    tastes, rounds = simulation.start.tastes, simulation.runs[-1].rounds[1:]
    shown = np.array([np.take_along_axis(tastes, each.shown, axis=1) for each in rounds])
    assert shown[np.array([each.taken for each in rounds])].mean() > 1.5 * shown.mean()
    kept = rounds[-1].picks.multiply(simulation.start.data.picks).sum() / (26 * 7)
    assert kept > 0.25  # at random it would be 7 / 60


@pytest.mark.parametrize(
    ("name", "rules", "said"),
    [
        ("popular", {}, "Everyone ends up the same"),
        ("content", {}, "Each group is in its own bubble"),
        ("content", {"surprise": 70}, "No bubble"),
    ],
)
def test_the_sentence_tells_the_kinds_apart(name, rules, said):
    for rounds, start in ((3, "Press Play"), (20, said)):
        simulation = played([METHODS[name]()], rounds, **rules)
        verdict = simulation.verdict(simulation.runs[0])
        assert conclusion(verdict, 60).startswith(start)
    lists = np.hstack([each.shown for each in simulation.runs[0].rounds[-10:]])
    assert verdict.in_sight == pytest.approx(np.mean([len(set(own)) for own in lists]))
    assert simulation.verdict(simulation.runs[-1]).kind == "none"
