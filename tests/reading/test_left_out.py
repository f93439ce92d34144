"""Nothing that could be an opinion is left out unasked."""

import random

import pytest

from orangecontrib.tasteogram import Preferences, Refusal
from orangecontrib.tasteogram.reading.recognisers.conjunctions import joined_titles
from tests.sheets import answered, chosen, confirmed, question, ratings

NAMES = ["Ana", "Bo", "Cene", "Dana", "Eli", "Fran", "Gal", "Hana", "Ivo", "Jan", "Kai", "Lea"]
TITLES = ["Up", "Cars", "Coco", "Soul", "Luca", "Bolt", "Brave"]
HEADERS = ["Feedback", "Comment", "Note", "rating", "Age", "Price", "Genre", "Mnenje", "id", "x"]
HEADERS += ["Year", "Time", "Total", "Why?", "E-mail", "Link", "No.", "Type", "Class", ""]
SCALES = [
    [1, 2, 3, 4, 5],
    [0, 1],
    [2.5, 7, 9.5],
    [15, 40, 85],
    ["like", "dislike"],
    ["hyvä", "huono"],
]


def long_list(picks):
    return [["user", "item"], *([name, title] for name in picks for title in picks[name])]


def dated_list(picks):
    header, *rows = long_list(picks)
    return [
        [*header, "date"],
        *([*row, f"2026-03-{at % 28 + 1:02}"] for at, row in enumerate(rows)),
    ]


def grid(picks):
    return [["Name", *TITLES], *([n, *(int(t in picks[n]) for t in TITLES)] for n in picks)]


def form(picks):
    rows = (["2026-03-02 9:00:00", name, ";".join(own)] for name, own in picks.items())
    return [["Timestamp", "Your name", "Which do you like?"], *rows]


def choices(picks):
    return [["Name", "Choice 1", "Choice 2", "Choice 3"], *([n, *own] for n, own in picks.items())]


def with_an_opinion(rng, rows):
    """Under any header, and spread evenly or nearly all alike."""
    scale = rng.choice(SCALES)
    cells = rng.choices(scale, k=len(rows) - 1)
    if rng.random() < 0.5:
        cells = [scale[-1]] * len(cells)
    cells[rng.randrange(len(cells))] = scale[0]
    place = rng.randint(1, len(rows[0]))
    column = [rng.choice(HEADERS), *cells]
    return [[*row[:place], cell, *row[place:]] for row, cell in zip(rows, column)]


@pytest.mark.slow
@pytest.mark.parametrize("shape", [long_list, dated_list, grid, form, choices])
def test_an_added_opinion_changes_the_result_or_brings_a_question(load, shape):
    for seed in range(80):
        rng = random.Random(seed)
        rows = shape({name: rng.sample(TITLES, 3) for name in NAMES})
        before = ratings(load(rows))
        rows = with_an_opinion(rng, rows)
        try:
            assert ratings(load(rows)) != before, (seed, rows)
        except Refusal as refusal:
            assert refusal.choices or "Cell " in str(refusal), (seed, rows, refusal)


PICKS = {name: (TITLES * 2)[at % 7 : at % 7 + 3] for at, name in enumerate(NAMES)}


def beside(rows, header, cells):
    return [[*row, cell] for row, cell in zip(rows, [header, *cells], strict=False)]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Remarks", ""),
        ("E-mail", "p{}@example.org"),
        ("Website", "https://example.org/{}"),
        ("Sent", "2026-03-02 9:{:02}:00"),
        ("Row", "{}"),
        ("Why", "Because it has {} songs in it"),
    ],
)
@pytest.mark.parametrize("shape", [long_list, grid, form])
def test_what_is_inert_is_not_asked_about(load, shape, header, cell):
    rows = beside(shape(PICKS), header, map(cell.format, range(1, 60)))
    assert chosen(load(rows)) == {name: set(own) for name, own in PICKS.items()}


@pytest.mark.parametrize("header", ["Feedback", "Comment", "Note"])
def test_ratings_under_any_header(load, header):
    rows = beside(long_list(PICKS), header, [5, 1, 4, 2, 3] * 8)
    assert ratings(answered(load, rows, "values in"))["Ana"] == {"Up": 5, "Cars": 1, "Coco": 4}
    assert question(load, rows, person="user", item="item")
    rows = beside(long_list(PICKS), header, ["like", "dislike", "like", "like", "dislike"] * 8)
    assert chosen(answered(load, rows, "values in", "dislike = 1"))["Ana"] == {"Up", "Coco"}


def test_ratings_that_are_all_fives_but_for_a_film_that_one_person_saw(load):
    rows = [*beside(long_list(PICKS), "rating", [5] * 36), ["Ana", "Saw", 1]]
    data = load(rows)
    assert ratings(data)["Ana"]["Saw"] == 1 and "Saw" not in chosen(data)["Ana"]


