"""What the widgets of one workflow share without a wire."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from AnyQt.QtCore import QObject
from AnyQt.QtCore import pyqtSignal as Signal

from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.own_lists import ShownLists

Value = TypeVar("Value")


class Sheets(NamedTuple):
    """What Print Kit puts on the worksheets, for Lesson to show the same."""

    groups: Mapping[str, int] = MappingProxyType({})
    saved_groups: Mapping[str, list[int]] = MappingProxyType({})
    fractions: bool = False


class Offered(QObject, Generic[Value]):
    """What several widgets may each offer. The first offer that is not the `usual` holds."""

    changed = Signal()

    def __init__(self, usual: Value) -> None:
        super().__init__()
        self.usual = self.value = usual
        self._offers: dict[QObject, Value] = {}

    def offer(self, widget: QObject, value: Value) -> None:
        self._offers[widget] = value
        if value == self.usual:
            del self._offers[widget]
        before, self.value = self.value, next(iter(self._offers.values()), self.usual)
        if self.value != before:
            self.changed.emit()

    def withdraw(self, widget: QObject) -> None:
        self.offer(widget, self.usual)


class Shared(QObject):
    """Read the attributes, change them with the methods, and follow the signals."""

    names_switched = Signal()
    titles_changed = Signal()
    projector_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.hide_names = False
        self.title_column = ""
        self.blind_test, self.sheets = Offered(Design()), Offered(Sheets())
        self.is_presenting = False
        """Whether a lesson fills the screen, so that work which nobody sees can wait."""
        self._lists: dict[QObject, ShownLists | None] = {}
        """Of each widget that shows lists, the last looked at first."""

    @classmethod
    def of(cls, workflow: QObject) -> "Shared":
        return workflow.findChild(cls) or cls(workflow)

    @property
    def projector(self) -> Projector:
        """What the tablets follow."""
        shown = tuple(filter(None, self._lists.values()))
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
        """Of several widgets' lists, the tablets follow those that were last put `first`."""
        before = list(self._lists.items())
        self._lists = ({widget: lists} if first else {}) | self._lists | {widget: lists}
        if list(self._lists.items()) != before:
            self.projector_changed.emit()

    def withdraw_lists(self, widget: QObject) -> None:
        if self._lists.pop(widget, None) is not None:
            self.projector_changed.emit()
