"""What the widgets whose lists follow rules share: three inputs, and two controls."""

from collections.abc import Callable, Iterable

from AnyQt.QtWidgets import QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.rule_sources import RuleSources
from orangecontrib.tasteogram.signals.recommenders import rule_sources
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.wires import input_setter, limiting_table
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number


class RulesWidget(TasteWidget, openclass=True):  # type: ignore[call-arg]
    """Its job gets `rule_sources` and `new_places`. Call `offer_attributes` with each result."""

    class Inputs:
        candidates = Input(_("Candidates"), Table, explicit=True)
        people = Input(_("People"), Table, explicit=True)
        without = Input(_("Leave Out"), Table, explicit=True)

    new_places = Setting(0, schema_only=True)
    at_most = Setting(2, schema_only=True)
    capped = Setting("", schema_only=True)
    """The attribute of which a list has `at_most` items with one value; or "" for none."""

    candidates: Table | None = None
    people: Table | None = None
    without: Table | None = None
    set_without = input_setter(Inputs.without, "without")

    @Inputs.candidates
    def set_candidates(self, table: Table | None) -> None:
        self.candidates = limiting_table(self, "candidates", table)

    @Inputs.people
    def set_people(self, table: Table | None) -> None:
        self.people = limiting_table(self, "people", table)

    @property
    def rule_sources(self) -> RuleSources:
        caps = ((self.capped, self.at_most),) if self.capped else ()
        return rule_sources(self.candidates, self.people, self.without, caps)

    def add_rule_controls(self, box: QWidget, on_change: Callable[[], None]) -> None:
        places = add_number(box, self, "new_places", Range(0, 50), _("New items:"), on_change)
        tip = _("Places for what nobody has picked or rated yet. They are filled by attributes.")
        places.setToolTip(tip)

        self.cap_box = gui.vBox(box)
        add_number(self.cap_box, self, "at_most", Range(1, 50), _("At most:"), on_change)
        self.capped_list = narrow_list(letters=10)
        self.capped_list.setAccessibleName(_("At most:"))
        self.cap_box.layout().addWidget(self.capped_list)

        def on_capped_chosen() -> None:
            self.capped = self.capped_list.currentData()
            self.controls.at_most.setEnabled(bool(self.capped))
            on_change()

        self.capped_list.activated.connect(on_capped_chosen)
        self.offer_attributes(())

    def offer_attributes(self, names: Iterable[str]) -> None:
        """List the attributes that can be capped. The saved one stays, so that it can be undone."""
        offered = dict.fromkeys(filter(None, [*names, self.capped]))
        choices = {name: _("with the same {name}").format(name=name) for name in offered}
        fill(self.capped_list, {"": _("No such limit"), **choices}, self.capped)
        self.controls.at_most.setEnabled(bool(self.capped))
        self.cap_box.setVisible(bool(offered))
