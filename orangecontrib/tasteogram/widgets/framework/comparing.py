"""What the widgets that take data and several recommenders share."""

from Orange.data import Table
from Orange.widgets.widget import Input, MultiInput

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.wires import input_setter


class ComparingWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    """It keeps the data in `table`, and the recommenders in `methods`, in the wires' order."""

    class Inputs:
        data = Input(_("Data"), Table)
        recommender = MultiInput(_("Recommender"), Recommender, filter_none=True)

    table: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    def __init__(self) -> None:
        super().__init__()
        self.methods: list[Recommender] = []

    @Inputs.recommender
    def set_recommender(self, index: int, method: Recommender) -> None:
        self.methods[index] = method

    @Inputs.recommender.insert
    def insert_recommender(self, index: int, method: Recommender) -> None:
        self.methods.insert(index, method)

    @Inputs.recommender.remove
    def remove_recommender(self, index: int) -> None:
        del self.methods[index]
