"""A matrix is not taken for ratings if it would then give no lists, or senseless ones."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from orangecontrib.tasteogram import METHODS, Preferences, Refusal

IS_PLAYED = np.random.default_rng(0).random((30, 12)) < 0.3


@pytest.mark.parametrize("tail", [1.5, 3])
def test_play_counts(tail):
    plays = sp.csr_matrix(IS_PLAYED * np.random.default_rng(1).zipf(tail, IS_PLAYED.shape))
    with pytest.raises(Refusal, match=r"look like counts.*matrix > 0"):
        METHODS["popular"]().fit(plays)
    assert Preferences.from_matrix(plays > 0).picks.nnz == IS_PLAYED.sum()
    assert Preferences.from_matrix(plays, rated=True).rated


def test_a_pivot_whose_blanks_were_filled_with_zeros():
    stars = IS_PLAYED * np.random.default_rng(1).integers(1, 6, IS_PLAYED.shape)
    pivot = pd.DataFrame(stars, index=pd.RangeIndex(30, name="user"), dtype=float)
    with pytest.raises(Refusal, match="many 0s and no blanks"):
        METHODS["popular"]().fit(pivot)
    assert METHODS["popular"]().fit(pivot.replace(0, np.nan)).data.values.nnz == IS_PLAYED.sum()
