"""A table of candidates, which may say in three ways who may get what.

Title                 everyone may get these
Reader, Title         each of these people may get their own; the others have no limit
Title, Age group      with a table of people: each may get those of their own age group

A table of people limits the first two kinds as well, by the items' own attributes.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.lookup import same_items, same_pairs, same_people
from orangecontrib.tasteogram.core.data.sparse import cells_of, entries_in_cells
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import as_name
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.candidates import namesakes, unknown_candidates_text
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Candidates, Rules
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading import read_items, words
from orangecontrib.tasteogram.reading.building.labels import whole_numbers
from orangecontrib.tasteogram.reading.groups import Groups, candidates_by_group, shared_columns
from orangecontrib.tasteogram.reading.rule_tables import Keys, RuleTable

MOSTLY_SEEN = 0.9
"""If the data has such a share of a table's pairs already, the table is a part of the data itself,
as Select Rows makes it. Then only its items count."""


def candidates_in(
    data: Preferences,
    source: Any,
    people: Any = None,
    as_items: Callable[[Any], Preferences] = read_items,
) -> Rules:
    """The rules that a table of candidates and a table of `people` give. Either may be None.

    With people alone, the candidates are the data's own items and attributes. `as_items` reads a
    table in which no column has people.
    """
    if source is None and people is None:
        return NO_RULES
    if hasattr(source, "domain") and not len(source):
        return Rules(Candidates.for_all(np.zeros(len(data.items), bool), len(data.people)))
    if source is None:
        return _by_group(data, people, None)
    table = RuleTable(data, source)
    if people is None:
        return _of_table(table, source, as_items)
    listed = _of_table(table, source, as_items=None)
    by_group = _by_group(data, people, table)
    assert by_group.candidates is not None and listed.candidates is not None
    candidates = listed.candidates.within(by_group.candidates)
    return replace(by_group, candidates=candidates, doubts=(*listed.doubts, *by_group.doubts))


def _of_table(
    table: RuleTable, source: Any, as_items: Callable[[Any], Preferences] | None
) -> Rules:
    """Without `as_items`, the items are just those of the table's column of them."""
    data = table.data
    named = table.people()
    items = table.items(beside=named)
    if named is None and items is not None:
        named = table.people_by_card(items)
    if named is not None and items is not None:
        _check_namesakes(data, items)
        strangers = len(named.found) - named.known
        if rules := _by_person(data, named.positions, items.positions, strangers):
            return _with_unknown(rules, len(items.found) - items.known)
    elif items is not None:
        _check_has_no_people(table, items)
    if as_items is not None:
        return _of_items_read(data, as_items(source))
    if items is None:
        raise _no_candidate_is_known()
    return _with_unknown(_for_all(data, items.found), len(items.found) - items.known)


def _for_all(data: Preferences, items: np.ndarray) -> Rules:
    is_candidate = np.isin(np.arange(len(data.items)), items)
    return Rules(Candidates.for_all(is_candidate, len(data.people)))


def _of_items_read(data: Preferences, table: Preferences) -> Rules:
    """The table is a list of items or, if it came through Pumice File, perhaps a grid of pairs."""
    items = same_items(data, table)
    if len(items) and (items < 0).all():
        raise _no_candidate_is_known()
    if not table.ids:
        _others, doubt = namesakes(data, table.items, items)
        if doubt:
            raise Refusal(doubt)
    strangers = int((same_people(data, table) < 0).sum())
    rules = _by_person(data, *same_pairs(data, table), strangers) or _for_all(data, items)
    return _with_unknown(rules, int((items < 0).sum()))


