"""A method as Orange's Learner, and a model as its Model, for a long table's rows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from Orange.base import Learner
from Orange.base import Model as OrangeModel
from Orange.data import ContinuousVariable, Domain, Table, Variable

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.given import find_items, find_people
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.rating_scale import Averages
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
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


class LongTable(NamedTuple):
    data: Preferences
    people: list[list[Variable]]
    """The columns that could say who: that of ids first, as names may repeat."""
    items: list[list[Variable]]
    rating: Variable | None

    @property
    def keys(self) -> Keys:
        return Keys(self.people[0], self.items[0], self.rating)


def long_table(table: Table) -> LongTable | None:
    """None for any other layout."""
    variables = [*table.domain.metas, *table.domain.variables]
    target = table.domain.class_var
    given = {variables.index(target) + 1: Role.RATINGS} if target and target.is_continuous else {}
    reading = read_book(TableBook(table), Options().adding(columns=given))
    if reading.data is None or reading.roles.layout != "long list":
        return None

    def having(role: Role) -> list[Variable]:
        return [variables[place] for place in reading.roles.places(role)]

    people, items = (
        list(filter(None, [having(by_id)[:1], having(role)]))
        for role, by_id in ((Role.NAMES, Role.PERSON_ID), (Role.TITLES, Role.ITEM_ID))
    )
    return LongTable(reading.data, people, items, next(iter(having(Role.RATINGS)), None))


def _by_headers(table: Table, data: Preferences) -> tuple[list[list[Variable]], ...]:
    """The columns that could say who, and what, in a table with too few rows to show its shape."""
    variables = [*table.domain.metas, *table.domain.attributes]
    items = [v for v in variables if v.name in data.ids or words.says_item(v.name)]
    people = [v for v in variables if v not in items and words.asks_for_name(v.name)]
    if not people or not items:
        raise _not_long()
    return [[each] for each in people], [[each] for each in items]


def _not_long() -> Refusal:
    return Refusal(_("This needs a long table, with a row for each person and item."))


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
        """Of each row's person and item, by their names or their ids; -1 for a stranger."""
        keys, data = self.keys, self.model.data
        if keys and all(each.name in table.domain for each in (*keys.people, *keys.items)):
            people, items = [list(keys.people)], [list(keys.items)]
        elif (found := long_table(table)) is not None:
            people, items = found.people, found.items
        else:
            people, items = _by_headers(table, data)

        def best(find: Callable[..., np.ndarray], choices: list[list[Variable]]) -> np.ndarray:
            tried = (find(data, _labels(table, variables)) for variables in choices)
            return max(tried, key=lambda positions: (positions >= 0).sum())

        return best(find_people, people), best(find_items, items)

    def predicted(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self.model.scores_at(people, items)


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
        if (given := long_table(data)) is None:
            raise _not_long()
        model = self.method.fit(given.data)
        if not model.predicts_ratings:
            message = _("{method} predicts no ratings here. Test its lists in Test Recommenders.")
            raise Refusal(message.format(method=self.name))
        return CompleteRowModel(model, given.keys, self.name)


def _labels(table: Table, variables: Sequence[Variable]) -> list[Any]:
    """Each row's name or id. Numbers stay numbers, so that id 300 is not taken for the film 300."""
    columns = [table.domain[each.name] for each in variables]
    if len(columns) == 1 and columns[0].is_continuous:
        return table.get_column(columns[0]).astype(float).tolist()
    return joined([_texts(table, column) for column in columns], True)


def _texts(table: Table, variable: Variable) -> list[str]:
    cells = table.get_column(variable).tolist()
    if variable.is_string:
        return [str(cell).strip() for cell in cells]
    spelled = variable.str_val if variable.is_discrete else number_text
    texts = {cell: spelled(cell) for cell in set(cells) if cell == cell}
    return [texts.get(cell, "") for cell in cells]
