"""The threshold above which a rating is a pick, for the widgets that can overrule the data's."""

from typing import NamedTuple

from Orange.widgets.settings import Setting

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.views.threshold import ThresholdControl


class OwnThreshold(NamedTuple):
    """A threshold that was set in this widget, and the data's own at that time.

    The last change wins. So once the data comes with another threshold, this one lapses.
    """

    value: float | None
    instead_of: float | None

    def applied_to(self, data: Preferences) -> Preferences:
        """Give the data with this threshold, if that still holds and fits the data's scale."""
        has_lapsed = self.instead_of is not None and self.instead_of != data.threshold
        if self.value is None or has_lapsed or not data.fits_threshold(self.value):
            return data
        return data.with_threshold(self.value)


class ThresholdWidget(CostlyWidget, openclass=True):  # type: ignore[call-arg]
    """A subclass places `threshold_control`, and gives `own_threshold` to its job."""

    threshold: float | None = Setting(None, schema_only=True)
    instead_of: float | None = Setting(None, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.threshold_control = ThresholdControl()
        self.threshold_control.changed.connect(self.set_threshold)

    @property
    def own_threshold(self) -> OwnThreshold:
        return OwnThreshold(self.threshold, self.instead_of)

    def set_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        self.request_compute()

    def show_threshold(self, data: Preferences | None, given: float) -> None:
        """Show the threshold that `data` was used with, and save it if it is the widget's own.

        `given` is the threshold that the data came with.
        """
        self.threshold_control.show_for(data)
        if data is not None and data.rated:
            self.threshold = None if data.threshold == given else data.threshold
            self.instead_of = given

    def show_nothing(self, reason: str) -> None:
        self.threshold_control.show_for(None)
        super().show_nothing(reason)
