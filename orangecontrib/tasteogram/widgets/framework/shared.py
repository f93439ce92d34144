"""What the widgets of one workflow share without a wire."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from AnyQt.QtCore import QObject
from AnyQt.QtCore import pyqtSignal as Signal

from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.teaching.script import ChosenPlan

Value = TypeVar("Value")


class Sheets(NamedTuple):
    """What Print Kit puts on the worksheets, for Lesson to show the same."""

    groups: Mapping[str, int] = MappingProxyType({})
    """The number of each pupil's group, by name, if the teacher has chosen any."""
    saved_groups: Mapping[str, list[int]] = MappingProxyType({})
    """The same as a workflow saves it, without names."""
    fractions: bool = False


class Offered(QObject, Generic[Value]):
    """A value that several widgets may each offer, such as two Print Kits their `Sheets`.

    The earliest offer that differs from the `usual` value holds.
    """

    changed = Signal()

    def __init__(self, usual: Value) -> None:
        super().__init__()
        self.usual = usual
        self.value = usual
        self._offers: dict[QObject, Value] = {}

    def offer(self, widget: QObject, value: Value) -> None:
        """Replace this widget's offer, and emit `changed` if another value holds now."""
        if value == self.usual:
            self._offers.pop(widget, None)
        else:
            self._offers[widget] = value
        before = self.value
        self.value = next(iter(self._offers.values()), self.usual)
        if self.value != before:
            self.changed.emit()

    def withdraw(self, widget: QObject) -> None:
        self.offer(widget, self.usual)


class Shared(QObject):
    """What holds for a whole workflow. Each of its widgets has this as `shared`.

    A widget reads the attributes, and changes them through the methods. It connects to the
    signals with its own `follow`, which disconnects when the widget is deleted.
    """

    names_switched = Signal()
    titles_changed = Signal()
    projector_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.hide_names = False
        self.title_column = ""
        self.blind_test = Offered(Design())
        self.sheets = Offered(Sheets())
        self.plan = Offered[ChosenPlan | None](None)
        """The plan that is chosen in Lesson, for Print Kit to print what it needs."""
        self.is_presenting = False
        """Whether a lesson fills the screen, so that work which nobody sees can wait."""
        self._lists: dict[QObject, ShownLists | None] = {}
        """The lists of each widget that shows some. The last one to be looked at comes first."""

    @classmethod
    def of(cls, workflow: QObject) -> "Shared":
        """Give the workflow's own, which is made on first use and kept as its Qt child."""
        return workflow.findChild(cls) or cls(workflow)

    @property
    def projector(self) -> Projector:
        """What the projector shows, for the pupils' tablets to agree with."""
        shown = tuple(lists for lists in self._lists.values() if lists)
        return Projector(shown, self.hide_names)

    def set_hide_names(self, hide_names: bool) -> None:
        if hide_names != self.hide_names:
            self.hide_names = hide_names
            self.names_switched.emit()
            self.projector_changed.emit()

    def set_title_column(self, column: str) -> None:
        if column != self.title_column:
            self.title_column = column
            self.titles_changed.emit()

    def show_lists(self, widget: QObject, lists: ShownLists | None, first: bool = False) -> None:
        """Note the lists that a widget shows. With `first`, the tablets now follow this widget."""
        before = list(self._lists.items())
        if first:
            self._lists = {widget: lists, **self._lists}
        self._lists[widget] = lists
        if list(self._lists.items()) != before:
            self.projector_changed.emit()

    def withdraw(self, widget: QObject) -> None:
        """Forget all that a widget has shown or offered, because it is being deleted."""
        if self._lists.pop(widget, None) is not None:
            self.projector_changed.emit()
        self.blind_test.withdraw(widget)
        self.sheets.withdraw(widget)
        self.plan.withdraw(widget)
