import math

import pytest

from orangecontrib.tasteogram import Refusal
from tests.sheets import (
    CLASS,
    TITLES,
    answered,
    chosen,
    confirmed,
    item_rows,
    outcomes,
    people_rows,
    question,
    ratings,
)

BOTH_WAYS = pytest.mark.parametrize("grid", [item_rows, people_rows])
YEARS = [2009, 2006, 2017, 2001, 2013, 2001, 2016, 2011]
STARS = "Title,Ana,Bo,Cene\nUp,5,1,3\nCars,4,,2\nCoco,,5,4\nShrek,2,3,1\n"


def with_column(rows, header, cells, at=None):
    at = len(rows[0]) if at is None else at
    return [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, [header, *cells])]


def with_cell(rows, row, column, value):
    rows[row][column] = value
    return rows


def with_totals(rows, word):
    rows = with_column(rows, word, [sum(row[1:]) for row in rows[1:]])
    return [*rows, [word, *(sum(column) for column in list(zip(*rows[1:]))[1:])]]


@BOTH_WAYS
@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("x", ""),
        ("X", "-"),
        ("✔️", ""),
        ("yes", "no"),
        ("da", "ne"),
        ("TRUE", "FALSE"),
        ("1,0", "0,0"),
        ("✓", "✗"),
        ("✓", "x"),
        (" 1 ", " "),
    ],
)
def test_marks(load, grid, yes, no):
    data = load(grid(yes=yes, no=no))
    assert chosen(data) == CLASS
    assert not data.rated


@BOTH_WAYS
@pytest.mark.parametrize("word", ["Total", "SKUPAJ:", "Number of picks total", "How many", ""])
def test_totals(load, grid, word):
    data = load(with_totals(grid(), word))
    assert (chosen(data), list(data.items), data.attributes) == (CLASS, TITLES, {})


@BOTH_WAYS
def test_titles_that_sound_like_totals_or_headers(load, grid):
    titles = ["Time", "Books", "Country", "Total Recall", "Sum 41", "Total"]
    picks = {
        "Ana": {"Total", "Time"},
        "Bo": {"Sum 41", "Books"},
        "Cene": {"Total Recall", "Country"},
    }
    assert picks in map(chosen, outcomes(load, grid(picks, titles)))


@BOTH_WAYS
def test_titles_and_names_that_are_numbers(load, grid):
    picks = {"1": {"1917", "300"}, "2": {"300", "2012"}, "3": {"007", "1917"}}
    assert chosen(load(grid(picks, ["1917", "300", "2012", "007"]))) == picks


@BOTH_WAYS
@pytest.mark.parametrize("header", ["#", "No.", "Št.", ""])
def test_numbering(load, grid, header):
    rows = grid()
    assert chosen(load(with_column(rows, header, range(1, len(rows)), 0))) == CLASS


@BOTH_WAYS
@pytest.mark.parametrize(
    "above",
    [[["Our favourites"], ["Class 4b"], []], [["Teacher:", "Ms Novak"]], [["# by hand, 4b"]]],
)
def test_a_title_above_the_table(load, grid, above):
    data = load([*above, *grid()])
    assert (chosen(data), list(data.items)) == (CLASS, TITLES)


@BOTH_WAYS
@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([["", "Girls", "Girls", "Girls", "Boys", "Boys"]], []),
        (
            [
                ["Date", "Class", "Teacher", "Room", "Lesson"],
                ["2. 3. 2026", "4b", "N", "x", "y"],
                [],
            ],
            [],
        ),
        ([], [["# the end"]]),
        ([], [[], ["Made by the pupils of 4b, in March."]]),
        ([], [[], ["1 =", "picked"], ["0 =", "not picked"]]),
        ([], [[], ["Predictions"], *people_rows(yes=0.75, no=0.25)]),
    ],
)
def test_what_else_is_on_the_sheet_is_asked_about(load, grid, above, below):
    data = answered(load, [*above, *grid(), *below], "Without row" if below else "From row")
    assert (chosen(data), list(data.items)) == (CLASS, TITLES)


