"""What Recommendations says of a class, and what it says of any other data."""

from typing import NamedTuple

from orangecontrib.tasteogram.i18n import _


class Wording(NamedTuple):
    people: str
    everyone: str
    find: str
    fill: str
    click: str
    back: str
    what_if: str
    trial: str


def wording(is_class: bool) -> Wording:
    if is_class:
        return Wording(
            _("Pupils"),
            _("The whole class"),
            _("Find a pupil…"),
            _("Fill with class favourites"),
            _("Click a pupil to see why."),
            _("← All pupils"),
            _("What if? Click one of the pupil's cards to take it away, or add a pick."),
            _("This is only a trial. The class's data has not changed."),
        )
    return Wording(
        _("People"),
        _("All on one screen"),
        _("Find a person…"),
        _("Fill with popular items"),
        _("Click a person to see why."),
        _("← All people"),
        _("What if? Click one of the person's items to take it away, or add a pick."),
        _("This is only a trial. The data has not changed."),
    )
