"""From Lesson's inputs and the lesson's state to all that it shows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey import DiskTrouble
from orangecontrib.tasteogram.classroom.store.survey_file import PICTURES
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.fitted import Fitted, fitted_along, fitted_by
from orangecontrib.tasteogram.graph.drawing import Measure
from orangecontrib.tasteogram.leading import actions, rehearsal
from orangecontrib.tasteogram.leading.place import LessonSetup, PlaceInPlan, place_in
from orangecontrib.tasteogram.leading.scenes.scene import Room
from orangecontrib.tasteogram.leading.school_class import SchoolClass, check_size
from orangecontrib.tasteogram.leading.showing import Displays, shown
from orangecontrib.tasteogram.leading.storage import InMemoryHost, with_class
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.surveys import asked_in, desk_of, is_planned
from orangecontrib.tasteogram.signals.tables import data_table, preferences_of, to_preferences
from orangecontrib.tasteogram.widgets.framework.seating import seated_in
from orangecontrib.tasteogram.widgets.framework.shared import Sheets


@cache
def made_up_table(has_stars: bool, language: str) -> Table:
    return data_table(rehearsal.made_up_class(has_stars, language))


@dataclass(frozen=True, eq=False)
class Inputs:
    keeper: Host | InMemoryHost
    """Of the lesson's state."""
    table: Table
    network: Network | None
    recommenders: tuple[Method, ...]
    design: Design
    sheets: Sheets
    title_column: str
    hide_names: bool
    language: str
    """The class's."""
    measure: Measure
    is_made_up: bool
    """The class is, in a rehearsal and while none is connected."""


class Result(NamedTuple):
    inputs: Inputs
    pupils: SchoolClass
    survey: Contents
    setup: LessonSetup
    place: PlaceInPlan
    shown: Displays | None
    """None while the lesson is only being prepared."""
    unfinished: tuple[str, str] | None
    """Before a new survey is started, the key and the name of one that stopped half way."""


def lead(inputs: Inputs, is_on: bool, last: Result | None, progress: Progress) -> Result:
    if last is not None and last.inputs is inputs:
        pupils, unfinished = last.pupils, last.unfinished
    else:
        pupils = _school_class(inputs, is_on, last, part(progress, 0, 0.4))
        unfinished = _unfinished() if is_planned(inputs.table) else None
    setup = _setup(inputs, pupils, is_on)
    if not is_on:
        survey = inputs.keeper.contents
        if inputs.is_made_up:
            survey = replace(survey, rules=asked_in(inputs.table, pupils.data))
        return Result(inputs, pupils, survey, setup, place_in(survey, setup), None, unfinished)

    survey = _settled(inputs, setup)
    now = shown(survey, setup, pupils, _room(inputs), part(progress, 0.4, 1))
    return Result(inputs, pupils, survey, setup, place_in(survey, setup), now, unfinished)


def _school_class(
    inputs: Inputs, is_on: bool, last: Result | None, progress: Progress
) -> SchoolClass:
    data = to_preferences(inputs.table, progress=still(progress))
    check_size(data)
    # Outside a rehearsal, a made-up class must not take the place of one that a workflow saved.
    if isinstance(inputs.keeper, InMemoryHost) and (is_on or not inputs.is_made_up):
        rules = asked_in(inputs.table, data)
        inputs.keeper.change(with_class, data, rules, is_on).result()
    return SchoolClass(
        data,
        _fitted(inputs, data, progress),
        groups=seated_in(inputs.keeper.contents, data, inputs.sheets),
        measure=inputs.measure,
        hide_names=inputs.hide_names,
        fractions=inputs.sheets.fractions,
        last_drawing=last.pupils.last_drawing if last else None,
    )


def _fitted(inputs: Inputs, data: Preferences, progress: Progress) -> Fitted:
    if data.rated:
        usual = RatingNeighbors(among="people", order="rating")
        method = inputs.recommenders[0] if inputs.recommenders else usual
        return fitted_by(method, data, inputs.title_column, progress)
    if inputs.network is None:
        return fitted_by(IN_A_CLASS, data, inputs.title_column, progress)
    network = to_neighbors(inputs.network)
    picks = preferences_of(inputs.table, network.people, still(progress))
    return fitted_along(network, picks, inputs.title_column)


def _unfinished() -> tuple[str, str] | None:
    store = SurveyStore()
    key = store.unfinished()
    return (key, store.names().get(key) or key) if key else None


def _setup(inputs: Inputs, pupils: SchoolClass, is_on: bool) -> LessonSetup:
    is_stored = isinstance(inputs.keeper, Host)
    return LessonSetup(
        design=inputs.design.along(pupils.fitted.method),
        groups=pupils.groups,
        volunteers=pupils.volunteers if is_on else (),
        are_groups_chosen=bool(inputs.sheets.groups),
        has_survey=is_stored or inputs.is_made_up or desk_of(inputs.table) is not None,
    )


def _settled(inputs: Inputs, setup: LessonSetup) -> Contents:
    """Whoever has come or gone since the last press is caught up with."""
    keeper = inputs.keeper
    survey = keeper.contents
    if actions.settled(survey, setup) != survey:
        with suppress(DiskTrouble):  # the phone says so, and the slide is still shown
            keeper.change(actions.settled, setup).result()
    if inputs.is_made_up:
        keeper.change(rehearsal.answered).result()
    return keeper.contents


def _room(inputs: Inputs) -> Room:
    host = inputs.keeper
    if not isinstance(host, Host):
        return Room(inputs.language, is_rehearsal=inputs.is_made_up)
    server = host.server
    troubles = [host.survey.trouble, server.advice() if server else ""]
    return Room(
        inputs.language,
        link=server.pupil_link if server else "",
        troubles=[each for each in troubles if each],
        pictures=host.survey.folder.absolute() / PICTURES,
    )
