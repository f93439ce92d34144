"""What a caller gives is used, or refused in words. The options of a test are in experiments/."""

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, evaluate, neighbors, read
from tests.catalogue import FILMS, RATINGS

MODEL = METHODS["ease"]().fit(read())


def test_an_unknown_method_is_refused_and_is_still_a_missing_key():
    with pytest.raises(Refusal, match=r"^There is no method easy\. The methods are: popular"):
        METHODS["easy"]
    with pytest.raises(KeyError):
        METHODS["easy"]
    assert METHODS.get("easy") is None


@pytest.mark.parametrize("name", METHODS)
def test_an_unknown_setting_is_refused(name):
    with pytest.raises(Refusal, match="no setting neighbours"):
        METHODS[name](neighbours=3)


@pytest.mark.parametrize(
    "ask",
    [
        lambda given: MODEL.recommend_for(["Up"], among=given),
        lambda given: MODEL.similar_items("Up", among=given),
        lambda given: MODEL.recommend(people=given),
        lambda given: MODEL.predict(given, "Up"),
        lambda given: evaluate(read(), given),
    ],
)
def test_a_dict_is_not_taken_for_its_keys(ask):
    with pytest.raises(Refusal, match=r"not a dict|Give one list"):
        ask({"Ana": ["Cars"], "Cars": ["Up"], "ease": 1})


def test_lists_take_names_as_well_as_positions():
    wanted = MODEL.lists().items[[1, 0]]
    for people in (MODEL.data.people.at([1, 0]), np.array([1, 0])):
        assert (MODEL.lists(people=people).items == wanted).all()
    for people, said in (("Nobody", "named Nobody"), (np.array([1000]), "Give ids as a list")):
        with pytest.raises(Refusal, match=said):
            MODEL.lists(people=people)


@pytest.mark.parametrize("fill", [False, True])
def test_a_stranger_does_not_stop_the_batch(fill):
    model = METHODS["ease"]().fit(read(RATINGS, item_list=FILMS))
    among = model.data.items.at(model.data.favourites[1:])
    with pytest.warns(UserWarning, match="7 is not in the data"):
        lists = model.recommend(3, [7, 1000], fill, among=among, new=1)
    assert list(lists) == ["7", "1000"]
    assert lists[1000] == model.recommend(3, 1000, fill, among=among, new=1)[1000]
    favourites = among[:3] if fill else []
    assert [each.item for each in lists[7] if each.filler] == favourites
    assert lists.to_frame()["person_id"].tolist() == [7] * len(favourites) + [1000] * 3


def test_strangers_alone_get_the_favourites_if_lists_are_filled():
    with pytest.warns(UserWarning, match="Newcomer is not in the data"):
        found = MODEL.recommend(2, "Newcomer", fill=True)["Newcomer"]
    assert [each.position for each in found] == MODEL.data.favourites[:2].tolist()


@pytest.mark.parametrize(
    ("method", "said"),
    [
        (METHODS["content"]({"Gnere": 2}), "weights of Gnere are not used.* Genre"),
        (METHODS["similar-items"](stand_in=METHODS["content"]({"Gnere": 2})), "Gnere"),
        (METHODS["similar-people"](threshold=60), "threshold 60 is not used"),
        (METHODS["factorization"](biases=False, people={"Anna": [1, 2]}), "1 given profile is"),
    ],
)
def test_a_setting_that_the_data_has_no_use_for_is_reported(method, said):
    with pytest.warns(UserWarning, match=said):
        method.fit(read("sample:small-ratings"))


def test_neighbors_takes_what_fit_takes():
    assert (neighbors("sample:sample-class").weights != neighbors(read()).weights).nnz == 0
