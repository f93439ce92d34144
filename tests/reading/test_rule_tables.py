"""Tables of candidates and of people, as a librarian would save them."""

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import Preferences, Refusal, read
from orangecontrib.tasteogram.reading.candidate_tables import candidates_in
from orangecontrib.tasteogram.reading.rule_tables import pairs_in
from orangecontrib.tasteogram.signals.recommenders import rule_sources
from orangecontrib.tasteogram.signals.tables import data_table, long_data_table

TITLES = ["Up", "Cars", "Emma", "Dune"]
PICKS = {"Ana": ["Up"], "Bo": ["Cars"], "Emma": ["Dune"]}
DATA = Preferences.from_picks(PICKS, TITLES, attributes={"Age": ("young", "young; old", "old", "")})
NUMBERED = Preferences.from_matrix(np.eye(3, 4))
ALL = set(TITLES)


@pytest.fixture
def rules(tmp_path):
    def read_rules(candidates, people=None, data=DATA):
        paths = []
        for name, text in (("candidates", candidates), ("people", people)):
            paths.append(text and tmp_path / f"{name}.csv")
            if text:
                paths[-1].write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return candidates_in(data, *paths)

    return read_rules


def allowed(found, data=DATA):
    return [set(data.items.at(np.flatnonzero(row))) for row in found.allowed(data.values.shape)]


@pytest.mark.parametrize(
    "table",
    [
        "Reader,Title / Ana,Cars / Ana,Emma / Bo,Up",
        "Book;Note;Who gets it / cars;;ana / Emma ;ok;ANA / Up;;Bo",
        "Reading lists for May /  / Name,Title / Ana,Cars / Ana,Emma / Bo,Up / Bo,Lost book",
    ],
)
def test_a_column_of_people_gives_each_their_own(rules, table):
    found = rules(table)
    assert allowed(found) == [{"Cars", "Emma"}, {"Up"}, ALL]
    assert "1 person is not in the table of candidates, so it does not limit them." in found.doubts


@pytest.mark.parametrize(
    "table",
    [
        "Title / Up / Emma",
        "Name,Year / Up,2009 / Emma,1815",  # a book has a reader's name
        "Title,Author / Up,Ana / Emma,Bo",  # pupils wrote them
    ],
)
def test_any_other_table_is_for_everyone(rules, table):
    assert allowed(rules(table)) == [{"Up", "Emma"}] * 3


def test_a_part_of_the_data_itself_gives_only_its_items(rules):
    assert allowed(rules("Reader,Title / Ana,Up / Bo,Cars")) == [{"Up", "Cars"}] * 3
    for table in (data_table, long_data_table):
        part = table(DATA.select(items=[0, 1]))
        assert allowed(rule_sources(part).rules_for(DATA)) == [{"Up", "Cars"}] * 3


def test_pairs_that_came_through_pumice_file_still_go_by_person():
    pairs = data_table(Preferences.from_picks({"Ana": ["Cars"], "Bo": ["Up", "Dune"]}))
    assert allowed(rule_sources(pairs).rules_for(DATA)) == [{"Cars"}, {"Up", "Dune"}, ALL]
    left_out = allowed(rule_sources(None, without=pairs).rules_for(DATA))
    assert left_out == [ALL - {"Cars"}, {"Cars", "Emma"}, ALL]


def test_numbers_are_people_only_if_the_header_says_so(rules):
    by_person = rules("item,user / 2,1 / 3,1 / 3,2 / 4,2", data=NUMBERED)
    assert allowed(by_person, NUMBERED)[:2] == [{"2", "3"}, {"3", "4"}]
    for_all = rules("Title,Copies / 2,1 / 3,2", data=NUMBERED)
    assert allowed(for_all, NUMBERED) == [{"2", "3"}] * 3
    with pytest.raises(Refusal, match="column Ticket could be people"):
        rules("item,Ticket / 2,1 / 3,1 / 3,2 / 4,2 / 4,1", data=NUMBERED)


def test_a_shared_column_matches_people_and_items(rules):
    books = (
        "ID,Title,Age group,Year / 1,Up,6-8,2009 / 2,Cars,6–8; 9-11,2006 / "
        "3,Emma,9-11,1815 / 4,Dune,,1965"
    )
    found = rules(books, "Name,age group,Year / Ana,6 - 8,2 / Bo,9-11,5 / Emma,,7")
    assert allowed(found) == [{"Up", "Cars"}, {"Cars", "Emma"}, {"Cars"}]
    assert found.notes == ("People get the items that have the same age group.",)
    assert found.doubts == (
        "1 person has no age group, and gets only what every group may get.",
        "1 item goes to nobody, as its age group is empty or is nobody's.",
    )


def test_a_table_of_people_alone_goes_by_the_items_own_attributes(rules):
    found = rules(None, "Pupil,Age / Ana,young / Bo,young / Bo,old / Emma,yuong")
    assert allowed(found) == [{"Up", "Cars"}, {"Cars"}, set()]  # Bo may be two children
    assert "1 name is in rows with different Age, and gets only what all may get." in found.doubts
    assert "1 person gets nothing, as no item has their Age." in found.doubts


