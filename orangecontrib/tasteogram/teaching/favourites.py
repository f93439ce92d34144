"""The track for ages 9 to 13: pupils pick their favourites, and count what they share."""

from dataclasses import replace

from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching import common_steps
from orangecontrib.tasteogram.teaching.script import (
    BLIND_STEP,
    PAPER,
    SEVERAL_GROUPS,
    TABLETS,
    Activity,
    Question,
    SceneName,
    Slide,
    Step,
    Track,
)


def favourites() -> Track:
    """Make the track, in the language that is spoken now."""
    questions = _questions()
    return Track(
        title=aside("Favourites, for ages 9 to 13"),
        objectives=[
            aside("Pupils can find who has a similar taste, by counting shared picks."),
            aside("They can work out a recommendation from their neighbors' votes, and say why."),
            aside("They know that a recommender can be tested, and why the test must be blind."),
            aside(
                "They know that their picks are data, which changes what they and others are shown."
            ),
        ],
        steps=[
            _idea(),
            common_steps.joining(on_tablets=10, on_paper=5, typing=10),
            _my_table(),
            _whole_class(),
            _blind_test(),
            _lists(),
            common_steps.bubble(),
            *common_steps.leaving(questions),
        ],
        questions=questions,
        plans=common_steps.plans(
            not_in_one={"table", "bubble"}, not_on_paper={"bubble"}, second_period=BLIND_STEP
        ),
    )


def _idea() -> Step:
    """The opening, and the whole method on four made-up pupils."""
    # Each move's heading, what the teacher asks, and the answer.
    moves = [
        (
            _("Four made-up pupils picked four films each."),
            aside("Ana wants something new. Whom should she ask?"),
            "",
        ),
        (
            _("Ana and Bor have 3 films in common."),
            aside("How many does Ana share with Cvetka? And with Dev?"),
            aside("2 with Cvetka, and 1 with Dev."),
        ),
        (
            _("The more they share, the more alike their taste."),
            aside("Which two are the most like Ana?"),
            aside("Bor and Cvetka."),
        ),
        (
            _("The two who are most like Ana are her neighbors."),
            aside("Which of their films has Ana not picked?"),
            aside("Shrek and Coco."),
        ),
        (
            _("Each neighbor votes for the films that Ana lacks."),
            aside("Which film has the most votes? Why does Dev not vote?"),
            aside("Shrek has 2 and Coco 1. Dev is not one of her neighbors."),
        ),
        (
            _("The film with the most votes is recommended."),
            aside("What did we need to know about the films?"),
            aside("Nothing: only who picked what."),
        ),
    ]
    slides = [
        Slide(
            SceneName.FOUR,
            minutes=1,
            heading=heading,
            say=say,
            answer=answer,
            tablets=Activity.PICKING,
            number=move,
        )
        for move, (heading, say, answer) in enumerate(moves)
    ]
    wrong = aside("“The computer has watched the films.” It knows only who picked what.")
    return Step(
        "idea",
        _("The idea, with four pupils"),
        [common_steps.opening(), *slides],
        misunderstanding=wrong,
    )


def _my_table() -> Step:
    """Pupils find their neighbors at their table, on paper, and then check them."""
    counting = Slide(
        SceneName.COUNTING,
        minutes=20,
        heading=_("Who at your table is most like you?"),
        text=_("Tap your name on the tablet for your numbers. Work down to “Stop here”."),
        say=aside(
            "Each child reads out their numbers once, and the others write them down. Nobody "
            "votes yet: a list that has been worked out would spoil the blind test."
        ),
        tablets=Activity.OWN_PICKS,
        needs=(TABLETS,),
    )
    checking = Slide(
        SceneName.TABLE,
        minutes=3,
        heading=_("Do your arrows match?"),
        text=_("Tap your name on the tablet. It shows your neighbors at your table."),
        say=aside("If an arrow differs, count again together. Most often it is a tie."),
        tablets=Activity.TABLE_NEIGHBORS,
        needs=(TABLETS,),
    )
    checking_on_paper = Slide(
        SceneName.ANSWER_KEY,
        minutes=3,
        heading=_("Do your arrows match?"),
        text=_("Count once more. Your teacher has the answers."),
        say=aside(
            "Go round with the answer key: print the worksheets again in Print Kit, now that the "
            "picks are in, or read it there. Do not read it aloud."
        ),
        needs=(PAPER,),
    )
    wrong = aside(
        "“An arrow means that we are friends.” Arrows are about cards. Say so beforehand."
    )
    task = _("Count, circle and draw on your worksheet, down to “Stop here”.")
    on_paper = replace(counting, minutes=15, text=task, tablets=Activity.WAITING, needs=(PAPER,))
    slides = [counting, on_paper, checking, checking_on_paper]
    return Step("table", _("My table, on the worksheet"), slides, misunderstanding=wrong)


