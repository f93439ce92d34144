"""Exports with mixed questions: the one that has the picks is found, or asked about."""

from functools import partial

import pytest

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.reading.options import Doubt
from tests.sheets import answered, chosen, confirmed, question, ratings

NAMES = ["Ana", "Bo", "Cene", "Dana", "Eli", "Fran"]
PICKS = ["Up, Cars", "Cars, Coco", "Up, Shrek", "Coco, Shrek", "Up, Coco", "Up"]
GRID = {"Up": [5, 4, "", 3, 1, 2], "Cars": [2, "", 4, 5, "", 3], "Coco": ["", 5, 1, 4, 2, 2]}
CHOSEN = [set(own.split(", ")) for own in PICKS]
RATED = [{title: own[at] for title, own in GRID.items() if own[at]} for at in range(6)]
TIME = {"Timestamp": ["2026/09/01 9:00:00"] * 6}
NAME, FILMS = {"Your name": NAMES}, {"Which films do you like?": PICKS}
TOWNS = ["Kranj", "Celje", "Koper", "Bled", "Ptuj", "Piran"]
OTHER_QUESTIONS = [
    {"Do you have a pet?": ["Yes", "No"] * 3, "Do you have a sister?": ["No", "No", "Yes"] * 2},
    {"How old are you?": [9, 10] * 3, "How tall are you?": [130, 141, 135, 129, 150, 138]},
    {"How much do you read?": [1, 3, 5, 4, 2, 2], "How often do you swim?": [2, 3, 5, 1, 2, 4]},
    {"Tell us more": ["fun, really", "my dad, and I", "songs, story", "no idea", "well, ok", "hm"]},
    {"Is it fun?": ["Yes, a lot", "Yes, a little", "No, not really"] * 2},
    {"Town": TOWNS, "Gender": ["Girl", "Boy"] * 3, "Age": [9, 10] * 3},
    {"Score": ["0 / 2"] * 6, "Favourite day": ["Monday", "Friday"] * 3},
]


def table(*columns):
    merged = {header: cells for part in columns for header, cells in part.items()}
    return [list(merged), *map(list, zip(*merged.values()))]


def grid(wording="{}", said=None):
    return {wording.format(t): [(said or {}).get(c, c) for c in own] for t, own in GRID.items()}


@pytest.mark.parametrize("others", OTHER_QUESTIONS, ids=lambda others: min(others))
@pytest.mark.parametrize("step", [1, -1])
def test_one_question_among_others(load, others, step):
    """Only free text is left out unasked."""
    read = load if "Tell us more" in others else partial(confirmed, load)
    assert chosen(read(table(TIME, NAME, *[others, FILMS][::step]))) == dict(zip(NAMES, CHOSEN))
    rows = table(TIME, NAME, *[others, grid("Rate these [{}]")][::step])
    assert ratings(read(rows)) == dict(zip(NAMES, RATED))


@pytest.mark.parametrize(
    "wording",
    [
        "{}",
        " [{}]",
        "Rating: {}",
        "Rate {}",
        "Q6 | {}",
        "Rate the films - {}",
        "Which is best? {}",
        "How would you rate {} out of 5?",
        "{} - how much do you like it?",
        "Please rate the film {}.",
    ],
)
def test_shared_wording_is_no_part_of_a_title(load, wording):
    assert ratings(load(table(TIME, NAME, grid(wording)))) == dict(zip(NAMES, RATED))


@pytest.mark.parametrize(
    "series", ["Harry Potter and the {}", "Mission: Impossible - {}", "The {}"]
)
def test_what_titles_share_stays(load, series):
    assert list(load(table(TIME, NAME, grid(series))).items) == list(grid(series))


@pytest.mark.parametrize(
    "column",
    [
        {"Town": TOWNS},
        {"Where do you live?": TOWNS},
        {"Name of your school": TOWNS},
        {"IP Address": [f"10.0.0.{number}" for number in range(6)]},
    ],
    ids=min,
)
def test_an_anonymous_form_numbers_its_people(load, column):
    assert chosen(load(table(TIME, column, FILMS))) == dict(zip("123456", CHOSEN))


def test_names_in_a_language_that_we_have_no_words_for(load):
    rows = table({"Horodateur": TIME["Timestamp"], "Comment tu t'appelles ?": NAMES, "Tes": PICKS})
    assert chosen(load(rows)) == dict(zip(NAMES, CHOSEN))


def test_a_form_that_some_sent_twice_is_no_long_list(load):
    rows = table(TIME, {"Name": ["Ana", "Bo", "Cene"] * 2, "Seat": ["A", "B"] * 3}, FILMS)
    assert list(chosen(answered(load, rows, "Which films")).values()) == CHOSEN


