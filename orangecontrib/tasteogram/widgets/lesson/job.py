"""From Lesson's inputs and the lesson's state to all that it shows."""

from collections.abc import Callable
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
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import LessonSetup, PlaceInPlan, place_in
from orangecontrib.tasteogram.leading.scenes.scene import Room, Scene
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
    """Give the class that the lesson is rehearsed with."""
    return data_table(rehearsal.made_up_class(has_stars, language))


@dataclass(frozen=True, eq=False)
class LessonInputs:
    keeper: Host | InMemoryHost
    """Whoever keeps the lesson's state: the class's survey, or a stand-in for one."""
    table: Table
    network: Network | None
    recommenders: tuple[Method, ...]
    design: Design
    """The design of the blind test."""
    sheets: Sheets
    title_column: str
    hide_names: bool
    language: str
    """The language that the class reads."""
    measure: Measure
    """Measures a name in the graph's font, for placing the names."""
    is_made_up: bool
    """Whether the class is made up, as it is in a rehearsal and while none is connected."""


class UnfinishedSurvey(NamedTuple):
    key: str
    name: str


class LessonState(NamedTuple):
    inputs: LessonInputs
    pupils: SchoolClass
    survey: Contents
    setup: LessonSetup
    place: PlaceInPlan
    shown: Displays | None
    """What the projector, the phone and the tablets get. It is None during the preparation."""
    unfinished: UnfinishedSurvey | None
    """A survey whose lesson stopped half way. It is offered until a new one is started."""


def work_out_lesson(
    inputs: LessonInputs, is_on: bool, last: LessonState | None, progress: Progress
) -> LessonState:
    """Work out where the lesson stands and, if it `is_on`, its present slide.

    The class's neighbors and lists are kept from the `last` time, if the inputs are the same.
    """
    if last is not None and last.inputs is inputs:
        pupils = last.pupils
        unfinished = last.unfinished
    else:
        pupils = _school_class(inputs, is_on, part(progress, 0, 0.4))
        unfinished = _unfinished_survey() if is_planned(inputs.table) else None
    setup = _setup(inputs, pupils, is_on)
    if is_on:
        survey = _catch_up(inputs, setup)
        slide = shown(survey, setup, pupils, _room(inputs), part(progress, 0.4, 1))
        _keep_layout(inputs.keeper, slide.projector.scene)
    else:
        survey = inputs.keeper.contents
        if inputs.is_made_up:  # it is not stored yet, but its rules say which track to prepare
            survey = replace(survey, rules=asked_in(inputs.table, pupils.data))
        slide = None
    return LessonState(inputs, pupils, survey, setup, place_in(survey, setup), slide, unfinished)


def _school_class(inputs: LessonInputs, is_on: bool, progress: Progress) -> SchoolClass:
    """Read the class, tell a stand-in keeper of it, and fit the method that makes its lists."""
    data = to_preferences(inputs.table, progress=still(progress))
    check_size(data)
    # Outside a rehearsal, a made-up class must not take the place of one that a workflow saved.
    if isinstance(inputs.keeper, InMemoryHost) and (is_on or not inputs.is_made_up):
        rules = asked_in(inputs.table, data)
        inputs.keeper.change(with_class, data, rules, is_on).result()
    return SchoolClass(
        data,
        _fit(inputs, data, progress),
        groups=seated_in(inputs.keeper.contents, data, inputs.sheets),
        measure=inputs.measure,
        hide_names=inputs.hide_names,
        fractions=inputs.sheets.fractions,
    )


def _fit(inputs: LessonInputs, data: Preferences, progress: Progress) -> Fitted:
    """Fit the method that makes the pupils' lists.

    Stars go by the first connected recommender, and picks by the connected network. Without
    those, the method is the one that the pupils follow on paper.
    """
    if data.rated:
        on_paper = RatingNeighbors(among="people", order="rating")
        method = inputs.recommenders[0] if inputs.recommenders else on_paper
        return fitted_by(method, data, inputs.title_column, progress)
    if inputs.network is None:
        return fitted_by(IN_A_CLASS, data, inputs.title_column, progress)
    network = to_neighbors(inputs.network)
    picks = preferences_of(inputs.table, network.people, still(progress))
    return fitted_along(network, picks, inputs.title_column)


def _unfinished_survey() -> UnfinishedSurvey | None:
    store = SurveyStore()
    key = store.unfinished()
    if not key:
        return None
    return UnfinishedSurvey(key, name=store.names().get(key) or key)


def _setup(inputs: LessonInputs, pupils: SchoolClass, is_on: bool) -> LessonSetup:
    """Gather what the lesson depends on that the workflow says, and not the survey."""
    is_stored = isinstance(inputs.keeper, Host)
    return LessonSetup(
        design=inputs.design.along(pupils.fitted.method),
        groups=pupils.groups,
        volunteers=pupils.volunteers if is_on else (),
        are_groups_chosen=bool(inputs.sheets.groups),
        has_survey=is_stored or inputs.is_made_up or desk_of(inputs.table) is not None,
    )


def _catch_up(inputs: LessonInputs, setup: LessonSetup) -> Contents:
    """Bring the lesson's state up to date with whoever has come or gone, and give it.

    In a rehearsal, the made-up pupils also answer whatever the slide asks of them.
    """
    keeper = inputs.keeper
    _store_if_new(keeper, actions.settled, setup)
    if inputs.is_made_up:
        keeper.change(rehearsal.answered).result()
    return keeper.contents


def _keep_layout(keeper: Host | InMemoryHost, scene: Scene) -> None:
    """Store where a slide's graph has the names, for a latecomer's graph and for another day's."""
    if scene.view is View.GRAPH:
        _store_if_new(keeper, actions.keep_layout, scene.picture.lines.layout)


def _store_if_new(
    keeper: Host | InMemoryHost, change: Callable[..., Contents], argument: object
) -> None:
    """Make a change to the lesson's state and wait for it, unless it would change nothing."""
    survey = keeper.contents
    if change(survey, argument) != survey:
        with suppress(DiskTrouble):  # the phone says so, and the slide is still shown
            keeper.change(change, argument).result()


def _room(inputs: LessonInputs) -> Room:
    """Gather what a slide depends on that is not stored, such as the pupils' link."""
    host = inputs.keeper
    if not isinstance(host, Host):
        return Room(inputs.language, is_rehearsal=inputs.is_made_up)
    server = host.server
    troubles = [host.survey.trouble, server.advice() if server else ""]
    return Room(
        inputs.language,
        link=server.pupil_link if server else "",
        troubles=[trouble for trouble in troubles if trouble],
        pictures=host.survey.folder.absolute() / PICTURES,
    )
