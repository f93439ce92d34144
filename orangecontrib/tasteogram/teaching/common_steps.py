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
    return Slide(
        SceneName.OPENING,
        2,
        _("How does a video site know what you will like?"),
        _("Whom would you ask for a good film? Why them?"),
        aside("Collect guesses, and correct none of them yet."),
        aside("We ask someone who likes what we like. A computer can do the same."),
        Activity.PICKING,
    )


def joining(on_tablets: float, on_paper: float, typing: float) -> Step:
    """With the minutes for each."""
    slides = [
        Slide(
            SceneName.CODE,
            on_tablets,
            _("Join the survey."),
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
            on_paper,
            _("Look at the cards."),
            _("Write the numbers on your worksheet. Do not look at anyone else's."),
            aside("Lay out a set of cards at each table, and hand out the worksheets."),
            tablets=Activity.PICKING,
            needs=(PAPER,),
        ),
        Slide(
            SceneName.REGISTER,
            typing,
            _("When I call your name, read me your numbers."),
            say=aside(
                "Type a line for each pupil. The others can go on with their worksheets meanwhile."
            ),
            tablets=Activity.PICKING,
            needs=(PAPER,),
        ),
    ]
    return Step("join", _("Joining"), slides)


def own_lists() -> list[Slide]:
    return [
        Slide(
            SceneName.OWN_LISTS,
            2,
            _("What did you get?"),
            _("Tap your name on the tablet. Would you try the first one?"),
            aside(
                "Give them a minute. Your phone lists the clearest examples first: ask one of "
                "those pupils to volunteer, rather than asking for hands."
            ),
            tablets=Activity.LISTS,
            needs=(TABLETS,),
        ),
        Slide(
            SceneName.LIST_SLIPS,
            2,
            _("What did you get?"),
            _("Read your slip. Would you try the first one?"),
            aside(
                "Hand out the Slips from Print Kit. The next slide takes the clearest example. "
                "If that pupil would rather not, press Another Volunteer."
            ),
            tablets=Activity.LISTS,
            needs=(PAPER,),
        ),
    ]


def bubble() -> Step:
    slides = [
        Slide(
            SceneName.FOLLOWING,
            2,
            _("What if we only ever took what is recommended?"),
            _("The computer can play that out, round after round."),
            aside("This is a simulation, and not a forecast. Collect guesses."),
        ),
        Slide(
            SceneName.BUBBLE,
            5,
            _("Two feeds, early and late"),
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
    return Step("bubble", _("The filter bubble"), slides, wrong)


def leaving(questions: list[Question]) -> list[Step]:
    slides = [
        Slide(
            SceneName.ASKING,
            3,
            _("Five questions, on your tablet"),
            _("The big screen shows only what the whole class answered."),
            aside(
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
                1,
                each.text,
                say=hands,
                answer=right,
                needs=(PAPER,),
                number=number,
            ),
            Slide(SceneName.TOTALS, 0.6, each.text, each.why, answer=right, number=number),
        ]
    deleting = Slide(
        SceneName.DELETING,
        1,
        _("Our answers are on this computer only. Shall we delete them?"),
        _("Who else knows what you pick? Can you ask them to delete it?"),
        aside(
            "Let a pupil press the button. To print slips or to go on another day, keep the "
            "survey, and delete it later in Class Survey."
        ),
        aside("Video, music and shopping sites keep what we pick. Many let us see and delete it."),
        needs=(SURVEY,),
    )
    return [
        Step("exit", _("Five exit questions"), slides),
        Step("delete", _("Deleting the survey"), [deleting]),
        Step(
            "end",
            "",
            [Slide(SceneName.END, 0, _("Thank you!"), say=aside("Esc leaves the full screen."))],
        ),
    ]


def plans(not_in_one: set[str], not_on_paper: set[str], second_period: str) -> dict[str, Plan]:
    return {
        "one": Plan(aside("One period, with tablets"), frozenset(not_in_one)),
        "two": Plan(aside("Two periods, with tablets"), frozenset(), True, second_period),
        "paper": Plan(
            aside("Two periods, no tablets"), frozenset(not_on_paper), False, second_period
        ),
    }
