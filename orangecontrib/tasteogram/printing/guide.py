"""The teacher's guide, from the same text as Lesson's slides."""

from itertools import zip_longest
from string import ascii_uppercase

from orangecontrib.tasteogram.i18n import _, speaking, teachers_language
from orangecontrib.tasteogram.printing.cards import Deck
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.lettering import LEADING, line_count, one_line
from orangecontrib.tasteogram.printing.own_sheets import own_sheet
from orangecontrib.tasteogram.printing.paper import ACCENT, GREY, INK, Paper
from orangecontrib.tasteogram.printing.printout import MM, Printout, joined
from orangecontrib.tasteogram.printing.star_sheets import StarSheets
from orangecontrib.tasteogram.teaching import examples, tracks
from orangecontrib.tasteogram.teaching.script import (
    PAPER,
    TABLETS,
    Plan,
    Slide,
    Step,
    Track,
    minutes_of,
    minutes_text,
)

SIZE = 9.5
"""The size of ordinary letters, in points."""
GAP = 1.4
"""Between paragraphs, in millimetres."""
WORD_INDENT = 22
BULLET_INDENT = 6
UNDER_A_HEADING = 25
"""A heading with less room than this under it goes to the next page."""


class Prose:
    """Headings and paragraphs that run on from page to page."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.room = paper.room.inset(6, 3)

    def turn(self) -> None:
        self.paper.turn()
        self.room = self.paper.room.inset(6, 3)

    def heading(self, text: str, size: float = 13) -> None:
        if self.room.height < UNDER_A_HEADING + size:
            self.turn()
        self.room = self.room.below(3)
        self.paragraph(text, size=size, bold=True, color=ACCENT)

    def paragraph(
        self, text: str, label: str = "", size: float = SIZE, bold: bool = False, color: str = INK
    ) -> None:
        """Write a paragraph, with a `label` in the margin beside its first line.

        No text gives none.
        """
        if not text:
            return
        indent = 0
        if label:
            indent = WORD_INDENT if len(label) > 2 else BULLET_INDENT
        lines = line_count(one_line(text), (self.room.width - indent) * MM, size, bold)
        line_height = size * LEADING / MM + 0.01  # a hair more, or rounding could cost a line
        if line_height * lines > self.room.height:
            self.turn()
        box, rest = self.room.cut_top(line_height * lines)
        margin, box = box.cut_left(indent)
        self.paper.text(box, text, size, bold=bold, color=color)
        self.paper.text(margin.top_part(line_height), label, size, color=GREY)
        self.room = rest.below(GAP)


BULLET = "•"


def guide(size: str, language: str, stars: bool = False) -> Printout:
    """Make the guide for a class that reads this language, with a note for parents in it."""
    return joined(_for_the_teacher(size, teachers_language(language), stars), _note(size, language))


def _note(size: str, language: str) -> Printout:
    """Make the page that pupils take home, in the class's language."""
    with speaking(language):
        paper = Paper(size, _("A note for parents"))
        prose = Prose(paper)
        prose.heading(_("A note for parents"), 16)
        for words in tracks.note_for_parents():
            prose.paragraph(words, size=12)
        paper.turn()
    return paper.finished()


def _for_the_teacher(size: str, language: str, stars: bool) -> Printout:
    """Make the guide itself: an overview, the script, and a filled-in worksheet."""
    with speaking(language):
        track = tracks.track_for(stars)
        paper = Paper(size, _("Teacher's guide"))
        prose = Prose(paper)
        _overview(prose, track, stars)
        prose.heading(_("What to say"), 16)
        for step in track.steps:
            if step.key == "exit":
                _exit_questions(prose, track, step)
            elif step.title:
                _step(prose, step)
        prose.turn()
        if stars:
            StarSheets(paper, is_key=True).write()
        else:
            _worked_sheet(paper, language)
    return paper.finished()


def _overview(prose: Prose, track: Track, stars: bool) -> None:
    """Write the objectives, the preparations, the plans and the mishaps."""
    prose.heading(_("Teacher's guide"), 20)
    prose.paragraph(track.title, size=12)
    prose.heading(_("Objectives"))
    for words in track.objectives:
        prose.paragraph(words, BULLET)
    prose.heading(_("What to prepare"))
    for number, words in enumerate(tracks.preparing(stars), 1):
        prose.paragraph(words, f"{number}.")
    prose.heading(_("Plans"))
    prose.paragraph(
        _(
            "The minutes are estimates for 28 pupils, and have not been timed with a real class. "
            "They leave no time for handing out tablets. If you run late, leave a step out."
        )
    )
    for plan in track.plans.values():
        _plan(prose, track, plan)
    prose.heading(_("If something goes wrong"))
    for words in tracks.mishaps():
        prose.paragraph(words, BULLET)


def _plan(prose: Prose, track: Track, plan: Plan) -> None:
    """Write a plan's steps with their minutes, in a paragraph for each school period."""
    prose.paragraph(plan.title, bold=True)
    steps = [step for step in track.taught(plan.left_out, plan.with_tablets) if step.title]
    periods = [steps]
    if plan.second_period:
        cut = [step.key for step in steps].index(plan.second_period)
        periods = [steps[:cut], steps[cut:]]
    for period in periods:
        listed = " · ".join(f"{step.title} ({minutes_of([step])})" for step in period)
        prose.paragraph(listed, label=minutes_text(minutes_of(period)))


def _step(prose: Prose, step: Step) -> None:
    """Write each slide with its notes. Notes that two slides share are given once, after both."""
    prose.heading(step.title)
    for slide, following in zip_longest(step.slides, step.slides[1:]):
        shown = f"{slide.heading} {slide.text}".format(name=_("a volunteer"))
        prose.paragraph(shown.strip(), _plan_label(slide), bold=True)
        if following is not None and (following.say, following.answer) == (slide.say, slide.answer):
            continue
        prose.paragraph(slide.say, _("You:"))
        prose.paragraph(slide.answer, _("Answer:"))
    prose.paragraph(step.misunderstanding, _("Watch for:"))


def _plan_label(slide: Slide) -> str:
    if TABLETS in slide.needs:
        return _("Tablets:")
    return _("Paper:") if PAPER in slide.needs else _("Screen:")


def _exit_questions(prose: Prose, track: Track, step: Step) -> None:
    """Write how to ask the closing questions, and then each with its answer."""
    prose.heading(step.title)
    for needs, label in ((TABLETS, _("Tablets:")), (PAPER, _("Paper:"))):
        prose.paragraph(next(slide.say for slide in step.slides if needs in slide.needs), label)
    for number, question in enumerate(track.questions, 1):
        prose.paragraph(question.text, f"{number}.", bold=True)
        choices = (f"{letter}: {text}" for letter, text in zip(ascii_uppercase, question.choices))
        prose.paragraph(" ".join(choices), " ")
        prose.paragraph(f"{ascii_uppercase[question.right]}. {question.why}", _("Answer:"))


def _worked_sheet(paper: Paper, language: str) -> None:
    """Add a worksheet that is filled in for the first of the four made-up pupils."""
    data = examples.four_pupils()
    exercise = Exercise(examples.TWO_NEIGHBORS, picks=str(data.pick_counts[0]))
    all_at_one_table = dict.fromkeys(data.people, 1)
    (answer_key,) = exercise.worked_out(data, groups=all_at_one_table).values()
    own_sheet(
        paper,
        group=_("A worked sheet, with made-up pupils"),
        names=list(answer_key.data.people),
        person=0,
        key=answer_key,
        deck=Deck(data, language),
        exercise=exercise,
    )
