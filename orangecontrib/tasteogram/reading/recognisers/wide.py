"""A row for each person or item. Its picks are in a grid, or written out as answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import labels, thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    quoted,
)
from orangecontrib.tasteogram.reading.recognisers.grids import grids
from orangecontrib.tasteogram.reading.recognisers.left_out import may_be_opinion
from orangecontrib.tasteogram.reading.recognisers.questions import (
    Question,
    asked_for,
    asks,
    headed_alike,
    questions,
)
from orangecontrib.tasteogram.reading.roles import Role, Side


def each_question(clues: Clues) -> Iterator[Proposal]:
    """Yield the readings that take one question, or one grid, as the picks."""
    naming = labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming)
    found = _questions(clues, naming, side)
    is_alone = len(found) == 1
    for question in found:
        if not question.has_titles:
            readings = list(grids(clues, naming, side, question, is_alone))
        elif clues.corrections.asked or _could_be_picks(clues, naming, question, found):
            readings = _with_columns_checked(clues, naming, question, is_alone)
        else:
            readings = []
        yield from (_with_names_checked(clues, naming, reading) for reading in readings)


def _questions(clues: Clues, naming: Columns, side: Side | None) -> list[Question]:
    rest = [column for column in clues.free if column not in naming]
    is_worded = any(c.place in clues.corrections.asked and c.type in WRITTEN for c in rest)
    if side != "items" or is_worded:
        return asked_for(questions(rest), clues)
    people = [column for column in rest if column.type in (*NUMERIC, Type.EMPTY)]
    return [Question(people)] if people else []


def _could_be_picks(
    clues: Clues, naming: Columns, question: Question, every: list[Question]
) -> bool:
    """Whether these answers are worth offering, among `every` question of the table."""
    if not clues.has_header and _has_a_time_inside(question, clues):
        return False  # who, when and what
    if _is_a_long_lists_items(question, clues):
        return False
    if question.is_several:
        return True
    if not clues.has_header and any(column.type in NUMERIC for column in clues.free):
        return False  # a long list's names and titles, beside its ratings
    if any(not column.is_varied for column in naming) and not clues.is_form:
        return False  # likewise, with a header
    first = question.columns[0]
    if len(every) == 1:
        return True
    if _asks_something_else(first):
        return False  # nobody means Gender or Comments as the picks
    if words.mentions(first.header, words.ITEM):
        return True
    # One answer each makes no neighbors, so it is meant only where there is nothing more.
    is_a_choice = may_be_opinion(first) or words.mentions(first.header, words.CHOICE)
    return is_a_choice and not any(other.is_several and not other.is_loose for other in every)


def _is_a_long_lists_items(question: Question, clues: Clues) -> bool:
    """Whether the column is the items of a long list, whatever commas its titles have.

    It is, under a header such as user, item and rating.
    """
    if len(question.columns) > 1 or not words.says_item(question.columns[0].header):
        return False
    has_people = any(column.heads_people for column in clues.free)
    return has_people and any(words.says(column.header, words.RATING) for column in clues.free)


def _has_a_time_inside(question: Question, clues: Clues) -> bool:
    inside = range(question.columns[0].place, question.columns[-1].place)
    return any(column.type is Type.TIME and column.place in inside for column in clues.free)


def _asks_something_else(column: TypedColumn) -> bool:
    return words.says_attribute(column.header) or words.mentions(column.header, words.COMMENT)


def _answers(clues: Clues, naming: Columns, question: Question, is_alone: bool) -> Proposal:
    """One answer each makes no neighbors, so it is likely only if a form asks nothing else."""
    first = question.columns[0]
    roles = labels.row_roles(clues, naming, "people", Role.ANSWERS, question.columns)
    reading = Proposal(roles, True, question.text, {"question": question.reference})
    if clues.corrections.asked and is_alone:
        return reading
    if not (clues.is_form and is_alone):
        reading = replace(
            reading, is_likely=question.is_several and not _asks_something_else(first)
        )
    if not naming and _may_name_the_rows(question):
        doubt = _("Each row of {columns} may be one person's picks, or something else.")
        return replace(reading, is_likely=False, doubt=doubt.format(columns=question.text))
    is_a_question = "?" in first.header or words.mentions(first.header, words.CHOICE | words.ITEM)
    if is_alone or is_a_question or clues.is_form:
        return reading
    doubt = _("The header does not say whether the picks are in {columns}.")
    return replace(reading, doubt=doubt.format(columns=question.text))


def _with_columns_checked(
    clues: Clues, naming: Columns, question: Question, is_alone: bool
) -> list[Proposal]:
    """Best film and Worst film have the same answers too, and only one of them has picks."""
    together = _answers(clues, naming, question, is_alone)
    if clues.corrections.asked:
        return [together]
    if disliked := [c for c in question.columns if words.asks_for_dislikes(c.question + c.header)]:
        doubt = _("The column {name} may say what is disliked.").format(name=disliked[0].short_name)
        liked = [column for column in question.columns if column not in disliked]
        reading = _only(clues, naming, liked) if liked else together
        return [replace(reading, is_likely=together.is_likely, doubt=doubt)]
    parts = headed_alike(question.columns)
    if len(parts) == 1 or question.wording:
        return [together]
    doubt = _("These columns are headed differently, so not all may hold picks: {names}.")
    doubt = together.doubt or doubt.format(names=quoted([part[0].header for part in parts]))
    apart = [_only(clues, naming, part) for part in parts[: thresholds.SMALLEST_GRID]]
    return [replace(reading, doubt=doubt) for reading in (together, *apart)]


def _only(clues: Clues, naming: Columns, columns: Columns) -> Proposal:
    text = _("Only {columns}").format(columns=Question(columns).text)
    return _by_columns(clues, naming, Role.ANSWERS, columns, text)


def _may_name_the_rows(question: Question) -> bool:
    """Person 1 and Person 2 are who knows whom, and so may be any two columns of names."""
    if len(question.columns) != 2:
        return False
    header = question.columns[0].header
    return bool(header) and not words.mentions(header, words.CHOICE | words.ITEM)


def _with_names_checked(clues: Clues, naming: Columns, reading: Proposal) -> Proposal:
    """The reading, with a doubt unless its rows are named for certain or the user has said how."""
    if clues.corrections.asked:
        return reading
    if len(naming) == 1 and not naming[0].is_varied:  # the names repeat, as in a long list
        return replace(reading, is_likely=False)
    if clues.given_side or reading.doubt or labels.are_certain(naming, clues):
        return reading
    doubt = _("The header does not say whether {name} has the names.")
    return replace(reading, doubt=doubt.format(name=naming[0].short_name))


def other_ways(clues: Clues) -> Iterator[Proposal]:
    """Readings that go across the questions, or against the likelier meaning of their cells."""
    naming = labels.label_columns(clues)
    every = [column for column in clues.free if not column.is_numbering]
    rest = [column for column in every if column not in naming]
    if not clues.has_header:
        yield from _baskets(clues, every)
        return
    yield from _person_lists(clues, every)
    if labels.side_of_rows(clues, naming) == "items":
        yield from _fans(clues, naming, rest)
    else:
        yield from _questions_together(clues, naming, rest)


def _baskets(clues: Clues, every: Columns) -> Iterator[Proposal]:
    """With no header and no names, each line may be what one person picked."""
    if not _are_of_one_kind(every):
        return
    reading = _by_columns(clues, [], Role.ANSWERS, every, _("A basket on each line"))
    are_numbers = all(column.is_whole for column in every)
    differ_in_length = len({len(column) for column in every}) > 2
    doubt = _("The table has no header, and each line may be one person's picks.")
    yield replace(reading, is_likely=are_numbers and differ_in_length, doubt=doubt)


def _are_of_one_kind(columns: Columns) -> bool:
    """All titles or all numbers. A column with few cells may hold just 1917."""
    filled = [column for column in columns if not column.is_mostly_empty]
    return all(c.type in WRITTEN for c in filled) or all(c.is_whole for c in filled)


def _person_lists(clues: Clues, every: Columns) -> Iterator[Proposal]:
    if not all(column.type in (*WRITTEN, Type.EMPTY) and column.is_varied for column in every):
        return
    reading = _by_columns(clues, [], Role.LIST, every, _("A list in each column"))
    share_titles = len(every) > 1 and labels.share_among_answers(every[0], clues) > thresholds.SOME
    is_likely = share_titles and not Question(every).is_series and not _name_friends(every)
    yield replace(reading, is_likely=is_likely, doubt=_("Each column may be one person's picks."))


def _name_friends(columns: Columns) -> bool:
    """Under Name and Friend, the columns share their names, but they are nobody's lists."""
    friends = [c for c in columns if words.says(c.header, words.FRIEND | words.FOLLOW)]
    return len(friends) >= len(columns) / thresholds.FEW


