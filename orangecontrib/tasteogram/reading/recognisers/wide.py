"""A row for each person or item. Its picks are in a grid, written out as answers, or not there."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers import thresholds as at
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import NUMERIC, WRITTEN, Columns, Type
from orangecontrib.tasteogram.reading.recognisers.grids import grids
from orangecontrib.tasteogram.reading.recognisers.questions import Question, asked_for, questions
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role


def each_question(clues: Clues) -> Iterator[Proposal]:
    naming = labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming)
    rest = [column for column in clues.free if column not in naming]
    if side == "items":
        found = [Question([column for column in rest if column.type in (*NUMERIC, Type.EMPTY)])]
    else:
        found = asked_for(questions(rest), clues)
    for question in filter(lambda question: question.columns, found):
        is_alone = len(found) == 1
        if question.has_titles:
            readings = [_answers(clues, naming, question, is_alone)]
        else:
            readings = list(grids(clues, naming, side, question, is_alone))
        yield from (_checked(clues, naming, reading) for reading in readings)


def _answers(clues: Clues, naming: Columns, question: Question, is_alone: bool) -> Proposal:
    """One answer each makes no neighbors, so it is likely only if a form asks nothing else."""
    first = question.columns[0]
    is_other = words.says_attribute(first.header) or words.mentions(first.header, words.COMMENT)
    is_only = is_alone and (clues.is_form or bool(clues.corrections.asked))
    is_likely = is_only or (question.is_several and not is_other)
    is_asked = clues.is_form or words.mentions(first.header, words.CHOICE | words.ITEM)
    roles = labels.row_roles(clues, naming, "people", Role.ANSWERS, question.columns)
    doubt = "" if is_asked or is_alone or "?" in first.header else unexplained()
    return Proposal(roles, is_likely, question.text, {"question": question.reference}, doubt)


def _checked(clues: Clues, naming: Columns, proposal: Proposal) -> Proposal:
    """A reading must explain the table, unless the user has said how to read it."""
    if clues.corrections.asked:
        return proposal
    if len(naming) == 1 and not naming[0].is_varied:  # the names repeat, as in a long list
        return replace(proposal, is_likely=False)
    unused = [c for c in clues.free if c.place not in proposal.roles.columns and len(c)]
    explains = len(unused) <= max(len(proposal.roles.places(*PICK_ROLES)), at.FEW)
    # A grid with no wording of its own ends only where its type of cells does.
    types = {
        c.type
        for c in clues.having(proposal.roles, Role.ITEM)
        if c.place not in proposal.roles.headers
    }
    explains &= types.isdisjoint(column.type for column in unused)
    if clues.given_side or proposal.doubt or (explains and labels.are_certain(naming, clues)):
        return proposal
    return replace(proposal, doubt=unexplained())


def unexplained() -> str:
    return _("It is not certain who picked what in this table.")


def other_ways(clues: Clues) -> Iterator[Proposal]:
    """Readings that go across the questions, or against the likelier meaning of their cells."""
    naming = labels.label_columns(clues)
    every = [column for column in clues.free if not column.is_numbering]
    rest = [column for column in every if column not in naming]
    if not clues.outline.roles.header:
        baskets = _of(clues, [], Role.ANSWERS, every, _("A basket on each line"))
        are_numbers = all(c.is_whole for c in every) and len({len(c) for c in every}) > 2
        yield replace(baskets, is_likely=are_numbers, doubt=unexplained())
        return
    if all(column.type in (*WRITTEN, Type.EMPTY) and column.is_varied for column in every):
        lists = _of(clues, [], Role.LIST, every, _("A list in each column"))
        is_shared = len(every) > 1 and labels.share_among_answers(every[0], clues) > at.SOME
        is_likely = is_shared and not Question(every).is_series
        yield replace(lists, is_likely=is_likely, doubt=unexplained())
    if labels.side_of_rows(clues, naming) == "items":
        for column in (column for column in rest if column.type in WRITTEN and naming):
            fans = _of(clues, naming, Role.ANSWERS, [column], column.name, Role.TITLES)
            is_said = words.mentions(column.header, words.PERSON | words.CHOICE)
            is_said &= column.type is Type.LISTS or not column.heads_people
            yield replace(fans, is_likely=is_said, doubt=unexplained())
        return
    for kind, group in groupby(rest, lambda column: column.type):
        if kind in WRITTEN and len(run := list(group)) > 1:
            text = _("{columns} together").format(columns=Question(run).text)
            is_paged = kind is Type.LISTS and Question(run).is_series
            yield replace(_of(clues, naming, Role.ANSWERS, run, text), is_likely=is_paged)
    for kind in (Type.TICKS, Type.STARS):
        if len(alike := [column for column in rest if column.type is kind]) > 1:
            yield _of(clues, naming, Role.ITEM, alike, _("All that are answered alike"))


def _of(
    clues: Clues, naming: Columns, role: Role, picks: Columns, text: str, label: Role = Role.NAMES
) -> Proposal:
    """A reading that is chosen by naming its columns."""
    roles = labels.row_roles(
        clues, naming, "people" if label is Role.NAMES else "items", role, picks
    )
    given = {column.reference: str(role) for column in picks}
    given |= {column.reference: str(label) for column in naming if label is Role.TITLES}
    return Proposal(roles, False, text, {"columns": given})


def given_picks(clues: Clues) -> Proposal | None:
    """The reading in which the picks are just the columns that the user named."""
    picks = clues.given_as(Role.PERSON, Role.ITEM, Role.ANSWERS, Role.LIST)
    if not picks:
        return None
    role = clues.corrections.columns[picks[0].place]
    if role in (Role.PERSON, Role.ITEM):
        picks += [column for column in clues.free if column.place in clues.corrections.kept_columns]
    naming = [] if role is Role.LIST else labels.label_columns(clues)
    roles = labels.row_roles(clues, naming, clues.given_side or "people", role, picks)
    for question in questions(clues.columns):
        if set(picks) <= set(question.columns):
            roles = replace(roles, headers={**roles.headers, **question.titles})
    return Proposal(roles, True)


def item_list(clues: Clues) -> Iterator[Proposal]:
    """It is certain if the rows are items, and no other column could hold people or their picks."""
    naming = labels.label_columns(clues, "items")
    if clues.given_side == "people" or clues.options.kind not in (None, "items"):
        return
    roles = replace(labels.row_roles(clues, naming, "items", Role.PERSON, []), kind="items")
    if not roles.layout:
        return
    rest = [column for column in clues.free if column not in naming]
    is_varied = all(column.is_varied and column.type is not Type.LISTS for column in naming)
    others = [column for column in rest if not labels.is_about_items(column)]
    is_open = any(c.type in (*NUMERIC, Type.LISTS, Type.EMPTY) or c.heads_people for c in others)
    are_items = labels.side_of_rows(clues, naming) == "items"
    if not rest:  # a column of names alone may as well be a register
        are_items = not any(c.heads_people or words.says_name(c.header) for c in naming)
    if clues.options.kind or (are_items and is_varied and not is_open and len(clues.frame) > 1):
        yield Proposal(roles, True, "", {"kind": "items"})
    elif is_varied:
        has_people = any(c.type is Type.TICKS or c.heads_people for c in (*naming, *others))
        is_likely = 2 * len(others) <= len(rest) and not (has_people or clues.given_side)
        yield Proposal(roles, is_likely, "", {"kind": "items"}, unexplained())
