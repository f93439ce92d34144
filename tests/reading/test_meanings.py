"""Scales, counts, baskets, item lists and tables in memory; and the options that correct them."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, read
from orangecontrib.tasteogram.reading.building import build
from orangecontrib.tasteogram.reading.options import Bookmark, Doubt, Options
from orangecontrib.tasteogram.reading.roles import Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet
from tests.sheets import (
    CLASS,
    answered,
    chosen,
    item_rows,
    outcomes,
    people_rows,
    question,
    ratings,
)

GIVEN = {
    "Ana": {"Up": 5, "Cars": 2},
    "Bo": {"Up": 4, "Coco": 5},
    "Cene": {"Cars": 4, "Coco": 1},
    "Dana": {"Up": 3, "Cars": 5, "Coco": 4},
    "Eli": {"Up": 1, "Coco": 2},
}
ROWS = [[name, title, value] for name, own in GIVEN.items() for title, value in own.items()]
ALL = {name: set(own) for name, own in GIVEN.items()}
ITEMS = ["Up", "Cars", "Coco"]


def grid(blank="", value=lambda rating: rating):
    rows = ([n, *(value(own[t]) if t in own else blank for t in ITEMS)] for n, own in GIVEN.items())
    return [["Name", *ITEMS], *rows]


def listed(header, value=lambda rating: rating):
    return [header, *([name, title, value(rating)] for name, title, rating in ROWS)]


def test_building_follows_the_roles_and_nothing_else():
    cells = [["Name", "Title", "Total"], ["Up", "love", "3"], ["Cars", "99", ""]]
    sheet = Sheet.from_rows(((at, row, 0) for at, row in enumerate(cells)), lambda share: None)
    columns = {0: Role.TITLES, 1: Role.PERSON, 2: Role.PERSON}
    roles = Roles((0,), 1, columns=columns, kind="ratings", words={"Love": 5}, missing=("99",))
    assert ratings(build(sheet, roles)) == {"Title": {"Up": 5}, "Total": {"Up": 3}}
    with pytest.raises(Refusal, match='B2 holds "love"'):
        build(sheet, Roles((0,), 1, columns=columns, kind="ratings"))
    with pytest.raises(Refusal, match="do not say who picked what"):
        build(sheet, Roles((0,), 1, columns={0: Role.TITLES, 1: Role.ITEM}))


@pytest.mark.parametrize(
    ("factor", "scale", "threshold"),
    [(0.2, (0, 1), 0.5), (1, (1, 5), 3), (2, (1, 10), 5.5), (20, (1, 100), 50.5)],
)
def test_the_scale_is_the_smallest_that_fits_and_is_settled_once(load, factor, scale, threshold):
    data = load(grid(value=lambda rating: round(rating * factor, 1)))
    assert (data.scale, data.threshold) == (scale, threshold)
    lowest = data.select(people=[4])
    assert (lowest.scale, lowest.threshold, lowest.picks.nnz) == (scale, threshold, 0)


@pytest.mark.parametrize("code", [99, 999, 9, -1, -99])
def test_a_code_for_no_rating_is_asked_about(load, code):
    for rows in (grid(code), [*listed(["user", "item", "rating"]), ["Ana", "Coco", code]]):
        with pytest.raises(Doubt, match=rf'holds "{code}".*missing=\[{code}\]'):
            load(rows)
        assert ratings(load(rows, missing=[code])) == GIVEN


@pytest.mark.slow
def test_every_answer_to_a_doubt_settles_it(load):
    doubtful = [
        grid(99),
        grid(-1),
        [*grid(), ["Norm", 7.14, 6.71, 6.78]],
        listed(["Wer", "Was", "Wie oft"], lambda rating: rating**2),
        [*grid(0), *([name, 0, 0, 0] for name in "FGH")],
        [["user", "item", "taste", "smell"], *([*row, 6 - row[2]] for row in ROWS)],
        [["Title", "Difficulty", "Animal"], ["Monkey", 2, 1], ["Toy", 3, 1], ["Jumper", 2, 0]],
    ]
    for rows in doubtful:
        choices = pickle.loads(pickle.dumps(question(load, rows))).choices
        assert len({choice.text for choice in choices}) == len(choices) > 1
        assert json.loads(json.dumps([list(choice.options.values()) for choice in choices]))
        first, *others = outcomes(load, rows)
        assert any(other != first for other in others)


def test_a_refusal_that_is_no_question_has_no_choices(load):
    with pytest.raises(Refusal, match="empty") as raised:
        load("")
    assert raised.value.choices == ()


@pytest.mark.parametrize("scale", [(0, 2), (1, 3), (1, 7)])
def test_a_scale_that_stops_short_is_asked_about(load, scale):
    low, high = scale
    rows = grid(value=lambda rating: round(low + (high - low) * (rating - 1) / 4))
    data = load(rows, **question(load, rows).choices[0].options)
    assert (data.scale, data.threshold) == (scale, (low + high) / 2)
    rows[0][1:] = [f"From {low} to {high}, how do you like it? [{title}]" for title in ITEMS]
    assert load(rows).scale == scale


def test_zeros_with_no_blanks_are_asked_about(load):
    complete = [[name, title, own.get(title, 0)] for name, own in GIVEN.items() for title in ITEMS]
    for rows in (grid(0), [["user", "item", "rating"], *complete]):
        assert ratings(answered(load, rows, '"0" means no answer')) == GIVEN
        assert ratings(answered(load, rows, "from 0 to 5"))["Ana"]["Coco"] == 0


@pytest.mark.parametrize("told", [ITEMS[:1], ITEMS[1:], ITEMS[::2]])
def test_any_columns_can_be_the_picks_and_the_rest_are_not_looked_at(load, told):
    rows = [[*row, stray] for row, stray in zip(grid(), ["Cats", "?!", 99, "x", 3, "#REF!"])]
    data = load(rows, columns=dict.fromkeys(told, "item"), scale=(1, 5))
    assert ratings(data) == {n: {t: own[t] for t in told if t in own} for n, own in GIVEN.items()}


def test_totals_and_means_are_left_out_whatever_they_are_called(load):
    rows = [*grid(), ["Foo", 13, 11, 12], ["Bar", 3.25, 3.67, 3]]
    data = load(rows)
    assert ratings(data) == GIVEN and len(data.notes) == 2
    assert load(rows, keep=["Foo"], ignore="Bar", scale=(1, 20)).people[-1] == "Foo"
    assert ratings(load([*listed(["user", "item", "rating"]), ["Total", "", 36]])) == GIVEN


@pytest.mark.parametrize("header", ["Loans", "plays", "Play count", "Izposoje"])
def test_loans_and_plays_are_counts(load, header):
    data = load(listed(["Reader", "Title", header]))
    assert (chosen(data), data.rated) == (ALL, False)


def test_a_long_tail_may_be_counts(load):
    tail = {1: 1, 2: 1, 3: 14, 4: 2, 5: 25}
    rows = [*grid(0, tail.get), ["Fran", 1, 0, 90]]
    assert {**ALL, "Fran": {"Up", "Coco"}} in map(chosen, outcomes(load, rows))


def test_the_kind_can_be_told(load):
    assert chosen(load(grid(), kind="counts")) == ALL
    data = load(grid(), kind="picks")
    assert (chosen(data), data.rated) == (chosen(load(grid())), False)
    assert ratings(load(people_rows(), kind="ratings"))["Ana"]["Coco"] == 0
    assert list(load(item_rows(), kind="items").attributes) == list(CLASS)
    with pytest.raises(ValueError, match="kind must be"):
        load(grid(), kind="stars")
    with pytest.raises(Refusal, match='B2 holds "5", but the ratings run from 1 to 4'):
        load(grid(), scale=(1, 4))


def test_columns_can_be_told_by_header_or_number(load):
    rows = [["x", name, 7, title, rating] for name, title, rating in ROWS]
    with pytest.raises(Refusal, match="which column has the people"):
        load(rows)
    assert ratings(load(rows, person=2, item=4, rating=5)) == GIVEN
    assert ratings(load([list("abcde"), *rows], person="B", item="4", rating="e")) == GIVEN
    assert set(load(listed(["user", "item", "rating"]), person="item", item="user").items) == {
        *GIVEN
    }
    with pytest.raises(Refusal, match=r"no column f. Choose one of: a, b, c, d, e"):
        load([list("abcde"), *rows], person="f")


def test_columns_and_rows_can_be_ignored(load):
    data = load(grid(), ignore=["cars", "Eli"])
    assert (data.people, data.items, data.notes) == (tuple(GIVEN)[:4], ("Up", "Coco"), ())
    assert "Bo" not in load(listed(["user", "item", "rating"]), ignore="Bo").people
    with pytest.raises(Refusal, match="No column or row is called Zoja"):
        load(grid(), ignore=["Zoja"])


def test_the_header_can_be_told(load):
    rows = [["Name", "a", "b", "c"], *grid()]
    assert ratings(load(rows, header=2)) == GIVEN
    assert load("Film\nUp\nCars\n", header=0).items == ("Film", "Up", "Cars")


def test_options_are_saved_as_literals_without_any_text_of_the_table():
    options = Options("items", kind="ratings").adding(
        columns={Bookmark.of("column", 3, "Špela"): "attribute"},
        ignore=[Bookmark.of("row", 7, "Žan")],
        question=Bookmark.of("column", 2, "Bands"),
        missing=[99],
        words={"Love": 5},
        scale=(0, 5),
        header=0,
    )
    saved = repr(options.saved())
    assert Options.restored(eval(saved)) == options
    assert not [name for name in ("Špela", "Žan", "Bands") if name in saved]


@pytest.mark.parametrize(
    "text",
    [
        "milk bread eggs\nbread jam\nmilk tea\neggs jam milk tea\ntea bread\n",
        '"milk,bread,eggs"\n"bread,jam"\n"milk,tea"\n"eggs,jam,milk,tea"\n"tea,bread"\n',
        "1,milk,bread,eggs\n2,bread,jam\n3,milk,tea\n4,eggs,jam,milk,tea\n5,tea,bread\n",
        "Item 1,Item 2,Item 3,Item 4\n"
        "milk,bread,eggs\nbread,jam\nmilk,tea\neggs,jam,milk,tea\ntea,bread",
        "TID,Items\n1,milk;bread;eggs\n2,bread;jam\n3,milk;tea\n4,eggs;jam;milk;tea\n5,tea;bread\n",
    ],
)
def test_baskets(load, text):
    baskets = ["milk bread eggs", "bread jam", "milk tea", "eggs jam milk tea", "tea bread"]
    assert chosen(load(text)) == {str(n): set(own.split()) for n, own in enumerate(baskets, 1)}


def test_baskets_of_numbers_and_in_a_long_list(load):
    assert chosen(answered(load, "1 3 4\n2 3 5\n1 2 3 5\n2 5\n1 4\n", "basket"))["3"] == {
        "1",
        "2",
        "3",
        "5",
    }
    rows = [["2026-10-30", "09:58:11", list(GIVEN).index(n) + 1, t] for n, t, _rating in ROWS]
    assert [*chosen(load([["Date", "Time", "Transaction", "Item"], *rows])).values()] == [
        *ALL.values()
    ]


def test_titles_with_spaces_are_not_parted(load):
    titles = ("Toy Story", "Toy Story 2", "Toy Story 3", "Iron Man", "Iron Man 2", "The Lion King")
    assert load("\n".join(titles)).items == titles


def test_remakes_are_told_apart_by_year_and_blank_titles_left_out(load):
    data = load("Title,Year\nDumbo,1941\nDumbo,2019\nUp,2009\n,2001\nCars,2006\n")
    assert data.items == ("Dumbo (1941)", "Dumbo (2019)", "Up", "Cars")
    assert data.notes == ("Row 5 has no name or title, and is left out.",)
    text = "user,title,year,rating\nA,Dumbo,1941,5\nA,Up,2009,3\nB,Up,2009,4\nA,Dumbo,2019,1\n"
    assert ratings(load(text))["A"] == {"Dumbo (1941)": 5, "Up": 3, "Dumbo (2019)": 1}


def test_an_id_is_no_attribute(load):
    films = load("movieId,title,year,imdbId\n7,Up,2009,104\n3,Cars,2006,317\n12,Coco,2017,238\n")
    assert list(films.attributes) == ["year"]
    data = load("user,item,rating\nA,7,5\nA,3,1\nB,12,4\nB,7,2\n", item_list=films)
    assert data.items == ("Up", "Cars", "Coco")
    assert METHODS["content"]().fit(data).features.attributes == ["year"]


def test_an_item_list_is_not_asked_whether_it_is_one(load, tmp_path):
    (path := tmp_path / "items.csv").write_text("Title,Length,Sad\nUp,2,1\nCars,3,0\nCoco,2,1\n")
    assert load(grid(), item_list=path).attributes == {"Length": (2, 3, 2), "Sad": (1, 0, 1)}


def test_data_frames():
    frame = pd.DataFrame(ROWS, columns=["user", "item", "rating"])
    for form in (
        frame,
        frame.sample(frac=1, random_state=0),
        frame.astype({"user": "category", "rating": "Int64"}),
        frame.set_index(["user", "item"]),
        frame.pivot(index="user", columns="item", values="rating"),
        frame.pivot(index="item", columns="user", values="rating"),
        frame.set_axis([f"row {at}" for at in frame.index]),
        frame.set_axis(pd.date_range("2026-01-01", periods=len(frame))),
    ):
        assert ratings(read(form)) == GIVEN
    assert ratings(read(frame.set_axis([*"abc"], axis=1), person=1, item=2, rating=3)) == GIVEN
    assert ratings(answered(read, pd.DataFrame(ROWS), "Ana gave Up a 5")) == GIVEN
    numbers = pd.DataFrame(np.eye(4), columns=[*"abcd"])
    assert read(numbers.set_axis([7, 3, 90, 12])) == read(numbers)
    assert (read(pd.DataFrame(np.eye(3))).values.toarray() == np.eye(3)).all()
