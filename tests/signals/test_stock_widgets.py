"""Our tables keep their meaning through Orange's own widgets, as grids and as long lists."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table
from Orange.widgets.data import oweditdomain
from Orange.widgets.data.owconcatenate import OWConcatenate
from Orange.widgets.data.owdatasampler import OWDataSampler
from Orange.widgets.data.owmergedata import OWMergeData
from Orange.widgets.data.owpivot import Pivot
from Orange.widgets.data.owselectcolumns import OWSelectAttributes
from Orange.widgets.data.owselectrows import OWSelectRows
from Orange.widgets.data.owtranspose import OWTranspose

from orangecontrib.tasteogram import Preferences, Refusal, read
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.signals import tables
from orangecontrib.tasteogram.signals.tables import to_preferences
from tests.sheets import chosen, ratings

STORED = Path(__file__).parents[1] / "stored"
NO = np.nan
PEOPLE, ITEMS = ["Total", "Year", "Cene", "Dana"], ["Up", "Mean", "1917", "Coco", "Rango"]
DETAILS = {
    "attributes": {"Released": (2009.0, 2006.0, 2019.0, 2017.0, 2011.0), "Genre": tuple("abbab")},
    "ids": {"Id": ("7", "3", "12", "5", "8")},
    "pictures": tuple(f"https://example.org/{number}.png" for number in range(5)),
    "notes": ("A note.",),
}
CELLS = np.array([[5, 2, NO, 1, NO], [4, NO, 5, 2, NO], [NO, 4, 1, NO, NO], [3, 5, 4, 4, NO]])
RATED = Preferences.from_matrix(CELLS, PEOPLE, ITEMS, chosen_threshold=4, **DETAILS)
RATED = replace(RATED, chosen_scale=(1.0, 7.0))
PICKS = Preferences.from_matrix(CELLS > 3, PEOPLE, ITEMS, **DETAILS)


@pytest.fixture(params=[RATED, PICKS], ids=["ratings", "picks"])
def data(request):
    return request.param


@pytest.fixture(params=["data", "people", "long"])
def layout(request, monkeypatch):
    if request.param == "long":
        monkeypatch.setattr(tables, "WIDE_COLUMNS", 0)
    return request.param


@pytest.fixture
def write(layout):
    return tables.people_table if layout == "people" else tables.data_table


def same(found, expected):
    assert (found.rated, found.scale, found.threshold) == (
        expected.rated,
        expected.scale,
        expected.threshold,
    )
    assert ratings(found) == ratings(expected)


def label_of(table, layout):
    return table.domain["item"] if layout == "long" else table.domain.metas[0]


def test_what_merge_data_adds_is_an_attribute(bench, data, layout, write):
    table, keys = write(data), PEOPLE if layout == "people" else ITEMS
    added = [ContinuousVariable("year"), ContinuousVariable("funny"), ContinuousVariable("imdbId")]
    cells = np.array([[2000 + at, at % 2, 731 + 9 * at] for at in range(len(keys))], dtype=float)
    domain = Domain(added, metas=[StringVariable("key")])
    extra = Table.from_numpy(domain, cells, metas=np.array(keys, dtype=object)[:, None])
    widget = bench.make(OWMergeData)
    bench.send(widget, data=table, extra_data=extra)
    widget.attr_boxes.set_state([(label_of(table, layout), domain["key"])])
    widget.commit.now()
    found = to_preferences(bench.output(widget, "data"))
    same(found, data)
    more = [] if layout == "people" else ["funny", "year"]
    assert sorted(found.attributes) == ["Genre", "Released", *more]
    assert (found.pictures, found.notes) == (data.pictures, data.notes)


def test_two_classes_merged_by_title(bench, data):
    first, second = (tables.data_table(data.select(half)) for half in ([0, 1], [2, 3]))
    widget = bench.make(OWMergeData)
    bench.send(widget, data=first, extra_data=second)
    widget.attr_boxes.set_state([(first.domain["Title"], second.domain["Title"])])
    widget.commit.now()
    assert to_preferences(bench.output(widget, "data")) == data


def selected_rows(bench, table, name, operator, value):
    widget = bench.make(OWSelectRows)
    bench.send(widget, data=table)
    variable = table.domain[name]
    names = [text for _kind, text, *_more in widget.Operators[type(variable)]]
    widget.conditions = [(variable, names.index(operator), value)]
    widget.commit.now()
    return to_preferences(bench.output(widget, "matching_data"))


def test_select_rows(bench, data, layout, write):
    table = write(data)
    if layout != "people":
        found = selected_rows(bench, table, "Released", "is greater than", ("2010",))
        assert found.items == ("1917", "Coco", "Rango")
        assert selected_rows(bench, table, "Genre", "equals", ("a",)).items == ("Up", "Coco")
    if layout == "long":
        same(selected_rows(bench, table, "person", "is one of", (1, 3)), data.select([0, 2]))
    if layout == "people":
        same(selected_rows(bench, table, "Name", "equals", ("Cene",)), data.select([2]))


def test_select_columns(bench, data, layout, write):
    table, widget = write(data), bench.make(OWSelectAttributes)
    bench.send(widget, data=table)
    if layout == "people":
        widget.used_attrs[:] = table.domain.attributes[1:]
        expected = data.select(items=[1, 2, 3, 4])
    else:
        widget.used_attrs[:] = [table.domain["Released"], *table.domain.attributes[::-1]]
        widget.meta_attrs[:] = [
            v for v in table.domain.metas if v.name not in DETAILS["attributes"]
        ]
        expected = replace(data, attributes={"Released": DETAILS["attributes"]["Released"]})
    widget.commit.now()
    found = to_preferences(bench.output(widget, "data"))
    assert found.in_name_order() == expected.in_name_order()


def test_edit_domain(bench, data, layout, write):
    table, widget = write(data), bench.make(oweditdomain.OWEditDomain)
    bench.send(widget, data=table)
    renamed = [label_of(table, layout), table.domain.attributes[0]]
    for variable, name in zip(renamed, ["Rating", "Zoja"]):
        item = widget.variables_model.index(
            ([*table.domain.variables, *table.domain.metas]).index(variable)
        )
        widget.variables_model.setData(
            item, [oweditdomain.Rename(name)], oweditdomain.TransformRole
        )
    widget.commit()
    edited = bench.output(widget, "data")
    found = to_preferences(edited)
    assert "Rating" in edited.domain and (found.values != data.values).nnz == 0
    assert ("Zoja" in (*found.people, *found.items)) == (layout != "long")
    assert (found.scale, found.threshold) == (data.scale, data.threshold)


def transposed(bench, table, named):
    widget = bench.make(OWTranspose)
    bench.send(widget, data=table)
    widget.feature_type = widget.FROM_VAR if named else widget.GENERIC
    widget.feature_names_column = table.domain.metas[0]
    widget.commit.now()
    return bench.output(widget, "data")


@pytest.mark.parametrize("named", [False, True])
def test_transpose(bench, data, layout, write, named):
    if layout == "long":
        with pytest.raises(Refusal, match="Who Picked What"):
            to_preferences(transposed(bench, write(data), False))
        return
    once = transposed(bench, write(data), named)
    # Turned back, a table whose titles became headers has lost them.
    for table in [once] if named else [once, transposed(bench, once, True)]:
        found = to_preferences(table)
        same(found, data)
        assert (found.attributes, found.pictures) == (data.attributes, data.pictures)


def test_transpose_between_two_added_columns(bench, data):
    table = tables.data_table(data).add_column(ContinuousVariable("funny"), np.arange(5.0) % 2)
    turned = transposed(bench, table, True)
    same(to_preferences(turned.add_column(ContinuousVariable("girl"), np.ones(5))), data)


@pytest.mark.parametrize("halves", ["people", "items"])
def test_concatenate(bench, data, layout, write, halves):
    parts = [
        data.select(**{halves: half}) for half in ([0, 1], range(2, len(getattr(data, halves))))
    ]
    widget = bench.make(OWConcatenate, append_source_column=True)
    for at, part in enumerate(parts):
        bench.send(widget, at, additional_data=write(part))
    found = to_preferences(bench.output(widget, "data"))
    if (layout, halves) == ("people", "items"):  # two rows of one name are two children
        assert found.people[4:] == tuple(f"{name} (2)" for name in PEOPLE)
        assert found.values.nnz == data.values.nnz
    else:
        same(found, data)
    assert found.in_name_order().pictures == data.in_name_order().pictures


def test_picks_and_ratings_do_not_mix(bench):
    widget = bench.make(OWConcatenate)
    for at, part in enumerate([RATED.select([0]), PICKS.select([1])]):
        bench.send(widget, at, additional_data=tables.data_table(part))
    with pytest.raises(Refusal, match=r"different scales.*Who Picked What"):
        to_preferences(bench.output(widget, "data"))


@pytest.mark.parametrize("kind", [OWDataSampler.FixedProportion, OWDataSampler.Bootstrap])
def test_data_sampler(bench, data, write, kind):
    widget = bench.make(OWDataSampler, sampling_type=kind, use_seed=True)
    bench.send(widget, data=write(data))
    found = to_preferences(bench.output(widget, "data_sample"))
    assert (found.scale, found.threshold) == (data.scale, data.threshold)
    assert 0 < found.values.nnz < data.values.nnz
    for name, own in ratings(found).items():
        assert own.items() <= ratings(data)[name].items()


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("function", ["Count", "Sum", "Mean"])
def test_pivot_table(monkeypatch, step, function):
    monkeypatch.setattr(tables, "WIDE_COLUMNS", 0)
    data = replace(
        RATED, people=Names(["Ana", "Bo", *PEOPLE[2:]]), items=Names([*ITEMS[::2], "Soul", "Luca"])
    )
    ours = tables.data_table(data)
    plain = Domain(
        [DiscreteVariable(v.name, v.values) for v in ours.domain[:2]] + [ContinuousVariable("r")]
    )
    for table in (ours, Table.from_numpy(plain, ours.X))[: 1 if function == "Sum" else 2]:
        keys, value = table.domain.attributes[:2], table.domain.attributes[2]
        pivot = Pivot(table, [getattr(Pivot, function)], *keys[::step], value).pivot_table
        found = to_preferences(pivot)
        if function == "Count":
            assert chosen(found) == {name: set(own) for name, own in ratings(data).items()}
        else:
            assert ratings(found) == ratings(data)
            assert found.threshold == (4 if table is ours else 3)


def test_a_rating_that_a_widget_put_off_the_scale_is_refused():
    table = tables.data_table(RATED).copy()
    with table.unlocked():
        table.X *= 10
    with pytest.raises(Refusal, match="ratings run from 1 to 7"):
        to_preferences(table)


def test_an_unmarked_table_in_doubt_names_the_widget_that_settles_it():
    table = Table(str(Path(__file__).parents[1] / "reading/files/meaning/minus-one-not-rated.csv"))
    with pytest.raises(Refusal, match=r'holds "-1".*Who Picked What') as raised:
        to_preferences(table)
    assert "missing=" not in str(raised.value)
    assert ratings(read(table, missing=[-1]))["Ana"] == {"Up": 5, "Cars": 2}


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*/[pr]*-*")), ids=lambda p: f"{p.parent.name}/{p.name}"
)
@pytest.mark.parametrize("opened", [read, lambda path: to_preferences(Table(str(path)))])
def test_what_earlier_releases_saved(path, opened):
    data = opened(path)
    if path.name.startswith("picks"):
        assert chosen(data) == {"Total": {"Up", "1917"}, "C#": {"Name"}, "007": {"Up", "Name"}}
    else:
        assert ratings(data)["Total"] == {"Up": 5, "Name": 0} and data.values.nnz == 6
        assert (data.scale, data.threshold) == ((0, 5), 4)
    if path.stem.endswith(("data", "survey")):
        assert (list(data.attributes), data.title_column) == (["Year", "Seen", "Genre"], "Film")
        assert data.picture(2) == "https://example.org/1917.png"
