"""A library's copies of one book, and its books and readers of one name."""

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
    assert "3 rows of the Item List are other copies of items, and are left out." in data.notes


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
