"""Repeats, and what the links mean, travel with our tables."""

from dataclasses import replace

import pandas as pd
import pytest
from Orange.data import Table
from Orange.data.filter import FilterContinuous, Values

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.signals import tables
from orangecontrib.tasteogram.signals.tables import to_preferences
from tests.core.test_events import events, log
from tests.core.test_friendships import ONCE, table
from tests.sheets import chosen

SHAPES = [tables.data_table, tables.people_table, tables.long_data_table]


def saved_and_opened(given, tmp_path):
    given.save(str(tmp_path / "saved.tab"))
    return Table.from_file(str(tmp_path / "saved.tab"))


def test_a_cut_by_month_has_that_months_repeats(tmp_path):
    long = tables.long_data_table(read(log()))
    assert events(to_preferences(saved_and_opened(long, tmp_path))) == events(read(log()))
    since = FilterContinuous(
        "time", FilterContinuous.Greater, pd.Timestamp("2026-01-31").timestamp()
    )
    assert chosen(to_preferences(Values([since])(long))) == {
        "Ana": {"Dune"},
        "Bo": {"Dune", "Emma"},
    }


@pytest.mark.parametrize("shape", SHAPES[:2])
def test_a_grid_carries_every_time(shape):
    data = read(log().drop(columns="count"))
    assert events(to_preferences(shape(data))) == events(replace(data, counts=None))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("links", ["mutual", "one-way", "none"])
def test_the_answer_about_links_travels(tmp_path, shape, links):
    data = read(table(ONCE), links=links)
    for given in (shape(data), saved_and_opened(shape(data), tmp_path)):
        found = to_preferences(given)
        assert (found.items_are_people, found.mutual) == (links != "none", links == "mutual")
        assert chosen(found) == chosen(data)


def test_a_catalogues_dates_stay_dates_through_oranges_file(tmp_path):
    path = tmp_path / "books.csv"
    path.write_text("Title,Added,Genre\nDune,2025-01-01,SF\nEmma,2025-02-03,Classic\nUp,,Film\n")
    found = tables.to_items(Table.from_file(str(path)))
    assert found.attributes["Added"] == ("2025-01-01", "2025-02-03", "")
