"""A long table's numbers and dates stay typed, and it is read just as a short one is."""

import csv
import io
import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.reading.cells import clean
from orangecontrib.tasteogram.reading.formats import delimited, open_book
from orangecontrib.tasteogram.reading.formats.memory import DataFrameBook
from tests.sheets import as_csv, question, ratings

TEXTS = ["Ana", " Bo ", "NA", "", "Črt", "#1", "a'b", "\\", "\u200bx", "Novak, Ana", "two\nlines"]
TEXTS += ['say "hi"', "a;b\tc"]
COLUMNS = [TEXTS, ["1", "20", "-3"], ["1.5", "4", ""], ["2026-03-02", "2026-03-02 10:11:12", ""]]
LATE_SLIPS = ["007", "+386", "NULL", "76561197960287931", "True", "3/2/2026", "inf"]


def sheet_of(content):
    return open_book(content).sheet("", unwatched)


@pytest.fixture
def short_head(monkeypatch):
    monkeypatch.setattr(delimited, "TEXT_ROWS", 10)
    monkeypatch.setattr(delimited, "CELLS_AT_ONCE", 1)


@pytest.mark.parametrize("seed", range(100))
def test_every_cell_is_what_csv_gives(seed, short_head):
    rng = random.Random(seed)
    columns = [COLUMNS[1], *rng.choices(COLUMNS, k=3)]
    rows = [list("abcd"), *([rng.choice(cells) for cells in columns] for _row in range(45))]
    rows[rng.randrange(12, 45)][rng.randrange(4)] = rng.choice(LATE_SLIPS)
    rows[rng.randrange(12, 45)] = rng.choice([[], ["5"], ["5", "", "", "", "", "far"]])
    mark = rng.choice(",;\t|")
    text = as_csv(rows, mark).decode()
    expected = {
        line: {
            place: clean(cell).replace("\n", " ") for place, cell in enumerate(row) if clean(cell)
        }
        for line, row in enumerate(csv.reader(io.StringIO(text), delimiter=mark), 1)
        if row
    }
    sheet = sheet_of(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert {sheet.line(row): sheet.row(row) for row in range(len(sheet))} == expected


def log(rows=3000):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "user": rng.integers(1, 90, rows),
            "item": rng.integers(1, 400, rows),
            "rating": rng.integers(1, 11, rows) / 2,
            "time": pd.to_datetime(rng.integers(9e8, 16e8, rows), unit="s"),
        }
    )


def test_numbers_and_dates_never_become_text():
    in_file = sheet_of(log().to_csv(index=False).encode())
    for sheet in (in_file, DataFrameBook(log()).sheet("", unwatched)):
        assert sheet.texts == ["", "user", "item", "rating", "time"]
        assert [values.dtype.kind for values in sheet.typed.values()] == list("iifM")


def test_a_file_and_a_frame_give_what_pandas_gives(load):
    latest = log().sort_values("time").drop_duplicates(["user", "item"], keep="last")
    expected = latest.astype({"user": str, "item": str}).set_axis(
        ["person", "item", "rating", "time"], axis=1
    )
    for data in (read(log()), load(log().to_csv(index=False)), read(log().astype(str))):
        assert set(data.to_frame().itertuples(index=False)) == set(expected.itertuples(index=False))


def test_a_code_in_the_last_row_of_a_long_table_is_seen():
    frame = log(150_000)
    frame.loc[len(frame) - 7001, "rating"] = 99
    with pytest.raises(Refusal, match='C143000 holds "99"'):
        read(frame)


def test_long_ids_with_a_blank_stay_apart():
    ids = pd.array([2**60, 2**60, 2**60 + 1, 2**60 + 1, None], dtype="Int64")
    frame = pd.DataFrame({"user": ids, "item": list("ABABC")})
    assert read(frame).people == (str(2**60), str(2**60 + 1))


def test_rows_can_be_left_out_of_a_typed_table(load):
    data = load(log().to_csv(index=False), ignore=[5], footer=2001)
    assert "5" not in data.people
    assert data == read(log()[:1999].query("user != 5"))


def test_a_ragged_file_is_refused_before_it_is_parsed(load):
    tracemalloc.start()
    with pytest.raises(Refusal, match="10002 rows and 20001 columns"):
        load("a,b\n" + "1," * 20_000 + "\n" + "a,b\n" * 10_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_a_key_that_was_held_down_is_no_number(load):
    text = f"user,item,rating\nAna,Up,5\nAna,Cars,{'9' * 400}\nBo,Up,4\nBo,Cars,1\n"
    assert "C3" in str(question(load, text))
    assert ratings(load(text, missing=["9" * 400]))["Ana"] == {"Up": 5}