def test_a_last_item_that_nobody_picked_is_no_remark(load):
    rows = item_rows(no="")
    assert list(load(rows).items) == TITLES
    assert list(answered(load, [*rows[:-1], [], rows[-1]], "All rows").items) == TITLES


def test_a_legend_beside_the_table(load):
    rows = item_rows()
    rows[0] += ["", "1 = picked"]
    rows[1] += ["", "0 = not"]
    data = load(rows)
    assert (chosen(data), data.attributes) == (CLASS, {})
    assert "H2" in data.notes[0]


def test_a_repeated_header(load):
    rows = item_rows()
    assert chosen(load([*rows[:4], rows[0], *rows[4:]])) == CLASS


@pytest.mark.parametrize("at", [1, 3, None])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Year", YEARS),
        ("Erschienen", YEARS),
        ("Minutes", [96, 99, 95, 92, 98, 90, 97, 91]),
        ("Genre", ["Comedy, Family"] * 4 + ["Musical, Family"] * 4),
        ("Made by", ["Pixar"] * 4 + ["Disney", "DreamWorks", "Disney", "Paramount"]),
    ],
)
def test_an_attribute_is_no_pupil(load, header, cells, at):
    data = load(with_column(item_rows(), header, cells, at))
    assert chosen(data) == CLASS
    assert data.attributes == {header: tuple(cells)}


@pytest.mark.parametrize("at", [1, None])
@pytest.mark.parametrize(
    ("header", "cells"),
    [("Parts", [1, 3, 1, 2, 2, 4, 2, 1]), ("Rating", [1, 0] * 4), ("Funny", [1] * 7 + [0])],
)
def test_a_column_that_may_be_an_attribute_is_asked_about(load, header, cells, at):
    rows = with_column(item_rows(), header, cells, at)
    data = answered(load, rows, f"Without {header}")
    assert (chosen(data), data.attributes, data.notes) == (CLASS, {header: tuple(cells)}, ())
    assert any(header in each.people for each in outcomes(load, rows, keep=header))


def test_an_attribute_among_ratings(load):
    rows = [line.split(",") for line in STARS.split()]
    for doubtful in (
        with_column(rows, "Lang", [96, 99, 95, 92], 1),
        with_column(rows, "Critics", [8.3, 7.2, 8.4, 7.9], 1),
        with_column(with_column(rows, "Craft", "abab", 1), "Effort", [1, 4, 5, 2], 1),
    ):
        assert answered(load, doubtful, "Without").people == ("Ana", "Bo", "Cene")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Group", [2, 1, 3, 1, 2, 3, 1]),
        ("Age", [9, 10, 10, 9, 10, 9, 9]),
        ("Grupa", [1, 1, 1, 2, 2, 3, 3]),
        ("Wiek", [9, 10, 10, 9, 10, 9, 9]),
        ("Klasa", [5] * 7),
    ],
)
def test_a_group_or_an_age_beside_a_full_grid_is_asked_about(load, header, cells):
    rows = [
        [name, *((at * step) % 5 + 1 for step in (1, 2, 3))] for at, name in enumerate("ABCDEFG")
    ]
    rows = with_column([["Name", "Up", "Cars", "Coco"], *rows], header, cells, 1)
    assert load(rows, **question(load, rows).choices[0].options).items == ("Up", "Cars", "Coco")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Age", [9, 10, 10, 9, 10]),
        ("Class", ["4b"] * 5),
        ("E-mail", [f"{n}@example.org" for n in "abcde"]),
    ],
)
def test_what_describes_pupils_is_no_item(load, header, cells):
    rows = with_column(people_rows(), header, cells, 1)
    data = confirmed(load, rows) if header == "Age" else load(rows)
    assert (chosen(data), list(data.items)) == (CLASS, TITLES)


