"""From a survey, or from tallies on paper, to how the blind test stands."""

import json
from typing import NamedTuple

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.tasteogram.classroom.changes import round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS, Design, Outcome, outcome
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.leading.storage import class_checksum
from orangecontrib.tasteogram.signals.surveys import host_of
from orangecontrib.tasteogram.signals.tables import to_preferences


class BlindTestState(NamedTuple):
    pupils: int
    has_stars: bool
    """Whether the class gave stars, as the older track does."""
    round: Round | None
    """The last round, if the test has been started."""
    outcome: Outcome | None
    host: Host | None = None
    """None for a class that is not from Class Survey, which can only be tested on paper."""
    contents: Contents | None = None
    answers: Table | None = None
    class_checksum: int = 0
    """Marks a class that is tested on paper, so that its tallies are not taken for another's."""


def blind_test_state(
    table: Table, design: Design, on_paper: dict[int, list], progress: Progress
) -> BlindTestState:
    """Find how the class's test stands: in its survey, or else in the setting `on_paper`."""
    host = host_of(table)
    if host is None:
        return _state_on_paper(table, on_paper, progress)
    return _state_in_survey(host, design, progress)


def _state_on_paper(table: Table, on_paper: dict[int, list], progress: Progress) -> BlindTestState:
    """Find the round that the workflow has saved for this class, if it has one."""
    data = to_preferences(table, progress=still(progress))
    checksum = class_checksum(data)
    last_round = Round.restored(on_paper[checksum]) if checksum in on_paper else None
    return BlindTestState(
        pupils=len(data.people),
        has_stars=data.rated,
        round=last_round,
        outcome=outcome(last_round.tallies, len(last_round.sources)) if last_round else None,
        class_checksum=checksum,
    )


def round_as_setting(last_round: Round | None, checksum: int) -> dict[int, list]:
    """Give the value of `on_paper` that keeps this round for the class with this checksum."""
    if last_round is None:
        return {}
    # The way through JSON leaves plain lists and numbers, which a workflow saves without a pickle.
    return {checksum: json.loads(json.dumps(last_round))}


def _state_in_survey(host: Host, design: Design, progress: Progress) -> BlindTestState:
    """Read the survey's test, after dealing cards to whoever has come since the round began."""
    contents = host.survey.contents
    if round_changes.has_latecomers(contents, design):
        hands = round_changes.dealt(contents, design, progress)
        contents = host.change(round_changes.hand_out, hands).result()
    last_round = contents.rounds[-1] if contents.rounds else None
    return BlindTestState(
        pupils=len(contents.counted),
        has_stars=contents.rules.stars,
        round=last_round,
        outcome=outcome(contents.tallies(), len(last_round.sources)) if last_round else None,
        host=host,
        contents=contents,
        answers=_answers_table(contents),
    )


def start_round(host: Host, design: Design, progress: Progress) -> None:
    """Deal each pupil their cards, and store the new round in the survey."""
    hands = round_changes.dealt(host.survey.contents, design, progress)
    host.change(round_changes.start_round, design, hands).result()


def _answers_table(survey: Contents) -> Table | None:
    """Tabulate the revealed rounds, or give None if there are none yet.

    There is a row for each answer about a card. A column for each source says whether the card
    came from it, as several may have offered the same one.
    """
    revealed = [each for each in survey.rounds if each.revealed]
    if not revealed:
        return None
    sources = list(dict.fromkeys(source for each in revealed for source in each.sources))
    number_rows = []
    text_rows = []
    for answer in survey.counted:
        for offer in answer.offers:
            is_revealed = offer.round < len(revealed)  # only the last round can be open
            if offer.liked is None or not is_revealed:
                continue
            offered_by = [revealed[offer.round].sources[source] for source in offer.sources]
            is_from_source = [source in offered_by for source in sources]
            number_rows.append([offer.round + 1, offer.liked, *is_from_source])
            card = survey.shown_cards[offer.card - 1]  # cards are numbered from 1
            text_rows.append([survey.names[answer.id], card.title])

    headers = distinct(["person", "item", "round", "liked", *sources])
    person_header, item_header, round_header, *yes_or_no_headers = headers
    variables = [ContinuousVariable(round_header, number_of_decimals=0)]
    variables += [DiscreteVariable(header, ("no", "yes")) for header in yes_or_no_headers]
    metas = [StringVariable(person_header), StringVariable(item_header)]
    table = Table.from_numpy(
        Domain(variables, metas=metas),
        np.array(number_rows, dtype=float).reshape(-1, len(variables)),  # also with no rows
        metas=np.array(text_rows, dtype=object).reshape(-1, len(metas)),
    )
    table.name = _("Answers")
    return table


def next_step(state: BlindTestState) -> str:
    """Tell the teacher what to do next, or give "" if nothing is left."""
    needs_pupils = _("The test needs at least {count} pupils.").format(count=FEWEST_PUPILS)
    if state.round is None:
        if state.pupils < FEWEST_PUPILS:
            return needs_pupils
        return _("Start the test before anyone sees their list.")
    if not state.round.revealed:
        vote = _("Take a vote, click the guess, and press Reveal. That ends the test.")
        return f"{vote} {needs_pupils}"
    if state.host is None:
        return ""
    return _("Press Show Results to give each pupil their own list.")


def limits(state: BlindTestState) -> list[str]:
    """Say what keeps the test off the tablets, and what makes its result less sure."""
    notes = []
    is_open = state.round is not None and not state.round.revealed
    if state.host is None:
        notes.append(
            _("For tablets, connect Class Survey. For paper, print the Blind test in Print Kit.")
        )
    elif state.host.server is None and is_open:
        notes.append(_("The survey is stopped. For tablets, press Start in Class Survey."))
    if state.round is not None and not state.round.blind:
        notes.append(_("The lists were on the tablets before this test, so it is not quite blind."))
    return notes