def _whole_class() -> Step:
    """The computer does the same for the whole class."""
    changed = Slide(
        SceneName.CHANGED,
        minutes=2,
        heading=_("Now the computer compares everyone with everyone."),
        text=_("Tap your name on the tablet. Are your neighbors the ones on your sheet?"),
        say=aside(
            "Why may your neighbors not be the ones on your sheet? Was your sheet wrong? "
            "Do not ask whose have changed."
        ),
        answer=aside(
            "The sheet was right for the table. With more pupils to choose from, most find "
            "someone who is at least as alike."
        ),
        tablets=Activity.CLASS_NEIGHBORS,
        needs=("table", SEVERAL_GROUPS, TABLETS),
    )
    changed_on_paper = replace(
        changed,
        text=_("Find your name. Is there a line to each of the neighbors on your sheet?"),
        tablets=Activity.WAITING,
        needs=("table", SEVERAL_GROUPS, PAPER),
    )
    whole = Slide(
        SceneName.CLASS,
        minutes=2,
        heading=_("Our class: lines join each of us to our neighbors."),
        text=_("Tap your name on the tablet to see your own neighbors."),
        say=aside("Find yourself. Nobody told the computer about groups: where do they come from?"),
        answer=aside("Pupils who picked alike are joined, and so are drawn together."),
        tablets=Activity.CLASS_NEIGHBORS,
        needs=(TABLETS,),
    )
    whole_on_paper = replace(whole, text="", tablets=Activity.WAITING, needs=(PAPER,))
    wrong = aside("“More lines is better.” Lines are about cards, and not about friends.")
    slides = [changed, changed_on_paper, whole, whole_on_paper]
    return Step("class", _("The whole class"), slides, misunderstanding=wrong)


def _blind_test() -> Step:
    """Pupils judge cards without knowing which are recommended.

    It comes before they see any list.
    """
    heading = _("Does it work? Let us test it.")
    why = aside("If we knew which cards are recommended, we might like them just for that.")
    slides = [
        Slide(
            SceneName.TEST,
            minutes=6,
            heading=heading,
            text=_(
                "Tap your name, and say which cards you would like. Some are recommended, some "
                "are class favourites and some are random. Nobody knows which."
            ),
            say=aside("Why must nobody know which is which?"),
            answer=why,
            tablets=Activity.TEST,
            needs=(TABLETS,),
        ),
        Slide(
            SceneName.SLIPS,
            minutes=8,
            heading=heading,
            text=_(
                "Tick the cards that you would like. Then unfold the foot, count, and tear it off."
            ),
            say=aside(
                "Hand out the Blind test from Print Kit. Why must nobody know which is which?"
            ),
            answer=why,
            tablets=Activity.TEST,
            needs=(PAPER,),
        ),
        Slide(
            SceneName.TALLIES,
            minutes=4,
            heading=_("Let us add up our likes."),
            say=aside(
                "Collect only the feet, which have no names. Mix them, and have them read out."
            ),
            tablets=Activity.TEST,
            needs=(PAPER,),
        ),
        Slide(
            SceneName.GUESS,
            minutes=2,
            heading=_("Which cards will we like the most?"),
            say=aside("Take a vote by hands, and choose the class's guess. Next ends the test."),
            tablets=Activity.TEST,
        ),
        Slide(
            SceneName.REVEAL,
            minutes=3,
            heading=_("Did it work?"),
            say=aside(
                "Did we guess right? Could the gap be luck? What if a thousand had answered?"
            ),
            answer=aside("A small gap can be luck. The more who answer, the surer we can be."),
        ),
    ]
    wrong = aside("“The longest bar has won.” A small gap in one class can be luck.")
    return Step(BLIND_STEP, _("The blind test"), slides, misunderstanding=wrong)


