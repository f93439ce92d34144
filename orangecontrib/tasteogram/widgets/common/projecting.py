"""How the lists that a workflow shows reach Class Survey, and so the tablets."""

from orangecontrib.tasteogram import i18n
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.widgets.base import TasteWidget


def project(widget: TasteWidget, lists: ShownLists | None, looked_at: bool = False) -> None:
    """Of several widgets' lists, the tablets follow those that were last `looked_at`."""
    shown = _shown(widget)
    others = {key: value for key, value in shown.items() if key != id(widget)}
    new = {id(widget): lists} | others if looked_at else shown | {id(widget): lists}
    if list(new.items()) != list(shown.items()):
        widget.share("lists", tuple(new.items()))


def projector_of(widget: TasteWidget) -> Projector:
    shown = _shown(widget)
    return Projector(tuple(filter(None, shown.values())), widget.hide_names, i18n.language())


def _shown(widget: TasteWidget) -> dict[int, ShownLists | None]:
    return dict(widget.shared("lists", ()))
