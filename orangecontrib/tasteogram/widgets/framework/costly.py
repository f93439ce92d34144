"""Apply Automatically, for the widgets whose work can take long."""

from Orange.widgets import gui
from Orange.widgets.settings import Setting

from orangecontrib.tasteogram.widgets.framework.base import TasteWidget


class CostlyWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    """A widget with an Apply button. Its controls call `request_compute`, and not `compute`."""

    auto_apply = Setting(True, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        gui.auto_apply(self.buttonsArea, self, "auto_apply", commit=self.commit)

    def handleNewSignals(self) -> None:
        self.request_compute()

    def request_compute(self) -> None:
        """Compute now if Apply Automatically is ticked, or else when Apply is pressed."""
        self.commit.deferred()

    @gui.deferred
    def commit(self) -> None:
        """Orange's Apply button calls this."""
        self.compute()
