"""What every method promises."""

import pickle
from dataclasses import FrozenInstanceError, replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.core.data.sparse import only_entries
from orangecontrib.tasteogram.core.ranking.lists import never_empty
from orangecontrib.tasteogram.core.ranking.scores import dense
from tests.methods import OF_ITEMS, with_times

GENRES = {"Genre": ("Pop", "Pop", "Rock", "Rock")}
CLASSES = {
    "picks": read(),
    "ratings": read("sample:small-ratings"),
    "nobody": Preferences.from_picks({}, "abcd", attributes=GENRES),
    "one": Preferences.from_picks({"Ana": "a"}, "abcd", attributes=GENRES),
    "extremes": Preferences.from_picks({"Ana": "", "Bo": "abcd", "Cene": "a"}, attributes=GENRES),
    "no picks": Preferences.from_picks({"Ana": "", "Bo": ""}, "abcd", attributes=GENRES),
    "zero ratings": Preferences.from_matrix(
        [[0, 5, np.nan, np.nan], [0, np.nan, 4, np.nan], [np.nan] * 4], attributes=GENRES
    ),
}

pytestmark = [
    pytest.mark.filterwarnings("error::RuntimeWarning"),
    # Some of the classes above leave nothing to recommend, on purpose.
    pytest.mark.filterwarnings("ignore::orangecontrib.tasteogram.core.errors.EmptyLists"),
]


def name_in_methods(method):
    """A test's id, so that `-k ease` runs all the tests of one method."""
    return next(name for name, kind in METHODS.items() if type(method) is kind)


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]()


def given(method, name):
    """A class, or a sample, with what the method needs to go by."""
    data = CLASSES[name] if name in CLASSES else read(name)
    if isinstance(method, METHODS["shared-contacts"]):
        if name not in ("picks", "sample:sample-class"):
            pytest.skip("its people pick no people")
        return read("sample:sample-class-follows")
    if isinstance(method, METHODS["next"]):
        if data.values.getnnz(axis=1).max(initial=0) < 2:
            pytest.skip("nothing follows anything")
        return with_times(data)
    return data


@pytest.mark.parametrize("name", CLASSES)
def test_lists_scores_and_reasons_agree(method, name):
    model = method.fit(given(method, name))
    data, lists = model.data, model.recommend(n=5)
    assert set(lists) == set(given(method, name).people)
    for person, (who, found) in enumerate(lists.items()):
        titles, scores = [each.item for each in found], [each.score for each in found]
        assert not set(titles) & set(data.items.at(data.values[person].indices))
        assert scores == sorted(scores, reverse=True)
        assert np.isfinite(scores).all()
        predicted = [each.rating for each in found] if model.predicts_ratings else scores
        assert np.allclose(model.predict(who, titles), np.array(predicted, float), equal_nan=True)
        assert found or model.why_nothing(person)
        assert all(model.reason(person, item).text for item in range(min(len(data.items), 10)))
        row = dense(model.list_scores(np.array([person])))[0].copy()
        row[data.seen[person].indices] = np.nan
        assert len(found) == min(5, np.isfinite(row).sum())


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_the_order_of_the_file_does_not_count(method, name):
    data, rng = given(method, name), np.random.default_rng(0)
    shuffled = data.select(rng.permutation(len(data.people)), rng.permutation(len(data.items)))
    assert method.fit(shuffled).recommend() == method.fit(data).recommend()
    assert any(method.fit(data).recommend().values())


def test_strangers_get_no_score(method):
    model = method.fit(given(method, "ratings"))
    assert np.isnan(model.predict(["Ana", "Nobody"], ["No such film", "Cars"])).all()
    with pytest.raises(Refusal, match="Nobody"):
        model.recommend(people=["Nobody"])


def test_settings_are_frozen(method):
    assert {method, replace(method)} == {method}
    with pytest.raises(FrozenInstanceError):
        method.k = 1


