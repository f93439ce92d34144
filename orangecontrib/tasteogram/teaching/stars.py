"""The track for ages 14 to 17: pupils give stars, do three short sums, and meet their own data."""

from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching import common_steps, feed_steps
from orangecontrib.tasteogram.teaching.examples import BLANKS
from orangecontrib.tasteogram.teaching.script import (
    BLIND_STEP,
    FEED_STEP,
    LISTS_STEP,
    Activity,
    Question,
    SceneName,
    Slide,
    Step,
    Sticker,
    Track,
    Word,
)


def stars() -> Track:
    """Make the track, in the language that is spoken now."""
    questions = _questions()
    return Track(
        title=aside("Stars, for ages 14 to 17"),
        objectives={
            "ruler": aside("Pupils can turn items into points, and measure how alike two are."),
            "ratings": aside("Pupils can predict a rating from the people who rate alike."),
            "factors": aside(
                "Pupils can multiply two profiles, and know that learning is lowering an error."
            ),
            "aims": aside(
                "Pupils know that a feed has an aim, and can argue about who should choose it."
            ),
            FEED_STEP: aside(
                "Pupils know that a feed learns from their taps, and narrows what they see."
            ),
            BLIND_STEP: aside(
                "Pupils know that a recommender can be tested, and why the test must be blind."
            ),
        },
        steps=[
            Step("idea", _("A question to open with"), [common_steps.opening()]),
            common_steps.joining(on_tablets=8, on_paper=6, typing=12),
            _ruler(),
            _ratings(),
            _factors(),
            _whole_class(),
            *common_steps.between_periods_on_paper(),
            common_steps.blind_test(),
            common_steps.own_lists(),
            *common_steps.between_periods_with_tablets(),
            _why(),
            _taste_map(),
            feed_steps.first_feed(),
            feed_steps.bursting(),
            feed_steps.aiming(),
            *common_steps.leaving(questions),
        ],
        questions=questions,
        plans=common_steps.plans(
            not_in_one={"ruler", "factors", BLIND_STEP, "map", "burst", "exit"}
        ),
        words=[
            Word(aside("Prediction"), aside("The stars that the computer expects you to give.")),
            Word(
                aside("Profile"),
                aside(
                    "A few numbers that stand for a person's taste, or for what an item is like."
                ),
                "factors",
            ),
            *common_steps.common_words(),
        ],
        easier_task=aside(
            "In the grid of ratings, find by eye who rates most like Ana. Take that one person's "
            "rating as the prediction."
        ),
        harder_task=aside(
            "The feed gives a point for Watch and takes one for Skip. Invent a rule that keeps "
            "people watching and still shows five topics in twelve clips. Try it on your own strip."
        ),
    )


def _ruler() -> Step:
    """Pupils measure how alike items are, as distances between points."""
    slides = [
        Slide(
            SceneName.MEASURING,
            minutes=4,
            heading=_("Someone enjoyed knitting this monkey. What should they knit next?"),
            text=_("On the sheet “By ruler”, draw each pattern as a point, and measure."),
            say=aside("Take guesses first. Step 3 of the sheet is for those who finish early."),
            hand_out=aside("The sheet “By ruler”, and rulers."),
        ),
        Slide(
            SceneName.RULER,
            minutes=1,
            heading=_("Alike means near."),
            say=aside("Two are equally near. What if being an animal counted double?"),
            answer=aside(
                "The zebra and the jumper are 1 away, and the gloves √2. Counted double, the "
                "jumper is 2 away, and the zebra wins."
            ),
        ),
    ]
    wrong = aside("“The distance is a fact.” Someone chose the attributes, and what each counts.")
    return Step("ruler", _("By ruler"), slides, misunderstanding=wrong)


def _ratings() -> Step:
    """Pupils predict a rating from the nearest raters."""
    task = Slide(
        SceneName.GRID,
        minutes=5,
        heading=_("How would they rate what they have not seen?"),
        text=_("On the sheet “Fill in the ratings”, work out one of the two green cells."),
        say=aside(
            "The pupils in this grid are made up. Work out the first distance together. Then give "
            "one blank to each half of the class."
        ),
        hand_out=aside("The sheet “Fill in the ratings”."),
        recap=Sticker("sheet", _("We predicted a rating by hand.")),
    )
    cells = [
        Slide(
            SceneName.CELL,
            minutes=0.5,
            heading=_("Ask the two who rate the most alike."),
            say=aside("Who has the same? Why do we not ask everyone?"),
            answer=aside("Everyone's average would be the same prediction for us all."),
            number=number,
        )
        for number in range(len(BLANKS))
    ]
    wrong = aside("“A blank is a 0.” A blank is not known, and is left out of every sum.")
    return Step("ratings", _("Fill in the ratings"), [task, *cells], misunderstanding=wrong)


