"""The sentence, the picture and the controls of Filter Bubble tell one story."""

import re
from dataclasses import replace

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.teaching.bubbles import compare_bubbles
from orangecontrib.tasteogram.widgets.owfilterbubble import OWFilterBubble, simulate_bubbles
from tests.canvas import messages, wait_until
from tests.widgets.test_hidden_names import painted

pytestmark = pytest.mark.slow


def made_up_class(cards, pupils=28):
    """Four tastes. Each pupil picks five cards of theirs, and two of the others."""
    random, every = np.random.default_rng(cards), np.arange(cards)
    picks = {}
    for pupil in range(pupils):
        own = every % 4 == pupil % 4
        chosen = [*random.permutation(every[own])[:5], *random.permutation(every[~own])[:2]]
        picks[f"Pupil {pupil}"] = list(map(str, chosen))
    return Preferences.from_picks(picks, list(map(str, every)))


def bubble(data, method="similar-people", **rules):
    table, methods = data_table(data), [METHODS[method]()]
    return simulate_bubbles(table, methods, BubbleSettings(**rules), unwatched).bubbles[0]


def cards_drawn(result):
    return [[set(feed.ravel()) for feed in span] for span in result.feeds.shown]


@pytest.mark.parametrize(
    ("data", "method", "surprise", "said", "widths", "overlaps"),
    [
        (read(), "similar-people", 0, "A bubble.*about half", (0, 2 / 3), (0.4, 0.6)),
        (made_up_class(36), "similar-people", 0, "A bubble", (0, 2 / 3), (0, 1)),
        (read(), "popular", 0, "A bubble.*mostly the same", (0, 2 / 3), (0.6, 1)),
        (read(), "content", 0, "A bubble.*mostly different", (0, 2 / 3), (0, 0.4)),
        (read(), "content", 50, "A weak bubble", (2 / 3, 0.9), (0, 1)),
        (read(), "content", 90, "No bubble", (0.9, 1.1), (0, 1)),
    ],
)
def test_every_seed_gives_one_sentence_and_a_picture_that_bears_it_out(
    data, method, surprise, said, widths, overlaps
):
    results = [bubble(data, method, surprise=surprise, seed=seed) for seed in (0, 2, 3, 41, 977)]
    (sentence,) = {result.sentence for result in results}
    assert re.match(said, sentence)
    assert len({result.feeds.shown.tobytes() for result in results}) == len(results)
    for early, (*late, unguided) in map(cards_drawn, results):
        for before, now in zip(early, late):
            assert len(now) <= len(before)
            assert widths[0] <= len(now) / len(unguided) <= widths[1]
            assert overlaps[0] <= len(late[0] & late[1]) / len(now) <= overlaps[1]


def test_too_few_cards_are_said_to_be_so_whatever_the_controls():
    few = made_up_class(20)
    result = bubble(few)
    assert re.match("Our cards are too few.*made-up class.* A bubble", result.sentence)
    assert len(result.data.items) == 60
    assert bubble(few, "popular").made_up
    assert not bubble(made_up_class(36), surprise=100).made_up


def test_the_two_pupils_keep_their_animals_when_others_are_left_out():
    data = replace(made_up_class(60), absent=("Idle",)).with_absent()
    result = compare_bubbles(
        StartingClass(data), [METHODS["similar-people"]()], BubbleSettings(), unwatched
    ).bubbles[0]
    animals = dict(zip(data.people, on_screen(data, True).people))
    assert len(result.data.people) == len(data.people) - 1
    assert list(on_screen(result, True).data.people) == [animals[n] for n in result.data.people]


def counts_on_screen(widget):
    (text,) = painted(widget.feeds)
    found = re.findall(r"(\d+)\s+different\s+\+\s+(\d+)\s+repeat", text)
    return [(int(different), int(repeats)) for different, repeats in found], "bubble" in text


def test_play_deals_the_same_cards_and_counts_only_whole_spans(bench):
    widget = bench.make(OWFilterBubble)
    widget.timer.setInterval(0)
    bench.send(widget, data=data_table(read()))
    widget.feeds.resize(500, 280)
    history, whole = bench.output(widget, "history"), counts_on_screen(widget)
    drawn = [len(cards) for span in cards_drawn(widget.feeds.bubble) for cards in span]
    assert whole == ([(count, 20 - count) for count in drawn], True)
    widget.reset_button.click()
    for dealt in range(8):
        assert counts_on_screen(widget) == (whole[0][: dealt // 4 * 3], False)
        widget.step_button.click()
    widget.play_button.click()
    assert counts_on_screen(widget) == ([], False)
    wait_until(lambda: not widget.timer.isActive())
    assert counts_on_screen(widget) == whole
    assert bench.output(widget, "history") is history


@pytest.mark.parametrize(("saved", "played"), [(0, 20), (21, 21)])
def test_the_history_is_of_the_class_itself_and_a_refusal_stops_one_method(bench, saved, played):
    widget = bench.make(OWFilterBubble, rounds=saved, auto_apply=False)
    for place, name in enumerate(("content", "popular")):
        bench.send(widget, place, recommender=METHODS[name]())
    widget.controls.auto_apply.click()
    bench.send(widget, data=data_table(made_up_class(20)))
    history = bench.output(widget, "history")
    assert len(history) == 1 + 2 * (played + 1)
    assert history.get_column("catalogue_shown")[-1] == 1  # of the 20 cards, not of the 60
    assert "no attributes" in messages(widget)[0]
    assert "no attributes" in widget.board.sentence.text()
