"""What Class Survey does in the background, and the tables that come of it."""

from pathlib import Path
from typing import NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.survey import Answer, Survey
from orangecontrib.tasteogram.classroom.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.printing.cards import cards as cards_pdf
from orangecontrib.tasteogram.reading.options import Doubt
from orangecontrib.tasteogram.signals.tables import data_table, people_table, to_items
from orangecontrib.tasteogram.storage.saving import save


class SurveyState(NamedTuple):
    """A survey at one moment or, with no `survey` yet, the cards that it would have."""

    survey: Survey | None
    changes: int
    rules: Rules | None
    answers: list[Answer]
    data: Preferences
    tables: tuple[Table, Table]
    notes: list[str]


def planned(
    store: SurveyStore, source: str | Table, language: str, progress: Progress
) -> SurveyState:
    if isinstance(source, Table):
        cards = to_items(source).select(people=[]).as_picks()
    else:
        try:
            cards = store.cards(source, progress)
        except Doubt as doubt:
            message = _("{question} Open it in Pumice File, and connect that to this widget.")
            raise Refusal(message.format(question=doubt.question)) from None
    Rules(1, 1).check_cards(len(cards.items))
    cards = retitled(cards, language)
    return SurveyState(None, 0, None, [], cards, _tables(cards), list(cards.notes))


def created(
    store: SurveyStore, cards: Preferences, rules: Rules, progress: Progress
) -> SurveyState:
    survey, notes = store.create(cards, rules, progress)
    return _standing(survey, None)._replace(notes=notes)


def opened(store: SurveyStore, key: str, progress: Progress) -> SurveyState:
    return _standing(store.open(key), None)


def refreshed(survey: Survey, last: SurveyState, progress: Progress) -> SurveyState:
    return _standing(survey, last)


def saved_cards(
    cards: Preferences, paper: str, language: str, path: Path, progress: Progress
) -> str | Refusal:
    """What to tell the teacher. The refusal is not raised, because that would clear the survey."""
    try:
        printout = cards_pdf(cards, paper, language, progress=progress)
        save(path, printout.pdf)
    except Refusal as refusal:
        return refusal
    return " ".join([_("Saved {name}.").format(name=path.name), *printout.notes])


def saved_answers(survey: Survey, path: Path, progress: Progress) -> str | Refusal:
    try:
        save(path, workbook(survey.data_to_keep(survey.answers())))
    except Refusal as refusal:
        return refusal
    return _("Saved {name}.").format(name=path.name)


def _standing(survey: Survey, last: SurveyState | None) -> SurveyState:
    changes, answers = survey.changes, survey.answers()
    data = survey.data(answers)
    tables = last.tables if last is not None and last.data == data else _tables(data)
    return SurveyState(
        survey, changes, survey.rules(), answers, data, tables, last.notes if last else []
    )


def _tables(data: Preferences) -> tuple[Table, Table]:
    return data_table(data), people_table(data)
