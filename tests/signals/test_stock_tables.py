import numpy as np
import pytest
import scipy.sparse as sp
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table
from Orange.data.io import FileFormat
from Orange.widgets.data.owfile import add_origin

from orangecontrib.tasteogram import Preferences, Refusal, read
from orangecontrib.tasteogram.signals import tables
from orangecontrib.tasteogram.signals.tables import to_preferences
from tests.sheets import CLASS, TITLES, as_csv, chosen, item_rows, outcomes, people_rows, ratings

PICKS = Preferences.from_picks(
    CLASS,
    TITLES,
    pictures=tuple(f"http://127.0.0.1/{i}.png" for i in range(8)),
    attributes={"Seen": (0.0, 1.0) * 4, "Kind": ("a b", "c") * 4},
    title_column="Werk",
)
RATED = Preferences.from_matrix(
    [[5, 0, np.nan], [1, np.nan, 2.5], [4, 4, 1]], ["007", "C#", "Črt K."], ["1917", "Up", "a, b"]
).with_threshold(4)


@pytest.fixture
def stock(tmp_path):
    def as_file_reads(rows):
        (path := tmp_path / "class.csv").write_bytes(as_csv(rows))
        return Table(str(path))

    return as_file_reads


@pytest.mark.parametrize("marks", [(1, 0), (1, ""), ("x", ""), ("yes", "no")])
@pytest.mark.parametrize("corner", [{}, {"corner": ""}])
@pytest.mark.parametrize("grid", [item_rows, people_rows])
def test_what_stock_file_makes_of_a_grid(stock, grid, corner, marks):
    table = stock(grid(yes=marks[0], no=marks[1], **corner))
    assert chosen(to_preferences(table)) == CLASS


def test_what_stock_file_makes_of_lists(stock):
    pairs = [["person", "item"], *([name, title] for name in CLASS for title in CLASS[name])]
    form = [
        ["Timestamp", "Name", "Picks"],
        *(["2026-03-02 09:10:00", n, ";".join(CLASS[n])] for n in CLASS),
    ]
    assert chosen(to_preferences(stock(pairs))) == chosen(to_preferences(stock(form))) == CLASS


def test_pictures_start_from_their_origin(stock, tmp_path):
    rows = [["t", "p", "Ana"], ["string", "string", "0 1"], ["meta", "meta type=image", ""]]
    table = stock([*rows, ["Up", "up.png", 1], ["Cars", "c/cars.png", 0]])
    add_origin(table, str(tmp_path / "class.csv"))
    data = to_preferences(table)
    assert data.pictures == (str(tmp_path / "up.png"), str(tmp_path / "c" / "cars.png"))


@pytest.mark.parametrize("named_by", ["", "Werk"])
def test_transposed(named_by):
    data = to_preferences(Table.transpose(tables.data_table(PICKS), named_by))
    assert (chosen(data), data.pictures) == (CLASS, PICKS.pictures)
    assert data.attributes == PICKS.attributes


@pytest.mark.parametrize("named_by", ["", "Name"])
def test_people_transposed(named_by):
    assert chosen(to_preferences(Table.transpose(tables.people_table(PICKS), named_by))) == CLASS


def test_sparse():
    variables = [ContinuousVariable("Up"), DiscreteVariable("Cars", ("yes", "no"))]
    cells, names = sp.csr_matrix([[1, 1], [0, 0], [1, 0]]), np.array([["A"], ["B"], ["C"]], object)
    table = Table.from_numpy(Domain(variables, metas=[StringVariable("Name")]), cells, metas=names)
    assert chosen(to_preferences(table)) == {"A": {"Up"}, "B": {"Cars"}, "C": {"Up", "Cars"}}


def test_a_bare_matrix():
    cells = sp.random(30, 12, 0.3, "csr", random_state=0, data_rvs=np.ones)
    data = to_preferences(Table.from_numpy(None, cells))
    assert (data.values != cells).nnz == 0


def test_orange_datasets():
    zoo = read(Table("zoo"), ignore="legs")
    assert "milk" in chosen(zoo)["bear"] and not zoo.rated
    for name in ("zoo", "iris", "titanic", "housing", "heart_disease"):
        with pytest.raises(Refusal, match="Who Picked What"):
            to_preferences(Table(name))


@pytest.mark.slow
def test_movielens(shared_data):
    path = shared_data / "movielens100k.tab"
    assert to_preferences(Table(str(path))) == read(path)


@pytest.mark.parametrize("ending", ["tab", "csv", "xlsx"])
@pytest.mark.parametrize("layout", ["items", "people", "long"])
@pytest.mark.parametrize("data", [PICKS, RATED])
def test_our_tables_read_back_after_save_data(tmp_path, monkeypatch, data, layout, ending):
    if layout == "long":
        monkeypatch.setattr(tables, "WIDE_COLUMNS", 0)
    table = tables.people_table(data) if layout == "people" else tables.data_table(data)
    path = tmp_path / f"saved.{ending}"
    FileFormat.writers[f".{ending}"].write(str(path), table, with_annotations=True)
    again = read(path)
    assert (ratings(again), again.threshold, again.notes) == (ratings(data), data.threshold, ())
    if layout == "items":
        assert again == data
    if data is RATED or layout != "items":  # without annotations, Seen looks like a pupil
        FileFormat.writers[f".{ending}"].write(str(path), table, with_annotations=False)
        assert ratings(data) in map(ratings, outcomes(read, path, most=1))