def test_pictures_and_years_in_rows(load, tmp_path):
    header, *rows = people_rows(corner="")
    data = load([header, ["QrCode", *(f"{n}.png" for n in range(8))], ["Year", *YEARS], *rows])
    assert (chosen(data), data.attributes) == (CLASS, {"Year": tuple(YEARS)})
    assert data.picture(1) == str(tmp_path / "1.png")


def test_name_and_surname(load):
    data = load("Priimek,Ime,Up,Cars\nNovak,Ana,1,0\nKos,Ana,0,1\nZajc,Bo,1,1\n")
    assert data.people == ("Ana Novak", "Ana Kos", "Bo Zajc")


def test_a_pupil_who_has_not_picked(load):
    picks = {**CLASS, "Fran": set()}
    assert chosen(load(item_rows(picks, no=""))) == chosen(load(people_rows(picks, no=""))) == picks


@BOTH_WAYS
@pytest.mark.parametrize("no", [0, ""])
@pytest.mark.parametrize("slip", ["maybe", 11, 2, "l", "#REF!", "2026-05-04"])
def test_a_slip_is_refused_with_its_cell(load, grid, no, slip):
    with pytest.raises(Refusal, match=f'Cell C4 holds "{slip}"'):
        load(with_cell(grid(no=no), 3, 2, slip))


@pytest.mark.parametrize("column", [1, 3, 5])
def test_a_pupil_with_a_mark_of_their_own_is_not_lost(load, column):
    rows = item_rows(yes="x", no="")
    for row in rows[1:]:
        row[column] = row[column] and "o"
    with pytest.raises(Refusal, match='holds "o"'):
        load(rows)


@pytest.mark.parametrize("slip", ["55", "x", "four"])
def test_a_slip_among_ratings(load, slip):
    with pytest.raises(Refusal, match=f'Cell B3 holds "{slip}"'):
        load(STARS.replace("Cars,4", f"Cars,{slip}"))


def test_a_rating_that_would_widen_the_scale_is_asked_about(load):
    text = STARS.replace("Cars,4", "Cars,7")
    with pytest.raises(Refusal, match=r'B3 holds "7".*missing=\[7\].*scale=\[1, 10\]'):
        load(text)
    assert load(text, scale=(1, 10)).threshold == 5.5
    assert ratings(load(text, missing=[7]))["Ana"] == {"Up": 5, "Shrek": 2}


@BOTH_WAYS
def test_missing_names(load, grid):
    with pytest.raises(Refusal, match="may not belong with the other columns: Column C"):
        load(with_cell(grid(), 0, 2, ""))
    with pytest.raises(Refusal, match="Cell A3 is empty"):
        load(with_cell(grid(), 2, 0, ""))
    data = answered(load, with_cell(grid(), 2, 0, ""), "Leave out")
    assert sum(data.values.shape) == len(CLASS) + len(TITLES) - 1 and "Row 3" in data.notes[0]
    with pytest.raises(Refusal):
        load(grid()[1:])


@BOTH_WAYS
def test_those_who_picked_equally_many_are_the_people(load, grid):
    assert chosen(load(grid(corner=""))) == CLASS
    wrong = "people" if grid is item_rows else "items"
    assert list(load(grid(), rows=wrong).people) == TITLES
    uneven = {**CLASS, "Fran": {"Up"}, "Gal": set(TITLES[:6])}
    first, second, *_others = question(load, grid(uneven, corner="")).choices
    assert (first.options, second.options) == ({"rows": "people"}, {"rows": "items"})


def test_a_bare_grid_of_ratings_is_asked_about_in_its_own_words(load):
    first, second, *_others = question(load, STARS.removeprefix("Title")).choices
    assert first == ("4 people rated 3 items. Up gave Ana a 5.", {"rows": "people"})
    assert second == ("3 people rated 4 items. Ana gave Up a 5.", {"rows": "items"})