@pytest.mark.parametrize(
    ("candidates", "people", "said"),
    [
        ("Reader,Title / Zed,Up / Yan,Cars", None, "Nobody in the candidates' column Reader"),
        ("Title,Age / Up,7", "Name,Class / Ana,2a", "shares no column"),
        ("Title,Age / Up,7", "Name,Age / Zed,7", "Nobody in the table of people"),
        ("Title,Age / Lost,7", "Name,Age / Ana,7", "None of the candidates"),
    ],
)
def test_tables_that_do_not_fit_are_refused(rules, candidates, people, said):
    with pytest.raises(Refusal, match=said):
        rules(candidates, people)


def test_a_frame_does_as_a_file():
    frame = pd.DataFrame({"person": [1.0, 2.0], "item": [2.0, 1.0]})
    assert allowed(candidates_in(NUMBERED, frame), NUMBERED)[:2] == [{"2"}, {"1"}]


NAMESAKES = Preferences.from_picks(
    {"Nik": ["Up"], "Nik (2)": ["Dune"], "Čile": ["Up"]},
    TITLES,
    attributes=DATA.attributes,
    person_ids={"Nik": "0011", "Nik (2)": "0012", "Čile": "0013"},
)


@pytest.mark.parametrize("header", ["Card number", "Ausweis", "Reader ID", "Patron"])
def test_ids_beside_the_names_tell_namesakes_apart_under_any_header(rules, header):
    people = f"{header},Name,Age / 12,Nik,old / 11,Nik,young / 13,Èile,young / 14,New Kid,old"
    found = rules(None, people, NAMESAKES)
    assert allowed(found, NAMESAKES) == [{"Up", "Cars"}, {"Cars", "Emma"}, {"Up", "Cars"}]
    assert "1 person in the table of people is not in the data, and gets no list." in found.doubts

    sent = pd.DataFrame({header: ["0012"], "Name": ["Nik"], "Title": ["Cars"]})
    assert np.ravel(pairs_in(NAMESAKES, sent)).tolist() == [1, 1]


def test_a_name_or_a_title_that_two_have_is_refused_without_ids(rules):
    with pytest.raises(Refusal, match=r"Nik in the column Name could be Nik, Nik \(2\)"):
        rules(None, "Name,Age / Nik,old / Nik,young", NAMESAKES)
    told_apart = rules(None, "Name,Age / Nik (2),old / Nik,young", NAMESAKES)
    assert allowed(told_apart, NAMESAKES)[:2] == [{"Up", "Cars"}, {"Cars", "Emma"}]

    remakes = Preferences.from_picks(
        {"Ana": ["Dune (1984)"], "Bo": ["Dune (2021)", "Up"]}, ids={"Code": ("a", "b", "c")}
    )
    with pytest.raises(Refusal, match="Dune in the column Title could be"):
        pairs_in(remakes, pd.DataFrame({"Name": ["Ana", "Ana"], "Title": ["Dune", "Up"]}))


@pytest.mark.parametrize(
    ("candidates", "expected"),
    [
        ("Name,Title / Ana,Emma / Ana,Cars / Bo,Up", [{"Cars"}, set(), {"Cars", "Emma"}]),
        ("Title / Up / Emma", [{"Up"}, {"Emma"}, {"Emma"}]),
    ],
)
def test_candidates_and_age_groups_both_hold(rules, candidates, expected):
    assert allowed(rules(candidates, "Name,Age / Ana,young / Bo,old / Emma,old")) == expected


def test_card_numbers_among_candidates_are_not_passed_over(rules):
    with pytest.raises(Refusal, match="column Card number could be people"):
        rules("Card number,Title / 0012,Up / 0013,Cars", data=NAMESAKES)
    numbered = Preferences.from_matrix(np.eye(3, 4), items=TITLES)
    assert allowed(rules("No.,Title / 1,Up / 2,Cars", data=numbered)) == [{"Up", "Cars"}] * 3


@pytest.mark.parametrize("header", ["Card number", "Ausweis"])
def test_loans_keep_two_readers_of_one_name_apart(header):
    names = ["Nik", "Nik", "Ana", "Bo", "Cene", "Dan"]
    rows = [
        (f"10{card}07", name, f"Book {(card + loan) % 5}")
        for card, name in enumerate(names)
        for loan in range(3)
    ]
    table = pd.DataFrame(rows, columns=[header, "Name", "Title"])
    try:
        loans = read(table)
    except Refusal as question:
        loans = read(table, **question.choices[0].options)
    assert len(loans.people) == len(names)
    assert loans.person_ids["Nik (2)"] == "10107"


def test_a_register_is_asked_about_and_then_serves_as_the_table_of_people():
    register = pd.DataFrame({"Reader": list(PICKS), "Age": ["young", "old", "old"]})
    with pytest.raises(Refusal, match="table of people") as asked:
        read(register)
    people = data_table(read(register, **asked.value.choices[0].options))
    found = rule_sources(None, people=people).rules_for(DATA)
    assert allowed(found) == [{"Up", "Cars"}, {"Cars", "Emma"}, {"Cars", "Emma"}]


def test_a_card_number_with_several_books_is_a_reader(rules):
    first, second = list(NAMESAKES.person_ids.values())[:2]
    up, cars = NAMESAKES.items[:2]
    table = f"Card number,Title / {first},{up} / {first},{cars} / {second},{cars}"
    assert allowed(rules(table, data=NAMESAKES), NAMESAKES)[:2] == [{up, cars}, {cars}]


def test_an_empty_table_of_people_says_which_output_to_connect():
    with pytest.raises(Refusal, match="connect its Data"):
        rule_sources(None, people=data_table(DATA)[:0]).rules_for(DATA)
