"""Made-up classes in files/, each standing for a kind of file, and public ones; with their right
readings. None is misread, each is right when told, and none takes more than two choices."""

import json
from pathlib import Path

import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.core.data.guessing import title_columns
from tests.sheets import chosen, outcomes, ratings

FILES = Path(__file__).with_name("files")
KINDS = [FILES / "meaning", FILES / "doubt", FILES / "left-out"]


def cases(*folders):
    return {
        folder / name: case
        for folder in folders
        for name, case in json.loads((folder / "expected.json").read_text("utf-8")).items()
    }


def is_right(data, expected):
    if "ratings" in expected:
        return ratings(data) == expected["ratings"]
    if "chosen" in expected:
        return chosen(data) == {name: set(own) for name, own in expected["chosen"].items()}
    if not any(expected["entries"].values()):
        return data.values.shape == (0, expected["most_items"])
    return len(data.items) <= expected["most_items"] and all(
        count in [n for title, n in zip(data.items, data.raters) if part in title]
        for part, count in expected["entries"].items()
    )


def check(path, expected):
    """Whether it was read with no question."""
    if "told" in expected:
        assert is_right(read(path, **expected["told"]), expected), path.name
    assert any(is_right(data, expected) for data in outcomes(read, path)), path.name
    return any(outcomes(read, path, most=0))


@pytest.mark.parametrize(
    ("path", "expected"), cases(FILES).items(), ids=lambda p: getattr(p, "name", "")
)
def test_a_plain_file_is_never_asked_about(path, expected):
    if "refusal" in expected:
        with pytest.raises(Refusal, match=expected["refusal"]):
            read(path)
    else:
        assert is_right(data := read(path), expected)
        assert expected.get("note", "") in " ".join(data.notes)


@pytest.mark.slow
def test_made_up_files():
    unasked = [check(*case) for case in cases(*KINDS).items()]
    assert sum(unasked) >= len(unasked) / 3


@pytest.mark.slow
def test_public_files_as_their_authors_saved_them(shared_data):
    unasked = [check(*case) for case in cases(shared_data / "real", shared_data / "public").items()]
    assert sum(unasked) >= len(unasked) / 4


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
    assert title_columns(data) == ["cartoon", "cartoons-en"]
    assert all(Path(picture).is_file() for picture in data.pictures)


def test_movielens(shared_data):
    data = read(shared_data / "movielens100k.tab")
    assert (data.values.shape, data.values.nnz, data.notes) == ((943, 1682), 100_000, ())
    assert ratings(data)["196"]["242"] == 3
