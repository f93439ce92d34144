"""The check on every reading: it may leave out, unasked, only what could not be an opinion."""

from collections.abc import Iterator
from dataclasses import replace

from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import sentences
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal, is_certain
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    Columns,
    Type,
    TypedColumn,
    names_of,
    quoted,
)
from orangecontrib.tasteogram.reading.recognisers.describing import surely_describes
from orangecontrib.tasteogram.reading.recognisers.questions import asks
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role, Roles


def may_be_opinion(column: TypedColumn) -> bool:
    """Numbers, or words that repeat. Its header, and how its values are spread, do not matter.

    The rest is inert: nothing, an address, a stamp, a running number or free text.
    """
    if not column.sample:
        return False
    if column.type in NUMERIC:
        return not column.is_unix_time
    if column.has_words_of_liking or column.has_ratings_in_words:
        return True
    if column.type is Type.TEXT:
        return not _is_free_text(column) and not _is_a_stamp(column)
    return column.type is Type.LISTS


def accounted_for(clues: Clues, readings: list[Proposal]) -> list[Proposal]:
    """The readings, with a doubt on each that leaves out what may be an opinion."""
    if _has_said_where_the_picks_are(clues):
        return readings
    if is_certain(readings) and (left_out := _left_out(clues, readings[0].roles)):
        # Only those columns are in doubt, so the other choices are the readings that use them.
        using_them = [each for each in readings[1:] if _uses_any(each, left_out, readings[0])]
        alternatives = [*_with_them_in_the_grid(readings[0], left_out), *using_them]
        readings = [_saying_without(readings[0], left_out), *alternatives]
    return [_with_doubt(reading, _left_out(clues, reading.roles)) for reading in readings]


def _left_out(clues: Clues, roles: Roles) -> Columns:
    columns = [c for c in clues.free if may_be_opinion(c) and not _is_used(c, clues, roles)]
    if clues.options.ignore:  # whoever has said what to leave out need not go on to name Age
        return [column for column in columns if not words.says_fact(column.header)]
    return columns


def _uses_any(reading: Proposal, columns: Columns, first: Proposal) -> bool:
    picks = reading.roles.places(*PICK_ROLES, Role.NAMES)
    return reading.roles.rows == first.roles.rows and any(c.place in picks for c in columns)


def _with_them_in_the_grid(reading: Proposal, left_out: Columns) -> Iterator[Proposal]:
    """A film may well be called Feedback. In a form's question, its header would have said so."""
    roles = reading.roles
    across = roles.places(Role.ITEM)
    if not across or roles.headers or not all(column.type in NUMERIC for column in left_out):
        return
    if any(map(asks, left_out)):
        return
    columns = {**roles.columns, **{column.place: Role.ITEM for column in left_out}}
    yield replace(
        reading,
        roles=replace(roles, columns=columns),
        is_likely=False,
        text=_("With {names}").format(names=names_of(left_out)),
        options={**reading.options, "keep": [column.reference for column in left_out]},
    )


def _with_doubt(reading: Proposal, left_out: Columns) -> Proposal:
    """The reading with a doubt about what it leaves out, and with options that settle that too."""
    if not left_out:
        return reading
    doubt = ngettext(
        "The column {names} may hold opinions too.",
        "The columns {names} may hold opinions too.",
        len(left_out),
    )
    names = quoted([column.name for column in left_out])
    reading = replace(reading, doubt=reading.doubt or doubt.format(names=names))
    if _says_where_the_picks_are(reading):
        return reading
    roles = {c.reference: reading.roles.columns.get(c.place, Role.IGNORED) for c in left_out}
    columns = {**roles, **reading.options.get("columns", {})}
    return replace(reading, options={**reading.options, "columns": columns})


def _saying_without(reading: Proposal, left_out: Columns) -> Proposal:
    without = ngettext("Leave that column out", "Leave those columns out", len(left_out))
    return replace(reading, text=sentences(reading.text, without))


def _is_free_text(column: TypedColumn) -> bool:
    if (
        len(column.keys) <= thresholds.MOST_WORDS
    ):  # in a small class, even a scale's words seldom repeat
        return len(column.keys) == column.sample.total() or _are_sentences(column)
    return column.distinct > len(column) / 2


def _is_a_stamp(column: TypedColumn) -> bool:
    """The same word in every row, such as the class's name, tells nothing of anyone."""
    return column.is_full and column.distinct == 1


def _are_sentences(column: TypedColumn) -> bool:
    """Whether the cells are in people's own words, although two may have written the same."""
    lengths = [len(text.split()) for text in column.sample]
    return column.is_varied and sum(lengths) > thresholds.NAME_WORDS * len(lengths)


def _is_used(column: TypedColumn, clues: Clues, roles: Roles) -> bool:
    """A total that adds up has the role of an ignored column, and says nothing new."""
    if roles.layout == "grid" and column.is_set_aside:
        return True
    role = roles.columns.get(column.place)
    if role is not Role.ATTRIBUTE:
        return role is not None
    if roles.layout == "grid":
        return not column.has_words_of_liking
    if roles.layout != "long list" or column.place == roles.year:
        return True
    # An item keeps one value of an attribute, so the others would be lost.
    item = (clues.having(roles, Role.ITEM_ID) or clues.having(roles, Role.TITLES))[0]
    return surely_describes(column, item)


def _has_said_where_the_picks_are(clues: Clues) -> bool:
    return bool(clues.corrections.asked or clues.given_as(*PICK_ROLES) or clues.are_keys_given)


def _says_where_the_picks_are(reading: Proposal) -> bool:
    """Whether choosing the reading would say so."""
    given = set(reading.options.get("columns", {}).values())
    has_keys = {Role.NAMES, Role.TITLES} <= given
    return bool(reading.options.get("question") or has_keys or given.intersection(PICK_ROLES))
