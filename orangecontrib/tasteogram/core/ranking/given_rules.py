"""From a caller's `among`, `without` and `at_most` to `Rules`, with a row for each person."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import kinds_of
from orangecontrib.tasteogram.core.data.attribute_kinds import Kinds, values_in, without_volumes
from orangecontrib.tasteogram.core.data.encoding import one_hot
from orangecontrib.tasteogram.core.data.lookup import find_pairs
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, as_name
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.candidates import candidates_given
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Cap, Rules
from orangecontrib.tasteogram.core.settings import Range, check
from orangecontrib.tasteogram.i18n import _, ngettext

CAPS = Range(1)


def given_rules(
    data: Preferences,
    among: Any = None,
    without: Any = None,
    at_most: Any = None,
    kinds: Kinds = (),
) -> Rules:
    """The rules as `recommend` takes them."""
    rules = NO_RULES
    if among is not None:
        candidates, doubts = candidates_given(data, among)
        rules = Rules(candidates, doubts=tuple(doubts))
    rules = with_left_out(rules, data, () if without is None else (without,))
    return with_caps(rules, data, at_most, kinds)


def with_left_out(rules: Rules, data: Preferences, sources: Sequence[Any]) -> Rules:
    """The rules, by which no pair of a person and an item in these sources is listed either."""
    if not sources:
        return rules
    people, items = np.hstack([find_pairs(data, source) for source in sources])
    is_known = (people >= 0) & (items >= 0)
    if len(is_known) and not is_known.any():
        message = _(
            "None of the pairs to leave out is in the data. "
            "Give each as a person's name or id, and then an item's title or id."
        )
        raise Refusal(message)
    where = people[is_known], items[is_known]
    pairs = sp.csr_matrix((np.ones(is_known.sum(), bool), where), data.values.shape)

    note = ngettext(
        "{count} pair of a person and an item is left out.",
        "{count} pairs of a person and an item are left out.",
        pairs.nnz,
    )
    rules = replace(rules, without=pairs, notes=(*rules.notes, note.format(count=pairs.nnz)))
    if unknown := int((~is_known).sum()):
        doubt = ngettext(
            "{count} of the pairs to leave out has a person or an item that is not in the data.",
            "{count} of the pairs to leave out have a person or an item that is not in the data.",
            unknown,
        )
        rules = replace(rules, doubts=(*rules.doubts, doubt.format(count=unknown)))
    return rules


def with_caps(rules: Rules, data: Preferences, at_most: Any, kinds: Kinds = ()) -> Rules:
    """The rules, with a cap for each attribute in `at_most`, whatever its letter case."""
    if at_most is None:
        return rules
    if not isinstance(at_most, Mapping):
        raise Refusal(_("Give at_most as a dict, with a number for each attribute."))
    attributes = Names(data.attributes)
    for name, most in at_most.items():
        (found,) = attributes.match([str(name)])
        if found < 0:
            message = _("The items have no attribute {name} to cap. They have: {names}.")
            raise Refusal(message.format(name=name, names=", ".join(attributes) or "–"))
        check("at_most", most, CAPS)
        attribute = attributes[found]
        cap = Cap(_values_of(data, attribute, kinds), int(most))
        note = _("A list has at most {count} with the same {name}.").format(
            count=most, name=attribute
        )
        rules = replace(rules, caps=(*rules.caps, cap), notes=(*rules.notes, note))
    return rules


def _values_of(data: Preferences, attribute: str, kinds: Kinds) -> sp.csr_matrix:
    """Items x values. Each keyword is a value. An empty cell has none, and is never capped."""
    cells: Any = data.attributes[attribute]
    kind = kinds_of(replace(data, attributes={attribute: cells}), kinds).get(attribute)
    if kind is None:
        values = [[] if np.isnan(number) else [as_name(number)] for number in cells]
    else:
        values = values_in(without_volumes(cells), kind)
    _names, matrix = one_hot(values)
    return matrix