def _by_person(
    data: Preferences, people: np.ndarray, items: np.ndarray, strangers: int
) -> Rules | None:
    """Each person's candidates, from pairs of positions; or None if the data has those already."""
    is_known = (people >= 0) & (items >= 0)
    where = people[is_known], items[is_known]
    pairs = sp.csr_matrix((np.ones(is_known.sum(), bool), where), data.values.shape)
    if (entries_in_cells(data.values, cells_of(pairs)) >= 0).sum() >= MOSTLY_SEEN * pairs.nnz:
        return None
    everyone = np.arange(len(data.people))
    is_named = np.isin(everyone, people)
    candidates = Candidates(pairs, np.where(is_named, everyone, -1))

    doubts = []
    if strangers:
        doubt = ngettext(
            "{count} person in the table of candidates is not in the data.",
            "{count} people in the table of candidates are not in the data.",
            strangers,
        )
        doubts.append(doubt.format(count=strangers))
    if unnamed := int((~is_named).sum()):
        doubt = ngettext(
            "{count} person is not in the table of candidates, so it does not limit them.",
            "{count} people are not in the table of candidates, so it does not limit them.",
            unnamed,
        )
        doubts.append(doubt.format(count=unnamed))
    return Rules(candidates, doubts=tuple(doubts))


def _by_group(data: Preferences, people_source: Any, table: RuleTable | None) -> Rules:
    """The items' groups are in the `table` of candidates or, if not, among their attributes."""
    if hasattr(people_source, "domain") and not len(people_source):
        message = _("The table of people has no rows. If Pumice File reads it, connect its Data.")
        raise Refusal(message)
    people_table = RuleTable(data, people_source)
    people = people_table.people(are_certain=True)
    if people is None:
        message = _("Nobody in the table of people is in the data. Give a column of names or ids.")
        raise Refusal(message)
    of_people = _groups(people_table, people)

    cells = {name: list(map(_as_text, column)) for name, column in data.attributes.items()}
    of_items = Groups(np.arange(len(data.items)), cells)
    if table is not None and (items := table.items(beside=table.people())):
        _check_namesakes(data, items)
        if shared_columns(of_people, listed := _groups(table, items)):
            of_items = listed
    rules = candidates_by_group(data, of_people, of_items)

    if newcomers := len(people.found) - people.known:
        doubt = ngettext(
            "{count} person in the table of people is not in the data, and gets no list.",
            "{count} people in the table of people are not in the data, and get no list.",
            newcomers,
        )
        return replace(rules, doubts=(*rules.doubts, doubt.format(count=newcomers)))
    return rules


def _groups(table: RuleTable, keys: Keys) -> Groups:
    """Names and ids are no groups, although both tables may have a column headed so."""
    columns = [
        column
        for column in table.columns
        if column is not keys.column
        and not (words.says_key(column.header) or words.says_id(column.header))
    ]
    return Groups(keys.positions, {each.name: whole_numbers(each.texts()) for each in columns})


def _as_text(cell: str | float) -> str:
    return "" if isinstance(cell, float) and np.isnan(cell) else as_name(cell)


def _check_has_no_people(table: RuleTable, items: Keys) -> None:
    """Refuse a table that may be meant person by person. As one list, it would allow too much."""
    for column in table.columns:
        if words.says_person(column.header) and column is not items.column:
            message = _("Nobody in the candidates' column {name} is in the data. Check it.")
            raise Refusal(message.format(name=column.name))
    if doubtful := table.possible_people(items):
        message = _(
            "The candidates' column {name} could be people. "
            "If it is, head it Person. If it is not, remove it."
        )
        raise Refusal(message.format(name=doubtful.name))


def _check_namesakes(data: Preferences, items: Keys) -> None:
    _others, doubt = namesakes(data, items.column.contents.different.lines(), items.found)
    if doubt:
        raise Refusal(doubt)


def _with_unknown(rules: Rules, count: int) -> Rules:
    if not count:
        return rules
    return replace(rules, doubts=(unknown_candidates_text(count), *rules.doubts))


def _no_candidate_is_known() -> Refusal:
    return Refusal(
        _("None of the candidates is in the data. Give a table with their titles or ids.")
    )
