"""What the teacher is told of the class at a slide. It is never on the projector."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, TypeVar

from orangecontrib.tasteogram.classroom.changes.scrolling import is_unfinished
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.core.neighbors.similarity import own_tastes
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.feed import AIMS_OF_RUN, Run, feed_in
from orangecontrib.tasteogram.explaining import notices
from orangecontrib.tasteogram.explaining.feed_sentences import aim_name
from orangecontrib.tasteogram.explaining.notices import WHOLE_CLASS, Notice
from orangecontrib.tasteogram.explaining.public_figures import exactly_answered_text
from orangecontrib.tasteogram.i18n import _, listing, speaking, teachers_language
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.printing.pupil_groups import all_zeros

Given = ParamSpec("Given")
Note = TypeVar("Note")


def for_the_teacher(write: Callable[Given, Note]) -> Callable[Given, Note]:
    """Make a function write in the teacher's language.

    Scenes call it while the class's is spoken.
    """

    @wraps(write)
    def in_their_language(*arguments: Given.args, **named: Given.kwargs) -> Note:
        with speaking(teachers_language()):
            return write(*arguments, **named)

    return in_their_language


@for_the_teacher
def at_any_slide(survey: Contents, troubles: Sequence[str]) -> list[Notice]:
    """Tell of troubles with the computer, and of names that wait to be checked."""
    say = _("Put your tablets down for a moment, while I look at the computer.")
    found = [Notice(text, say) for text in [*troubles, *survey.notes]]
    if unchecked := [answer.name for answer in survey.unchecked]:
        happened = _("Names to check: {names}.").format(names=listing(unchecked))
        found.append(Notice(happened, _("If you have sent your picks, wait. I am checking names.")))
    return found


@for_the_teacher
def missing(survey: Contents) -> list[Notice]:
    """Tell who on the class list has sent no picks."""
    if not survey.missing:
        return []
    happened = _("Missing: {names}.").format(names=listing(survey.missing, WHOLE_CLASS))
    return [Notice(happened, _("Put your hand up if you need help with your picks."))]


@for_the_teacher
def not_yet_answered(survey: Contents, is_awaited: Callable[[Answer], bool]) -> list[Notice]:
    names = [survey.names[answer.id] for answer in survey.counted if is_awaited(answer)]
    if not names:
        return []
    happened = _("Not yet answered: {names}.").format(names=listing(names, WHOLE_CLASS))
    return [Notice(happened, _("One more minute. Everyone, check that you pressed Send."))]


@for_the_teacher
def still_scrolling(survey: Contents) -> list[Notice]:
    names = [survey.names[answer.id] for answer in survey.counted if is_unfinished(survey, answer)]
    if not names:
        return []
    happened = _("Not yet finished: {names}.").format(names=listing(names, WHOLE_CLASS))
    return [Notice(happened, _("One more minute. If you share a tablet, pass it on."))]


@for_the_teacher
def feed_status(survey: Contents) -> str:
    """Say how many have finished their feed and, where pupils choose, how many took each aim."""
    finished = sum(not is_unfinished(survey, answer) for answer in survey.counted)
    status = _("Finished: {count} of {pupils}.").format(count=finished, pupils=len(survey.counted))
    run = survey.feed_run
    if run is None or run is Run.FIRST:
        return status
    aims = [feed.aim for answer in survey.counted if (feed := feed_in(answer.feeds, run))]
    counts = [f"{aim_name(run, aim)}: {aims.count(aim)}." for aim in AIMS_OF_RUN[run]]
    return " ".join([status, *counts])


@for_the_teacher
def answered(count: int, pupils: int) -> str:
    return exactly_answered_text(count, pupils)


@for_the_teacher
def odd_ones(pupils: SchoolClass) -> list[Notice]:
    """Tell who shares no pick with the class, or has no neighbors."""
    if pupils.data.rated:  # here, to share a card is to have rated it, with any stars
        return notices.sharing_nothing(
            Preferences.from_matrix(pupils.data.seen, pupils.data.people)
        )
    found = notices.sharing_nothing(pupils.data)
    if pupils.model.network is not None:
        found += notices.without_neighbors(pupils.model.network)
    return found


@for_the_teacher
def at_the_tables(pupils: SchoolClass) -> list[Notice]:
    """Tell of the odd ones, and of those who share picks with the class but none at their table."""
    told_of = pupils.data.people.at(own_tastes(pupils.data))
    only_zeros = [name for name in all_zeros(pupils.data, pupils.groups) if name not in told_of]
    return [*odd_ones(pupils), *notices.all_zeros_in_group(only_zeros)]


@for_the_teacher
def same_picks(pupils: SchoolClass) -> list[Notice]:
    return notices.same_picks(pupils.data)


@for_the_teacher
def about_lists(pupils: SchoolClass) -> list[Notice]:
    """Tell whose lists are the same or short, and who cannot be the volunteer."""
    short_lists = notices.short_lists(pupils.model.data, pupils.lists)
    return [*same_picks(pupils), *short_lists, *no_volunteers(pupils)]


@for_the_teacher
def no_volunteers(pupils: SchoolClass) -> list[Notice]:
    return notices.no_volunteers(pupils.model.data, pupils.volunteers)
