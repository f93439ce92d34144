"""Cells among the names and titles that stand for none, such as NULL."""

from dataclasses import replace

from orangecontrib.tasteogram.core.data.guessing import CLASS_SIZE
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.building.labels import are_codes
from orangecontrib.tasteogram.reading.cells import PROGRAMS_NOTHING, Kind, kind_of
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import TypedColumn, quoted
from orangecontrib.tasteogram.reading.roles import VALUE_ROLES, Role, Roles

MAY_BE_NOTHING = frozenset(["NA", "None"])
"""R and Python write these for an empty cell, but they could be initials or a title."""
_KEYS = (Role.NAMES, Role.TITLES, Role.PERSON_ID, Role.ITEM_ID)


def no_names(clues: Clues, roles: Roles) -> list[Proposal]:
    """Settle which texts stand for an empty cell, and so are no name or title.

    What only programs write for it is certain. A text that could also be a name is asked about.
    """
    said = _said_to_be_missing(clues, roles)
    roles = replace(roles, no_names=said)
    if roles.exact:
        return [Proposal(roles, True)]
    keys = clues.having(roles, *_KEYS)
    if roles.layout != "long list":
        keys = []  # each has a row of its own there, and is seen to be what it is
    written = [*keys, *clues.having(roles, Role.ANSWERS, Role.LIST)]
    found = {
        column: {text for text in _suspects(column) if text.casefold() not in said}
        for column in written
        if column.place not in clues.corrections.kept_columns
    }
    notes: tuple[str, ...] = ()
    if certain := sorted(PROGRAMS_NOTHING & set().union(*found.values())):
        roles = replace(roles, no_names=said | set(certain))
        notes = (_("These are read as empty cells: {texts}.").format(texts=listing(certain)),)
    reading = Proposal(roles, True, notes=notes)
    keys = [column for column in keys if not _are_names_of_a_class(column, roles)]
    doubtful = {column: found.get(column, set()) & MAY_BE_NOTHING for column in keys}
    doubtful = {column: texts for column, texts in doubtful.items() if texts}
    return _either_way(clues, reading, doubtful) if doubtful else [reading]


def _said_to_be_missing(clues: Clues, roles: Roles) -> frozenset[str]:
    """Beside ratings, a number such as 99 is meant for those: it is also somebody's id."""
    missing = [text for text in clues.options.missing if text]
    if roles.places(*VALUE_ROLES):
        missing = [text for text in missing if kind_of(text) is not Kind.NUMBER]
    return frozenset(text.casefold() for text in missing)


def _are_names_of_a_class(column: TypedColumn, roles: Roles) -> bool:
    """Among those, NA is a pupil's initials."""
    if roles.columns[column.place] is not Role.NAMES or column.distinct > CLASS_SIZE:
        return False
    return not are_codes(list(column.sample))


def _suspects(column: TypedColumn) -> frozenset[str]:
    contents = column.whole.contents
    if contents.known_texts is None:
        return frozenset()
    return (PROGRAMS_NOTHING | MAY_BE_NOTHING).intersection(contents.different.texts())


def _either_way(
    clues: Clues, reading: Proposal, doubtful: dict[TypedColumn, set[str]]
) -> list[Proposal]:
    """Two readings of the `doubtful` texts: as empty cells, and as names or titles."""
    texts = sorted(set().union(*doubtful.values()))
    doubt = _("In the column {name}, {text} may stand for an empty cell.")
    reading = replace(
        reading, doubt=doubt.format(name=next(iter(doubtful)).short_name, text=quoted(texts))
    )
    as_empty = replace(
        reading,
        roles=replace(reading.roles, no_names=reading.roles.no_names | set(texts)),
        text=_("{text} means no answer").format(text=quoted(texts)),
        options={"missing": texts},
    )
    # Alone, `keep` would make these columns a part of some grid.
    layout = clues.having(reading.roles, *_KEYS, Role.RATINGS)
    given = {column.reference: reading.roles.columns[column.place] for column in layout}
    as_a_name = replace(
        reading,
        text=_("{text} is a name or a title").format(text=quoted(texts)),
        options={"keep": [column.reference for column in doubtful], "columns": given},
    )
    return [as_empty, as_a_name]