def test_a_corner_that_the_cells_contradict_is_asked_about(load):
    text = "Name,Ana,Bo\nThe Lion King,5,1\nPuss in Boots,4,2\nUp,1,5\n"
    assert answered(load, text, "Ana gave").people == ("Ana", "Bo")


def test_headers_and_pictures_tell_the_orientation(load):
    uneven = {"Ana": {"Up", "Cars", "Coco"}, "Bo": {"Shrek"}, "Cene": set()}
    titles = ["Up", "Cars", "Coco", "Shrek"]
    pictured = with_column(item_rows(uneven, titles, "Name"), "", [f"{t}.jpg" for t in titles], 1)
    for rows in (
        pictured,
        item_rows(uneven, titles, "Risanka"),
        people_rows(uneven, titles, "Učenec \\ risanka"),
    ):
        data = load(rows)
        assert (chosen(data), data.notes) == (uneven, ())


def test_ratings_and_their_threshold(load):
    data = load(STARS.replace("Cars,4", "Cars,0").replace("Coco,,", "Coco,N/A,"))
    assert ratings(data)["Ana"] == {"Up": 5, "Cars": 0, "Shrek": 2}
    assert chosen(load(STARS, threshold=4)) == {"Ana": {"Up"}, "Bo": {"Coco"}, "Cene": set()}
    assert "nothing counts" in load(STARS, threshold=5).notes[0]


@pytest.mark.parametrize(("cell", "rating"), [("5.00E+00", {"Up": 5}), ("N/A", {})])
def test_an_unusual_cell_leaves_its_column_in_the_grid(load, cell, rating):
    data = load(f"Name,Up,Cars,Coco\nAna,{cell},1,\nBo,1,5,3\nCene,,4,2\n")
    assert (ratings(data)["Ana"], ratings(data)["Bo"]["Up"]) == ({"Cars": 1, **rating}, 1)


def test_a_forms_grid(load):
    data = load(
        "Timestamp,Email Address,Who are you?,Rate these [Up],Rate these [Cars],Rate these [Coco]\n"
        "3/2/2026 9:10:00,a@example.org,Ana,5,,1\n3/2/2026 9:11:00,b@example.org,Bo,2,4,3\n"
    )
    assert ratings(data) == {"Ana": {"Up": 5, "Coco": 1}, "Bo": {"Up": 2, "Cars": 4, "Coco": 3}}


def test_opinions_in_words_are_not_titles(load):
    rows = people_rows(yes="Like", no="Dislike")
    assert chosen(answered(load, rows, '"Up" to "Rango"', "Dislike = 1, Like = 2")) == CLASS


def test_oranges_headers(load):
    rows = with_column(with_column(item_rows(), "seen", [1] * 8), "old", [0, 1] * 4)
    types, flags = ["string", *["continuous"] * 7], ["meta", *[""] * 5, "meta", "ignore"]
    data = load([rows[0], types, flags, *rows[1:]])
    assert (chosen(data), list(data.attributes)) == (CLASS, ["seen"])
    prefixed = ["mS#Title", *(f"D#{name}" for name in CLASS)]
    assert chosen(load([prefixed, *item_rows()[1:]])) == CLASS
    assert chosen(load([rows[0][:6], types[:6], [], *item_rows()[1:]])) == CLASS


@pytest.mark.parametrize(
    ("text", "people", "items"),
    [
        ("Title,Ana\nUp,1\nCars,0\n", 1, 2),
        ("Name,Up,Cars\nAna,1,0\n", 1, 2),
        ("Name,Up,Cars\n", 0, 2),
        ("Title,Ana,Bo\nUp,,\nCars,,\n", 2, 2),
    ],
)
def test_hardly_anyone_yet(load, text, people, items):
    assert load(text).values.shape == (people, items)


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/1.png,Up\nhttps://example.org/2.png,1917\n",
        "Up\thttps://example.org/1.png\n1917\thttps://example.org/2.png\n",
        "Picture,Title,Year,Genre\nhttps://example.org/1.png,Up,2009,Comedy\n,1917,2019,War\n",
        "Name,Link,Stars\nUp,https://example.org/1.png,4\n1917,https://example.org/2,5\n",
    ],
)
def test_item_lists(load, text):
    data = load(text)
    assert (data.people, data.items) == ((), ("Up", "1917"))
    assert data.picture(0) == "https://example.org/1.png"


