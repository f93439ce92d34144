"""The track for ages 9 to 13: pupils pick their favourites, and count what they share."""

from dataclasses import replace

from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching import common_steps, feed_steps
from orangecontrib.tasteogram.teaching.script import (
    BLIND_STEP,
    FEED_STEP,
    LISTS_STEP,
    PAPER,
    SEVERAL_GROUPS,
    TABLETS,
    Activity,
    Question,
    SceneName,
    Slide,
    Step,
    Sticker,
    Track,
    Word,
)


def favourites() -> Track:
    """Make the track, in the language that is spoken now."""
    questions = _questions()
    return Track(
        title=aside("Favourites, for ages 9 to 13"),
        objectives={
            "idea": aside("Pupils can find who has a similar taste, by counting shared picks."),
            "why": aside(
                "Pupils can work out a recommendation from their neighbors' votes, and say why."
            ),
            BLIND_STEP: aside(
                "Pupils know that a recommender can be tested, and why the test must be blind."
            ),
            FEED_STEP: aside(
                "Pupils know that a feed learns from their taps, and narrows what they see."
            ),
        },
        steps=[
            _idea(),
            common_steps.joining(on_tablets=8, on_paper=4, typing=10),
            _my_table(),
            _whole_class(),
            *common_steps.between_periods_on_paper(),
            common_steps.blind_test(),
            common_steps.own_lists(),
            *common_steps.between_periods_with_tablets(),
            _why(),
            feed_steps.first_feed(),
            feed_steps.bursting(),
            *common_steps.leaving(questions),
        ],
        questions=questions,
        plans=common_steps.plans(not_in_one={"table", BLIND_STEP, "exit"}),
        words=[
            Word(aside("Pick"), aside("A card that you chose as a favourite.")),
            Word(aside("Vote"), aside("A neighbor's pick that you did not pick yourself.")),
            *common_steps.common_words(),
        ],
        easier_task=aside(
            "Compare your cards with just three classmates. Who has the most in common with you? "
            "Name one card that they picked and you did not."
        ),
        harder_task=aside(
            "Change two of your picks, so that you get another neighbor. Then find picks that "
            "would put a card of your choice on a classmate's list. Could a seller do that?"
        ),
    )


