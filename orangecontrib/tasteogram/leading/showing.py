"""From the lesson's state to what the projector shows, the phone says and the tablets do."""

from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.remote import Cue
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.i18n import _, aside, speaking, teachers_language
from orangecontrib.tasteogram.leading import losses, notes
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import LessonSetup, PlaceInPlan, place_in
from orangecontrib.tasteogram.leading.scenes import SCENES
from orangecontrib.tasteogram.leading.scenes.scene import Room, Scene, SlideContext
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.teaching.script import Activity, Slide


class ProjectedSlide(NamedTuple):
    """What the projector shows. All is in the class's `language`, apart from the `warning`."""

    slide: str
    """The slide's key."""
    scene: Scene
    caption: str
    language: str
    link: str
    """The link for a small QR code beside the picture; "" if none is needed there."""
    warning: str


class Displays(NamedTuple):
    """What the lesson shows on each of its three kinds of screen."""

    projector: ProjectedSlide
    phone: Cue
    tablets: ShownLists
    """The lists and the neighbors that the tablets show, whenever the survey's state says so."""


def shown(
    survey: Contents,
    setup: LessonSetup,
    pupils: SchoolClass,
    room: Room,
    progress: Progress = unwatched,
) -> Displays:
    """Work out all that is shown at the lesson's present slide.

    The scene is made once in the class's language and once in the teacher's, so that the phone's
    notes are always about the very scene that is projected.
    """

    def scene_in(language: str) -> tuple[PlaceInPlan, Scene]:
        with speaking(language):
            place = place_in(survey, setup)
            return place, _scene(SlideContext(survey, place, pupils, room, progress))

    place, for_teacher = scene_in(teachers_language())
    class_place = place
    for_class = for_teacher
    if room.language != teachers_language():
        class_place, for_class = scene_in(room.language)

    warning = losses.warning_text(survey, losses.losses_still_at_stake(survey, place))
    projector = ProjectedSlide(
        slide=place.slide.key,
        scene=for_class,
        caption=f"{place.page}  {class_place.step.title}",
        language=room.language,
        link=room.link if _needs_code(survey, place, for_class) else "",
        warning=warning,
    )
    phone = Cue(
        slide=place.slide.key,
        step=f"{place.page}  {place.step.title}",
        heading=for_teacher.heading or place.slide.heading,
        say=_with_hand_out(place.slide, for_teacher.say),
        answer=for_teacher.answer,
        notices=[*notes.at_any_slide(survey, room.troubles), *for_teacher.notices],
        coming=place.next_step.title if place.next_step else "",
        choice=for_teacher.choice,
        due=place.step_ends_at,
        status=for_teacher.status,
        warning=warning,
    )
    return Displays(projector, phone, pupils.for_tablets)


def _with_hand_out(slide: Slide, say: str) -> str:
    return " ".join([_("Hand out:"), slide.hand_out, say]) if slide.hand_out else say


def before_the_slides(survey: Contents, title: str) -> Cue:
    """What the phone says while the slides are not on."""
    heading = _("Your phone is paired. Next starts the lesson.")
    if survey.bookmark.slide:
        heading = _("The lesson is stopped. Next goes on with it.")
    say = _("Turn off this phone's auto-lock, or it will go dark during the lesson.")
    return Cue("", title, heading, say)


def _scene(context: SlideContext) -> Scene:
    """Make this slide's scene, or one that says why it cannot be shown."""
    try:
        return SCENES[context.slide.scene](context)
    except Refusal as refusal:  # one slide that cannot be drawn does not end the lesson
        reason = str(on_screen(refusal, context.pupils.hide_names))
        return Scene(
            context.place.step.title, reason, say=aside("This slide cannot be shown. Go on.")
        )


def _needs_code(survey: Contents, place: PlaceInPlan, scene: Scene) -> bool:
    """Whether the slide needs a small QR code.

    A pupil's tablet may have been closed, or be another one today.
    """
    has_it_already = scene.view is View.JOINING
    awaits_pupils = place.slide.tablets is Activity.TEST and not survey.rounds
    is_needed = survey.needs_tablets or awaits_pupils
    return survey.bookmark.with_tablets and is_needed and not has_it_already