@pytest.mark.parametrize("name", CLASSES)
def test_the_other_questions(method, name):
    model = method.fit(given(method, name))
    data, before = model.data, model.recommend(n=100)
    item = data.items[data.favourites[0]]
    for found in (model.recommend_for([item], 3), model.similar_items(item, 3)):
        assert item not in [each.item for each in found]
        assert [each.score for each in found] == sorted((e.score for e in found), reverse=True)
        assert found or name not in ("picks", "ratings")
        assert len(found.to_frame()) == len(found) <= 3
    wanted = {who: e.score for who, found in before.items() for e in found if e.item == item}
    fans = model.audience(item, 100)
    assert {fan.person: fan.score for fan in fans} == pytest.approx(wanted)
    assert (np.diff([fan.score for fan in fans]) < 1e-9).all()
    assert all(fan.reason.text == model.explain(fan.person, item).text for fan in fans)
    assert pickle.loads(pickle.dumps(model)).recommend(n=100) == before


@pytest.mark.slow
@pytest.mark.parametrize("source", ["sample:sample-class", "sample:food-world-cup"])
def test_a_newcomer_is_served_as_a_twin_is_without_learning_anew(method, source, monkeypatch):
    if isinstance(method, METHODS["shared-contacts"]):
        pytest.skip("a newcomer has no followers, so is nobody's twin")
    model = method.fit(given(method, source))
    monkeypatch.setattr(type(method), "_fit", None)
    frame, shared, listed = model.data.to_frame(), 0, 0
    frame = frame.sort_values("time") if "time" in frame else frame
    for who, own in list(frame.groupby("person"))[:20]:
        cards = own.set_index("item")["rating"] if model.data.rated else own["item"]
        new, old = (
            {e.item for e in found}
            for found in (model.recommend_for(cards), model.recommend(people=who)[who])
        )
        shared, listed = shared + len(new & old), listed + len(old)
    assert shared > 0.7 * listed > 0


def with_new_items(method, name):
    """Nobody has picked or rated every fourth item."""
    data = given(method, name)
    if not data.attributes:
        pytest.skip("new items are chosen by their attributes")
    values = data.values
    return data.with_values(only_entries(values, values.indices % 4 > 0))


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_candidates_limit_the_lists_while_everything_teaches(method, name):
    model = method.fit(given(method, name))
    data, among = model.data, model.data.items[::2]
    first = data.items[data.favourites[0]]
    for ask in (
        lambda **how: model.recommend_for([first], **how),
        lambda **how: model.similar_items(first, **how),
        *(
            lambda who=who, **how: model.recommend(people=who, **how)[who]
            for who in data.people[:4]
        ),
    ):
        wanted = [(each.item, each.score) for each in ask(n=100) if each.item in among][:3]
        assert [(each.item, each.score) for each in ask(n=3, among=among)] == wanted
        assert ask(n=3, among=[]) == []
    filled = never_empty(data, model.lists(100, fill=True, among=among)).items
    assert set(data.items.at(filled[filled >= 0])) <= set(among)


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_places_are_kept_for_new_items(method, name):
    model = method.fit(with_new_items(method, name))
    data = model.data
    new, known = (data.items.at(np.flatnonzero(x)) for x in (data.raters == 0, data.raters > 0))
    usual, lists = model.recommend(n=3, among=known), model.recommend(n=5, new=2)
    for person, (who, found) in enumerate(lists.items()):
        if data.pick_counts[person]:
            assert [each.item for each in found[:-2]] == [each.item for each in usual[who]]
            assert [each.new for each in found] == [False] * len(usual[who]) + [True] * 2
            assert all(each.item in new and "new" in each.reason.text for each in found[-2:])
    assert lists.to_frame()["new"].sum() == 2 * np.count_nonzero(data.pick_counts)
    assert model.recommend(n=5, new=2, among=known) == model.recommend(n=5, among=known)
    assert model.recommend_for(known[:2], 3, new=1, among=new[:1])[0].item == new[0]


