"""What the widgets that can overrule the data's threshold share."""

from typing import NamedTuple

from Orange.widgets.settings import Setting

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.views.threshold import ThresholdControl


class OwnThreshold(NamedTuple):
    """It holds only until the data comes with another threshold: the last change wins."""

    value: float | None
    instead_of: float | None

    def applied(self, data: Preferences) -> Preferences:
        if self.value is None or self.instead_of not in (None, data.threshold):
            return data
        return data.with_threshold(self.value) if data.fits_threshold(self.value) else data


class ThresholdWidget(CostlyWidget, openclass=True):  # type: ignore[call-arg]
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
        self.changed()

    def show_threshold(self, data: Preferences | None, given: float = 0) -> None:
        """`data` has the threshold that was used, and `given` is the one that it came with."""
        self.threshold_control.show_for(data)
        if data is not None and data.rated:
            self.threshold, self.instead_of = (
                None if data.threshold == given else data.threshold,
                given,
            )
