"""The two tracks, and what a teacher needs around either of them."""

from functools import cache

from orangecontrib.tasteogram.i18n import ENGLISH, _, speaking
from orangecontrib.tasteogram.teaching.favourites import favourites
from orangecontrib.tasteogram.teaching.script import Activity, Track
from orangecontrib.tasteogram.teaching.stars import stars


def track_for(has_stars: bool) -> Track:
    return stars() if has_stars else favourites()


@cache
def activity_at(
    has_stars: bool, key: str, left_out: tuple[str, ...], with_tablets: bool
) -> Activity:
    """What the tablets do at the slide with this key.

    It is cached, as each asks every two seconds.
    """
    with speaking(ENGLISH):  # no words are wanted
        track = track_for(has_stars)
    _step, slide = track.place_of(key, track.taught(set(left_out), with_tablets))
    return slide.tablets


def preparing(has_stars: bool) -> list[str]:
    """What the teacher does before the lesson, step by step."""
    cards = _(
        "Use 50 to 70 cards, and let everyone pick the same number, such as 7 of 60. If many "
        "share nothing, use fewer cards or more picks. If all share a lot, use more cards."
    )
    printing = _(
        "In Print Kit, press Save PDF, and print it. With no tablets, print the Blind test "
        "and the Slips there between the two periods."
    )
    if has_stars:
        cards = _("There too, choose “Gives 1 to 5 stars”. Use cards that most pupils know.")
        printing = _(
            "In Print Kit, press Save PDF. Copy its three worksheets for each pupil. With no "
            "tablets, print the Slips there between the two periods."
        )
    return [
        _(
            "In Orange, choose Help > Example Workflows, and open the lesson. To try it alone, "
            "double-click Lesson and press Rehearse."
        ),
        _(
            "In Class Survey, keep the cartoons or press Use a Folder of Pictures. Beside Class, "
            "press New, type a name, press Tab and paste the class list."
        ),
        cards,
        printing,
        _("Choose File > Save, and open that file on the day."),
        _(
            "In Lesson, choose a plan and press Pair My Phone. Do that in the classroom, before "
            "the pupils come: if the phone opens the page, tablets on the same Wi-Fi will too. "
            "Turn off the phone's auto-lock for the lesson."
        ),
        _(
            "Press Start the Lesson. Next is the space bar, the right arrow, a clicker or your "
            "phone. Esc stops, and the lesson goes on from there on another day."
        ),
    ]


def mishaps() -> list[str]:
    """What to do when something goes wrong."""
    return [
        _("A pupil who is away is in no result, and can answer another day."),
        _(
            "A pupil who shares no pick gets neighbors and a list like everyone else, and no slide "
            "says so. Their neighbors are the next three in the alphabet; if pupils might notice "
            "that, use Hide names. Your phone tells you who it is. Say to all that zeros are "
            "fine: people with other tastes are how we hear of something new."
        ),
        _(
            "Friends who pick the same cards have nothing new for each other, so class "
            "favourites fill their lists."
        ),
        _("If the tablets cannot connect, press Esc and choose the plan with no tablets."),
        _(
            "To show no names, tick Hide names before you print, so that the worksheets have "
            "animals too. Print Kit's Secret animals tell each pupil theirs."
        ),
    ]


def note_for_parents() -> list[str]:
    return [
        _(
            "In this lesson, we find out how video, music and shopping sites choose what to show "
            "us. Each pupil chooses favourites from a set of cards. We compare our choices, on "
            "paper and with a computer, and work out what each of us might like."
        ),
        _(
            "Pupils' names and choices are shown to the class, and are kept on the teacher's "
            "computer. They are not sent to any website, and nobody needs an account. They can "
            "be deleted after the lesson."
        ),
        _(
            "At home, you might open a video site together, and ask: why are we shown this? "
            "What are we not shown?"
        ),
    ]