@pytest.mark.parametrize("above", ["", "Title\n", "Our cartoons\n", "Spring\n\n"])
def test_a_bare_list_of_titles(load, above):
    assert list(load(above + "\n".join(TITLES)).items) == TITLES


def test_an_item_list_with_many_columns(load):
    data = load(
        "Title,Year,Genre,Mood,Minutes,Notes\nUp,2009,Comedy,Sad,96,\nCars,,Comedy,Fast,117,\n"
        "Coco,2017,Musical,Sad,105,\n"
    )
    assert (data.people, list(data.attributes)) == ((), ["Year", "Genre", "Mood", "Minutes"])
    assert math.isnan(data.attributes["Year"][1])


def test_remarks_after_the_ratings_leave_a_full_column_a_rating(load):
    data = load("Name,Up,Cars,Coco,Remarks\nAna,5,1,,was late\nBo,1,5,N/A,new pupil\nCene,,4,2,\n")
    assert ratings(data)["Cene"] == {"Cars": 4, "Coco": 2}


def marked(sign):
    """The class with people in rows, and `sign(row, column)` in each cell."""
    rows = ([name, *(sign(r, c) for c in range(len(TITLES)))] for r, name in enumerate(CLASS))
    return [["Name", *TITLES], *rows]


def test_a_pupil_who_uses_both_a_tick_and_an_x_is_asked_about(load):
    rows = marked(lambda row, column: ["✓", "x", ""][(row + column) % 3])
    ticks = sum(row.count("✓") for row in rows)
    only, both = (load(rows, **choice.options) for choice in question(load, rows).choices)
    assert (only.values.nnz, both.values.nnz) == (ticks, ticks + sum(r.count("x") for r in rows))


@pytest.mark.parametrize(
    "scale",
    [
        ["Hate it", "Not really", "It's OK", "Like it", "Love it"],
        ["🙁", "😐", "😀"],
        ["Bad", "Hmm", "Good"],
    ],
)
def test_a_scale_of_words_or_smileys_is_the_first_choice(load, scale):
    rows = marked(lambda row, column: scale[(row + column) % len(scale)])
    layout = question(load, rows).choices[0].options
    data = load(rows, **question(load, rows, **layout).choices[0].options)
    assert data.values.toarray()[0, : len(scale)].tolist() == list(range(1, len(scale) + 1))


def test_what_is_no_item_or_pupil_is_asked_about(load):
    rows = marked(lambda row, column: "x" * ((row + column) % 3 == 0))
    slips = with_column(rows, "Permission slip", ["yes", "no"] * len(CLASS))
    grouped = [rows[0], ["Group 1"], *rows[1:3], ["Group 2"], *rows[3:]]
    for table in (slips, grouped):
        assert load(table, **question(load, table).choices[0].options) == load(rows)
    stars = marked(lambda row, column: 1 + (row + 2 * column) % 5)
    levels = with_column(stars, "Reading level", [3, 1, 5, 2] * len(CLASS), 1)
    assert load(levels, **question(load, levels).choices[0].options) == load(stars)


def test_an_absent_pupil_picked_no_film_called_absent(load):
    rows = [["Name", "Choice 1", "Choice 2"], ["Ana", "Up", "Cars"], ["Bo", "absent"]]
    data = load([*rows, ["Cene", "Cars", "Coco"], ["Dev", "Up", "Coco"]])
    assert (set(data.items), len(data.people)) == ({"Up", "Cars", "Coco"}, 4)
