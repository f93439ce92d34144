"""Sheets with the numbers of printed cards, read against their Item List."""

import random

import pytest

from orangecontrib.tasteogram import Preferences, Refusal, read
from tests.sheets import as_csv, as_xlsx, chosen, question, ratings

CARDS = Preferences.from_picks({}, [f"Title {letter}" for letter in "ZYXWVUTSRQPONMLKJIHGFEDCBA"])
PICKS = {"Ana": [14, 3, 9], "Bo": [3, 6, 19, 26], "Cene": [6, 9], "Dana": [1, 14, 19, 20]}
STARS = "Name,Stars\nAna,3=5 6=2\nBo,3=4 19=1\nCene,6 = 3\n"


def titled(picks, cards=CARDS):
    return {name: {cards.items[number - 1] for number in own} for name, own in picks.items()}


def in_one_cell(glue, header=("Name", "Cards")):
    def shape(picks):
        rows = [[name, glue.join(map(str, own))] for name, own in picks.items()]
        return [list(header), *rows] if header else rows

    return shape


def in_columns(heading, form=int):
    def shape(picks):
        rows = [[name, *map(form, own)] for name, own in picks.items()]
        header = ["Name", *map(heading.format, range(1, max(map(len, rows))))]
        return [header, *rows] if heading else rows

    return shape


def among_other_columns(picks):
    header, *rows = in_columns("Pick {}")(picks)
    body = ([at, name, f"{name[-1]}@example.org", *own] for at, (name, *own) in enumerate(rows, 1))
    return [["No.", "Name", "E-mail", *header[1:]], *body]


def spilled(picks):
    return [["Name", "Cards"], *in_columns("")(picks)]


SHAPES = {
    "spaces": in_one_cell(" "),
    "commas": in_one_cell(", ", ("Pupil", "Numbers")),
    "semicolons": in_one_cell(";", ("Name", "Picks")),
    "spaces, no header": in_one_cell(" ", None),
    "commas, no header": in_one_cell(", ", None),
    "picks": in_columns("Pick {}"),
    "cards": in_columns("Card {}"),
    "decimals": in_columns("Choice {}", float),
    "no header": in_columns(""),
    "decimals, no header": in_columns("", float),
    "other columns": among_other_columns,
    "spilled": spilled,
}
shapes = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def choose(load, content, text, **given):
    choices = question(load, content, **given).choices
    return load(content, **given, **next(each.options for each in choices if text in each.text))


@shapes
@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_numbers_are_places_in_the_item_list(load, shape, write):
    data = load(write(shape(PICKS)), item_list=CARDS)
    assert (chosen(data), data.items, data.rated) == (titled(PICKS), CARDS.items, False)


@pytest.mark.slow
@shapes
def test_any_class_is_read_rightly_or_asked_about(load, shape):
    asked = 0
    for rng in map(random.Random, range(25)):
        counts = rng.choice([(7, 7), (3, 8), (1, 7)])
        names = [f"Ana {letter}" for letter in "BCDEFGHIJKLMNOPRSTUV"[: rng.randint(4, 20)]]
        picks = {name: sorted(rng.sample(range(1, 27), rng.randint(*counts))) for name in names}
        with pytest.raises(Refusal):
            load(shape(picks))
        try:
            data = load(shape(picks), item_list=CARDS)
        except Refusal as refusal:
            asked += 1
            found = (load(shape(picks), item_list=CARDS, **c.options) for c in refusal.choices)
            assert titled(picks) in map(chosen, found), picks
        else:
            assert chosen(data) == titled(picks)
    assert asked <= 3


def test_the_lists_pictures_and_attributes_come_along(load):
    cards = read("sample:cartoons")
    data = load(in_one_cell(" ")(PICKS), item_list="sample:cartoons")
    assert chosen(data) == titled(PICKS, cards)
    assert (data.items, data.pictures, data.notes) == (cards.items, cards.pictures, ())
    assert data.attributes.keys() == cards.attributes.keys()


