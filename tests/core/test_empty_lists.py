"""A result in which every list is empty says why."""

import json

import numpy as np
import pytest
import scipy.sparse as sp

from orangecontrib.tasteogram import METHODS, Preferences, evaluate, read
from orangecontrib.tasteogram.cli import main
from orangecontrib.tasteogram.core.errors import EmptyLists
from tests.methods import FOR_ANY_DATA

pytestmark = pytest.mark.filterwarnings("error::orangecontrib.tasteogram.core.errors.EmptyLists")

ZEROS_FOR_BLANKS = Preferences.from_matrix(
    [[5, 0, 4], [0, 3, 0], [4, 0, 0]], rated=True, attributes={"Genre": ("Pop", "Pop", "Rock")}
)
PLAY_COUNTS = Preferences.from_matrix(
    sp.csr_matrix([[2, 30, 0], [0, 7, 1], [12, 0, 3]]), rated=True
)
NOTHING_SHARED = Preferences.from_picks({"Ana": "ab", "Bo": "cd", "Cene": "ef"})


def why(ask):
    with pytest.warns(EmptyLists) as warned:
        answer = ask()
    assert [str(each.message) for each in warned] == [answer.why_empty]
    return answer.why_empty


@pytest.mark.parametrize("name", FOR_ANY_DATA)
def test_every_method_says_that_a_full_grid_leaves_nothing(name):
    model = METHODS[name]().fit(ZEROS_FOR_BLANKS)
    assert "If 0 stands for no rating" in why(model.recommend) == model.lists().why_empty
    assert "If 0 stands for no rating" in why(lambda: model.audience("1"))


@pytest.mark.parametrize(
    ("data", "how", "said"),
    [
        (PLAY_COUNTS, {}, "above 50.5 counts as a pick.*read them as counts"),
        (NOTHING_SHARED, {}, "Every list is empty. A taste of their own"),
        (NOTHING_SHARED, {"people": "Bo"}, "^A taste of their own"),
        (Preferences.from_picks({"Ana": "", "Bo": ""}, "ab"), {}, "Nobody has picked"),
        (read(), {"among": []}, "No item is a candidate"),
        (read(), {"people": []}, "No list was asked for"),
        (Preferences.from_picks({"Ana": "ab", "Bo": "ac"}), {"among": "a"}, "Allow more of them"),
    ],
)
def test_the_cause_is_named(data, how, said):
    with pytest.warns(EmptyLists, match=said):
        METHODS["similar-people"]().fit(data).recommend(**how)


def test_the_other_questions_say_why():
    model = METHODS["ease"]().fit(Preferences.from_picks({"Ana": "a", "Bo": "b"}))
    assert "No picks yet" in why(lambda: model.recommend_for([]))
    assert "finds nobody" in why(lambda: model.audience("a"))
    assert "no similar item" in why(model.similar_items) == why(lambda: model.similar_items("a"))
    with pytest.warns(EmptyLists, match=r"Similar people \(k=3\): Every list is empty"):
        evaluate(NOTHING_SHARED, ["similar-people"], split="person")


def test_one_list_is_enough_for_silence():
    model = METHODS["similar-people"]().fit(Preferences.from_picks({"Ana": "ab", "Bo": "a"}))
    assert not model.recommend().why_empty
    assert np.count_nonzero(model.lists().items >= 0) == 1


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"], ["--csv", "--similar-items"]])
def test_the_command_says_why_once(form, tmp_path, capsys):
    path = tmp_path / "class.csv"
    path.write_text("person,item\nAna,Up\nBo,Cars\nCene,Coco\n")
    assert main(["recommend", str(path), *form]) == 0
    out, err = capsys.readouterr()
    notes = " ".join(json.loads(out)["notes"]) if form == ["--json"] else err or out
    assert notes.count("no similar item" if "--similar-items" in form else "Every list is") == 1
