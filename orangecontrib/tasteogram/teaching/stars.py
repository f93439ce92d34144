"""The track for ages 14 to 17: pupils give stars, and work three methods by hand."""

from orangecontrib.tasteogram.i18n import _, aside
from orangecontrib.tasteogram.teaching import common_steps
from orangecontrib.tasteogram.teaching.examples import BLANKS
from orangecontrib.tasteogram.teaching.script import (
    Activity,
    Question,
    SceneName,
    Slide,
    Step,
    Track,
)


def stars() -> Track:
    """Make the track, in the language that is spoken now."""
    questions = _questions()
    return Track(
        title=aside("Stars, for ages 14 to 17"),
        objectives=[
            aside("Pupils can turn items into points, and measure how alike two are."),
            aside("They can predict a rating from the people who rate alike."),
            aside("They can multiply two profiles, and know that learning is lowering an error."),
            aside("They know that their ratings are data, which changes what they are shown."),
        ],
        steps=[
            Step("idea", _("A question to open with"), [common_steps.opening()]),
            common_steps.joining(on_tablets=8, on_paper=7, typing=12),
            _ruler(),
            _ratings(),
            _factors(),
            _lists(),
            common_steps.bubble(),
            *common_steps.leaving(questions),
        ],
        questions=questions,
        plans=common_steps.plans(
            not_in_one={"factors", "bubble"}, not_on_paper={"bubble"}, second_period="factors"
        ),
    )


def _ruler() -> Step:
    """Pupils measure how alike items are, as distances between points."""
    slides = [
        Slide(
            SceneName.MEASURING,
            minutes=7,
            heading=_("Which pattern is the most like the monkey?"),
            text=_("On the sheet “By ruler”, draw each pattern as a point, and measure."),
            say=aside("Someone enjoyed knitting the monkey. What should they knit next?"),
        ),
        Slide(
            SceneName.RULER,
            minutes=2,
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
        minutes=10,
        heading=_("How would they rate what they have not seen?"),
        text=_("On the sheet “Fill in the ratings”, work out two of the blanks."),
        say=aside("The pupils in this grid are made up. Work out the first distance together."),
    )
    cells = [
        Slide(
            SceneName.CELL,
            minutes=2,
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
            minutes=14,
            heading=_("Can two numbers describe a taste?"),
            text=_(
                "On the sheet “Hidden tastes”, multiply the profiles and add up the errors. "
                "Then change one number, so that the error falls."
            ),
            say=aside("A profile says how much romance and action a film has, or a person wants."),
        ),
        Slide(
            SceneName.PRODUCT,
            minutes=4,
            heading=_("Our first guess, and its error"),
            say=aside("Who has the lowest error after one change? Which number did you change?"),
            answer=aside("The largest miss is Bor's, so lowering one of his numbers helps a lot."),
        ),
        Slide(
            SceneName.PRODUCT,
            minutes=4,
            heading=_("The computer changes all the numbers, a little at a time."),
            say=aside("It now fits the four ratings. Does that make the other cells right?"),
            answer=aside("No. Only ratings that it has never seen can tell us that."),
            number=1,
        ),
    ]
    wrong = aside("“The computer knows what romance is.” It finds numbers; we give them names.")
    return Step("factors", _("Hidden tastes"), slides, misunderstanding=wrong)


def _lists() -> Step:
    """Pupils get their own lists, and a volunteer's predictions are shown."""
    predicted = Slide(
        SceneName.PREDICTED,
        minutes=3,
        heading=_("What {name} might give, from our own stars"),
        say=aside(
            "The computer asked those who rate alike, as on the sheet, and allowed for strict "
            "raters. Ask the volunteer how many stars they would really give."
        ),
        answer=aside("With so few ratings, a miss of about one star is usual."),
        tablets=Activity.LISTS,
    )
    return Step("lists", _("Own lists, and why"), [*common_steps.own_lists(), predicted])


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
