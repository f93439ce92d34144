"""Lists that are worth following, with default settings, on made-up data of several kinds."""

import numpy as np
import pytest
import scipy.sparse as sp

from benchmark.common import made_up
from orangecontrib.tasteogram import METHODS, Preferences, evaluate, read
from orangecontrib.tasteogram.core import item_weights
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.holdout import parted
from orangecontrib.tasteogram.core.methods.auto.blend import BlendModel
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice
from orangecontrib.tasteogram.core.progress import unwatched

RATERS = ["rating-neighbors", "factorization", "bayesian", "content", "averages"]


def long_tailed_ratings():
    random, seen = np.random.default_rng(0), made_up(400, 600).tocoo()
    people, items = random.normal(0, 0.6, (400, 2)), random.normal(0, 0.6, (600, 2))
    stars = 3.4 + random.normal(0, 0.6, 600)[seen.col] + random.normal(0, 0.7, seen.nnz)
    stars += (people[seen.row] * items[seen.col]).sum(axis=1)
    matrix = sp.csr_matrix((stars.round().clip(1, 5), (seen.row, seen.col)), seen.shape)
    return Preferences.from_matrix(matrix, attributes={"Pace": tuple(items[:, 0].tolist())})


def baskets():
    """Nobody has a taste: all draw from the same shelves."""
    chances = 0.5 / np.arange(1, 151) ** 0.8
    return Preferences.from_matrix(np.random.default_rng(0).random((2_000, 150)) < chances)


def taste_groups():
    same = np.arange(300)[:, None] % 6 == np.arange(120) % 6
    return Preferences.from_matrix(np.random.default_rng(0).random(same.shape) < 0.02 + 0.3 * same)


def rated_taste_groups():
    """Each sees mostly their own group's films and some hits, and rates the others' low."""
    random = np.random.default_rng(0)
    same = np.arange(300)[:, None] % 6 == np.arange(120) % 6
    seen = random.random(same.shape) < 0.04 + 0.4 * same + 0.3 * (np.arange(120) < 12)
    stars = (2.4 + 2 * same + random.normal(0, 0.8, same.shape)).round().clip(1, 5)
    genres = tuple("ABCDEF"[item % 6] for item in range(120))
    return Preferences.from_matrix(np.where(seen, stars, np.nan), attributes={"Genre": genres})


PERSONAL = [
    *(METHODS[name]() for name in ("rating-neighbors", "factorization", "bayesian", "auto")),
    METHODS["rating-neighbors"](among="people"),
]


def ndcg(data, *methods):
    seen, hidden = parted(data, np.random.default_rng(1).random(data.values.nnz) < 0.2)
    return evaluate(seen, methods, test=hidden)["ndcg"].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("make", [long_tailed_ratings, baskets, taste_groups])
def test_lists_are_not_far_below_popular(make):
    names = ["popular", "rating-neighbors", "factorization", "bayesian", "averages", "als", "auto"]
    found = dict(zip(names, ndcg(make(), *(METHODS[name]() for name in names))))
    assert [name for name in names if found[name] < 0.85 * found["popular"]] == []
    assert found["auto"] >= max(found["popular"], 0.93 * max(found.values()))


@pytest.mark.slow
@pytest.mark.parametrize("name", RATERS)
def test_evidence_changes_the_order_and_the_reason_but_no_prediction(name):
    data = long_tailed_ratings()
    weighed, plain = (METHODS[name](order=order).fit(data) for order in ("evidence", "rating"))
    assert weighed.predict("1", data.items) == pytest.approx(
        plain.predict("1", data.items), nan_ok=True
    )
    raters = [np.median(data.raters[model.lists(10).items]) for model in (weighed, plain)]
    assert raters[0] > 4 * raters[1]
    assert all(
        each.score == pytest.approx(each.rating) for each in plain.recommend(people="1")["1"]
    )
    for each in weighed.recommend(people="1")["1"]:
        count = data.raters[each.position]
        assert each.reason.text.startswith(f"Predicted {each.rating:.1f} ({count} ratings).")
        assert each.score_text == f"score {each.score:.2f}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "method",
    [*PERSONAL, *(METHODS[name]() for name in ("content", "als", "walk"))],
    ids=lambda each: each.label,
)
def test_ratings_give_lists_of_a_persons_own(method):
    data = rated_taste_groups()
    popular, own = ndcg(data, METHODS["popular"](), method)
    assert own > 1.5 * popular
    lists = [each.fit(data).lists(10).items for each in (METHODS["popular"](), method)]
    assert np.mean([np.isin(*pair) for pair in zip(*lists)]) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("method", PERSONAL, ids=lambda each: each.label)
