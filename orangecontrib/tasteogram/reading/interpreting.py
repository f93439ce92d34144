"""From a sheet's cells to `Preferences`: list the readings, use one if it is certain, or ask."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.asking import (
    Candidate,
    detail_choices,
    question_about_layouts,
)
from orangecontrib.tasteogram.reading.building import build
from orangecontrib.tasteogram.reading.building.labels import Slip
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.options import Bookmark, Doubt, Options
from orangecontrib.tasteogram.reading.recognisers import DETAILS, Detail, propose
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal, is_certain
from orangecontrib.tasteogram.reading.recognisers.columns import Type
from orangecontrib.tasteogram.reading.recognisers.questions import questions
from orangecontrib.tasteogram.reading.recognisers.tables import Table, tables
from orangecontrib.tasteogram.reading.relations import with_links_settled
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


@dataclass
class Interpretation:
    """Either `data` or `refusal`, and as much as was settled before it came to that."""

    roles: Roles = field(default_factory=Roles)
    data: Preferences | None = None
    refusal: Refusal | None = None
    questions: Sequence[tuple[str, Bookmark]] = ()
    """The questions that could be read, if a form has several. The one that is read comes first."""
    has_picks: bool = False
    """Whether it is likely to say who picked what, read or not."""


def interpret(
    sheet: Sheet,
    known: Outline | None,
    options: Options,
    item_list: Preferences | None,
    base: str,
    progress: Progress,
) -> Interpretation:
    """Turn one sheet's cells into data, or into the question or refusal that is in the way.

    First the layout is settled, which says what each column is. Then come the `DETAILS`, such as
    what the values mean. Only then is the data built.
    """
    result = Interpretation()
    try:
        candidates, doubt = _layouts(result, sheet, known, options, item_list)
        progress(0.3)
        layout = _settled_layout(candidates, doubt, options, still(part(progress, 0.3, 1)))
        clues = layout.clues
        result.roles = layout.proposal.roles
        result.questions = _questions(clues, result.roles)
        notes = [*clues.outline.notes, *clues.corrections.notes, *layout.proposal.notes]
        progress(0.4)
        for done, detail in enumerate(DETAILS, 1):
            meanings = [Candidate(clues, proposal) for proposal in detail(clues, result.roles)]
            meaning = _settled_detail(
                meanings, DETAILS[done:], options, still(part(progress, 0.4, 1))
            )
            result.roles = meaning.roles
            notes += meaning.notes
        data = _built(clues, result.roles, base, part(progress, 0.5, 1))
        data = with_links_settled(data, clues, result.roles)
        if options.threshold is not None and not data.rated and result.roles.scale is None:
            notes.append(_("The threshold is not used, as this table has no ratings."))
        notes += [*data.notes, *_left_out(clues, result.roles)]
        result.data = replace(data, notes=tuple(dict.fromkeys(notes)))
    except Refusal as refusal:
        result.refusal = refusal.with_traceback(None)  # which would keep every cell in memory
    return result


def _layouts(
    result: Interpretation,
    sheet: Sheet,
    known: Outline | None,
    options: Options,
    item_list: Preferences | None,
) -> tuple[list[Candidate], str]:
    """All the readings to try, and the doubt about the table itself, if there is one.

    What is known by then is noted in `result`.
    """
    found = tables(sheet, known, options, item_list)
    first = found[0].clues
    result.roles = replace(first.outline.roles, columns=first.corrections.columns)
    candidates = _candidates(found)
    doubt = found[0].doubt
    if not candidates and isinstance(options.question, str):
        doubt = _('No question with picks or ratings has "{text}" in it.')
        doubt = doubt.format(text=options.question)
        candidates = _candidates(tables(sheet, known, replace(options, question=None), item_list))
    result.has_picks = any(
        c.proposal.is_likely and c.proposal.roles.kind != "items" for c in candidates
    )
    if doubt or not _is_certain(candidates):
        result.questions = _questions(first, result.roles)
    return candidates, doubt


def _candidates(found: Sequence[Table]) -> list[Candidate]:
    """The layouts of each table, the likely ones first."""
    candidates = []
    for table in found:
        readings = propose(table.clues)
        if len(found) > 1:  # one question about the rows is enough, without unlikely layouts
            readings = [reading for reading in readings if reading.is_likely] or readings
            if is_certain(readings):  # then choosing the table is enough
                readings = [replace(readings[0], options={})]
        candidates += [Candidate(table.clues, reading, table.text) for reading in readings]
    return sorted(candidates, key=lambda candidate: not candidate.proposal.is_likely)


def _is_certain(candidates: Sequence[Candidate]) -> bool:
    return is_certain([candidate.proposal for candidate in candidates])


def _chosen_already(candidates: Sequence[Candidate], given: Options) -> Candidate | None:
    """The one that the user's options are the answer for."""
    for candidate in sorted(candidates, key=lambda each: -len(each.proposal.options)):
        clues, proposal, _table = candidate
        answer = clues.options.adding(**proposal.options)
        if any(proposal.options.values()) and answer.arguments() == given.arguments():
            return candidate
    return None