def _factors() -> Step:
    """Pupils multiply profiles, and see how lowering the error is learning."""
    slides = [
        Slide(
            SceneName.PROFILES,
            minutes=4,
            heading=_("Can two numbers describe a taste?"),
            text=_(
                "On the sheet “Hidden tastes”, work out one row of step 1. Then add up the "
                "errors with three classmates."
            ),
            say=aside(
                "A profile says how much romance and action a film has, or a person wants. Give "
                "each of four pupils one row. Steps 2 and 3 are for those who finish early."
            ),
            stickers=(Sticker("count"), Sticker("sheet")),
            hand_out=aside("The sheet “Hidden tastes”."),
        ),
        Slide(
            SceneName.PRODUCT,
            minutes=1,
            heading=_("Our first guess, and its error"),
            say=aside("Which one number would you change, so that the error falls?"),
            answer=aside("The largest miss is Bor's, so lowering one of his numbers helps a lot."),
        ),
        Slide(
            SceneName.PRODUCT,
            minutes=1,
            heading=_("The computer changes all the numbers, a little at a time."),
            say=aside("It now fits the four ratings. Does that make the other cells right?"),
            answer=aside("No. Only ratings that it has never seen can tell us that."),
            number=1,
        ),
    ]
    wrong = aside("“The computer knows what romance is.” It finds numbers; we give them names.")
    return Step("factors", _("Hidden tastes"), slides, misunderstanding=wrong)


def _whole_class() -> Step:
    """The class sees who rates alike."""
    slide = Slide(
        SceneName.CLASS,
        minutes=2,
        heading=_("Our class: lines join each of us to the three who rate the most alike."),
        say=aside("Find yourself. Nobody told the computer about groups: where do they come from?"),
        answer=aside("Pupils who rated alike are joined, and so are drawn together."),
        keepsake=common_steps.own_neighbors(),
        recap=common_steps.found_neighbors(),
    )
    wrong = aside("“More lines is better.” Lines are about cards, and not about friends.")
    return Step("class", _("The whole class"), [slide], misunderstanding=wrong)


def _why() -> Step:
    """A volunteer's predictions are shown."""
    predicted = Slide(
        SceneName.PREDICTED,
        minutes=2.5,
        heading=_("What {name} might give, from our own stars"),
        say=aside("Ask the volunteer how many stars they would really give."),
        answer=aside("With so few ratings, a miss of about one star is usual."),
        tablets=Activity.LISTS,
        needs=(LISTS_STEP,),
        teaser=common_steps.why_teaser(),
    )
    return Step("why", _("Why these cards?"), [predicted])


def _taste_map() -> Step:
    """The class names the two hidden tastes that the computer finds in its own stars."""
    slide = Slide(
        SceneName.TASTE_MAP,
        minutes=4,
        heading=_("Our own hidden tastes. What would you call A, B, C and D?"),
        text=_("The computer gave each card two numbers, from our stars alone."),
        say=aside(
            "Cards that the same pupils like are near each other. What do those near A have that "
            "those near B do not? And C and D? Write the best names on the board."
        ),
        answer=aside(
            "There is no right name. The computer found only numbers, and with one class's "
            "ratings a direction may be mere luck."
        ),
    )
    return Step("map", _("Our hidden tastes"), [slide])


def _questions() -> list[Question]:
    return [
        Question(
            text=_("Two items are near each other as points. What does that tell us?"),
            choices=(_("Both are good."), _("Their attributes are alike."), _("Both are popular.")),
            right=1,
            why=_("A distance compares only the attributes that were chosen."),
        ),
        Question(
            text=_("Your two nearest raters gave a film 4 and 2 stars. What is predicted for you?"),
            choices=(_("3 stars."), _("4 stars."), _("6 stars.")),
            right=0,
            why=_("It is their average."),
        ),
        Question(
            text=_("What does a blank in the grid mean?"),
            choices=(_("0 stars."), _("The person dislikes it."), _("We do not know.")),
            right=2,
            why=_("Blanks are what a recommender tries to fill."),
        ),
        Question(
            text=_(
                "A person is (1, 2) and a film is (3, 1). Multiply in pairs and add: what is it?"
            ),
            choices=(_("7 stars."), _("5 stars."), _("3 stars.")),
            right=1,
            why="1 × 3 + 2 × 1 = 5",
        ),
        Question(
            text=_("How can we find out whether predictions are good?"),
            choices=(
                _("Compare them with ratings that the computer has not seen."),
                _("Compare them with the ratings that it learned from."),
                _("A computer is always right."),
            ),
            right=0,
            why=_("Anyone can repeat what they have seen."),
        ),
    ]
