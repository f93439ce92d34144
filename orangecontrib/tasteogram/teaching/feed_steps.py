"""The steps with the feed: scrolling it, bursting its bubble, and choosing what it aims at.

Each has a slide for scrolling, on the tablets or by a show of hands, and then one with the strips.
"""

from dataclasses import replace

from orangecontrib.tasteogram.experiments.feed import Run
from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching.script import (
    FEED_STEP,
    PAPER,
    TABLETS,
    Activity,
    SceneName,
    Slide,
    Step,
    Sticker,
)


def first_feed() -> Step:
    """Half of the class gets the recommender and half gets chance, and nobody knows which."""
    both_truths = aside(
        "Usually both are true: a recommender works, and it narrows what we see. That is "
        "a filter bubble. If this class has none, ask how they tapped."
    )
    slides = [
        Slide(
            SceneName.FEED,
            minutes=5,
            heading=_("Here is your own feed."),
            text=_("Tap your name. Watch what you like, and skip the rest."),
            say=aside(
                "Do not tell them that half get a recommender and half get chance. The tablet "
                "asks each to guess at the end. Ask for silence until everyone has guessed."
            ),
            tablets=Activity.FEED,
            needs=(TABLETS,),
            stickers=(Sticker("feed"),),
            keepsake=Sticker("feed", _("your own feed")),
        ),
        Slide(
            SceneName.CLASS_FEED,
            minutes=4,
            heading=_("Hands up if you want to watch this."),
            say=aside(
                "If most hands go up, press Watch or the key 1, and otherwise Skip or 2. After "
                "eight clips, let the class foretell the next topic."
            ),
            needs=(PAPER,),
        ),
        Slide(
            SceneName.STRIPS,
            minutes=3,
            heading=_("Half of us had a recommender, and half had chance."),
            say=aside(
                "Each strip is one pupil's feed. Do not ask whose. Which half watched more? Which "
                "saw more topics? What did the other half never get to see?"
            ),
            answer=both_truths,
            tablets=Activity.OWN_STRIP,
            needs=(TABLETS,),
        ),
        Slide(
            SceneName.STRIPS,
            minutes=2,
            heading=_("What did our feed show us?"),
            say=aside("Did we watch more once it knew us? Which topics did it stop showing?"),
            answer=both_truths,
            needs=(PAPER,),
        ),
    ]
    wrong = aside(
        "“A bubble shows bad things.” It shows what you like; the loss is what it leaves out."
    )
    return Step(FEED_STEP, _("The feed"), slides, misunderstanding=wrong)


def bursting() -> Step:
    """Everyone has the recommender now, and tries to get more topics out of it."""
    on_tablets = Slide(
        SceneName.BURST,
        minutes=3,
        heading=_("Can you burst the bubble?"),
        text=_("Now everyone has the recommender. Tap your name, and try to see many topics."),
        say=aside(
            "Each pupil chooses a way. Under each clip, the tablet now says why it came. On a "
            "shared tablet, pupils need their secret number; your phone has it under To check."
        ),
        stickers=(Sticker("bubble"),),
    )
    strips = Slide(
        SceneName.BURST_STRIPS,
        minutes=2,
        heading=_("Did the bubble burst?"),
        say=aside("Which way brought more topics? What did that cost?"),
        answer=aside(
            "We get out by skipping things that we like, or by putting up with things that we "
            "may not. On a real site, we can also search for something ourselves."
        ),
    )
    slides = _later_run(Run.BURSTING, on_tablets, SceneName.CLASS_BURST, strips)
    wrong = aside("“It knows who I am.” It knows only what was tapped, and other taps change it.")
    return Step("burst", _("Bursting the bubble"), slides, misunderstanding=wrong)


def aiming() -> Step:
    """Older pupils choose what the feed aims at, and argue about who should."""
    on_tablets = Slide(
        SceneName.AIMS,
        minutes=3,
        heading=_("You own the site now. What should the feed aim at?"),
        text=_("Tap your name, and choose an aim. Then watch and skip as you really would."),
        say=aside("See to it that at least three pupils take each aim, or it cannot be shown."),
        stickers=(Sticker("scales"),),
    )
    strips = Slide(
        SceneName.AIMS_STRIPS,
        minutes=4,
        heading=_("Who should choose the aim: you, the site, or the law?"),
        say=aside(
            "Give each third of the class a side: the viewer, the site and the advertiser. Which "
            "aim does each want? Would a viewer notice which one was chosen?"
        ),
        answer=aside(
            "The taps were of the same kind, and only the aim differed. No aim is neutral, and "
            "today it is mostly the site that chooses."
        ),
    )
    slides = _later_run(Run.AIMING, on_tablets, SceneName.CLASS_AIMS, strips)
    wrong = aside("“The algorithm decides.” People chose what it aims at.")
    return Step("aims", _("Who chooses the aim?"), slides, misunderstanding=wrong)


def _later_run(run: Run, scrolling: Slide, by_hands: SceneName, strips: Slide) -> list[Slide]:
    """Make a later run's two slides for tablets, and the same two for a show of hands."""
    with_tablets = (FEED_STEP, TABLETS)
    on_paper = (FEED_STEP, PAPER)
    steering = Slide(
        by_hands,
        minutes=2.5,
        heading=scrolling.heading,
        say=aside(
            "Let the class choose by a show of hands, and then go on as with the first feed."
        ),
    )
    return [
        replace(scrolling, number=run, needs=with_tablets, tablets=Activity.FEED),
        replace(steering, number=run, needs=on_paper),
        replace(strips, number=run, needs=with_tablets, tablets=Activity.OWN_STRIP),
        replace(strips, number=run, needs=on_paper, minutes=2),
    ]