def _settled_layout(
    candidates: Sequence[Candidate], doubt: str, given: Options, progress: Progress
) -> Candidate:
    """The layout that is certain, or that the user has chosen. Otherwise raise the question."""
    if not doubt and _is_certain(candidates):
        return candidates[0]
    if chosen := _chosen_already(candidates, given):
        return chosen
    if question := question_about_layouts(candidates, doubt, progress):
        raise question
    raise Refusal(
        _(
            "This table does not say who picked what. Say which of its columns are the names, "
            "the titles and the picks."
        )
    )


def _settled_detail(
    candidates: Sequence[Candidate], later: Sequence[Detail], given: Options, progress: Progress
) -> Proposal:
    """The meaning that is certain, or that the user has chosen. Otherwise raise the question.

    `later` are the details that are still to come. Each choice is tried with them, to show its
    effect.
    """
    first = candidates[0].proposal
    if _is_certain(candidates):
        return first
    if chosen := _chosen_already(candidates, given):
        return chosen.proposal
    choices = detail_choices(candidates, later, progress)
    if not choices:
        return first  # to be built, and then refused with the cell that is in the way
    if len(choices) == 1 and "dayfirst" in first.options:
        return _without_times(first)
    raise Doubt(first.doubt, choices, first.words)


def _without_times(reading: Proposal) -> Proposal:
    """Either order of day and month gives the same ratings, so no question is needed."""
    columns = {at: role for at, role in reading.roles.columns.items() if role is not Role.TIME}
    note = _("{doubt} The dates are not used; to use them, write the year first.")
    roles = replace(reading.roles, columns=columns)
    return Proposal(roles, True, notes=(note.format(doubt=reading.doubt),))


def _built(clues: Clues, roles: Roles, base: str, progress: Progress) -> Preferences:
    """A slip is read past only if the user agrees."""
    try:
        return build(clues.sheet, roles, base, progress)
    except Slip as slip:
        ways = {text: clues.options.adding(**said) for text, said in slip.ways_on.items()}
        untried = {text: options for text, options in ways.items() if options != clues.options}
        if not untried:
            raise
        raise Doubt(str(slip), untried) from None


def _questions(clues: Clues, roles: Roles) -> list[tuple[str, Bookmark]]:
    """A form's questions that the user may switch between, with the one that is read first."""
    if roles.exact or clues.outline.is_marked or roles.layout not in (None, "grid", "answers"):
        return []
    if roles.layout and roles.rows != "people":
        return []
    read = set(clues.having(roles, *PICK_ROLES))
    rest = [column for column in clues.columns if roles.columns.get(column.place) is not Role.NAMES]
    found = [q for q in questions(rest) if q.is_several or not read.isdisjoint(q.columns)]
    found.sort(key=lambda question: read.isdisjoint(question.columns))
    return [(question.text, question.reference) for question in found if len(found) > 1]


def _left_out(clues: Clues, roles: Roles) -> list[str]:
    """The note on columns that hold something, but that nobody said to leave out."""
    names = [
        shortened(column.name)
        for column in ([] if roles.exact else clues.free)
        if column.place not in roles.columns
        and column.type not in (Type.EMPTY, Type.EMAIL, Type.TIME, Type.ID)
    ]
    note = ngettext(
        "This column is left out: {names}.", "These columns are left out: {names}.", len(names)
    )
    return [note.format(names=listing(names, 5))] if names else []
