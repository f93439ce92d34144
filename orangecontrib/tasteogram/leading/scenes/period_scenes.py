"""The scenes that end and begin a period. They speak only of the slides that this plan has."""

from collections.abc import Iterable

from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import PlaceInPlan
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SlideContext
from orangecontrib.tasteogram.teaching.common_steps import closing
from orangecontrib.tasteogram.teaching.script import Sticker, periods_of, slides_of


def end_of_first(context: SlideContext) -> Scene:
    """Say what is to come, and show what each pupil has got in this period."""
    second_period = slides_of(periods_of(context.place.steps)[-1])
    teaser = next((slide.teaser for slide in second_period if slide.teaser), "")
    if keepsakes := _keepsakes(context.place):
        text = "\n".join([teaser, _("This is yours now:")]).strip()
        return context.scene(View.STICKERS, keepsakes, text=text)
    return context.scene(text=teaser)


def recap(context: SlideContext) -> Scene:
    """Show what the class did in the first period."""
    first_period = periods_of(context.place.steps)[0]
    if recalled := _each_once(slide.recap for slide in slides_of(first_period)):
        return context.scene(View.STICKERS, recalled)
    return context.scene()


def end(context: SlideContext) -> Scene:
    return context.scene(text=_yours_text(context.place))


def farewell(place: PlaceInPlan) -> Scene:
    """The last slide for a class that has just deleted its survey, and so has no other slides."""
    slide = closing()
    text = " ".join([_("Our answers have been deleted."), _yours_text(place)]).strip()
    return Scene(slide.heading, text, View.STICKERS, slide.stickers)


def _yours_text(place: PlaceInPlan) -> str:
    if things := [each.caption for each in _keepsakes(place)]:
        return _("Today you got {things}. Tell someone at home!").format(things=listing(things))
    return ""


def _keepsakes(place: PlaceInPlan) -> tuple[Sticker, ...]:
    return _each_once(slide.keepsake for slide in slides_of(place.period))


def _each_once(stickers: Iterable[Sticker | None]) -> tuple[Sticker, ...]:
    return tuple(dict.fromkeys(filter(None, stickers)))
