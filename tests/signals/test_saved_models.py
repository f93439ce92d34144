"""Models that Save Model wrote with a released version still open, and say what they said.

A pickle names the module of each class in it, so those modules cannot move.
"""

import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from Orange.data import Domain, StringVariable, Table

SAVED = zipfile.Path(Path(__file__).parents[1] / "stored" / "a5a0470" / "models.zip")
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
