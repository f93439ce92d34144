"""From a sheet's cells to `Preferences`: propose roles, ask if in doubt, and then build."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.building import build
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.corrections import find_corrections
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.options import Answer, Doubt, Options
from orangecontrib.tasteogram.reading.preview import size_text
from orangecontrib.tasteogram.reading.recognisers import propose
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Likelihood, Proposal
from orangecontrib.tasteogram.reading.recognisers.commas import with_separators
from orangecontrib.tasteogram.reading.recognisers.outline import find_outline, is_marked
from orangecontrib.tasteogram.reading.recognisers.totals import without_totals
from orangecontrib.tasteogram.reading.recognisers.values import with_values
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, VALUE_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


class Unrecognised(Refusal):
    """Nothing in the sheet looks like picks, so another sheet is worth a try."""


@dataclass
class Interpretation:
    """Either `data` or `refusal`, and as much as was settled before it came to that."""

    roles: Roles = field(default_factory=Roles)
    data: Preferences | None = None
    refusal: Refusal | None = None
    likelihood: Likelihood = Likelihood.POSSIBLE
    questions: Sequence[Answer] = ()
    """If the table has several that could be read, the one that is read first."""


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
        outline = find_outline(sheet, known, options.header)
        result.roles = outline.roles
        told = find_corrections(sheet, outline, options)
        progress(0.1)
        if not is_marked(outline):
            outline = without_totals(Clues(sheet, told.applied(outline), told.columns))
        clues = Clues(sheet, told.applied(outline), told.columns, options, item_list)
        result.roles = replace(clues.outline.roles, columns=told.columns)
        progress(0.2)
        proposals = propose(clues)
        chosen = _chosen(clues, proposals, told.question)
        result.roles, result.likelihood = chosen.roles, chosen.likelihood
        result.questions = _other_questions(clues, proposals, chosen)
        progress(0.4)
        notes = [*outline.notes, *told.notes, *chosen.notes]
        result.roles = _completed(clues, chosen, notes)
        data = build(sheet, result.roles, base, part(progress, 0.5, 1))
        notes += [*data.notes, *_left_out(clues, result.roles)]
        result.data = replace(data, notes=tuple(dict.fromkeys(notes)))
    except Refusal as refusal:
        result.refusal = refusal.with_traceback(None)  # which would keep every cell in memory
    return result


def _chosen(clues: Clues, proposals: list[Proposal], place: int | None) -> Proposal:
    """The likeliest of those that the user's question leaves."""
    asked = clues.options.question
    having = [p for p in proposals if p.roles.columns.get(place or 0) in PICK_ROLES]
    if place is not None and having:
        return max(having, key=lambda p: (p.roles.places(*PICK_ROLES)[0] == place, p.likelihood))
    if isinstance(asked, str):
        proposals = _asked_for(clues, proposals, asked)
    if not proposals:
        raise Unrecognised(
            _(
                "This table does not say who picked what. Say which of its columns are the names, "
                "the titles and the picks."
            )
        )
    top = max(proposal.likelihood for proposal in proposals)
    best = [proposal for proposal in proposals if proposal.likelihood == top]
    if len(best) > 1:
        raise Doubt(_("This table can be read in several ways."), _answers(clues, best))
    return best[0]


def _asked_for(clues: Clues, proposals: list[Proposal], asked: str) -> list[Proposal]:
    """By the whole of a question, by a part of it, or by a part of one of its headers."""
    key, headers = match_key(asked), {column.place: column.header for column in clues.all}

    def has_header(proposal: Proposal) -> bool:
        return any(key in match_key(headers[place]) for place in proposal.roles.places(*PICK_ROLES))

    found = (
        [proposal for proposal in proposals if key == match_key(proposal.question)]
        or [proposal for proposal in proposals if key in match_key(proposal.question)]
        or list(filter(has_header, proposals))
    )
    if not found and proposals:
        question = _('No question with picks or ratings has "{text}" in it.').format(text=asked)
        questions = _answers(clues, (p for p in proposals if "question" in p.options))
        raise Doubt(question, questions) if questions else Refusal(question)
    return found


def _completed(clues: Clues, proposal: Proposal, notes: list[str]) -> Roles:
    """With what the cells' values, or the marks between their answers, mean."""
    options, roles = clues.options, proposal.roles
    roles = replace(
        roles,
        missing=(*roles.missing, *options.missing),
        words=dict(options.words),
        scale=options.scale or roles.scale,
        threshold=roles.threshold
        if options.threshold is None and not options.scale
        else options.threshold,
    )
    if roles.layout == "item list":
        return replace(roles, kind="items")
    if roles.layout == "answers":
        return with_separators(clues, roles, notes)
    if proposal.settled and not (options.kind or clues.told_as(*VALUE_ROLES)):
        return roles
    if not roles.places(*VALUE_ROLES):
        return replace(roles, kind="picks", scale=None)
    if proposal.settled and roles.scale and options.kind in ("picks", "ratings"):
        return replace(roles, kind=options.kind)
    return with_values(clues, roles, notes)


def _other_questions(clues: Clues, proposals: list[Proposal], chosen: Proposal) -> list[Answer]:
    others = [
        proposal
        for proposal in proposals
        if proposal is not chosen and proposal.likelihood > Likelihood.POSSIBLE
    ]
    others = [proposal for proposal in others if "question" in proposal.options]
    return _answers(clues, [chosen, *others]) if others and "question" in chosen.options else []


def _answers(clues: Clues, proposals: Iterable[Proposal]) -> list[Answer]:
    """ "Pick two bands: 28 people, 5 items"."""
    return [
        Answer(
            f"{shortened(p.question, 100).rstrip(':.')}: {size_text(*_size(clues, p))}", p.options
        )
        for p in proposals
    ]


def _size(clues: Clues, proposal: Proposal) -> tuple[int, int]:
    roles, columns = proposal.roles, {column.place: column for column in clues.all}
    if roles.layout == "long list":
        people, items = (columns[roles.places(role)[0]] for role in (Role.NAMES, Role.TITLES))
        return people.distinct, items.distinct
    if roles.layout == "answers":
        with suppress(Refusal):
            return build(clues.sheet, with_separators(clues, roles, [])).values.shape
    across = len(roles.places(*PICK_ROLES))
    return (len(clues), across) if roles.rows == "people" else (across, len(clues))


def _left_out(clues: Clues, roles: Roles) -> list[str]:
    """The note on columns that hold something, but that nobody said to leave out."""
    names = [
        shortened(column.name)
        for column in clues.columns
        if column.place not in roles.columns
        and len(column)
        and not (roles.exact or column.is_email or column.is_time or column.is_id)
    ]
    note = ngettext(
        "This column is left out: {names}.", "These columns are left out: {names}.", len(names)
    )
    return [note.format(names=listing(names, 5))] if names else []
