"""Apply Automatically, for the widgets whose work can take long."""

from Orange.widgets import gui
from Orange.widgets.settings import Setting

from orangecontrib.tasteogram.widgets.framework.base import TasteWidget


class CostlyWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    """Call `changed` for a new input or setting, and `compute` follows when the user wants it."""

    auto_apply = Setting(True, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        gui.auto_apply(self.buttonsArea, self, "auto_apply", commit=self.commit)

    def changed(self) -> None:
        self.commit.deferred()

    @gui.deferred
    def commit(self) -> None:
        self.compute()

    def compute(self) -> None:
        raise NotImplementedError