def test_a_pupil_with_no_cards(load):
    data = load("Name,Cards\nAna,3 6\nBo,absent\nCene,\nDana,-\nEli,6 9\n", item_list=CARDS)
    assert chosen(data) == titled({"Ana": [3, 6], "Bo": [], "Cene": [], "Dana": [], "Eli": [6, 9]})


@pytest.mark.parametrize(
    ("shape", "picks"),
    [
        (in_columns(""), {"Ana": [25], "Bo": [3, 6, 19, 26], "Cene": [6, 9, 11, 12]}),
        (in_one_cell(","), {"Ana": [3, 6], "Bo": [6, 19], "Cene": [3, 26]}),
        (in_one_cell(" "), {"Ana": [3], "Bo": [16], "Cene": [22], "Dana": [3, 6]}),
    ],
)
def test_pupils_with_few_cards(load, shape, picks):
    assert chosen(load(shape(picks), item_list=CARDS)) == titled(picks)
    assert "printed cards" in str(question(load, shape(picks)))


def test_stars(load):
    data = load(STARS, item_list=CARDS)
    assert ratings(data) == {
        "Ana": {"Title X": 5, "Title U": 2},
        "Bo": {"Title X": 4, "Title H": 1},
        "Cene": {"Title U": 3},
    }
    assert (data.scale, chosen(data)["Ana"]) == ((1, 5), {"Title X"})


def test_stars_on_another_scale_are_asked_about(load):
    few = STARS.replace("=5", "=3").replace("=4", "=3")
    assert choose(load, few, "from 1 to 3", item_list=CARDS).scale == (1, 3)
    assert choose(load, STARS.replace("=5", "=9"), "1 to 10", item_list=CARDS).scale == (1, 10)
    with pytest.raises(Refusal, match=r"Row 2 .* card 3 are not from 1 to 4"):
        load(STARS, item_list=CARDS, scale=(1, 4))


@shapes
def test_with_no_item_list_it_says_how_to_give_one(load, shape):
    assert "numbers of printed cards" in str(question(load, shape(PICKS)))
    assert "--item-list" in str(question(load, shape(PICKS)))
    data = choose(load, shape(PICKS), "named by these numbers")
    assert chosen(data) == {name: set(map(str, own)) for name, own in PICKS.items()}
    with pytest.raises(Refusal, match="Item List input"):
        load(shape(PICKS), numbers="cards")


@shapes
@pytest.mark.parametrize(
    ("own", "cause"), [([6, 27], "There is no card 27"), ([6, 9, 6], "Card 6 is there twice")]
)
def test_a_slip_is_named_with_its_row(load, shape, own, cause):
    rows = shape({**PICKS, "Cene": own})
    with pytest.raises(Refusal, match=f"Row {len(rows) - 1} needs correcting. {cause}"):
        load(rows, item_list=CARDS)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("3 1O", '"1O" is not the number'), ("3.1", "one number or two"), ("0 3", "no card 0")],
)
def test_a_cell_that_is_no_card(load, cell, cause):
    with pytest.raises(Refusal, match=f"Row 3 .*{cause}"):
        load(f"Name,Cards\nAna,3 6\nBo,{cell}\nCene,6 9\n", item_list=CARDS)


def test_a_card_without_stars_among_those_with_them(load):
    with pytest.raises(Refusal, match=r"Row 3 .*Card 19 has no stars"):
        load(STARS.replace("19=1", "19"), item_list=CARDS)


def test_a_grid_of_ratings_stays_one(load):
    listed = "Name,Title A,Title B,Title C\nAna,5,2,1\nBo,4,3,\nCene,1,5,4\n"
    assert ratings(load(listed, item_list=CARDS))["Bo"] == {"Title A": 4, "Title B": 3}
    repeated = "Name,Film 1,Film 2,Film 3\nAna,5,5,1\nBo,4,3,3\nCene,1,5,4\n"
    assert ratings(load(repeated, item_list=CARDS))["Ana"]["Film 2"] == 5