def test_a_low_rating_is_no_evidence_of_liking_and_reasons_add_up(method):
    model = method.fit(rated_taste_groups()).naming_people()
    group = [str(item + 1) for item in range(0, 120, 6)]
    for stars, fewest, most in ((5, 4, 5), (2, 0, 1), (1, 0, 1)):
        found = model.recommend_for(dict.fromkeys(group[:4], stars), 5)
        assert fewest <= sum(each.item in group for each in found) <= most
    names_items = getattr(method, "among", "items") == "items"
    for who, found in model.recommend(people=model.data.people[:8]).items():
        ratings = model.data.to_frame().query("person == @who")
        low = set(ratings.query("rating < 3")["item"]) if names_items else set()
        for each in found:
            parts = model.explain(who, each.item).parts
            assert sum(part.value for part in parts) == pytest.approx(each.score)
            assert each.because
            assert not low & set(each.because)


@pytest.mark.slow
def test_more_like_this_goes_by_autos_own_model():
    auto, popular = (METHODS[name]().fit(taste_groups()) for name in ("auto", "popular"))
    alike = auto.similar_items("1", 10)
    assert all(int(each.item) % 6 == 1 for each in alike)
    assert [each.item for each in alike] != [each.item for each in popular.similar_items("1", 10)]
    assert [each.item for each in alike[:3]] == [each.item for each in auto.recommend_for("1", 3)]


def test_content_leans_only_on_attributes_that_tell():
    data = long_tailed_ratings()
    popular, content = ndcg(data, METHODS["popular"](), METHODS["content"]())
    assert content > 0.85 * popular
    assert "say little" in METHODS["content"]().fit(data).notes[0]


@pytest.mark.parametrize("shape", [(700, 40), (40, 700), (600, 650), (650, 600)])
def test_both_forms_of_ease_are_the_textbooks(shape):
    picks = np.random.default_rng(0).random(shape) * (np.random.default_rng(1).random(shape) < 0.05)
    picks[:, 3] = 0
    inverse = np.linalg.inv(picks.T @ picks + 7 * np.eye(shape[1]))
    weights = np.eye(shape[1]) - inverse / np.diag(inverse)
    rows = sp.csr_matrix(picks)
    found = item_weights.ease(rows, 7, unwatched)
    assert np.allclose(found.scores(rows), picks @ weights)
    row = rows[int(rows.getnnz(axis=1).argmax())]
    terms = row.data[:, None] * weights[row.indices]
    assert np.allclose(found.terms(row, np.arange(shape[1])), terms)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ease", "rating-neighbors"])
def test_twenty_thousand_items(name):
    ratings = made_up(1_500, 20_000)
    ratings.data = np.random.default_rng(0).integers(1, 6, ratings.nnz).astype(float)
    assert len(METHODS[name]().fit(ratings).recommend(people="1")["1"]) == 5


@pytest.mark.slow
def test_auto_says_what_it_chose_and_why():
    plain, personal = (METHODS["auto"]().fit(make()) for make in (baskets, taste_groups))
    assert plain.notes[0] == "Chose Most popular."
    assert "luck" in plain.notes[1]
    assert (plain.lists().items == METHODS["popular"]().fit(baskets()).lists().items).all()
    assert "a fifth of the data. Of" in personal.notes[1]
    assert personal.recommend() == METHODS["auto"]().fit(taste_groups()).recommend()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["sample:sample-class", "sample:food-world-cup"])
def test_the_parts_of_a_blend_add_up_to_its_score(source):
    shares = dict.fromkeys(
        [
            None,
            METHODS["ease"](damping=0.25),
            METHODS["walk"](0.5, 1, 1),
            METHODS["walk"](0, 0.8, 0.75, 4),
            METHODS["als"](4, 5, 1, 5, 0.25),
        ],
        0.2,
    )
    model = BlendModel(
        Features(read(source).in_name_order()), Choice(shares, 0.4, ()), None, unwatched
    )
    for who, found in model.recommend(people=model.data.people[:5]).items():
        for each in found:
            parts = model.explain(who, each.item).parts
            assert sum(part.value for part in parts) == pytest.approx(each.score)


def test_lists_lean_on_popularity_only_where_picks_show_no_tastes():
    plain, personal = (
        METHODS["rating-neighbors"]().fit(make()) for make in (baskets, taste_groups)
    )
    assert "no clear tastes" in plain.notes[0]
    assert not personal.notes
    for each in plain.recommend(people="1")["1"]:
        assert each.reason.text.startswith(f"{plain.data.popularity[each.position]} people picked")
