"""Long lists, choices and forms."""

import io
import zipfile
from itertools import permutations

import pytest

from orangecontrib.tasteogram import Preferences, Refusal
from tests.sheets import CLASS, TITLES, answered, chosen, confirmed, question, ratings

LISTS = {name: [title for title in TITLES if title in own] for name, own in CLASS.items()}
PAIRS = [[name, title] for name, own in LISTS.items() for title in own]
RATED = [(196, 242, 3), (196, 302, 5), (22, 377, 1), (22, 242, 4), (7, 302, 2), (7, 51, 4)]
BY_USER = {"196": {"242": 3, "302": 5}, "22": {"377": 1, "242": 4}, "7": {"302": 2, "51": 4}}


def form(answers, asked="Pick your favourites", name="Your name"):
    rows = [[f"3/2/2026 9:1{i % 10}:00", f"P{i}", answer] for i, answer in enumerate(answers)]
    return [["Timestamp", name, asked], *rows]


def titles(*names, **details):
    return Preferences.from_picks({}, names, **details)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_a_long_list_in_any_column_order(load, order):
    rows = [["userId", "movieId", "rating", "timestamp"], *([*r, 881250949] for r in RATED)]
    data = load([[row[i] for i in order] for row in rows])
    assert (ratings(data), data.notes) == (BY_USER, ())


@pytest.mark.parametrize("separator", ["\t", "::", " ", ","])
def test_movielens_has_no_header(load, separator):
    text = "".join(separator.join(map(str, [*row, 881250949])) + "\n" for row in RATED)
    assert ratings(load(text)) == BY_USER


def test_movielens_in_its_zip_with_its_titles(load):
    movies = 'movieId,title,genres\n242,Kolya,Comedy\n302,"Kid, The",Crime|Drama\n51,Fall,Drama\n'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("ml/movies.csv", movies)
        archive.writestr("ml/ratings.dat", "\n".join("::".join(map(str, r)) for r in RATED))
    data = load(file.getvalue(), item_list=load(file.getvalue(), sheet="ml/movies.csv"))
    assert ratings(data)["196"] == {"Kolya": 3, "Kid, The": 5}
    assert data.attributes["genres"][:3] == ("Comedy", "Crime|Drama", "")


@pytest.mark.parametrize("header", [["Učenec", "Risanka"], ["Name", "Pick"]])
@pytest.mark.parametrize("step", [1, -1])
def test_pairs(load, header, step):
    assert chosen(load([row[::step] for row in [header, *PAIRS]])) == CLASS


@pytest.mark.parametrize("header", [[], [["Wer", "Was"]]])
@pytest.mark.parametrize("step", [1, -1])
def test_pairs_that_do_not_say_which_are_the_people(load, header, step):
    rows = [row[::step] for row in [*header, *PAIRS]]
    assert chosen(answered(load, rows, "5 people picked from 7 items")) == CLASS


def test_the_side_of_a_long_list_can_be_told(load):
    assert chosen(load(PAIRS, rows="people")) == CLASS
    assert set(load(PAIRS, rows="items").items) == set(CLASS)


@pytest.mark.parametrize("header", ["Price", "Hinta"])
def test_a_price_is_no_rating(load, header):
    rows = [[name, title, TITLES.index(title) % 5 + 1] for name, title in PAIRS]
    # In so few rows, numbers under a header that we do not know could be ratings that agree.
    options = {} if header == "Price" else {"person": 1, "item": 2, "kind": "picks"}
    data = load([["Customer", "Product", header], *rows], **options)
    assert (chosen(data), data.rated, list(data.attributes)) == (CLASS, False, [header])


def test_numbers_that_may_be_ratings_are_asked_about(load):
    rows = [["Customer", "Product", "Kpl"], *([*pair, at % 5 + 1] for at, pair in enumerate(PAIRS))]
    rated, picked = (load(rows, **choice.options) for choice in question(load, rows).choices[:2])
    assert (ratings(rated)["Ana"]["Cars"], chosen(picked)) == (2, CLASS)