@pytest.mark.parametrize("how", [{}, {"fill": True}, {"new": 2}, {"new": 2, "fill": True}])
@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_long_lists_can_be_cut_to_any_length(method, name, how):
    model = method.fit(with_new_items(method, name))
    longest = model.lists(12, **how)
    for n in (1, 2, 5, 12):
        np.testing.assert_equal(vars(longest.shortened(n)[0]), vars(model.lists(n, **how)))


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_new_items_change_no_list_of_the_others(method, name):
    if isinstance(method, METHODS["content"]):
        pytest.skip("it goes by the attributes of all the items")
    data = replace(with_new_items(method, name), attributes={})  # or `auto` would go by them too
    known = data.select(items=np.flatnonzero(data.raters))
    lists = [method.fit(each).recommend(among=known.items).to_frame() for each in (data, known)]
    pd.testing.assert_frame_equal(*lists)


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_similar_items_for_every_item(method, name):
    model = method.fit(given(method, name))
    table, title = model.similar_items(n=3).to_frame(), model.data.items[model.data.favourites[0]]
    own = table[table["item"] == title]
    assert own["similar item"].tolist() == [each.item for each in model.similar_items(title, 3)]
    assert len(table) > len(own) > 0
    assert (table["item"] != table["similar item"]).all()


ASKING_PEOPLE = METHODS["rating-neighbors"](among="people")
BY_RATING = [
    *(METHODS[name](order="rating") for name in ("content", "factorization", "rating-neighbors")),
    replace(ASKING_PEOPLE, order="rating", adjusted=False),
    replace(ASKING_PEOPLE, order="rating", plain=True),
]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["sample:sample-class", "sample:food-world-cup"])
@pytest.mark.parametrize(
    "method",
    [*(kind() for kind in METHODS.values()), ASKING_PEOPLE, *BY_RATING],
    ids=name_in_methods,
)
def test_a_reason_adds_up_whole_and_shortened(method, source):
    model = method.fit(given(method, source))
    for who, found in model.recommend(people=model.data.people[:10]).items():
        for each in found:
            whole = model.explain(who, each.item)
            assert "the rest" not in dict(whole.parts)
            assert whole.because == each.because
            if whole.parts or isinstance(method, METHODS["popular"]):
                assert pytest.approx(whole.total, abs=1e-5) in (each.score, each.rating)
                assert each.reason.total == pytest.approx(whole.total)
                assert whole.shortened(1).total == pytest.approx(whole.total)


def test_a_sentence_with_figures_says_how_much_is_left():
    (found,) = METHODS["ease"]().fit(read()).recommend(1, "Ana")["Ana"]
    (first, most), (second, less) = found.reason.parts[:2]
    rest = found.score - most - less
    wanted = f"Learned from {first} {most:+.2f}, {second} {less:+.2f}, the rest {rest:+.2f}"
    assert found.reason.text == wanted


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["picks", "ratings"])
@pytest.mark.parametrize(
    "method",
    [*(METHODS[name]() for name in OF_ITEMS), ASKING_PEOPLE, *BY_RATING],
    ids=name_in_methods,
)
def test_in_a_crowd_a_reason_names_nobody_else_unless_asked(method, kind):
    data = given(method, "sample:food-world-cup")
    model = method.fit(data.as_picks() if kind == "picks" else data)

    def said(model):
        lists = model.recommend(people=model.data.people[:10])
        reasons = [model.explain(who, each.item) for who in lists for each in lists[who]]
        title = model.data.items[model.data.favourites[0]]
        others = [*model.recommend_for([title]), *model.audience(title)]
        return repr((reasons, [each.reason for each in others], lists.table()["because"].tolist()))

    assert all(name.startswith("Person ") for name in data.people)
    assert "Person " not in said(model)
    asks_people = model.network is not None or getattr(method, "among", None) == "people"
    assert ("Person " in said(model.naming_people())) == asks_people