def test_two_questions_are_asked_about(load):
    rows = table(TIME, NAME, FILMS, grid("Rate the books [{}]"))
    assert str(question(load, rows)).startswith(
        "More than one question could hold the picks. Say which: "
        "Which films do you like?: 6 people picked from 4 items. Ana picked Cars, Up. "
        '(question="Which films do you like?"); '
        "Rate the books: 6 people rated 3 items. Ana gave Up a 5. "
        '(rows="people", question="Rate the books").'
    )
    assert list(ratings(load(rows, question="BOOKS")).values()) == RATED
    assert chosen(load(rows, question="films")) == chosen(load(rows, question=3))
    with pytest.raises(Doubt, match=r'has "songs" in it.*Which films'):
        load(rows, question="songs")


@pytest.mark.parametrize(
    "said",
    [
        {"": "Have not seen it"},
        {"": "Don't know"},
        {"": "Nisem gledal"},
        {5: "5 - great", 1: "1 (bad)", 3: "3 - fine, I suppose"},
        {number: "★" * number for number in range(1, 6)},
        {number: f"{number}/5" for number in range(1, 6)},
    ],
    ids=str,
)
def test_words_that_speak_for_themselves(load, said):
    assert list(ratings(load(table(TIME, NAME, grid("Rate [{}]", said)))).values()) == RATED


def test_other_words_are_asked_about(load):
    rows = table(TIME, NAME, grid("Rate [{}]", {5: "Great", 1: "Bad", "": "Pas vu"}))
    with pytest.raises(Doubt, match='C2 holds "Great"') as raised:
        load(rows)
    assert raised.value.words == ("Bad", "Pas vu", "2", "3", "4", "Great")
    in_order = ["Bad", "2", "3", "4", "Great"]
    assert list(ratings(load(rows, words=in_order, missing=["Pas vu"])).values()) == RATED
    data = load(rows, words={"great": 5, "BAD": 1}, missing=["Pas vu"])
    assert list(ratings(data).values()) == RATED


@pytest.mark.parametrize(
    "scale",
    [
        ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"],
        ["Hate it", "Not good", "It is OK", "Like it", "Love it"],
    ],
    ids=min,
)
def test_a_worded_scale_that_we_know_is_offered_in_order(load, scale):
    rows = table(TIME, NAME, grid("Rate [{}]", dict(enumerate(scale, 1))))
    assert list(ratings(load(rows, **question(load, rows).choices[0].options)).values()) == RATED


def test_first_place_is_the_highest_rating(load):
    places = {"Up": [1, 1, 2, 3, 1, 2], "Cars": [2, 3, 1, 1, 3, 3], "Coco": [3, 2, 3, 2, 2, 1]}
    rows = table(TIME, NAME, {f"Rank [{title}]": own for title, own in places.items()})
    data = answered(load, rows, "1 is the best")
    assert ratings(data)["Ana"] == {"Up": 3, "Cars": 2, "Coco": 1}
    assert chosen(data)["Cene"] == {"Cars"}


def test_a_slip_among_ticks_that_are_written_out_is_not_passed_over(load):
    rows = table(NAME, {t: [t * (t in own) for own in CHOSEN] for t in ("Up", "Cars", "Coco")})
    assert chosen(load(rows))["Ana"] == {"Up", "Cars"}
    rows[1][1] = "Up."
    with pytest.raises(Refusal, match="B2 holds"):
        load(rows)


def test_qualtrics_with_all_its_own_columns(load):
    own = {"startDate": "2026-09-01 09:00:00", "status": 0, "progress": 100, "finished": 1}
    rows = [
        [*own, "ResponseId", "Q1"],
        [*own, "Response ID", "Which films do you like? - Selected Choice"],
        [f'{{"ImportId":"{name}"}}' for name in (*own, "_recordId", "QID1")],
        *([*own.values(), f"R_{at}x", picks.replace(", ", ",")] for at, picks in enumerate(PICKS)),
    ]
    assert list(chosen(load(rows)).values()) == CHOSEN
    assert list(chosen(load([*rows[:2], *rows[3:]])).values()) == CHOSEN  # its older export


def test_surveymonkeys_question_for_each_item(load):
    rows = [["Respondent ID", *GRID], ["", *["Response"] * 3]]
    rows += [[9001 + 3 * at, *(own[at] for own in GRID.values())] for at in range(6)]
    assert list(ratings(load(rows)).values()) == RATED


def test_surveymonkeys_grid_of_ratings(load):
    rows = [["Respondent ID", "Rate these", "", "", "Age"], ["", *GRID, "Response"]]
    rows += [[9001 + 3 * at, *(own[at] for own in GRID.values()), "18-29"] for at in range(6)]
    assert list(ratings(load(rows)).values()) == RATED
