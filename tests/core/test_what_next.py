"""The method `next`, and `auto` when it is asked for what comes next."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, evaluate, read
from orangecontrib.tasteogram.core.methods import sequential
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames
from orangecontrib.tasteogram.explaining.worked_example import worked_example

Next = METHODS["next"]


def log(steps, **how):
    """From each person's steps, such as "A BC D", in which B and C are picked at one time."""
    rows = [
        (person, f"Film {item}", 1.7e9 + time)
        for person, own in steps.items()
        for time, step in enumerate(own.split())
        for item in step
    ]
    return read(pd.DataFrame(rows, columns=["user", "item", "timestamp"]), **how)


def by_loops(steps, ahead, fade):
    counts = defaultdict(lambda: defaultdict(float))
    for own in map(str.split, steps.values()):
        for time, step in enumerate(own):
            for gap, later in enumerate(own[time + 1 : time + 1 + ahead]):
                for one in step:
                    for other in later:
                        counts[one][other] += fade**gap
    scores = defaultdict(float)
    for person, own in steps.items():
        for age, step in enumerate(own.split()[::-1]):
            for one in step:
                for other, count in counts[one].items():
                    scores[person, f"Film {other}"] += fade**age * count / sum(counts[one].values())
    return scores


@pytest.mark.parametrize(("ahead", "fade"), [(1, 0.7), (2, 0.5), (5, 0.7), (5, 1)])
@pytest.mark.parametrize("seed", range(5))
def test_scores_are_the_formula(seed, ahead, fade):
    random, steps = np.random.default_rng(seed), {}
    for person in range(12):
        items = random.permutation(list("ABCDEFGHIJ"))[: random.integers(1, 9)]
        steps[f"User {person}"] = "".join(item + " " * (random.random() < 0.7) for item in items)
    expected = by_loops(steps, ahead, fade)
    found = Next(ahead, fade).fit(log(steps)).predict(*zip(*expected))
    assert found == pytest.approx(list(expected.values()))


TWO_WAYS = {"Ana": "A X", "Bo": "A X", "Cene": "B Y", "Dev": "B Y", "Ema": "A C", "Gal": "B A"}


def test_a_list_turns_as_cards_are_added_and_says_why():
    model = Next().fit(log(TWO_WAYS))
    after_a, after_b = (model.recommend_for([f"Film {c}" for c in cards]) for cards in ("BA", "AB"))
    assert [each.item for each in after_a] == ["Film X", "Film Y", "Film C"]
    assert [each.item for each in after_b] == ["Film Y", "Film X", "Film C"]
    assert [each.reason.text for each in after_a] == [
        "Often follows Film A, which came last",
        "Often follows Film B, which came earlier",
        "Has followed Film A, which came last",
    ]
    assert model.recommend_for(["Film A", "Film B", "Film A"]) == after_a


def test_a_pick_that_is_tried_is_the_latest():
    model = Next().fit(log(TWO_WAYS | {"Hana": "B"}))
    fitted, hana = Fitted(model, model.method), model.data.people.position["Hana"]
    tried = worked_example(fitted, ShownNames(model, False), hana, 1, changed=["Film A"])
    assert tried.tally[0].item == "Film X"
    cene = model.data.people.position["Cene"]
    for added in (["Film A", "Film C"], ["Film C", "Film A"]):
        tried = worked_example(fitted, ShownNames(model, False), cene, 1, changed=added)
        assert tried.data.items.at(tried.own) == ["Film B", "Film Y", *added]


def test_no_transition_ends_in_a_low_rating():
    rows = [
        (f"User {i}", film, stars, 1.7e9 + time)
        for i in range(4)
        for time, (film, stars) in enumerate([("Up", 5), ("Dull", 1), ("Cars", 4)])
    ]
    model = Next().fit(pd.DataFrame(rows, columns=["user", "item", "rating", "timestamp"]))
    assert [each.item for each in model.recommend_for(["Up"])] == ["Cars"]
    assert model.recommend_for({"Up": 1}) == []


@pytest.mark.parametrize("method", [Next(), METHODS["auto"](goal="next")])
def test_it_says_what_it_needs(method):
    with pytest.raises(Refusal, match="column of times"):
        method.fit(read())
    with pytest.raises(Refusal, match="two different times"):
        method.fit(log({"Ana": "AB", "Bo": "BC", "Cene": "AC"}))


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(sequential, "MOST_PAIRS", 8)
    with pytest.raises(Refusal, match="too many"):
        Next().fit(log({"Ana": "ABC DEF", "Bo": "A B"}))


def test_numbers_in_order_can_be_taken_as_the_times():
    table = log(TWO_WAYS).to_frame().assign(time=lambda t: t.groupby("person")["time"].rank())
    with pytest.raises(Refusal) as asked:
        read(table.astype({"time": int}).rename(columns={"time": "place"}))
    (choice,) = (each for each in asked.value.choices if "in the order of place" in each.text)
    data = read(table.astype({"time": int}).rename(columns={"time": "place"}), **choice.options)
    assert Next().fit(data).recommend() == Next().fit(log(TWO_WAYS)).recommend()


def test_the_strongest_arrows_of_the_messages_end_in_a_circle():
    model = Next().fit(read("sample:sample-class-messages"))
    words, network = model.data.items, model.links()
    trail = words.at(network.trail(words.position["are"], 40))
    assert " ".join(trail[:8]) == "are you coming to the park after school"
    assert trail[-1] in trail[:-1]
    assert network.weights.getnnz(axis=1).max() == 3


def series():
    """Each watches a stretch of one long series, so only the order tells which end is next."""
    random = np.random.default_rng(0)
    rows = [
        (f"User {person}", f"Part {(start + time) % 60}", 1.7e9 + time)
        for person, start in enumerate(random.integers(0, 60, 150))
        for time in range(random.integers(4, 12))
    ]
    return read(pd.DataFrame(rows, columns=["user", "item", "timestamp"]))


@pytest.mark.slow
def test_auto_tries_it_only_for_what_comes_next():
    usual, asked = METHODS["auto"](goal="likes"), METHODS["auto"](goal="next")
    assert "What comes next" not in usual.fit(series()).notes[0]
    assert "What comes next" in asked.fit(series()).notes[0]
    found = evaluate(series(), [usual, asked, "next"], n=1, split="time", percent=0)["ndcg"]
    assert found[0] < 0.7 < 0.95 < min(found[1], found[2])


@pytest.mark.slow
def test_it_beats_ease_by_half_on_the_last_film(shared_data):
    data = read(shared_data / "real" / "movielens-small.csv")
    ease, own = evaluate(data, ["ease", "next"], split="time", percent=0)["ndcg"]
    assert own > 1.5 * ease


@pytest.mark.parametrize(
    "times", [("2020", "2021"), ("9:05", "10:15"), ("11:05 AM", "1:05 PM"), ("2026-03", "2026-04")]
)
def test_a_column_headed_time_gives_the_order(load, times):
    rows = [
        [person, f"Film {item}", time]
        for person, own in TWO_WAYS.items()
        for item, time in zip(own.split(), times)
    ]
    data = load([["person", "item", "time"], *rows])
    assert Next().fit(data).recommend() == Next().fit(log(TWO_WAYS)).recommend()
