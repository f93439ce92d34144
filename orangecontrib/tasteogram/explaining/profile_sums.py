"""The sums behind a product of profiles, and behind its error."""

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.i18n import _

MOST_TERMS = 8


def sum_text(state: TrainingState, person: int, item: int) -> str:
    """How one cell of the product comes about, and what the grid has there."""
    model = state.model
    data = model.data
    names = f"{data.people[person]} – {data.items[item]}"
    score = _score(model, person, item)
    if np.isnan(score):
        return f"{names}: {model.reason(person, item).text}"
    p = model.people[person]
    q = model.items[item]
    terms = [f"{_signed(a)} × {_signed(b)}" for a, b in zip(p, q)]
    total = p @ q
    if (averages := model.averages) is not None:
        terms += [_signed(averages.people[person]), _signed(averages.mean + averages.items[item])]
        total += averages.expected(person, item)
    parts = [f"{names}:  {' + '.join(terms)} = {short(total)}."]
    if abs(total - score) >= 0.005:
        parts.append(_("The scale ends at {score:z.0f}.").format(score=score))
    if not np.isnan(given := dense(data.values[person])[0, item]):
        parts.append(_("The grid has {given:g}.").format(given=given))
    if state.tested is not None and item in state.held_out[person].indices:
        guess = short(_score(state.tested, person, item))
        parts.append(_("With this cell held out, the guess was {guess}.").format(guess=guess))
    return " ".join(parts)


def _score(model: ProfileModel, person: int, item: int) -> float:
    return model.pair_scores(np.array([person]), np.array([item]))[0]


def squares_text(model: ProfileModel) -> str:
    """The error over the filled cells, row by row, with its first terms."""
    values = model.data.values
    predicted = model.pair_scores(rows_of(values), values.indices)
    shown = predicted[:MOST_TERMS]
    is_exact = np.allclose(predicted, predicted.round(4), rtol=0, atol=1e-9)
    digits = 4 if is_exact else 2
    terms = [f"({given:g} − {_signed(own, digits)})²" for given, own in zip(values.data, shown)]
    if values.nnz > MOST_TERMS:
        terms.append("…")
    total = short(np.square(values.data - predicted).sum(), 4)
    equals = "=" if is_exact else "≈"
    sums = f"{' + '.join(terms)} {equals} {total}"
    return _("Sum of squared errors: {sums}").format(sums=sums)


def short(value: float, digits: int = 2) -> str:
    """Rounded, with no zeros at its end."""
    return f"{value:z.{digits}f}".rstrip("0").rstrip(".")


def _signed(value: float, digits: int = 2) -> str:
    text = short(value, digits)
    return f"({text})" if text.startswith("-") else text
