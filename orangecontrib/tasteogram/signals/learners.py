"""A method as Orange's Learner, and a model as its Model, for a long table's rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from Orange.base import Learner
from Orange.base import Model as OrangeModel
from Orange.data import ContinuousVariable, Domain, Table, Variable

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.rating_scale import Averages
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import read_book
from orangecontrib.tasteogram.reading.building.labels import joined
from orangecontrib.tasteogram.reading.cells import number_text
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.roles import Role


class Keys(NamedTuple):
    """The columns of a long table that say who and what, and the one with the ratings."""

    people: Sequence[Variable]
    items: Sequence[Variable]
    rating: Variable | None


def long_table(table: Table) -> tuple[Preferences, Keys] | None:
    """None for any other layout. Where there are ids, they serve as names: names may repeat."""
    variables = [*table.domain.metas, *table.domain.variables]
    target = table.domain.class_var
    given = {variables.index(target) + 1: Role.RATINGS} if target and target.is_continuous else {}
    reading = read_book(TableBook(table), Options().adding(columns=given))
    roles = reading.roles
    if reading.data is None or roles.layout != "long list":
        return None
    keys = []
    for role, by_id in ((Role.NAMES, Role.PERSON_ID), (Role.TITLES, Role.ITEM_ID)):
        if ids := [] if roles.exact else roles.places(by_id)[:1]:
            given |= {place + 1: Role.IGNORED for place in roles.places(role)} | {ids[0] + 1: role}
        keys.append([variables[place] for place in ids or roles.places(role)])
    if Role.IGNORED in given.values():
        reading = read_book(TableBook(table), Options().adding(columns=given))
    rating = next((variables[place] for place in roles.places(Role.RATINGS)), None)
    return reading.result(), Keys(keys[0], keys[1], rating)


def _long_table(table: Table) -> tuple[Preferences, Keys]:
    if (found := long_table(table)) is None:
        raise Refusal(_("This needs a long table, with a row for each person and item."))
    return found


class RowModel(OrangeModel):
    """Gives each row its predicted rating, or else its score. It is unknown where there is none."""

    def __init__(self, model: Model, keys: Keys | None, name: str) -> None:
        rating = keys.rating if keys and model.predicts_ratings else None
        if rating is None or not rating.is_continuous:
            rating = ContinuousVariable("rating" if model.predicts_ratings else "score")
        super().__init__(Domain([], rating))
        self.model, self.keys, self.name = model, keys, name

    def data_to_model_domain(self, data: Table, *_progress: Any) -> Table:
        """As it is: people and items go by their names, which another file numbers otherwise."""
        return data

    def predict_storage(self, data: Table) -> np.ndarray:
        return self.predicted(*self.positions(data))

    def positions(self, table: Table) -> tuple[np.ndarray, np.ndarray]:
        keys, known = self.keys, self.model.data
        if keys is None or any(
            each.name not in table.domain for each in (*keys.people, *keys.items)
        ):
            keys = _long_table(table)[1]
        found = []
        for names, variables in ((known.people, keys.people), (known.items, keys.items)):
            texts = joined([_texts(table, table.domain[each.name]) for each in variables], True)
            each = list(dict.fromkeys(texts))
            place = dict(zip(each, names.match(each).tolist()))
            found.append(np.array([place[text] for text in texts], dtype=np.intp))
        return found[0], found[1]

    def predicted(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        result, known = np.full(len(people), np.nan), (people >= 0) & (items >= 0)
        result[known] = self.model.pair_scores(people[known], items[known])
        return result


class CompleteRowModel(RowModel):
    """Test and Score needs a number for every row, so the averages stand in where there is none."""

    def predicted(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        result, averages = super().predicted(people, items), Averages.of(self.model.data)
        biases = np.append(averages.people, 0)[people] + np.append(averages.items, 0)[items]
        usual = np.clip(averages.mean + biases, *self.model.data.scale)
        return np.where(np.isnan(result), usual, result)


class RowLearner(Learner):
    def __init__(self, method: Method) -> None:
        super().__init__()
        self.method, self.name = method, method.legend

    def incompatibility_reason(self, domain: Domain) -> str | None:
        if domain.has_continuous_class:
            return None
        return _("Make the ratings a numeric target, with Select Columns.")

    def fit_storage(self, data: Table) -> RowModel:
        given, keys = _long_table(data)
        model = self.method.fit(given)
        if not model.predicts_ratings:
            message = _("{method} predicts no ratings here. Test its lists in Test Recommenders.")
            raise Refusal(message.format(method=self.name))
        return CompleteRowModel(model, keys, self.name)


def _texts(table: Table, variable: Variable) -> list[str]:
    cells = table.get_column(variable).tolist()
    if variable.is_string:
        return [str(cell).strip() for cell in cells]
    spelled = variable.str_val if variable.is_discrete else number_text
    texts = {cell: spelled(cell) for cell in set(cells) if cell == cell}
    return [texts.get(cell, "") for cell in cells]
