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


class Standing(NamedTuple):
    host: Host | None
    """None for a class that is not from Class Survey, which can only test on paper."""
    contents: Contents | None
    class_checksum: int
    """Of such a class, so that its tallies are not taken for another's."""
    pupils: int
    round: Round | None
    outcome: Outcome | None
    answers: Table | None
    has_stars: bool
    """Whether the class gave stars, as the older track does."""

    def on_paper(self, last: Round | None) -> dict[int, list]:
        """The round as a setting, for a class that has no survey to keep it."""
        return {self.class_checksum: json.loads(json.dumps(last))} if last else {}


def standing(
    table: Table, design: Design, on_paper: dict[int, list], progress: Progress
) -> Standing:
    """Whoever has come since the round began is dealt their cards."""
    if (host := host_of(table)) is None:
        data = to_preferences(table, progress=still(progress))
        checksum = class_checksum(data)
        last = Round.restored(on_paper[checksum]) if checksum in on_paper else None
        found = last and outcome(last.tallies, len(last.sources))
        return Standing(None, None, checksum, len(data.people), last, found, None, data.rated)
    contents = host.survey.contents
    if round_changes.has_latecomers(contents, design):
        hands = round_changes.dealt(contents, design, progress)
        contents = host.change(round_changes.hand_out, hands).result()
    last = contents.rounds[-1] if contents.rounds else None
    found = last and outcome(contents.tallies(), len(last.sources))
    pupils, answers = len(contents.counted), _answers(contents)
    return Standing(host, contents, 0, pupils, last, found, answers, contents.rules.stars)


def start(host: Host, design: Design, progress: Progress) -> None:
    hands = round_changes.dealt(host.survey.contents, design, progress)
    host.change(round_changes.start_round, design, hands).result()


def _answers(survey: Contents) -> Table | None:
    """Of the revealed rounds: a row for each answer about a card, and a column for each source."""
    revealed = [each for each in survey.rounds if each.revealed]
    if not revealed:
        return None
    sources = list(dict.fromkeys(source for each in revealed for source in each.sources))
    numbers, texts = [], []
    for answer in survey.counted:
        for offer in answer.offers:
            if offer.liked is not None and offer.round < len(revealed):
                offered = [revealed[offer.round].sources[source] for source in offer.sources]
                numbers.append([offer.round + 1, offer.liked, *(s in offered for s in sources)])
                texts.append([survey.names[answer.id], survey.shown_cards[offer.card - 1].title])
    person, item, number, *others = distinct(["person", "item", "round", "liked", *sources])
    variables = [
        ContinuousVariable(number, 0),
        *(DiscreteVariable(n, ("no", "yes")) for n in others),
    ]
    table = Table.from_numpy(
        Domain(variables, metas=[StringVariable(person), StringVariable(item)]),
        np.array(numbers, dtype=float).reshape(-1, len(variables)),
        metas=np.array(texts, dtype=object).reshape(-1, 2),
    )
    table.name = _("Answers")
    return table


def advice(now: Standing) -> list[str]:
    """What to do next, and then what limits the result."""
    last, few = now.round, _("The test needs at least {count} pupils.").format(count=FEWEST_PUPILS)
    if last is None and now.pupils < FEWEST_PUPILS:
        step = few
    elif last is None:
        step = _("Start the test before anyone sees their list.")
    elif not last.revealed:
        step = " ".join(
            [_("Take a vote, click the guess, and press Reveal. That ends the test."), few]
        )
    elif now.host is None:
        step = ""
    else:
        step = _("Press Show Results to give each pupil their own list.")
    notes = [step]
    if now.host is None:
        notes.append(
            _("For tablets, connect Class Survey. For paper, print the Blind test in Print Kit.")
        )
    elif now.host.server is None and last and not last.revealed:
        notes.append(_("The survey is stopped. For tablets, press Start in Class Survey."))
    if last and not last.blind:
        notes.append(_("The lists were on the tablets before this test, so it is not quite blind."))
    return notes
