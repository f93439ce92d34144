"""From a sheet's cells to `Preferences`: list the readings, use one if it is certain, or ask."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.asking import Candidate, doubt_about, effects
from orangecontrib.tasteogram.reading.building import build
from orangecontrib.tasteogram.reading.building.labels import Nameless
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.options import Bookmark, Doubt, Options
from orangecontrib.tasteogram.reading.recognisers import DETAILS, propose
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.columns import Type
from orangecontrib.tasteogram.reading.recognisers.questions import questions
from orangecontrib.tasteogram.reading.recognisers.tables import Table, tables
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


@dataclass
class Interpretation:
    """Either `data` or `refusal`, and as much as was settled before it came to that."""

    roles: Roles = field(default_factory=Roles)
    data: Preferences | None = None
    refusal: Refusal | None = None
    questions: Sequence[tuple[str, Bookmark]] = ()
    """If a form has several that could be read, the one that is read first."""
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
    result = Interpretation()
    try:
        found = tables(sheet, known, options, item_list)
        result.roles = replace(
            found[0].clues.outline.roles, columns=found[0].clues.corrections.columns
        )
        candidates = _candidates(found)
        if not candidates and isinstance(asked := options.question, str):
            doubt = _('No question with picks or ratings has "{text}" in it.').format(text=asked)
            found = tables(sheet, known, replace(options, question=None), item_list)
            candidates = _candidates([table._replace(doubt=doubt) for table in found])
        progress(0.3)
        result.has_picks = any(p.is_likely and p.roles.kind != "items" for _c, p in candidates)
        clues, chosen = _settled(candidates, options, still(part(progress, 0.3, 1)))
        result.roles, notes = (
            chosen.roles,
            [*clues.outline.notes, *clues.corrections.notes, *chosen.notes],
        )
        result.questions = _questions(clues, chosen.roles)
        progress(0.4)
        for detail in DETAILS:
            readings = [Candidate(clues, proposal) for proposal in detail(clues, result.roles)]
            chosen = _settled(
                readings, options, still(part(progress, 0.4, 1)), are_details=True
            ).proposal
            result.roles, notes = chosen.roles, [*notes, *chosen.notes]
        data = _built(clues, result.roles, base, part(progress, 0.5, 1))
        notes += [*data.notes, *_left_out(clues, result.roles)]
        result.data = replace(data, notes=tuple(dict.fromkeys(notes)))
    except Refusal as refusal:
        result.refusal = refusal.with_traceback(None)  # which would keep every cell in memory
    return result


def _candidates(found: Sequence[Table]) -> list[Candidate]:
    """The layouts of each table. Where the table itself is in doubt, none is certain."""
    candidates = []
    for table in found:
        own = [Candidate(table.clues, proposal) for proposal in propose(table.clues)]
        if not table.doubt:
            return own
        for _clues, proposal in own:
            is_settled = proposal is own[0].proposal and _is_certain(own)
            proposal = replace(
                proposal,
                text=". ".join(filter(None, [table.text, proposal.text])),
                options={} if is_settled and len(found) > 1 else proposal.options,
                doubt=table.doubt,
            )
            candidates.append(Candidate(table.clues, proposal))
    return sorted(candidates, key=lambda candidate: not candidate.proposal.is_likely)


def _is_certain(candidates: Sequence[Candidate]) -> bool:
    """Whether the first explains the table, and no other is likely."""
    return [proposal.doubt for _clues, proposal in candidates if proposal.is_likely] == [""]


def _settled(
    candidates: Sequence[Candidate], given: Options, progress: Progress, are_details: bool = False
) -> Candidate:
    if _is_certain(candidates):
        return candidates[0]
    for clues, proposal in sorted(candidates, key=lambda each: -len(each.proposal.options)):
        said = clues.options.adding(**proposal.options).arguments()
        if any(proposal.options.values()) and said == given.arguments():
            return Candidate(clues, proposal)  # the user has chosen it already
    found = effects(candidates, not are_details, progress)
    if are_details and len(found) == 1 and "dayfirst" in candidates[0].proposal.options:
        return _without_times(candidates[0])
    raise doubt_about(candidates, found)


def _without_times(candidate: Candidate) -> Candidate:
    """Either order of day and month gives the same ratings, so no question is needed."""
    clues, proposal = candidate
    columns = {p: role for p, role in proposal.roles.columns.items() if role is not Role.TIME}
    note = _("{doubt} The dates are not used; to use them, write the year first.")
    roles = replace(proposal.roles, columns=columns)
    return Candidate(clues, Proposal(roles, True, notes=(note.format(doubt=proposal.doubt),)))


def _built(clues: Clues, roles: Roles, base: str, progress: Progress) -> Preferences:
    """A row with no name or title is left out only if the user agrees."""
    try:
        return build(clues.sheet, roles, base, progress)
    except Nameless as refusal:
        if "" in roles.missing:
            raise
        said = clues.options.adding(missing="")
        raise Doubt(str(refusal), {_("Leave out the rows with no name or title"): said}) from None


def _questions(clues: Clues, roles: Roles) -> list[tuple[str, Bookmark]]:
    if roles.exact or roles.rows != "people" or roles.layout not in ("grid", "answers"):
        return []
    read = set(clues.having(roles, *PICK_ROLES))
    rest = [column for column in clues.columns if roles.columns.get(column.place) is not Role.NAMES]
    found = [
        each for each in questions(rest) if each.is_several or not read.isdisjoint(each.columns)
    ]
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
