"""Any class, written in any shape and form, reads back the same."""

import random

import pytest

from tests import sheets
from tests.sheets import chosen, outcomes, ratings

pytestmark = pytest.mark.slow

NAMES = "Ana|Bo|Črt|Špela|Žan|007|NA|C#|<b>Eli</b>|Zoë|Novak, Jan|O'Neil|Mia K.|May|Max|12|Li|Ai"
TITLES = (
    "Up|1917|Monsters, Inc.|WALL-E|Svet igrač|300|Jaz, baraba|Lilo & Stitch|Total Recall|Yes|It|"
    'AC/DC|"Weird Al"|Spider-Man: No Way Home|Coco|Cars|Cars 2|None|#1 Dad|Mamma Mia!|U2|Soul'
)
MARKS = [(1, 0), (1, ""), ("x", ""), ("✓", ""), ("yes", "no"), (True, False), ("da", "ne")]
TIME = "3/2/2026 9:10:00"
SEEDS = range(60)


def some_class(rng):
    names = rng.sample(NAMES.split("|"), rng.randint(6, 14))
    titles = rng.sample(TITLES.split("|"), rng.randint(7, 16))
    counts = rng.choice([(3, 3), (4, 4), (2, 5)])
    picks = {name: rng.sample(titles, rng.randint(*counts)) for name in names}
    return {name: sorted(own, key=titles.index) for name, own in picks.items()}, titles


def items_in_rows(rng, picks, titles):
    rows = sheets.item_rows(
        picks, titles, rng.choice(["Title", "Naslov", "Film"]), *rng.choice(MARKS)
    )
    if rng.random() < 0.5:
        details = [["Picture", "Year"], *([f"{i}.png", 1990 + i % 7] for i in range(len(titles)))]
        rows = [[*own[:1], row[0], *own[1:], *row[1:]] for row, own in zip(rows, details)]
    return rows


def people_in_rows(rng, picks, titles):
    return sheets.people_rows(
        picks, titles, rng.choice(["Name", "Ime", "Pupil"]), *rng.choice(MARKS)
    )


def choices(rng, picks, titles):
    header = ["Name", *(f"Choice {i + 1}" for i in range(max(map(len, picks.values()))))]
    return [header, *([name, *own] for name, own in picks.items())]


def google_form(rng, picks, titles):
    glue = rng.choice([";", ", "])
    rows = (
        [TIME, f"{i}@example.org", name, glue.join(own)]
        for i, (name, own) in enumerate(picks.items())
    )
    return [["Timestamp", "Email Address", "What are you called?", "Your favourites"], *rows]


def microsoft_form(rng, picks, titles):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Pick some", "Your name"]
    rows = (
        [i, TIME, TIME, "anonymous", "", ";".join([*own, ""]), name]
        for i, (name, own) in enumerate(picks.items(), 1)
    )
    return [header, *rows]


def pairs(rng, picks, titles):
    rows = [[name, title] for name, own in picks.items() for title in own]
    step = rng.choice([1, -1])
    return [row[::step] for row in [["Person", "Item"], *rng.sample(rows, len(rows))]]


def written(rng, rows):
    """The rows in some file, with some of what people put around a table."""
    if rng.random() < 0.3:
        rows = [[number or "#", *row] for number, row in enumerate(rows)]
    if rng.random() < 0.3:
        rows.insert(rng.randrange(2, len(rows)), [])
    if rng.random() < 0.3:
        rows = [["Our favourites, class 4b"], *[[]] * rng.randrange(2), *rows]
    if rng.random() < 0.3:
        rows = [[], [], [], *(["", "", *row] for row in rows)]
    if rng.random() < 0.3:
        rows = [[f" {cell} " if isinstance(cell, str) else cell for cell in row] for row in rows]
    write = rng.choice([sheets.as_xlsx, sheets.as_xls, sheets.as_ods, None, None, None])
    if write is not None:
        before = rng.choice(
            [{}, {"Empty": []}, {"About": [["Tick what you like."], ["Thank you!"]]}]
        )
        return write(**before, Picks=rows)
    separator = rng.choice(",;\t")
    if separator == ";":
        rows = [[str(c).replace(".", ",") if type(c) is float else c for c in row] for row in rows]
    stated = [[f"sep={separator}"]] * (rng.random() < 0.2)
    text = "".join(f"{line[0]}\r\n" for line in stated) + sheets.as_csv(rows, separator).decode()
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


@pytest.mark.parametrize(
    "shape", [items_in_rows, people_in_rows, choices, google_form, microsoft_form, pairs]
)
def test_picks(load, shape):
    for seed in SEEDS:
        rng = random.Random(seed)
        picks, titles = some_class(rng)
        content = written(rng, shape(rng, picks, titles))
        is_asked = shape is pairs and any("None" in own for own in picks.values())
        data = sheets.answered(load, content, *["is a name"] * is_asked)
        assert chosen(data) == {name: set(own) for name, own in picks.items()}, seed


@pytest.mark.parametrize("shape", ["items", "people", "long"])
def test_ratings(load, shape):
    asked = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        picks, titles = some_class(rng)
        scale = rng.choice([[1, 2, 3, 4, 5], [0, 0.5, 2.5, 4.5, 5], range(1, 11), range(5, 101, 5)])
        given = {name: {title: rng.choice(scale) for title in own} for name, own in picks.items()}
        blank = rng.choice(["", "N/A"])
        rows = [
            ["Title", *given],
            *([t, *(own.get(t, blank) for own in given.values())] for t in titles),
        ]
        if shape == "people":
            rows = [list(row) for row in zip(["Name", *given], *rows[1:])]
        if shape == "long":
            rows = [[name, *pair] for name, own in given.items() for pair in own.items()]
            order = rng.sample(range(3), 3)
            rows = [[row[i] for i in order] for row in [["user", "movie", "rating"], *rows]]
        content = written(rng, rows)
        assert given in map(ratings, outcomes(load, content)), seed
        is_plain = max(scale) <= 10 and not (shape == "long" and "None" in titles)
        asked += is_plain and not any(outcomes(load, content, most=0))
    assert asked <= len(SEEDS) / 5