@pytest.mark.parametrize(
    "header", [["title", "user", "rating"], ["Name", "Artist", "Score"], ["Title", "Kind", "Stars"]]
)
def test_one_rating_for_each_item_is_a_catalogue(load, header):
    rows = [[f"Film {at}", ["tvSeries", "movie"][at % 2], at % 10 + 1] for at in range(500)]
    try:
        data = load([header, *rows])
    except Refusal:
        data = answered(load, [header, *rows], "No people")
    assert (len(data.people), len(data.items)) == (0, 500)


@pytest.mark.parametrize(
    "dates",
    [
        ("2. 3. 2026", "5. 2. 2026"),
        ("03 Mar 2026, 14:05", "03 Mar 2026, 9:05"),
        ("2026/03/03 2:05:00 PM GMT+1", "2026/03/03 2:35:00 PM GMT+2"),
        ("2026/03/02 9:10:00 AM CET", "2026/02/03 9:10:00 AM CET"),
        ("13/2/2026", "3/2/2026"),
        ("3/13/26 9:10", "2/20/26"),
        ("March 3, 2026", "2026-01-30"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_dates_decide_and_not_the_order_of_the_rows(load, dates, step):
    rows = [["Ana", "Up", 5, dates[0]], ["Ana", "Up", 1, dates[1]], ["Bo", "Up", 2, dates[1]]]
    assert ratings(load([["person", "item", "rating", "when"], *rows[::step]]))["Ana"] == {"Up": 5}


def test_day_and_month_are_asked_about_if_it_matters(load):
    text = "person,item,rating,date\nAna,Up,5,2/3/2026\nAna,Up,1,3/2/2026\nBo,Up,4,1/1/2026\n"
    assert ratings(answered(load, text, "day 2 of month 3"))["Ana"] == {"Up": 5}
    assert ratings(answered(load, text, "day 3 of month 2"))["Ana"] == {"Up": 1}
    data = load(text := text.replace("Ana,Up,1", "Ana,Cars,1"))
    assert data.times is None and "dates are not used" in data.notes[0]
    assert load(text, dayfirst=True).times.nnz == 3


def test_stray_spaces_and_letter_case(load):
    rows = [["person", "item"], *PAIRS]
    rows[2], rows[4], rows[8] = ["ana ", " CARS"], ["Bo", "Cars"], ["Cene", "monsters,  inc."]
    assert chosen(load(rows)) == CLASS


def test_a_typo_gets_a_note(load):
    data = load("Name,Picks\nAna,WALL-E;Up\nBo,Wall E;Up\n")
    assert "WALL-E / Wall E" in data.notes[0]


def test_ids_are_not_numbers(load):
    data = answered(load, "user,item\n007,1917\n7,1917\n007,NA\nNA,C#\n", "is a name")
    assert chosen(data) == {"007": {"1917", "NA"}, "7": {"1917"}, "NA": {"C#"}}


def test_two_people_with_one_name_and_their_own_ids(load):
    data = load("user id,name,film\n1,Ana,Up\n1,Ana,Cars\n2,Ana,Up\n2,Ana,Coco\n")
    assert chosen(data) == {"Ana": {"Up", "Cars"}, "Ana (2)": {"Up", "Coco"}}


def test_the_latest_rating_counts(load):
    text = "person,item,rating,date\nAna,Up,5,2026-03-02\nAna,Up,1,2026-01-30\nBo,Up,2,2026-01-01\n"
    assert ratings(load(text))["Ana"] == {"Up": 5}
    assert ratings(load(text.replace("2026-03-02", "")))["Ana"] == {"Up": 1}


def test_yes_and_no_in_a_long_list(load):
    text = "person,item,liked\nAna,Up,yes\nAna,Cars,no\nBo,Up,no\nBo,Cars,yes\n"
    assert ratings(answered(load, text, "a dislike"))["Ana"] == {"Up": 1, "Cars": 0}
    data = answered(load, text, "not picked")
    assert (chosen(data), data.rated) == ({"Ana": {"Up"}, "Bo": {"Cars"}}, False)


def test_a_name_typed_once_for_its_rows(load):
    rows = [["" if i % 3 else name, title] for i, (name, title) in enumerate(PAIRS)]
    assert chosen(load([["Name", "Cartoon"], *rows])) == CLASS


def test_a_long_list_carries_attributes(load):
    data = confirmed(
        load, "pupil,age,film,year\nAna,9,Up,2009\nAna,9,Cars,2006\nBo,9,Up,2009\nBo,9,Coco,2017\n"
    )
    assert data.attributes == {"year": (2009, 2006, 2017)}


@pytest.mark.parametrize(
    ("line", "cell"),
    [
        ("Bo,Coco,good", "C4"),
        (",Coco,3", "A4"),
        ("Bo,,3", "B4"),
        ("Bo,Coco,4,5", "D4"),
        ("Bo,Coco,44", "C4"),
        ('Bo,Coco,"1,000"', "C4"),
    ],
)
def test_a_bad_row_in_a_long_list(load, line, cell):
    with pytest.raises(Refusal, match=f"Cell {cell} "):
        load(f"user,item,rating\nAna,Up,2\nAna,Cars,4\n{line}\nBo,Up,1\nBo,Cars,5\n")


def test_an_unquoted_comma_in_a_pair(load):
    with pytest.raises(Refusal, match=r'C4 holds "Inc\."'):
        load("person,item\n" + "\n".join(map(",".join, PAIRS)))


@pytest.mark.parametrize(
    "header",
    [
        [["Ime", "1. izbira", "2. izbira", "3. izbira"]],
        [["Pupil", "Cartoon 1", "Cartoon 2", "Cartoon 3"]],
        [["Name", "Cartoon", "Cartoon", "Cartoon"]],
        [["Name", "First", "Second", "Third"]],
        [["Name", "Picks"]],
        [["", "A", "B", "C"]],
        [["Name", 1, 2, 3]],
        [],
    ],
)
def test_a_choice_in_each_column(load, header):
    assert chosen(load([*header, *([name, *own] for name, own in LISTS.items())])) == CLASS


def test_choices_as_they_are_typed(load):
    data = confirmed(
        load,
        "Name,Class,Choice 1,Choice 2,Choice 3,Comment\nAna,4b,Up, cars ,1917,Fun!\n"
        "Bo,4b,Cars,-,,\nAna,4a,UP,up,Cars,\nCene,4a,,,,ill\nDana,4a,Up,,,\n",
    )
    assert chosen(data) == {
        "Ana": {"Up", "Cars", "1917"},
        "Bo": {"Cars"},
        "Ana (2)": {"Up", "Cars"},
        "Cene": set(),
        "Dana": {"Up"},
    }


def test_a_first_pupil_with_few_picks_is_no_title(load):
    data = load("Ana,Up\nBo,Up,Cars,Coco,Shrek\nCene,Cars,Coco,Moana\nDana,Up,Moana,Shrek\n")
    assert data.people == ("Ana", "Bo", "Cene", "Dana")


def test_choices_by_the_numbers_of_the_cards(load):
    cards = load("No.,Title\n1,Up\n2,Cars\n3,Coco\n4,Shrek\n")
    data = load("Name,Choice 1,Choice 2\nAna,1,2\nBo,4,2\nCene,3,1\n", item_list=cards)
    assert chosen(data) == {"Ana": {"Up", "Cars"}, "Bo": {"Shrek", "Cars"}, "Cene": {"Coco", "Up"}}


def test_a_column_of_titles_under_each_name(load):
    assert chosen(answered(load, [list(LISTS), *zip(*LISTS.values())], "A list in each")) == CLASS


def test_who_picked_each_title(load):
    rows = [[title, ", ".join(n for n in CLASS if title in CLASS[n])] for title in TITLES]
    assert chosen(answered(load, [["Title", "Picked by"], *rows], "Picked by")) == CLASS


@pytest.mark.parametrize("glue", [";", "; ", ", ", ",", "\n", "|"])
@pytest.mark.parametrize("header", [[["Name", "Picks"]], [["Pupil", "Cartoons"]], []])
def test_picks_typed_in_one_cell(load, glue, header):
    data = load([*header, *([name, glue.join(own)] for name, own in LISTS.items())])
    assert (chosen(data), data.notes) == (CLASS, ())


def test_a_name_a_colon_and_picks(load):
    assert chosen(load("\n".join(f"{n}: {', '.join(own)}" for n, own in LISTS.items()))) == CLASS


@pytest.mark.parametrize("asked", ["Kako ti je ime?", "Who are you?", "Write it here"])
def test_the_name_may_be_any_question(load, asked):
    header = [
        "Časovni žig",
        "E-poštni naslov",
        "Razred",
        "Risanke",
        "Why, and since when?",
        asked,
    ]
    rows = [
        [
            "2. 3. 2026 9:10:00",
            f"{name}@example.org",
            "4b",
            ";".join(own),
            f"Well, {name} likes them a lot",
            name,
        ]
        for name, own in LISTS.items()
    ]
    data = answered(load, [header, *rows], "Risanke")
    assert chosen(data) == CLASS
    assert "@" not in repr([data.notes, data.attributes])


def test_an_email_is_never_a_name(load):
    rows = form(["Up;Cars", "Up;Coco"], name="Username")
    rows[1][1], rows[2][1] = "ana@example.org", "bo@example.org"
    assert load(rows).people == ("1", "2")


def test_two_answers_with_one_name_and_one_with_none(load):
    rows = form(["Up;Cars", "Up;Coco", "Cars;Coco", "Up"])
    rows[2][1], rows[3][1] = "P0", ""
    data = load(rows)
    assert data.people == ("P0", "P0 (2)", "#4", "P3")
    assert "B4" in data.notes[0] and "P0 (2)" in data.notes[1]


@pytest.mark.parametrize(
    "answers", [[], ["Up"], ["Up, Cars"], ["Up", "Up", "Cars"], ["Up;Cars", ""]]
)
def test_a_form_with_hardly_any_answers(load, answers):
    expected = [set(filter(None, answer.replace(", ", ";").split(";"))) for answer in answers]
    assert list(chosen(load(form(answers))).values()) == expected


@pytest.mark.parametrize(
    ("answers", "title"),
    [
        (["Abba, Tyler, the Creator", "Abba, Queen, Muse, Blur"], "Tyler, the Creator"),
        (["Up, 20,000 Leagues", "Up, Cars"], "20,000 Leagues"),
        (["Pop, Rock (Punk, Indie)", "Pop, Jazz", "Jazz"], "Rock (Punk, Indie)"),
        (["Up, Cars", "Up, Cars", "Coco, Shrek", "Moana, Rango"], "Cars"),
    ],
)
def test_commas_are_settled_by_the_answers(load, answers, title):
    assert title in load(form(answers)).items


@pytest.mark.parametrize(
    ("answers", "title"),
    [
        (["Up, I, Robot", "Up, Cars", "Cars, Coco", "Up, Coco"], "I, Robot"),
        (["Up, I, Robot", "Up", "Up, Cars, Coco", "I, Robot, Coco", "Cars"] * 3, "I, Robot"),
        (["Abba, Earth, Wind & Fire", "Abba, Muse", "Muse, Blur"], "Earth, Wind & Fire"),
    ],
)
def test_parts_that_are_never_apart_are_asked_about(load, answers, title):
    whole, parted = (
        load(form(answers), **c.options) for c in question(load, form(answers)).choices
    )
    assert title in whole.items and set(title.split(", ")) < set(parted.items)


def test_commas_are_settled_by_the_item_list(load):
    known = titles("I, Robot", "Up", "Cars", "Steins;Gate", "The Good, the Bad and the Ugly")
    answers = [
        "Up, I, Robot",
        "Steins;Gate, The Good, the Bad and the Ugly",
        "Up, Cars, Steins;Gate",
    ]
    data = load(form(answers), item_list=known)
    assert (set(data.items), data.notes) == (set(known.items), ())


def test_an_item_list_adds_pictures_and_attributes(load):
    details = {"pictures": ("/up.png", "/cars.png"), "attributes": {"Year": (2009.0, 2006.0)}}
    data = load("Name,cars,Coco\nAna,1,0\nBo,1,1\n", item_list=titles("Up", "Cars", **details))
    assert (data.items, data.pictures) == (("cars", "Coco", "Up"), ("/cars.png", "", "/up.png"))
    assert data.attributes["Year"][0] == 2006
    assert "Coco" in data.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Not found",
        "a,b,c\n1.3,2.7,0.4\n5.1,3.3,1.9\n",
        "status,sex\n" + "crew,male\nfirst,female\n" * 9,
    ],
)
def test_other_tables_are_not_read_unasked(load, text):
    with pytest.raises(Refusal):
        load(text)
