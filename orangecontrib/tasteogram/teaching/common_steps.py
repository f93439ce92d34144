"""The steps that both tracks have."""

from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching.script import (
    PAPER,
    SURVEY,
    TABLETS,
    Activity,
    Plan,
    Question,
    SceneName,
    Slide,
    Step,
)


def opening() -> Slide:
    """The first slide of either track."""
    return Slide(
        SceneName.OPENING,
        minutes=2,
        heading=_("How does a video site know what you will like?"),
        text=_("Whom would you ask for a good film? Why them?"),
        say=aside("Collect guesses, and correct none of them yet."),
        answer=aside("We ask someone who likes what we like. A computer can do the same."),
        tablets=Activity.PICKING,
    )


def joining(on_tablets: float, on_paper: float, typing: float) -> Step:
    """The step in which pupils give their picks. The arguments are the minutes of its slides."""
    slides = [
        Slide(
            SceneName.CODE,
            minutes=on_tablets,
            heading=_("Join the survey."),
            say=aside(
                "Everyone answers alone, and types their own first name. A shared tablet is "
                "passed on after Send. Check the names on your phone while you wait."
            ),
            answer=aside(
                "A latecomer can still join at any later step. On another tablet or another day, "
                "pupils need their secret number. If no worksheet has it, let them write it down."
            ),
            tablets=Activity.PICKING,
            needs=(TABLETS,),
        ),
        Slide(
            SceneName.PICKING,
            minutes=on_paper,
            heading=_("Look at the cards."),
            text=_("Write the numbers on your worksheet. Do not look at anyone else's."),
            say=aside("Lay out a set of cards at each table, and hand out the worksheets."),
            tablets=Activity.PICKING,
            needs=(PAPER,),
        ),
        Slide(
            SceneName.REGISTER,
            minutes=typing,
            heading=_("When I call your name, read me your numbers."),
            say=aside(
                "Type a line for each pupil. The others can go on with their worksheets meanwhile."
            ),
            tablets=Activity.PICKING,
            needs=(PAPER,),
        ),
    ]
    return Step("join", _("Joining"), slides)


def own_lists() -> list[Slide]:
    """The slide at which pupils see their lists: one for tablets, and one for paper."""
    return [
        Slide(
            SceneName.OWN_LISTS,
            minutes=2,
            heading=_("What did you get?"),
            text=_("Tap your name on the tablet. Would you try the first one?"),
            say=aside(
                "Give them a minute. Your phone lists the clearest examples first: ask one of "
                "those pupils to volunteer, rather than asking for hands."
            ),
            tablets=Activity.LISTS,
            needs=(TABLETS,),
        ),
        Slide(
            SceneName.LIST_SLIPS,
            minutes=2,
            heading=_("What did you get?"),
            text=_("Read your slip. Would you try the first one?"),
            say=aside(
                "Hand out the Slips from Print Kit. The next slide takes the clearest example. "
                "If that pupil would rather not, press Another Volunteer."
            ),
            tablets=Activity.LISTS,
            needs=(PAPER,),
        ),
    ]


def bubble() -> Step:
    """The step about the filter bubble."""
    slides = [
        Slide(
            SceneName.FOLLOWING,
            minutes=2,
            heading=_("What if we only ever took what is recommended?"),
            text=_("The computer can play that out, round after round."),
            say=aside("This is a simulation, and not a forecast. Collect guesses."),
        ),
        Slide(
            SceneName.BUBBLE,
            minutes=5,
            heading=_("Two feeds, early and late"),
            say=aside(
                "Compare the columns: how many different cards come with the recommender, and "
                "how many without? Who decides how much surprise you get?"
            ),
            answer=aside(
                "Whoever makes the recommender does. We can also look for things ourselves."
            ),
        ),
    ]
    wrong = aside(
        "“A bubble shows bad things.” It shows what you like; the loss is what it leaves out."
    )
    return Step("bubble", _("The filter bubble"), slides, misunderstanding=wrong)


def leaving(questions: list[Question]) -> list[Step]:
    """The last steps: the exit questions, deleting the survey, and the farewell."""
    slides = [
        Slide(
            SceneName.ASKING,
            minutes=3,
            heading=_("Five questions, on your tablet"),
            text=_("The big screen shows only what the whole class answered."),
            say=aside(
                "There are no marks, and no page shows who answered what. Next ends the questions."
            ),
            tablets=Activity.QUESTIONS,
            needs=(TABLETS,),
        )
    ]
    hands = aside("Eyes closed, and hands up for A, for B and for C. Type the counts, if you wish.")
    for number, each in enumerate(questions):
        right = f"{each.choices[each.right]} {each.why}"
        slides += [
            Slide(
                SceneName.HANDS,
                minutes=1,
                heading=each.text,
                say=hands,
                answer=right,
                needs=(PAPER,),
                number=number,
            ),
            Slide(
                SceneName.TOTALS,
                minutes=0.6,
                heading=each.text,
                text=each.why,
                answer=right,
                number=number,
            ),
        ]
    deleting = Slide(
        SceneName.DELETING,
        minutes=1,
        heading=_("Our answers are on this computer only. Shall we delete them?"),
        text=_("Who else knows what you pick? Can you ask them to delete it?"),
        say=aside(
            "Let a pupil press the button. To print slips or to go on another day, keep the "
            "survey, and delete it later in Class Survey."
        ),
        answer=aside(
            "Video, music and shopping sites keep what we pick. Many let us see and delete it."
        ),
        needs=(SURVEY,),
    )
    return [
        Step("exit", _("Five exit questions"), slides),
        Step("delete", _("Deleting the survey"), [deleting]),
        Step(
            "end",
            "",
            [
                Slide(
                    SceneName.END,
                    minutes=0,
                    heading=_("Thank you!"),
                    say=aside("Esc leaves the full screen."),
                )
            ],
        ),
    ]


def plans(not_in_one: set[str], not_on_paper: set[str], second_period: str) -> dict[str, Plan]:
    """The three plans. Each set has the keys of the steps that its plan leaves out."""
    return {
        "one": Plan(aside("One period, with tablets"), left_out=frozenset(not_in_one)),
        "two": Plan(aside("Two periods, with tablets"), frozenset(), second_period=second_period),
        "paper": Plan(
            aside("Two periods, no tablets"),
            frozenset(not_on_paper),
            with_tablets=False,
            second_period=second_period,
        ),
    }
