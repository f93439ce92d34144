"""Where cards are wanted, a row is a card."""

import pytest

from orangecontrib.tasteogram.reading import read_items
from tests.sheets import as_csv

TITLES = ["Moon Cats, Part 1", "Moon Cats, Part 2", "Star Dogs, Part 1", "Star Dogs, Part 2", "Up"]


def unquoted(rows):
    return "\n".join(map(",".join, rows)).encode()


@pytest.mark.parametrize("write", [as_csv, unquoted])
@pytest.mark.parametrize("header", [["Title"], ["Book"], ["Picture", "Title"]])
def test_titles_with_commas_stay_whole(tmp_path, write, header):
    rows = ([f"{at}.png", title][-len(header) :] for at, title in enumerate(TITLES))
    path = tmp_path / "cards.csv"
    path.write_bytes(write([header, *rows]))
    data = read_items(path)
    assert (list(data.items), data.people, data.attributes) == (TITLES, (), {})


def test_the_manuals_own_shape_is_not_asked_about(load):
    rows = [["Picture", "Title"], *([f"{at}.png", title] for at, title in enumerate(TITLES))]
    assert list(load(rows).items) == TITLES
