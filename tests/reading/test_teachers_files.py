"""Made-up classes in files/, each standing for a kind of file, with their right readings."""

import json
from pathlib import Path

import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.reading.options import Doubt
from tests.sheets import chosen, ratings

FILES = Path(__file__).with_name("files")


def cases(folder):
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return {folder / name: case for name, case in expected.items()}


EXPECTED = cases(FILES) | cases(FILES / "meaning")
ASKED_ABOUT = {
    "forms-grid-in-words.csv",
    "forms-two-checkbox-questions.csv",
    "items-with-a-yes-no-attribute.csv",
    "minus-one-not-rated.csv",
    "ninety-nine-not-rated.csv",
    "summary-row-under-grid.csv",
    "starwars.csv",
    "worked-sheet.xlsx",
}


def readings(path, expected):
    """Unaided, unless that must ask; and with the options that the case gives."""
    if path.name in ASKED_ABOUT:
        with pytest.raises(Doubt):
            read(path)
    else:
        yield read(path)
    if "told" in expected:
        yield read(path, **expected["told"])


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_file(path):
    expected = EXPECTED[path]
    if "refusal" in expected:
        with pytest.raises(Refusal, match=expected["refusal"]):
            read(path)
        return
    for data in readings(path, expected):
        if "ratings" in expected:
            assert ratings(data) == expected["ratings"]
        else:
            assert chosen(data) == {name: set(own) for name, own in expected["chosen"].items()}
        assert expected.get("note", "") in " ".join(data.notes)


def test_public_files_as_their_authors_saved_them(shared_data):
    for path, expected in cases(shared_data / "real").items():
        for data in readings(path, expected):
            assert len(data.items) == expected["most_items"], path.name
            counts = data.values.getnnz(axis=0)
            for part, count in expected["entries"].items():
                assert [n for title, n in zip(data.items, counts) if part in title] == [count]


@pytest.mark.parametrize(
    ("name", "shape", "entries"),
    [
        ("groceries-long.csv", (3898, 168), 34_599),
        ("lastfm-germany.csv", (1257, 285), 15_192),
        ("movielens-small.csv", (610, 9724), 100_836),
        ("movielens-small-films.csv", (0, 9742), 0),
    ],
)
def test_public_lists(shared_data, name, shape, entries):
    data = read(shared_data / "real" / name)
    assert (data.values.shape, data.values.nnz) == (shape, entries)


def test_the_pumice_class(shared_data):
    data = read(shared_data / "pumice-class" / "cartoons.xlsx")
    assert (len(data.people), len(data.items), data.notes) == (16, 36, ())
    assert (data.pick_counts.min(), data.pick_counts.max()) == (5, 7)
    assert data.title_choices == ["cartoon", "cartoons-en"]
    assert all(Path(picture).is_file() for picture in data.pictures)


def test_movielens(shared_data):
    data = read(shared_data / "movielens100k.tab")
    assert (data.values.shape, data.values.nnz, data.notes) == ((943, 1682), 100_000, ())
    assert ratings(data)["196"]["242"] == 3
