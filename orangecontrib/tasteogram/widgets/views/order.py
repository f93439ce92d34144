"""The control that says what lists of predicted ratings go by."""

from collections.abc import Callable

from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice


def order_choice(box: QWidget, widget: QWidget, callback: Callable[[], None]) -> None:
    """For the widget's setting `order`."""
    options = RatingMethod.allowed()["order"].options
    tip = _("The highest predicted ratings are often for what only a few have rated.")
    combo = add_choice(box, widget, "order", options, callback=callback)
    combo.setToolTip(tip)
    combo.setAccessibleName(RatingMethod.caption("order"))