def test_a_fact_about_the_items_is_used_and_one_about_the_people_is_asked_about(load):
    rows = long_list(PICKS)
    priced = beside(rows, "Cena", [len(title) for _name, title in rows[1:]])
    assert load(priced).attributes["Cena"][:2] == (2, 4)
    aged = beside(rows, "Leta", [len(name) for name, _title in rows[1:]])
    assert confirmed(load, aged) == load(rows) == load(aged, person="user", item="item")


def test_an_opinion_in_a_few_rows_of_a_very_long_list(load):
    rows = [f"{row // 20},{row % 97},{'1' if 7000 < row < 7005 else ''}" for row in range(120_000)]
    assert question(load, "\n".join(["user,item,Note", *rows]))


def test_a_zero_in_a_long_list_of_ratings_is_a_dislike(load):
    rows = beside(long_list(PICKS), "rating", [1, 0, 1, 1] * 9)
    assert ratings(load(rows))["Ana"] == {"Up": 1, "Cars": 0, "Coco": 1}
    rows[0][2] = "picked"
    assert ratings(load(rows))["Ana"] == {"Up": 1, "Coco": 1}
    rows[0][2] = "watched"
    assert ratings(answered(load, rows, "values in", "a dislike"))["Ana"]["Cars"] == 0


def test_half_stars_do_not_make_a_pick_of_three(load):
    data = load(beside(long_list(PICKS), "rating", [3, 3.5, 0.5, 4, 5, 5] * 6))
    assert (data.scale, data.threshold, chosen(data)["Ana"]) == ((0.5, 5), 3, {"Cars"})


@pytest.mark.parametrize("nothing", ["NULL", "\\N", "NaN"])
def test_what_a_program_writes_for_nothing_is_no_item_and_no_person(load, nothing):
    rows = long_list(PICKS)
    data = load([*rows, ["Ana", nothing], [nothing, "Up"], [nothing, "Cars"]])
    assert data == load(rows) and nothing in data.notes[0]
    assert load(f"Up,Cars\nUp,{nothing},Coco\nCars,Coco\n").items == ("Cars", "Coco", "Up")


def test_missing_applies_to_names_and_titles(load):
    rows = long_list(PICKS)
    assert load([*rows, ["guest", "Up"], ["Bo", "Other"]], missing=["Guest", "other"]) == load(rows)
    assert load([*grid(PICKS), ["guest", *[1] * 7]], missing=["guest"]) == load(grid(PICKS))
    assert answered(load, [*rows, ["Bo", "NA"]], "no answer") == load(rows)


def test_a_code_for_no_rating_leaves_the_person_with_that_id(load):
    data = load("user,item,rating\n99,1,5\n99,2,99\n7,99,4\n7,1,2\n", missing=[99])
    assert ratings(data) == {"99": {"1": 5}, "7": {"99": 4, "1": 2}}


def test_a_date_that_cannot_be_read_is_asked_about(load):
    text = "user,item,rating,date\nAna,Up,5,2026-03-02\nAna,Up,1,Tuesdy\nBo,Up,2,2026-01-01\n"
    text += "Bo,Cars,4,2026-01-02\n"
    assert 'D3 holds "Tuesdy"' in str(question(load, text))
    assert ratings(answered(load, text, "no date"))["Ana"] == {"Up": 5}
    assert answered(load, text, "Leave out").times is None


def test_a_zone_that_pandas_rejects(load):
    text = (
        "user,item,rating,date\nAna,Up,5,2026-03-02 9:00:00 CET\nAna,Up,1,2026-03-02 8:00:00 CET\n"
    )
    assert ratings(load(text + "Bo,Up,2,2026-01-01 1:00:00 PM EST\n"))["Ana"] == {"Up": 5}


@pytest.mark.parametrize("first", ["Zala;Up", "Zala\tUp", "Zala|Up"])
def test_a_first_line_with_another_separator_is_named(load, first):
    lines = [first, *map(",".join, long_list(PICKS))]
    assert "Row 1 (Zala" in load("\n".join(lines)).notes[0]


def test_two_numbered_columns_of_people_are_no_choices(load):
    pairs = ([NAMES[at], NAMES[(at + step) % 12]] for at in range(12) for step in (1, 3))
    rows = [["Person 1", "Person 2"], *pairs]
    assert chosen(answered(load, rows, "One way"))["Ana"] == {"Bo", "Dana"}
    rows[0] = ["Knoten 1", "Knoten 2"]
    assert chosen(answered(load, rows, "People in Knoten 1", "One way"))["Bo"] == {"Cene", "Eli"}


def test_ids_are_no_printed_cards(load):
    text = "user_id,item_id\n" + "".join(f"{user},{user % 4 + 20}\n" for user in range(3, 12))
    try:
        said = load(text).notes
    except Refusal as refusal:
        said = str(refusal)
    assert "card" not in str(said)