def _fans(clues: Clues, naming: Columns, rest: Columns) -> Iterator[Proposal]:
    """Beside each title, those who picked it."""
    for column in rest:
        if not naming or column.type not in WRITTEN or labels.is_about_items(column):
            continue
        reading = _by_columns(clues, naming, Role.ANSWERS, [column], column.name, label=Role.TITLES)
        is_said = words.mentions(column.header, words.PERSON | words.CHOICE)
        if not is_said and len(rest) > 1:
            continue
        is_long_list = column.heads_people and column.type is not Type.LISTS
        doubt = _("{name} may say who picked each item.").format(name=column.short_name)
        yield replace(reading, is_likely=is_said and not is_long_list, doubt=doubt)


def paged_checkboxes(clues: Clues) -> Iterator[Proposal]:
    """One question, asked again on each page of a form with other options.

    Its columns are headed as "Favourites 1" and "Favourites 2" are, and each cell lists titles.
    """
    naming = labels.label_columns(clues)
    if labels.side_of_rows(clues, naming) == "items" or not clues.has_header:
        return
    for run in _adjacent_text_columns([column for column in clues.free if column not in naming]):
        if run[0].type is Type.LISTS and Question(run).is_series:
            yield replace(_together(clues, naming, run), is_likely=True)


def _questions_together(clues: Clues, naming: Columns, rest: Columns) -> Iterator[Proposal]:
    """A pick in each category, or a grid that another question parts."""
    found = questions(rest)
    worded = {column for question in found if question.wording for column in question.columns}
    with_several = {column for each in found if each.is_several for column in each.columns}
    for run in _adjacent_text_columns(rest):
        # Beside a question that has several picks, single answers are about something else.
        if with_several <= set(run) and worded.isdisjoint(run):
            yield _together(clues, naming, run)
    plain = [column for column in rest if column not in worded and not _is_no_title(column)]
    for kind in (Type.TICKS, Type.STARS):
        alike = [column for column in plain if column.type is kind]
        if len(alike) > 1 and not worded:
            yield _by_columns(clues, naming, Role.ITEM, alike, _("All that are answered alike"))


def _adjacent_text_columns(columns: Columns) -> Iterator[Columns]:
    """Yield each run of two or more columns, side by side, that have the same type of text."""
    for kind, group in groupby(columns, lambda column: column.type):
        run = [column for column in group if not _asks_something_else(column)]
        if kind in WRITTEN and len(run) > 1:
            yield run


def _is_no_title(column: TypedColumn) -> bool:
    return asks(column) or words.says_attribute(column.header)


def _together(clues: Clues, naming: Columns, run: Columns) -> Proposal:
    """The reading in which all these columns hold a person's picks."""
    text = _("{columns} together").format(columns=Question(run).text)
    return _by_columns(clues, naming, Role.ANSWERS, run, text)


def _by_columns(
    clues: Clues, naming: Columns, role: Role, picks: Columns, text: str, label: Role = Role.NAMES
) -> Proposal:
    """A reading that gives `picks` this role. Its options name those columns, one by one."""
    side: Side = "people" if label is Role.NAMES else "items"
    given = {column.reference: role for column in picks}
    if label is Role.TITLES:
        given |= {column.reference: label for column in naming}
    roles = labels.row_roles(clues, naming, side, role, picks)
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