def _idea() -> Step:
    """The opening, and the whole method on four made-up pupils."""
    # Each move's heading, what the teacher asks, and the answer.
    moves = [
        (
            _("Four made-up pupils picked four films each."),
            aside("Ana wants something new. Who should she ask?"),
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
            _("Each neighbor votes for the films that are new to Ana."),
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
            minutes=0.8,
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
        minutes=10,
        heading=_("Who at your table is most like you?"),
        text=_("Tap your name to see your table's numbers. Compare and count, to “Stop here”."),
        say=aside(
            "Seat pupils by these groups. Nothing is copied, and any tablet at a table shows all "
            "its numbers. Whoever has left a shared tablet behind types their secret number on "
            "another. Nobody votes yet: a list that has been worked out would spoil the blind test."
        ),
        tablets=Activity.TABLE_PICKS,
        needs=(TABLETS,),
        hand_out=aside("The worksheets, each to its pupil."),
        keepsake=common_steps.own_neighbors(),
    )
    counting_on_paper = Slide(
        SceneName.COUNTING,
        minutes=12,
        heading=counting.heading,
        text=_("Copy your numbers to your strip, and pass it round. Count, to “Stop here”."),
        say=aside(
            "Pupils tear off the strip with their numbers, and pass it to the left when you say "
            "so. The counts stay on each pupil's own sheet. Nobody votes yet: a list that has "
            "been worked out would spoil the blind test."
        ),
        needs=(PAPER,),
        keepsake=common_steps.own_neighbors(),
    )
    checking = Slide(
        SceneName.TABLE,
        minutes=2,
        heading=_("Do your arrows match?"),
        text=_("Tap your name on the tablet. It shows your neighbors at your table."),
        say=aside("If an arrow differs, count again together. Most often it is a tie."),
        tablets=Activity.TABLE_NEIGHBORS,
        needs=(TABLETS,),
        stickers=(Sticker("sheet"), Sticker("tablet")),
    )
    checking_on_paper = Slide(
        SceneName.ANSWER_KEY,
        minutes=2,
        heading=_("Do your arrows match?"),
        text=_("Count once more. Your teacher has the answers."),
        say=aside(
            "Go round with the answer key: print the worksheets again in Print Kit, now that the "
            "picks are in, or read it there. Do not read it aloud."
        ),
        needs=(PAPER,),
        stickers=(Sticker("sheet"), Sticker("count")),
    )
    wrong = aside(
        "“An arrow means that we are friends.” Arrows are about cards. Say so beforehand."
    )
    slides = [counting, counting_on_paper, checking, checking_on_paper]
    return Step("table", _("My table, on the worksheet"), slides, misunderstanding=wrong)


def _whole_class() -> Step:
    """The computer does the same for the whole class."""
    changed = Slide(
        SceneName.CHANGED,
        minutes=1.5,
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
        stickers=(Sticker("computer"), Sticker("friends")),
    )
    changed_on_paper = replace(
        changed,
        text=_("Find your name. Is there a line to each of the neighbors on your sheet?"),
        tablets=Activity.WAITING,
        needs=("table", SEVERAL_GROUPS, PAPER),
    )
    whole = Slide(
        SceneName.CLASS,
        minutes=1.5,
        heading=_("Our class: lines join each of us to our neighbors."),
        text=_("Tap your name on the tablet to see your own neighbors."),
        say=aside("Find yourself. Nobody told the computer about groups: where do they come from?"),
        answer=aside("Pupils who picked alike are joined, and so are drawn together."),
        tablets=Activity.CLASS_NEIGHBORS,
        needs=(TABLETS,),
        keepsake=common_steps.own_neighbors(),
        recap=common_steps.found_neighbors(),
    )
    whole_on_paper = replace(whole, text="", tablets=Activity.WAITING, needs=(PAPER,))
    wrong = aside("“More lines is better.” Lines are about cards, and not about friends.")
    slides = [changed, changed_on_paper, whole, whole_on_paper]
    return Step("class", _("The whole class"), slides, misunderstanding=wrong)


def _why() -> Step:
    """Pupils work out a list from their table's votes, and a volunteer's list is explained."""
    voting = Slide(
        SceneName.VOTING,
        minutes=6,
        heading=_("Where does a list come from? Let your neighbors vote."),
        text=_("Tap your name to see your neighbors' numbers. Finish your worksheet."),
        say=aside(
            "The sheet has the table's votes, and the computer's list has the whole class's, so "
            "they can differ. Of cards with equally many votes, any is right."
        ),
        tablets=Activity.TABLE_PICKS,
        needs=("table", TABLETS),
        stickers=(Sticker("friends"), Sticker("hands"), Sticker("sheet")),
    )
    voting_on_paper = replace(
        voting,
        text=_("Lay all the strips in the middle of the table. Finish your worksheet."),
        tablets=Activity.WAITING,
        needs=("table", PAPER),
    )
    explaining = [
        Slide(
            SceneName.ARROWS,
            minutes=0.5,
            heading=_("The arrows point to the neighbors of {name}."),
            say=aside("Each of us has arrows like these. Why do they point just there?"),
            teaser=common_steps.why_teaser(),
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
    # The lists are on the tablets while one is explained.
    explaining = [
        replace(slide, tablets=Activity.LISTS, needs=(LISTS_STEP,)) for slide in explaining
    ]
    wrong = aside(
        "“The first card is the best one.” It is the one that my neighbors picked the most."
    )
    return Step(
        "why", _("Why these cards?"), [voting, voting_on_paper, *explaining], misunderstanding=wrong
    )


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
            why=_("Only your neighbors vote, and only for cards that are new to you."),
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
