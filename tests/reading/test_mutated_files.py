"""The sample files, spoiled as people spoil files. Each is read, refused with a cause, or asked
about; and then every choice ends in data. Set FUZZ_ROUNDS for a longer run."""

import csv
import io
import os
import random
from pathlib import Path

import pytest

from orangecontrib.tasteogram import Refusal
from tests.sheets import as_csv

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "3"))
FILES = sorted(Path(__file__).with_name("files").rglob("*.csv"))
CELLS = ["", "0", "1", "5", "99", "-1", "2,5", "x", "NULL", "NA", "N/A", "like", "Total", "Name"]
CELLS += ["9" * 400, "1e99", "007", "3 6 9", "Up, Cars", "a=2", "3/2/2026", "2026-13-45", '"', "?"]
HEADERS = ["", "Seat", "Age", "Feedback", "rating", "Title", "Name", "id", "Date", "3", "Why?"]


def a_cell(rng, rows):
    row = rng.choice(rows)
    row[rng.randrange(len(row))] = rng.choice(CELLS)


def a_header(rng, rows):
    rows[0][rng.randrange(len(rows[0]))] = rng.choice(HEADERS)


def a_new_column(rng, rows):
    cells = rng.choice([range(1, 6), range(1, 30), "AB", ["like", "dislike"], rng.sample(CELLS, 3)])
    place = rng.randint(0, len(rows[0]))
    for row in rows:
        row.insert(place, rng.choice(HEADERS) if row is rows[0] else rng.choice(cells))


def a_column_on_both_edges(rng, rows):
    header = rng.choice(HEADERS)
    for number, row in enumerate(rows):
        seat = rng.randint(1, 9) if number else header
        row.insert(1, seat)
        row.append(seat)


def a_column_less(rng, rows):
    place = rng.randrange(len(rows[0]))
    for row in rows:
        if len(row) > 1:
            del row[place]


def a_row_again(rng, rows):
    rows.insert(rng.randint(0, len(rows)), list(rng.choice(rows)))


def a_row_less(rng, rows):
    if len(rows) > 1:
        del rows[rng.choice([0, rng.randrange(len(rows))])]


def a_remark(rng, rows):
    remark = [rng.choice(CELLS + HEADERS), *[""] * (len(rows[0]) - 1)]
    rows.insert(rng.choice([0, len(rows), rng.randrange(len(rows))]), remark)


def turned(_rng, rows):
    rows[:] = map(list, zip(*rows))


MUTATIONS = [a_cell, a_cell, a_header, a_new_column, a_new_column, a_column_on_both_edges]
MUTATIONS += [a_column_less, a_row_again, a_row_less, a_remark, turned]


def mutated(path, seed):
    text = path.read_text("utf-8-sig", errors="replace")
    separator = max(",;", key=text.partition("\n")[0].count)
    rows = list(csv.reader(io.StringIO(text), delimiter=separator)) or [[""]]
    width = max(map(len, rows)) or 1
    rows = [row + [""] * (width - len(row)) for row in rows]
    rng = random.Random(f"{path.name} {seed}")
    for mutation in rng.choices(MUTATIONS, k=rng.randint(1, 3)):
        mutation(rng, rows)
    return as_csv(rows)


def follow(load, content, rng, options=None, asked=()):
    """Every choice of the first question, and any two of each later one."""
    try:
        load(content, **options or {})
    except Refusal as refusal:
        story = content.decode(), options, str(refusal)
        assert refusal.choices or not asked, ("a dead end", *story)
        assert len(refusal.choices) <= 6
        texts = [choice.text for choice in refusal.choices]
        assert texts not in asked and len(asked) < 6, ("a loop", *story)
        choices = list(refusal.choices)
        for choice in rng.sample(choices, min(len(choices), 2)) if asked else choices:
            follow(load, content, rng, choice.options, (*asked, texts))


@pytest.mark.slow
@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_choice_ends_in_data(load, path):
    for seed in range(ROUNDS):
        follow(load, mutated(path, seed), random.Random(seed))
