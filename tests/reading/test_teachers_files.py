"""Made-up classes in files/, each standing for a kind of file, with their right readings."""

import json
from pathlib import Path

import pytest

from orangecontrib.tasteogram import Refusal, read
from tests.sheets import chosen, ratings

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_file(name):
    expected = EXPECTED[name]
    if "refusal" in expected:
        with pytest.raises(Refusal, match=expected["refusal"]):
            read(FILES / name)
        return
    data = read(FILES / name)
    if "ratings" in expected:
        assert ratings(data) == expected["ratings"]
    else:
        assert chosen(data) == {name: set(own) for name, own in expected["chosen"].items()}
    assert expected.get("note", "") in " ".join(data.notes)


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
