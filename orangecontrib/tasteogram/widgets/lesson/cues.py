"""What the teacher's phone says at a slide, which the class must not see."""

from collections import defaultdict

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.remote import Cue
from orangecontrib.tasteogram.core.comparing.similarity import own_tastes
from orangecontrib.tasteogram.explaining import notices
from orangecontrib.tasteogram.explaining.notices import WHOLE_CLASS, Notice
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.printing.pupil_groups import all_zeros
from orangecontrib.tasteogram.teaching.script import Activity, minutes_of
from orangecontrib.tasteogram.widgets.lesson.job import SchoolClass
from orangecontrib.tasteogram.widgets.lesson.presenting import Shown


def cue_of(now: Shown, began: float | None, warning: str) -> Cue:
    if now.scene is None:
        heading = _("Your phone is paired. Next starts the lesson.")
        return Cue("", now.track.title, heading, warning=warning)
    number = now.steps.index(now.step) + 1
    ends_a_step = now.slide == now.step.slides[-1] and now.step.title
    return Cue(
        slide=now.slide.key,
        step=f"{now.page}  {now.step.title}",
        heading=now.slide.heading.format_map(defaultdict(lambda: "…", now.scene.blanks)),
        say=now.slide.say,
        answer=now.slide.answer,
        notices=notices_at(now),
        coming=now.steps[number].title if ends_a_step else "",
        choice=now.scene.choice,
        began=began,
        due=minutes_of(now.steps[:number]),
        warning=warning,
    )


def notices_at(now: Shown) -> list[Notice]:
    """Each is given while it can still be acted on."""
    host, survey, found = now.survey.host, now.survey.contents, []
    if host is not None and survey is not None:
        found += [*_troubles(host), *_about_answers(now, survey)]
    return [*found, *_about_class(now)]


def _troubles(host: Host) -> list[Notice]:
    texts = [host.survey.trouble, host.server.advice() if host.server else ""]
    say = _("Put your tablets down for a moment, while I look at the computer.")
    return [Notice(text, say) for text in [*texts, *host.survey.contents.notes] if text]


def _about_answers(now: Shown, survey: Contents) -> list[Notice]:
    found = []
    if unchecked := [answer.name for answer in survey.unchecked]:
        happened = _("Names to check: {names}.").format(names=listing(unchecked))
        found.append(Notice(happened, _("If you have sent your picks, wait. I am checking names.")))
    if now.step.key == "join" and survey.missing:
        happened = _("Missing: {names}.").format(names=listing(survey.missing, WHOLE_CLASS))
        found.append(Notice(happened, _("Put your hand up if you need help with your picks.")))
    waited_for = [
        survey.names[answer.id]
        for answer in survey.counted
        if survey.to_judge(answer) or survey.has_questions(answer)
    ]
    if waited_for and survey.bookmark.with_tablets and now.slide.tablets is not Activity.WAITING:
        happened = _("Not yet answered: {names}.").format(names=listing(waited_for, WHOLE_CLASS))
        found.append(Notice(happened, _("One more minute. Everyone, check that you pressed Send.")))
    return found


def _about_class(now: Shown) -> list[Notice]:
    pupils, model = now.pupils, now.pupils.lists.fitted.model
    found = []
    if now.step.key in ("join", "table", "class") and not pupils.has_stars:
        found += notices.sharing_nothing(pupils.data)
        found += notices.without_neighbors(model.network) if model.network else []
    if now.step.key == "table":
        found += _only_zeros(pupils)
    if now.slide.scene in ("counting", "voting", "own_lists", "list_slips"):
        found += notices.same_picks(pupils.data)
    if now.slide.scene in ("own_lists", "list_slips"):
        found += notices.short_lists(model.data, pupils.lists.lists)
    if now.scene is not None and now.scene.choice and now.scene.choice.key == "volunteer":
        found += notices.no_volunteers(model.data, pupils.volunteers)
    return found


def _only_zeros(pupils: SchoolClass) -> list[Notice]:
    """Apart from those who share nothing with anyone, who have a notice of their own."""
    told_of = pupils.data.people.at(own_tastes(pupils.data))
    names = [name for name in all_zeros(pupils.data, pupils.groups) if name not in told_of]
    return notices.all_zeros_in_group(names)
