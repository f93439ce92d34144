"""pandas parses long files, and must give the very cells that csv gives."""

import random

import pytest

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.reading.formats import long_text, open_book

CELLS = ["Ana", " Bo ", "007", "1.50", "NA", "", "Črt", "#1", "a'b", "\\", '="7"', "\u200bx"]
QUOTED = ['"Novak, Ana"', '"two\nlines"', '"say ""hi"""', '""', '"a;b\tc"']
SLIPS = ['12" single', '"Weird Al" Yankovic', '"open', ' "spaced, out" ', "a\0"]


def cells_of(content):
    try:
        sheet = open_book(content).sheet("", unwatched)
    except Refusal as refusal:
        return str(refusal)
    return [(sheet.line(row), sheet.row(row)) for row in range(len(sheet))]


@pytest.mark.parametrize("seed", range(150))
def test_the_same_cells_either_way(seed, monkeypatch):
    rng = random.Random(seed)
    mark, end = rng.choice(",;\t|"), rng.choice(["\n", "\r\n", "\r"])
    cells = [
        *CELLS[: -2 if seed % 4 else None],
        *QUOTED * (seed % 2),
        *rng.sample(SLIPS, seed % 5 == 0),
    ]
    rows = [rng.choices(cells, k=rng.choice([0, 1, 3, 3, 3, 3, 4])) for _row in range(60)]
    if seed % 3 == 0:
        rows = [[*row[:2], f"{number}"] for number, row in enumerate(rows)]
    text = end.join(map(mark.join, [["person", "item", "rating"], *rows])) + end * (seed % 3)
    content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    expected = cells_of(content)
    monkeypatch.setattr(long_text, "FROM_BYTES", 0)
    monkeypatch.setattr(long_text, "_STRETCH", 90)
    assert cells_of(content) == expected


def test_pandas_takes_a_regular_list_and_drops_no_cell(monkeypatch):
    monkeypatch.setattr(long_text, "_STRETCH", 1)
    assert len(long_text.long_sheet(b'a,b\n"c, d",e\n\nf\n', ",", 2, unwatched)) == 3
    assert long_text.long_sheet(b"a,b\nc,d,e\n", ",", 2, unwatched) is None
