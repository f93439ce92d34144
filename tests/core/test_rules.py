"""The rules for each person hold for every method, and for every way to fill a place."""

from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, evaluate, read

pytestmark = pytest.mark.filterwarnings("ignore::orangecontrib.tasteogram.core.errors.EmptyLists")

LIBRARY = read("sample:library-loans", item_list="sample:library-books").in_name_order()
BOOKS = pd.DataFrame(LIBRARY.attributes, index=list(LIBRARY.items))
YOUNG = list(BOOKS.index[BOOKS["Age group"] == "Ages 6-8"])
READERS = list(LIBRARY.people[:12])
AMONG = dict.fromkeys(READERS[::2], YOUNG)
CAPS = {"series": 1, "Author": 2}


@cache
def fitted(name, rated=False):
    data = LIBRARY
    if rated:
        stars = data.values.copy()
        stars.data = np.random.default_rng(0).integers(2, 6, stars.nnz).astype(float)
        details = {"attributes": data.attributes, "times": data.times, "chosen_scale": (1, 5)}
        data = Preferences.from_matrix(stars, data.people, data.items, **details)
    return METHODS[name]().fit(data)


def titles(lists):
    return {who: [each.item for each in found] for who, found in lists.items()}


def plainly_limited(whole_list, allowed, left_out, n):
    """Go down the whole list, and take what the rules allow."""
    taken = []
    for title in whole_list:
        same = (BOOKS.loc[taken] == BOOKS.loc[title]).sum()
        is_capped = (BOOKS["Series"][title] and same["Series"] >= 1) or same["Author"] >= 2
        if title in allowed and title not in left_out and not is_capped and len(taken) < n:
            taken.append(title)
    return taken


@pytest.mark.slow
@pytest.mark.parametrize("fill", [False, True])
@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("name", [name for name in METHODS if name != "shared-contacts"])
def test_a_limited_list_is_the_whole_list_without_what_the_rules_forbid(name, rated, fill):
    model = fitted(name, rated)
    whole = titles(model.recommend(100, READERS[:6], fill))
    sent = model.recommend(2, READERS[:6])
    limited = model.recommend(
        8, READERS[:6], fill, among=AMONG, without=sent.to_frame(), at_most=CAPS
    )
    for who, found in titles(limited).items():
        assert found == plainly_limited(
            whole[who], AMONG.get(who, BOOKS.index), titles(sent)[who], 8
        )


def test_places_for_new_items_follow_the_rules_too():
    model = fitted("walk")
    sent = model.recommend(6, READERS, new=1)
    lists = model.recommend(6, READERS, True, among=AMONG, without=sent, at_most=CAPS, new=2)
    for who, found in titles(lists).items():
        assert found == plainly_limited(found, AMONG.get(who, BOOKS.index), titles(sent)[who], 6)
    assert lists.to_frame()["new"].sum() >= len(READERS)


def test_a_newcomer_with_no_loans_gets_only_their_own_candidates():
    with pytest.warns(UserWarning, match="not in the data"):
        lists = fitted("walk").recommend(4, ["Mia"], True, among={"Mia": YOUNG}, at_most=CAPS)
    assert len(lists["Mia"]) == 4
    assert titles(lists)["Mia"] == plainly_limited(titles(lists)["Mia"], YOUNG, [], 4)


def test_what_was_sent_is_taken_in_any_form(tmp_path):
    model = fitted("walk")
    sent = model.recommend(3)
    frame = sent.to_frame()
    frame.to_csv(tmp_path / "sent.csv", index=False)
    frame.to_excel(tmp_path / "sent.xlsx")
    pairs = list(zip(frame["person"], frame["item"]))
    renamed = frame[["item", "person"]].set_axis(["A", "B"], axis=1)
    forms = [frame, pairs, np.array(pairs), titles(sent), renamed, read(frame[["person", "item"]])]
    expected = {who: found[3:] for who, found in titles(model.recommend(6)).items()}
    for form in [sent, *forms, tmp_path / "sent.csv", str(tmp_path / "sent.xlsx")]:
        assert titles(model.recommend(3, without=form)) == expected
    for nothing in ([], frame[:0]):
        assert model.recommend(3, without=nothing) == sent


