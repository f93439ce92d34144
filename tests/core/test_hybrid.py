"""`auto` blends in what items are, where that helps on its held-back data."""

import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, read

pytestmark = pytest.mark.slow

TOPICS = 12
BOOKS = 1_200


def sparse_library(rated=False):
    """Each of 150 readers has 5 books of their topic's hundred, so most have one loan or none."""
    random = np.random.default_rng(0)
    topic_of = np.arange(BOOKS) % TOPICS
    blurbs = [
        " ".join(
            [
                *(f"topic{topic}word{w}" for w in random.choice(12, 4)),
                *(f"any{w}" for w in random.choice(99, 6)),
            ]
        )
        for topic in topic_of
    ]
    grid = np.full((150, BOOKS), np.nan)
    for reader, row in enumerate(grid):
        own = random.choice(np.flatnonzero(topic_of == reader % TOPICS), 5, replace=False)
        row[own] = random.integers(4, 6, 5) if rated else 1
    details = {"rated": True, "chosen_scale": (1, 5)} if rated else {}
    return Preferences.from_matrix(grid, attributes={"Blurb": tuple(blurbs)}, **details)


@cache
def fitted(rated):
    return METHODS["auto"]().fit(sparse_library(rated))


@pytest.mark.parametrize("rated", [False, True])
def test_new_items_earn_their_places_where_loans_are_few(rated):
    model = fitted(rated)
    lists = model.lists(10).items
    assert "Content" in model.notes[0]
    assert (lists % TOPICS == np.arange(150)[:, None] % TOPICS).mean() > 0.95
    assert (model.data.raters[lists] == 0).any(axis=1).mean() > 0.25


@pytest.mark.parametrize("rated", [False, True])
def test_a_reason_names_the_words_and_adds_up(rated):
    model = fitted(rated)
    found = [each for each in model.recommend(90, "1")["1"] if each.new][:3]
    assert found
    for each in found:
        assert "topic0word" in each.reason.text
        assert each.because[0].startswith("Blurb: ") and "Blurb" not in each.reason.text
        for reason in (each.reason, model.explain("1", each.item)):
            assert reason.total == pytest.approx(each.score, rel=1e-4)


def test_a_hybrid_answers_the_other_questions_about_new_items_too():
    model = pickle.loads(pickle.dumps(fitted(False)))
    assert model.recommend() == fitted(False).recommend()
    new = int(np.flatnonzero(model.data.raters == 0)[0])
    title = model.data.items[new]
    found = [model.audience(title), model.similar_items(title), model.recommend_for([title])]
    assert [[each.position % TOPICS for each in own] for own in found] == [[new % TOPICS] * 5] * 3


def test_attributes_that_say_nothing_change_no_list():
    loans = read("sample:library-loans").in_name_order()
    random = np.random.default_rng(0)
    noise = {"Shelf": tuple(random.choice(list("ABCDEF"), len(loans.items)))}
    noise["Pages"] = tuple(random.integers(20, 400, len(loans.items)).astype(float))
    model = METHODS["auto"]().fit(replace(loans, attributes=noise))
    assert any("did not clearly help" in note for note in model.notes)
    assert (model.lists().items == METHODS["auto"]().fit(loans).lists().items).all()


def test_a_column_that_says_nothing_is_left_out_beside_one_that_helps():
    data = sparse_library()
    shelves = tuple(f"Shelf {each}" for each in np.random.default_rng(1).integers(200, size=BOOKS))
    model = METHODS["auto"]().fit(replace(data, attributes={"Shelf": shelves, **data.attributes}))
    assert any("going by Blurb too" in note for note in model.notes)
    assert (model.lists().items == fitted(False).lists().items).all()


def test_a_number_alone_can_be_what_helps():
    data = sparse_library()
    ages = tuple((np.arange(BOOKS) % TOPICS // 2 + 6).astype(float))
    model = METHODS["auto"]().fit(replace(data, attributes={"Age": ages}))
    assert "Age: 6" in model.explain("1", str(1 + TOPICS * 50)).because
