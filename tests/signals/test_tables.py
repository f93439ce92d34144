import numpy as np
import pytest

from orangecontrib.tasteogram import Preferences
from orangecontrib.tasteogram.signals import tables
from orangecontrib.tasteogram.signals.tables import data_table, people_table, to_preferences

DETAILS = {
    "pictures": ("https://example.org/up.png", "", "https://example.org/1917.png"),
    "attributes": {"Year": (2009.0, np.nan, 2019.0), "Genre": ("Comedy", "", "War")},
    "title_column": "Film",
}
PEOPLE, ITEMS = ["Bo", "C#", "007"], ["Up", "NA", "1917"]
PICKS = Preferences.from_matrix([[1, 0, 1], [0, 0, 0], [1, 1, 0]], PEOPLE, ITEMS, **DETAILS)
RATINGS = Preferences.from_matrix(
    [[5, 0, np.nan], [np.nan] * 3, [1, 1, 0]], PEOPLE, ITEMS, chosen_threshold=4, **DETAILS
)


@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize("write", [data_table, people_table])
@pytest.mark.parametrize("data", [PICKS, RATINGS, PICKS.select([])])
def test_tables_read_back_whole(data, write, long, monkeypatch):
    if long:
        monkeypatch.setattr(tables, "WIDE_COLUMNS", -1)
    assert to_preferences(write(data)) == data


def test_selected_rows_are_still_understood():
    assert to_preferences(data_table(PICKS)[[2, 0]]) == PICKS.select(items=[2, 0])
    # These ratings are all 0 or 1, and still are not picks.
    assert to_preferences(people_table(RATINGS)[[2]]) == RATINGS.select([2])


def test_repeated_rows_of_a_long_list_do_not_add_up(monkeypatch):
    monkeypatch.setattr(tables, "WIDE_COLUMNS", -1)
    assert to_preferences(data_table(PICKS)[[0, 0, 1, 2, 3, 4]]) == PICKS


def test_a_pupil_may_be_named_like_a_column():
    data = Preferences.from_picks({"Title": ["Name"], "Bo": ["Name"]})
    for write in (data_table, people_table):
        assert to_preferences(write(data)).people == ("Title", "Bo")
