"""Any table is read, asked about or refused; and no choice leads back to its question."""

import random

import pytest

from orangecontrib.tasteogram import Refusal

HEADERS = ["Name", "Title", "user", "item", "rating", "Group", "Year", "Total", "Timestamp", "Up"]
HEADERS += ["Choice 1", "Choice 2", "Ana", "", "id", "Rate [Up]", "Rate [Cars]", "Price", "3"]
HEADERS += ["Which do you like?", "Do you like Up?", "Do you like Cars?"]
COLUMNS = [
    ["Ana", "Bo", "Cene", "Dana", "Eli", "Fran", "Gal", "Hana", "Ivo"],
    ["Up", "Cars", "Coco", "1917", ""],
    ["Up, Cars", "Cars;Coco", "I, Robot, Up", "Up", ""],
    ["1", "0"],
    ["x", ""],
    ["1", "2", "3", "4", "5", "", "N/A"],
    ["1", "2", "99", "-1", "0", "2.5"],
    ["Love it", "Hate it", "OK", "3"],
    ["2009", "1999", "431", "7.25"],
    ["3/2/2026 9:10:00", "2/3/2026", ""],
    [""],
]


def some_table(rng):
    kinds = rng.choices(COLUMNS, k=rng.randint(1, 4))
    kinds += [rng.choice(COLUMNS)] * rng.randint(0, 4)
    rows = [[rng.choice(kind) for kind in kinds] for _row in range(rng.randint(0, 9))]
    if rng.random() < 0.5:
        rows = [[name, *row] for name, row in zip(COLUMNS[0], rows)]
    rows.insert(0, rng.sample(HEADERS, len(rows[0]) if rows else 3))
    rows.insert(rng.randrange(len(rows) + 4), [])
    return rows


def follow(load, rows, options, left):
    """The data that some of the choices lead to."""
    try:
        yield load(rows, **options)
    except Refusal as refusal:
        assert refusal.choices or not options, (rows, options, refusal)
        assert left or not refusal.choices, (rows, options, refusal)
        for choice in refusal.choices[:3]:
            assert choice.options != options, (rows, options)
            yield from follow(load, rows, choice.options, left - 1)


@pytest.mark.slow
def test_choices_lead_somewhere(load):
    read = [any(list(follow(load, some_table(random.Random(seed)), {}, 6))) for seed in range(200)]
    assert sum(read) > 150