def test_a_rating_that_is_the_same_for_everyone_may_be_the_items_own(load):
    rows = [["user", "item", "rating"], *([n, t, len(t)] for n in NAMES for t in TITLES if t > n)]
    assert ratings(answered(load, rows, "values in"))["Ana"]["Up"] == 2
    assert "rating" in load(rows, **question(load, rows).choices[1].options).attributes


@pytest.mark.parametrize("header", [["Likes", "Dislikes"], ["Best film", "The film you hate"]])
def test_columns_with_the_same_titles_and_other_headers(load, header):
    rows = [["Name", *header], *([name, *own[:2]] for name, own in PICKS.items())]
    assert chosen(answered(load, rows, f"Only {header[0]}"))["Ana"] == {"Up"}


def test_a_question_about_dislikes_is_never_read_unasked(load):
    rows = choices(PICKS)
    rows[0][3] = "Choice 3 (worst)"
    assert chosen(load(rows, **question(load, rows).choices[0].options))["Ana"] == {"Up", "Cars"}
    rows = form(PICKS)
    for rows[0][2] in ("Which do you dislike?", "Which films did you not enjoy?"):
        assert "disliked" in str(question(load, rows))


@pytest.mark.parametrize(
    ("header", "answers"),
    [
        ("{}", ["1 - Love it", "2 - Like it", "3", "4 - Dislike it", "5 - Hate it"]),
        ("Rate them (1 = best, 5 = worst) [{}]", range(1, 6)),
        ("Rate them (5 = worst) [{}]", range(1, 6)),
        ("Rate them (1 is my favourite) [{}]", range(1, 6)),
    ],
)
def test_a_scale_on_which_one_is_the_best(load, header, answers):
    cells = (
        [name, *(answers[(at + step) % 5] for step in (0, 0, 4))] for at, name in enumerate(NAMES)
    )
    rows = [["Name", *map(header.format, TITLES[:3])], *cells]
    assert ratings(answered(load, rows, "lowest"))["Ana"] == {"Up": 5, "Cars": 5, "Coco": 1}
    assert ratings(answered(load, rows, "highest"))["Ana"] == {"Up": 1, "Cars": 1, "Coco": 5}


def test_ratings_out_of_five_and_out_of_ten_are_not_mixed(load):
    with pytest.raises(Refusal, match="different scales"):
        load(beside(long_list(PICKS), "Rating", ["5/5", "5/10", "2/5"] * 12))


def test_a_log_with_times_and_no_header_is_no_form(load):
    rows = [[name, "2026-03-02 9:00:00", title] for name, title in long_list(PICKS)[1:]]
    assert chosen(answered(load, rows, "People in Column A"))["Ana"] == set(PICKS["Ana"])


def test_rated_titles_that_all_have_a_comma(load):
    rows = [["user", "item"], *([n, f"{t}, Part 1"] for n, t in long_list(PICKS)[1:])]
    assert ratings(load(beside(rows, "rating", [5, 1, 4, 2] * 9)))["Ana"]["Cars, Part 1"] == 1


def test_the_class_average_is_no_pupil(load):
    rows = [
        ["Name", *TITLES[:4]],
        *([n, *((at + s) % 5 + 1 for s in range(4))] for at, n in enumerate(NAMES)),
    ]
    assert answered(load, [*rows, ["Class average", 3, 3, 3, 3]], "Without") == load(rows)


def test_a_column_that_says_what_is_disliked(load):
    rows = beside(long_list(PICKS), "Disliked", ["yes", "no", "no", "no"] * 9)
    data = answered(load, rows, "values in", "is a dislike")
    assert ratings(data)["Ana"] == {"Up": 0, "Cars": 1, "Coco": 1}


@pytest.mark.parametrize("written", ["{}%", "{} %"])
def test_percentages_are_numbers(load, written):
    rows = beside(long_list(PICKS), "Score", map(written.format, range(97, 0, -2)))
    assert ratings(load(rows))["Ana"] == {"Up": 97, "Cars": 95, "Coco": 93}


def test_reviews_that_start_with_their_stars_are_no_free_text(load):
    reviews = (
        f"{at % 5 + 1} stars - seen with {'abcdefghijklmnopqrstuvwxyz'[at % 26]}"
        for at in range(36)
    )
    rows = beside(long_list(PICKS), "Review", reviews)
    assert ratings(answered(load, rows, "values in"))["Ana"] == {"Up": 1, "Cars": 2, "Coco": 3}


