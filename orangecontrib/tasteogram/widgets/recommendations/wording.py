"""What Recommendations says of a class, and what it says of any other data."""

from typing import NamedTuple

from orangecontrib.tasteogram.i18n import _


class Wording(NamedTuple):
    """The texts that speak of pupils for a class, and of people for other data."""

    people: str
    everyone: str
    find: str
    fill: str
    click: str
    back: str
    what_if: str
    trial: str


def wording(is_class: bool) -> Wording:
    """The widget's words: of pupils and cards for a class, and of people and items otherwise."""
    if is_class:
        return Wording(
            people=_("Pupils"),
            everyone=_("The whole class"),
            find=_("Find a pupil…"),
            fill=_("Fill with class favourites"),
            click=_("Click a pupil to see why."),
            back=_("← All pupils"),
            what_if=_("What if? Click one of the pupil's cards to take it away, or add a pick."),
            trial=_("This is only a trial. The class's data has not changed."),
        )
    return Wording(
        people=_("People"),
        everyone=_("All on one screen"),
        find=_("Find a person…"),
        fill=_("Fill with popular items"),
        click=_("Click a person to see why."),
        back=_("← All people"),
        what_if=_("What if? Click one of the person's items to take it away, or add a pick."),
        trial=_("This is only a trial. The data has not changed."),
    )