def test_small_numbers_may_be_ratings_or_cards(load):
    sheet = "Name,Film 1,Film 2,Film 3\nAna,5,2,1\nBo,4,3,\nCene,1,5,4\n"
    assert chosen(choose(load, sheet, "printed", item_list=CARDS))["Bo"] == {"Title W", "Title X"}
    assert ratings(choose(load, sheet, "rated", item_list=CARDS))["Bo"]["Film 1"] == 4


@pytest.mark.parametrize("shape", [in_one_cell(" "), in_columns("Pick {}")])
def test_ids_that_are_not_the_places_are_asked_about(load, shape):
    cards = load("ID,Title\n4,Up\n3,Cars\n2,Coco\n1,Shrek\n", kind="items", columns={1: "item id"})
    sheet = shape({"Ana": [1, 2], "Bo": [2, 4], "Cene": [1, 3]})
    assert chosen(choose(load, sheet, "printed", item_list=cards))["Ana"] == {"Up", "Cars"}
    assert chosen(choose(load, sheet, "named by", item_list=cards))["Ana"] == {"Shrek", "Coco"}


def test_ids_and_titles_that_are_on_no_card_need_no_question(load):
    sheet = in_columns("Pick {}")({"Ana": [300, 54], "Bo": [54, 101], "Cene": [300, 101]})
    by_id = load("ID,Title\n300,Up\n54,Cars\n101,Coco\n")
    assert chosen(load(sheet, item_list=by_id))["Ana"] == {"Up", "Cars"}
    by_title = Preferences.from_picks({}, ["101", "300", "54"])
    assert chosen(load(sheet, item_list=by_title))["Ana"] == {"300", "54"}


def test_of_two_columns_of_numbers_it_asks_which(load):
    sheet = "Name,Liked,Disliked\nAna,3 6,1 2\nBo,6 9,2 4\nCene,3 9,1 4\n"
    data = choose(load, sheet, "Disliked: the numbers", item_list=CARDS)
    assert chosen(data)["Ana"] == {"Title Z", "Title Y"}


def test_a_row_for_each_pick_and_a_column_for_each_card(load):
    rows = [["Name", "Card"], *([name, number] for name, own in PICKS.items() for number in own)]
    numbers = sorted({number for own in PICKS.values() for number in own})
    grid = [[name, *("x" * (number in own) for number in numbers)] for name, own in PICKS.items()]
    for sheet in (rows, [["Name", *numbers], *grid]):
        assert chosen(load(sheet, item_list=CARDS)) == titled(PICKS)
    assert chosen(load(rows, item_list=CARDS, numbers="titles"))["Cene"] == {"6", "9"}


def test_a_name_in_the_cell_of_its_numbers_is_refused(load):
    with pytest.raises(Refusal, match="a comma after it"):
        load("Ana 3 6 9\nBo Novak 6 9 12\n", item_list=CARDS)
    assert (
        chosen(load("Ana, 3 6 9\nBo, 6 9 12\n", item_list=CARDS))["Bo"]
        == titled({0: [6, 9, 12]})[0]
    )


@pytest.mark.parametrize("first", ["No", "#", "Nr"])
def test_a_register_with_its_numbers_and_its_class(load, first):
    rows = (
        [at, name, "4b", " ".join(map(str, own))] for at, (name, own) in enumerate(PICKS.items(), 1)
    )
    data = load([[first, "Name", "Class", "Cards"], *rows], item_list=CARDS)
    assert chosen(data) == titled(PICKS)


def test_the_names_may_come_after_the_numbers(load):
    rows = [row[::-1] for row in SHAPES["spaces"](PICKS)]
    assert chosen(load(rows, item_list=CARDS)) == titled(PICKS)