def test_ids_do_for_names_and_a_rank_is_not_taken_for_one():
    loans = pd.DataFrame({"user": np.arange(60) // 4 + 1, "item": np.arange(60) * 7 % 11 + 1})
    model = METHODS["popular"]().fit(loans)
    sent = model.recommend(2).to_frame()
    again = model.recommend(2, without=sent, among={"1": [1, 2, 3, 4, 5, 6], 2: []}).to_frame()
    assert again.merge(sent, on=["person", "item"]).empty
    assert set(again[again["person_id"] == 1]["item_id"]) <= {1, 2, 3, 4, 5, 6}
    assert set(again["person_id"]) == set(range(1, 16)) - {2}


def test_a_series_of_lists_goes_by_person():
    pairs = pd.DataFrame(
        [(who, title) for who in AMONG for title in YOUNG], columns=["who", "title"]
    )
    model = fitted("walk")
    assert model.recommend(among=pairs.groupby("who")["title"].agg(list)) == model.recommend(
        among=AMONG
    )


def test_each_keyword_is_capped_and_an_empty_cell_is_not():
    genres = ("War|Drama", "Drama", "War|Comedy", "Comedy", "", "")
    picks = {"Ana": "", **{f"Fan {count}": "abcdef"[:count] for count in range(1, 7)}}
    model = METHODS["popular"]().fit(Preferences.from_picks(picks, attributes={"Genre": genres}))
    assert titles(model.recommend(6, "Ana", at_most={"Genre": 1}))["Ana"] == list("adef")
    assert [each.item for each in model.recommend_for(["f"], at_most={"Genre": 1})] == list("ade")


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ({"among": {"Nobody": YOUNG}}, "Nobody in among"),
        ({"among": {"Reader 1": ["No such book"]}}, "No item in the data"),
        ({"without": [("Mutiny", "Reader 1")]}, "None of the pairs"),
        ({"without": ["Mutiny", "Captain"]}, "as pairs"),
        ({"without": BOOKS.reset_index()}, "a column of people"),
        ({"at_most": {"serie": 2}}, "no attribute serie.*Author, Series"),
        ({"at_most": {"Series": 0}}, "from 1 up"),
        ({"at_most": 2}, "as a dict"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(rule, said):
    with pytest.raises(Refusal, match=said):
        fitted("popular").recommend(**rule)
    with pytest.raises(Refusal, match=said):
        evaluate(LIBRARY, ["popular"], **rule)


def test_a_misspelt_name_is_warned_of():
    with pytest.warns(UserWarning, match="Raeder 2 is in among"):
        fitted("popular").recommend(among={"Reader 1": YOUNG, "Raeder 2": YOUNG})


def test_a_test_judges_the_lists_that_one_would_send():
    loans = LIBRARY.to_frame()
    is_earlier = loans["time"] < "2026-11-01"
    earlier = read(loans[is_earlier], item_list="sample:library-books")
    model = METHODS["walk"]().fit(earlier)
    among = dict.fromkeys(earlier.people[::2], YOUNG)
    rules = {"among": among, "without": model.recommend(1).to_frame(), "at_most": CAPS, "new": 1}
    hits = model.recommend(5, **rules).to_frame().merge(loans[~is_earlier], on=["person", "item"])
    limited, free = (
        evaluate(LIBRARY, ["walk"], 5, after="2026-10-31", by_person=True, **how)
        for how in (rules, {})
    )
    assert dict(zip(limited["person"], limited["hits"])) == dict.fromkeys(
        limited["person"], 0
    ) | Counter(hits["person"])
    assert 0 < limited["hits"].sum() < free["hits"].sum()