@pytest.mark.parametrize("written", ["{} ({})", "{}: {}", "{} - {}", "{} {}/5"])
def test_a_rating_after_each_title_in_one_cell(load, written):
    cells = ([n, ", ".join(map(written.format, own, (5, 1, 4)))] for n, own in PICKS.items())
    rows = [["Name", "Films"], *cells]
    assert ratings(answered(load, rows, "a rating"))["Ana"] == {"Up": 5, "Cars": 1, "Coco": 4}
    assert written.format("Up", 5) in answered(load, rows, "part of the title").items


@pytest.mark.parametrize("count", [60, 6000])
def test_a_total_under_a_list_by_ids(load, count):
    rows = [["user_id", "item_id", "rating"], *([r // 10, r % 13, r % 5 + 1] for r in range(count))]
    with_total = [*rows, ["Total", "", sum(row[2] for row in rows[1:])]]
    asked = ["Without row"] if count > 5000 else []
    assert answered(load, with_total, *asked) == load(rows)


def test_one_name_in_two_classes(load):
    rows = [["Name", "Class", "Title"], *([n, "5a", t] for n in NAMES for t in PICKS[n])]
    rows += [["Ana", "5b", "Luca"], ["Ana", "5b", "Bolt"]]
    assert chosen(answered(load, rows, "Name + Class"))["Ana 5b"] == {"Luca", "Bolt"}


def test_a_ditto_mark_is_the_name_above(load):
    rows = long_list(PICKS)
    dittoed = [rows[0], *(['"' if at % 3 else n, t] for at, (n, t) in enumerate(rows[1:]))]
    assert load(dittoed) == load(rows)


@pytest.mark.parametrize(
    "scale", ["1 = worst, 5 = best", "1 is not good", "1-5: love it", "5 = love it"]
)
def test_a_scale_that_runs_as_usual_is_not_asked_about(load, scale):
    header = ["Name", *(f"Rate them ({scale}) [{title}]" for title in TITLES[:3])]
    cells = ([name, *((at + step) % 5 + 1 for step in (0, 0, 4))] for at, name in enumerate(NAMES))
    assert ratings(load([header, *cells]))["Ana"] == {"Up": 1, "Cars": 1, "Coco": 5}


def test_a_log_that_starts_with_its_dates(load):
    rows = [["2026-03-02", title, NAMES.index(name) + 101] for name, title in long_list(PICKS)[1:]]
    rows.insert(0, ["Date", "Title", "Card number"])
    first = question(load, rows).choices[0]
    assert chosen(load(rows, **first.options))["101"] == set(PICKS["Ana"])


def test_a_title_with_no_rating_among_rated_ones_is_named(load):
    rows = [["Name", "Films"], *([n, f"{a} (5), {b} (2)"] for n, (a, b, _c) in PICKS.items())]
    rows[1][1] += ", Brave"
    assert "Ana: Brave" in answered(load, rows, "a rating").notes[0]


TYPED_IN_SENTENCES = [
    ["Name", "Favourite films"],
    ["Ana", "Up, Cars and Coco"],
    ["Bo", "Cars, Up, Soul"],
    ["Cene", "Soul, Lilo and Stitch, Up"],
    ["Dana", "Up/Soul, Luca"],
    ["Eli", "Luca, Cars, and Soul"],
    ["Fran", "Soul, Up & Lilo and Stitch"],
]


def test_titles_that_are_joined_as_in_a_sentence_are_asked_about(load):
    asked = question(load, TYPED_IN_SENTENCES)
    assert "Cars and Coco" in str(asked)
    data = load(TYPED_IN_SENTENCES, whole=[])
    assert set(data.items) == {"Up", "Cars", "Coco", "Soul", "Luca", "Lilo and Stitch"}
    assert data.pick_counts.tolist() == [3] * 6
    assert "Cars and Coco" in load(TYPED_IN_SENTENCES, whole=["Cars and Coco"]).items


@pytest.mark.parametrize("label", ["{} Total", "Total {}", "{} Skupaj"])
def test_a_pivot_tables_subtotals_are_no_people(load, label):
    rows = [["Reader", "Title", "Loans"]]
    for place, name in enumerate(NAMES[:6]):
        rows += [[name, title, 1] for title in TITLES[place : place + 2]]
        rows.append([label.format(name), "", 2])
    data = load(rows, kind="counts")
    assert list(data.people) == NAMES[:6]
    assert any("6 rows are left out as subtotals" in note for note in data.notes)


def test_an_item_list_settles_which_titles_are_joined(load):
    cards = Preferences.from_picks({}, ["Up", "Cars", "Coco", "Soul", "Luca", "Lilo and Stitch"])
    assert load(TYPED_IN_SENTENCES, item_list=cards).pick_counts.tolist() == [3] * 6


def test_titles_that_only_come_joined_are_asked_about_too():
    answers = [
        "Cars and Coco",
        "Cars and Up",
        "Up and Coco",
        "Harry and the Cup",
        "Harry and Sally",
    ]
    assert list(joined_titles(answers, known=[])) == sorted(answers[:3])
