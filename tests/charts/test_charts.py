import numpy as np
import pytest
from Orange.data import ContinuousVariable, Domain, StringVariable, Table, TimeVariable

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.charts import preview
from orangecontrib.tasteogram.charts.profile import follows
from orangecontrib.tasteogram.charts.ranking import FILE
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.widgets.chart_recommendations.job import (
    columns_of,
    rank_for_columns,
    suggest_columns,
)

IRIS, RNG = Table("iris"), np.random.default_rng(0)


def table(**columns):
    def variable(name, cells):
        if isinstance(cells[0], str):
            return StringVariable(name)
        return (TimeVariable if name == "when" else ContinuousVariable)(name)

    metas = np.array([list(cells) for cells in columns.values()], dtype=object).T
    domain = Domain([], metas=[variable(*column) for column in columns.items()])
    return Table.from_numpy(domain, np.empty((len(metas), 0)), metas=metas)


def ranking(data, names=None, heuristics=None):
    return rank_for_columns(
        data, names or [var.name for var in columns_of(data)], heuristics, unwatched
    )


CASES = [
    ("scatter", IRIS, ["sepal length", "petal width"]),
    ("scatter", table(a=RNG.random(50), b=RNG.random(50)), None),
    ("scatter", table(his=RNG.integers(20, 60, 50), hers=RNG.integers(20, 60, 50)), None),
    ("box", IRIS, ["iris", "petal length"]),
    ("histogram", IRIS, ["petal length"]),
    ("mosaic", Table("titanic"), None),
    ("mosaic", Table("titanic"), ["status", "survived"]),
    ("pie", Table("titanic"), ["survived"]),
    ("heat map", Table("housing"), None),
    ("line", table(when=np.arange(40) * 86400.0, value=RNG.random(40)), None),
    ("line", table(Year=range(2000, 2020), pupils=RNG.integers(20, 30, 20)), None),
    ("network", table(who=list("aabbcdde"), follows=list("bcadeaba")), None),
    ("network", table(source=[1, 1, 2, 3, 4, 5], target=[2, 3, 3, 4, 5, 1]), None),
    ("bar", table(country=["$\\frac$", "<b>", "Chad", "Peru"], people=[3, 9, 17, 33]), None),
]


@pytest.mark.parametrize(("chart", "data", "names"), CASES, ids=[case[0] for case in CASES])
def test_the_best_chart_and_that_all_offered_can_be_drawn(chart, data, names):
    found = ranking(data, names)
    assert found.suggestions[0].chart == chart
    for suggestion in found.suggestions:
        own, wanted = (
            list(v.values()) for v in (found.profile, found.heuristics[suggestion.chart])
        )
        assert suggestion.cosine == pytest.approx(
            np.dot(own, wanted) / np.linalg.norm(own) / np.linalg.norm(wanted)
        )
        assert np.ptp(preview.pixels(suggestion)[..., :3], axis=2).max() > 30  # some colour


def test_the_preview_is_of_the_users_data_and_impossible_charts_are_not_offered():
    found = ranking(IRIS, ["sepal length", "petal width"])
    (points,) = preview.figure(found.suggestions[0]).axes[0].collections
    assert np.array_equal(points.get_offsets(), IRIS.X[:, [0, 3]])
    assert {each.chart for each in found.suggestions} == {"scatter", "histogram", "box", "heat map"}
    apart = table(a=[1.5, 2.5, np.nan, np.nan], b=[np.nan, np.nan, 1.5, 2.5])
    assert {each.chart for each in ranking(apart).suggestions} == {"histogram", "box"}


def test_the_profile():
    data = table(
        town=["Bled", "Koper", "Graz", "Graz"], land=["SI", "SI", "AT", "AT"], sea=[0, 1, 0, 0]
    )
    found = ranking(data).profile
    expected = {
        "text": 2 / 3,
        "yes/no": 1 / 3,
        "determines": 2 / 3,
        "unique": 7 / 12,
        "two-valued": 2 / 3,
        "nominal": 1 / 3,
    }
    assert {name: value for name, value in found.items() if value} == pytest.approx(expected)


def test_empty_constant_and_missing_columns():
    data = table(same=[1, 1, 1], gone=[np.nan] * 3, size=[1.5, 2, 9])
    missing, same = ranking(data).notes
    assert (missing.endswith("missing: gone."), same.endswith("same: same.")) == (True, True)
    for bad, names, words in (
        (data, ["same", "gone"], "values vary"),
        (IRIS[:0], None, "no rows"),
        (table(essay=list("abcde")), None, "No chart"),
    ):
        with pytest.raises(Refusal, match=words):
            ranking(bad, names)


def test_heuristics_can_be_replaced():
    shipped = Table.from_file(str(FILE))
    assert ranking(IRIS, heuristics=shipped).heuristics == ranking(IRIS).heuristics
    own = table(feature=["Numeric", "text"], pie=[1, 0], box=[0, 1])
    assert [each.chart for each in ranking(IRIS, heuristics=own).suggestions] == ["pie", "box"]
    for bad, words in (
        (IRIS, "column named feature"),
        (table(feature=["colour"], pie=[1]), "colour"),
        (table(feature=["text"], radar=[1]), "radar"),
        (table(feature=["text"], pie=["much"]), "must hold numbers"),
    ):
        with pytest.raises(Refusal, match=words):
            ranking(IRIS, heuristics=bad)


@pytest.mark.parametrize("count", [12, 60, 2_000])
def test_a_curve_leads_to_a_line_and_noise_to_a_scatter_plot(count):
    x = RNG.permutation(np.linspace(0, 5, count))
    for y in (np.sin(x), x**2, np.sin(x) + RNG.normal(0, 0.05, count)):
        best = ranking(table(y=y, x=x)).suggestions[0]
        assert best.chart == "line"
        assert follows(*best.fields)
    assert ranking(table(x=x, y=RNG.random(count))).suggestions[0].chart == "scatter"


def test_it_starts_on_columns_worth_plotting():
    def choices(data):
        return suggest_columns(data, unwatched)

    size, noise = RNG.random(300), {f"noise {i}": RNG.random(300) for i in range(8)}
    keys = {
        "userId": RNG.integers(1, 90, 300),
        "movie_id": RNG.integers(1, 900, 300),
        "n": range(300),
    }
    wide = choices(table(**keys, **noise, size=size, price=size + RNG.normal(0, 0.2, 300)))
    assert wide[0] == ["size", "price"]
    assert not keys.keys() & {name for choice in wide for name in choice}
    assert (
        choices(table(step=range(40), y=np.sin(np.arange(40) / 5), z=RNG.random(40)))[0][0]
        == "step"
    )
    heart = Table("heart_disease")
    assert "diameter narrowing" in choices(heart)[0]
    assert len(choices(heart)) == 5
    assert "heat map" not in [each.chart for each in ranking(heart).suggestions]