def test_people_are_named_where_they_are_what_is_recommended():
    names = [f"Person {number}" for number in range(200)]
    follows = Preferences.from_picks({one: [other] for one, other in pairwise(names)}, names)
    (found,) = METHODS["shared-contacts"]().fit(follows).recommend()["Person 0"]
    assert (found.item, found.because) == ("Person 2", ("Person 1",))


def with_a_hated_film(stars, its_fans):
    """Everyone gave Up five stars. Then five gave Loved five, and thirty gave Hated `stars`."""
    unseen = np.nan
    ratings = [
        [5, unseen, unseen, unseen],  # Ana
        *[[5, 5, unseen, unseen]] * 5,
        *[[5, unseen, 5, unseen]] * its_fans,
        *[[5, unseen, stars, unseen]] * 30,
    ]
    people = ["Ana", *(f"Person {number}" for number in range(1, len(ratings)))]
    titles, genres = ["Up", "Loved", "Hated", "Other"], {"Genre": ("A", "A", "A", "B")}
    data = Preferences.from_matrix(ratings, people, titles, attributes=genres)
    times = data.values.copy()
    times.data = np.where(times.indices == 0, 1.0, 2.0)
    return replace(data, times=times)


@pytest.mark.parametrize(("stars", "fans"), [(1, 0), (2, 0), (1, 4)])
@pytest.mark.parametrize(
    "method",
    [*(METHODS[name]() for name in OF_ITEMS), ASKING_PEOPLE, METHODS["auto"](goal="next")],
    ids=name_in_methods,
)
def test_a_dislike_never_makes_an_item_attractive(method, stars, fans):
    if isinstance(method, METHODS["similar-people"]):
        method = replace(method, k="everyone")  # or a tie would decide who is asked
    model = method.fit(with_a_hated_film(stars, fans))
    for found in (model.recommend(people="Ana")["Ana"], model.recommend_for(["Up"])):
        assert found[0].item == "Loved"
    if not fans:
        assert "People pick it" not in model.explain("Ana", "Hated").text
        assert "Up" not in model.explain("Ana", "Hated").because


def test_what_a_newcomer_may_bring():
    model = METHODS["rating-neighbors"](among="people").fit(CLASSES["ratings"])
    assert model.recommend_for("cars") == model.recommend_for({"Cars": 5, "Encanto": np.nan})
    assert model.recommend_for({"Cars": 1}) != model.recommend_for({"Cars": 5})
    for cards, said in (
        (["No such"], "titled No such.$"),
        (["Encnato"], "Did you mean Encanto"),
        (["froz"], "Did you mean Frozen"),
        ({"Cars": 9}, "from 1 to 5"),
    ):
        with pytest.raises(Refusal, match=said):
            model.recommend_for(cards)


def test_frames_go_in_and_come_out():
    long = pd.DataFrame(
        [
            (p, i, 1 + (p + i) % 5)
            for p in (1, 5, 15, 20)
            for i in (101, 102, 104, 107)
            if (p + i) % 3
        ],
        columns=["userId", "movieId", "rating"],
    )
    wide = long.pivot(index="userId", columns="movieId", values="rating").astype("Float64")
    models = [METHODS["averages"]().fit(each) for each in (long, wide, long[::-1])]
    assert Preferences.from_matrix(wide).people == ("1", "5", "15", "20")
    assert models[0].recommend() == models[1].recommend() == models[2].recommend()
    model = models[0]
    assert list(model.recommend(people="15")) == list(model.recommend(people=15.0)) == ["15"]
    table = model.recommend().to_frame()
    assert list(table) == [
        "person",
        "rank",
        "item",
        "score",
        "because",
        "rating",
        "person_id",
        "item_id",
    ]
    assert table["person_id"].tolist() == table["person"].astype(int).tolist()
    assert table["rating"].tolist() == model.predict(table["person"], table["item"]).tolist()
    assert model.explain(15, 102).to_frame()["value"].sum() == pytest.approx(
        model.predict(15, 102)[0]
    )
    assert read(model.data.to_frame()).in_name_order().to_frame().equals(model.data.to_frame())
