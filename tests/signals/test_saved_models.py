"""Models that Save Model wrote with a released version still open, and say what they said.

Those of a5a0470 name the module of each class in them, so those names must stay.
"""

import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from Orange.data import Domain, StringVariable, Table

STORED = Path(__file__).parents[1] / "stored"
SAVED = zipfile.Path(STORED / "a5a0470" / "models.zip")
EXPECTED = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))


def long_table(pairs):
    domain = Domain([], metas=[StringVariable("person"), StringVariable("item")])
    return Table.from_numpy(domain, np.empty((len(pairs), 0)), metas=np.array(pairs, dtype=object))


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_a_saved_model_opens_and_predicts(name):
    saved = pickle.loads((SAVED / f"{name}.pkcls").read_bytes())
    expected = EXPECTED["models"][name]
    predicted = saved(long_table(EXPECTED["asked"]))
    assert np.isfinite(predicted).any()
    np.testing.assert_allclose(predicted, expected["predicted"], atol=1e-6)
    assert [found.item for found in saved.model.recommend(n=3)["Pupil 1"]] == expected["list"]


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_a_saved_model_does_all_that_a_new_one_does(name):
    model = pickle.loads((SAVED / f"{name}.pkcls").read_bytes()).model
    again, titles = pickle.loads(pickle.dumps(model)), model.data.items
    assert again.recommend(among=titles[::2]) == model.recommend(among=titles[::2])
    assert len(model.recommend().to_frame()) > 0
    assert model.recommend_for(titles[:2])
    assert any(model.similar_items().values())
    assert any(model.audience(title) for title in titles)


@pytest.mark.parametrize("name", ["with-item-list", "every-candidate"])
def test_a_saved_model_knows_the_ids_of_its_item_list(name, tmp_path):
    folder = zipfile.Path(STORED / "a5a0470" / "catalogue-models.zip")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[name]
    saved = pickle.loads((folder / f"{name}.pkcls").read_bytes())
    (tmp_path / "ratings.csv").write_bytes((folder / "ratings.csv").read_bytes())
    assert saved(Table(str(tmp_path / "ratings.csv"))) == pytest.approx(expected["predicted"])
    lists = saved.model.recommend(n=3)
    assert {who: [each.item for each in lists[who]] for who in lists} == expected["lists"]
