"""The rules for the lists as the command and the widgets get them: in files, or in tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from orangecontrib.tasteogram.core.data.attribute_kinds import Kinds
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.given_rules import with_caps, with_left_out
from orangecontrib.tasteogram.core.ranking.rules import Rules
from orangecontrib.tasteogram.reading import read_items
from orangecontrib.tasteogram.reading.candidate_tables import candidates_in


@dataclass(frozen=True, eq=False)
class RuleSources:
    candidates: Any = None
    people: Any = None
    without: tuple[Any, ...] = ()
    at_most: tuple[tuple[str, int], ...] = ()
    as_items: Callable[[Any], Preferences] = read_items

    def __eq__(self, other: object) -> bool:
        """Tables are the same only if they are the very same objects."""
        return isinstance(other, RuleSources) and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        return (id(self.candidates), id(self.people), *map(id, self.without), self.at_most)

    def rules_for(self, data: Preferences, kinds: Kinds = ()) -> Rules:
        """The rules, with a row for each of the data's people."""
        rules = candidates_in(data, self.candidates, self.people, self.as_items)
        rules = with_left_out(rules, data, self.without)
        return with_caps(rules, data, dict(self.at_most), kinds)