def _lists() -> Step:
    """Pupils get their own lists, and a volunteer's is explained."""
    slides = [
        Slide(
            SceneName.VOTING,
            minutes=8,
            heading=_("Let your neighbors vote."),
            text=_("Finish your worksheet. Which cards get the most votes?"),
            say=aside(
                "The sheet has the table's votes. The computer's list will have the whole class's."
            ),
            needs=("table",),
        ),
        *common_steps.own_lists(),
        Slide(
            SceneName.ARROWS,
            minutes=0.5,
            heading=_("The arrows point to the neighbors of {name}."),
            say=aside("Each of us has arrows like these. Why do they point just there?"),
        ),
        Slide(
            SceneName.WHY,
            minutes=0.5,
            heading=_("Why? These are the neighbors of {name}."),
            say=aside("Count the ticks."),
        ),
        Slide(
            SceneName.WHY,
            minutes=1,
            heading=_("Their votes make the list for {name}."),
            say=aside("Check the first card's votes together."),
            number=1,
        ),
        Slide(
            SceneName.WHAT_IF,
            minutes=1,
            heading=_("What if {name} asked more neighbors?"),
            say=aside("What changes? What if we all asked everyone?"),
            answer=aside("Then we would all get nearly the same: the class's favourites."),
        ),
        Slide(
            SceneName.CARD,
            minutes=1,
            heading=_("Who would like this card?"),
            say=aside(
                "Where are the stars? Let a pupil name one more card, and choose it on your phone. "
                "Stop there: over many cards, a child who never gets a tick would stand out."
            ),
            answer=aside(
                "Beside the ticks: a card is recommended to those whose neighbors picked it."
            ),
        ),
        Slide(
            SceneName.TOP_TEN,
            minutes=1,
            heading=_("What won?"),
            say=aside("Is your list the same as the top ten?"),
            answer=aside("No. The top ten is the same for everyone, and your list is yours."),
        ),
    ]
    voting, *others = slides
    # Once pupils have their lists, those stay on the tablets for the rest of the step.
    slides = [voting, *(replace(slide, tablets=Activity.LISTS) for slide in others)]
    wrong = aside(
        "“The first card is the best one.” It is the one that my neighbors picked the most."
    )
    return Step("lists", _("Own lists, and why"), slides, misunderstanding=wrong)


def _questions() -> list[Question]:
    return [
        Question(
            text=_("What did the computer need to know, to recommend a card?"),
            choices=(
                _("What the card is about."),
                _("Who picked which cards."),
                _("How old we are."),
            ),
            right=1,
            why=_("It never looked at the cards themselves."),
        ),
        Question(
            text=_("Imagine that Mia picked cards 1, 2 and 3. Who is the most like her?"),
            choices=(
                _("Leo, with 2, 3 and 9."),
                _("Zoe, with 3, 4 and 5."),
                _("Sam, with 4, 5 and 6."),
            ),
            right=0,
            why=_("They share two cards."),
        ),
        Question(
            text=_("Which card is recommended to you first?"),
            choices=(
                _("The one that you like the most."),
                _("The one that the whole class picked the most."),
                _("A new one, with the most votes from your neighbors."),
            ),
            right=2,
            why=_("Only your neighbors vote, and only for cards that you lack."),
        ),
        Question(
            text=_("How can we find out whether recommendations are good?"),
            choices=(
                _("Mix them with other cards, and count the likes."),
                _("Ask the people who made them."),
                _("A computer is always right."),
            ),
            right=0,
            why=_("That is a blind test."),
        ),
        Question(
            text=_("What can change your list?"),
            choices=(
                _("Nothing."),
                _("Only your own picks."),
                _("Your picks, and other people's."),
            ),
            right=2,
            why=_("Your neighbors' picks are the votes."),
        ),
    ]
