"""A library's copies of one book, and its books and readers of one name."""

from itertools import permutations

import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, read

LOANS = pd.DataFrame(
    [
        ("0107", "Sam", "b2", "Emma"),
        ("0107", "Sam", "b3", "Dune"),
        ("0100", "Sam", "b1", "Emma"),
        ("0114", "Ana", "b3", "Dune"),
        ("0114", "Ana", "b1", "Emma"),
    ],
    columns=["Card", "Name", "book_id", "Title"],
)
ROLES = {"person": "Name", "item": "Title", "columns": {"Card": "person id", "book_id": "item id"}}
BOOKS = [("b3", "Dune", "Gray"), ("b2", "Emma", "Teal"), ("b1", "Emma", "Plum")]


def library(more_books, loans=LOANS):
    books = pd.DataFrame([*BOOKS, *more_books], columns=["book_id", "Title", "Author"])
    return read(loans, item_list=books.assign(Age="young"), **ROLES)


def test_copies_and_editions_are_no_new_items():
    copy, edition = ("b3", "Dune", "Gray"), ("b4", "Dune", "Gray")
    data = library([copy, edition, ("b5", "Up", "Rose"), ("b5", "Up", "Rose")])
    assert sorted(data.items) == ["Dune", "Emma", "Emma (2)", "Up"]
    assert "1 item is only in the Item List. It is kept as a new item." in data.notes


EDITIONS = pd.DataFrame(
    [
        ("Dune", "Gray", 9781, 1990),
        ("Dune", "Gray", 9781, 1990),
        ("Dune", "Gray", 9782, 2020),
        ("Holes", "Teal", 9783, 1998),
        ("Holes", "Plum", 9784, 1998),
        ("Up", "Rose", 9785, 2001),
    ],
    columns=["Title", "Author", "ISBN", "Year"],
)
BY_ISBN = pd.DataFrame(
    [
        ("Ana", 9782, "Dune", "2026-01-05"),
        ("Ana", 9781, "Dune", "2026-03-05"),
        ("Bo", 9782, "Dune", "2026-02-05"),
        ("Bo", 9784, "Holes", "2026-02-09"),
        ("Cene", 9785, "Up", "2026-02-09"),
    ],
    columns=["person", "ISBN", "Title", "Date"],
)


@pytest.mark.parametrize(
    ("left_out", "roles"),
    [("Title", {"item": "ISBN"}), ([], {"item": "Title", "columns": {"ISBN": "item id"}})],
)
def test_a_loan_of_any_edition_is_a_loan_of_the_book(left_out, roles):
    data = read(BY_ISBN.drop(columns=left_out), item_list=EDITIONS, person="person", **roles)
    loans = data.to_frame()
    assert sorted(data.attributes["Author"]) == ["Gray", "Plum", "Rose", "Teal"]
    assert sorted(loans[loans["item"] == "Dune"]["person"]) == ["Ana", "Ana", "Bo"]
    assert sorted(loans["item_id"]) == [9781, 9781, 9781, 9784, 9785]
    lists = METHODS["popular"]().fit(data).recommend(among=[9782, 9785])
    assert [[each.item for each in own] for own in lists.values()] == [["Up"], ["Up"], ["Dune"]]


def test_loans_by_title_find_the_editions_and_are_told_of_two_books():
    data = read(BY_ISBN[["person", "Title"]], item_list=EDITIONS)
    assert dict(zip(data.items, data.attributes["Author"]))["Dune"] == "Gray"
    assert "The Item List has several items titled Holes." in " ".join(data.notes)


def test_cards_of_one_title_with_no_author_stay_apart():
    cards = pd.DataFrame({"Title": ["Cars", "Up", "Cars", "Coco", "Brave"], "Genre": "fun"})
    assert read(cards, kind="items").items == ("Cars", "Up", "Cars (2)", "Coco", "Brave")


def test_another_authors_book_of_the_same_title_is_new():
    data = library([("b6", "Dune", "Rose")])
    assert dict(zip(data.items, data.attributes["Author"]))["Dune (2)"] == "Rose"


@pytest.mark.parametrize("loans", [LOANS, LOANS[::-1]])
def test_namesakes_go_by_their_ids_whatever_the_order_of_the_rows(loans):
    data = library([], loans)
    assert data.person_ids == {"Sam": "0100", "Sam (2)": "0107", "Ana": "0114"}
    authors = dict(zip(data.items, data.attributes["Author"]))
    assert authors == {"Emma": "Plum", "Emma (2)": "Teal", "Dune": "Gray"}


def test_candidates_for_a_name_that_two_readers_have_are_refused():
    model = METHODS["popular"]().fit(library([]))
    with pytest.raises(Refusal, match=r"Sam in among could be Sam, Sam \(2\)"):
        model.recommend(among={"Sam": ["Dune"]})
    assert [each.item for each in model.recommend(among={"0100": ["Dune"]})["Sam"]] == ["Dune"]


@pytest.mark.parametrize("copies", [2, 5])
@pytest.mark.parametrize("columns", [["Title", "Author"], ["Barcode", "Title", "Author", "Genre"]])
def test_a_catalogue_with_several_copies_of_every_book(copies, columns):
    books = [(f"Tale {n}", f"Writer {n}", "sea, fun" if n % 2 else "space") for n in range(30)]
    books = pd.DataFrame(books * copies, columns=["Title", "Author", "Genre"])
    books["Barcode"] = [f"B{n:04}" for n in range(len(books))]
    loans = pd.DataFrame({"person": ["Ana", "Ana", "Bo"], "item": ["Tale 1", "Tale 2", "Tale 1"]})
    data = read(loans, item_list=books[columns])
    assert sorted(data.items) == sorted(set(books["Title"]))


def test_loans_with_authors_are_not_taken_for_copies():
    loans = [(f"Kid {n % 11}", f"Tale {n % 30}", f"Writer {n % 30}") for n in range(120)]
    with pytest.raises(Refusal, match="People in Taken by") as asked:
        read(pd.DataFrame(loans, columns=["Taken by", "Title", "Author"]))
    assert "list of items" not in str(asked.value)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_copies_are_joined_in_any_order_and_with_authors_left_empty(order):
    rows = [("", 9781), ("Eva Kos", 9782), ("eva kos", 9781), ("", 9783)]
    books = [("Castle", *rows[at]) for at in order] + [("Up", "Rose", 9785), ("Cars", "Teal", 9786)]
    data = read(pd.DataFrame(books, columns=["Title", "Author", "ISBN"]), kind="items")
    assert data.items == ("Castle", "Up", "Cars")
    assert {ids[0] for ids in data.ids.values()} == {"9781", "9782", "9783"}
