from dataclasses import replace

import pytest

from orangecontrib.tasteogram import METHODS, Refusal
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.experiments.evaluation import EvaluationSettings

DECLARED = [
    (kind, name, allowed)
    for kind in (*METHODS.values(), EvaluationSettings)
    for name, allowed in kind.allowed().items()
]


@pytest.mark.parametrize(("kind", "name", "allowed"), DECLARED, ids=str)
def test_a_setting_takes_its_range_and_nothing_else(kind, name, allowed):
    if isinstance(allowed, Range):
        good = [allowed.least, min(allowed.most, 10**6), *allowed.also]
        bad = [allowed.least - 1, allowed.most + 1, float("nan"), *[1.5] * allowed.whole]
    else:
        good, bad = allowed.values, [] if None in allowed.values else [None]
    for value in good:
        assert getattr(replace(kind(), **{name: value}), name) == value
    for value in [*bad, "some", [1]]:
        with pytest.raises(Refusal, match=f"{name} must be {allowed}"):
            replace(kind(), **{name: value})
