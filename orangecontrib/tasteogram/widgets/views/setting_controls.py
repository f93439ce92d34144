"""Controls for settings, made from what each setting is declared to take.

A `Range` gets a `number_box` and a set of options gets a `choice_box`. Either one gives the
value itself, such as None for Automatic or the key "pearson". So a saved setting does not depend
on the language, or on the order of a list.

`add_number` and `add_choice` tie such a control to one of a widget's own settings.
`MethodForm` shows one for each setting of a method.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QVBoxLayout,
    QWidget,
)
from Orange.widgets import gui
from Orange.widgets.widget import OWWidget
from orangewidget.gui import DoubleSpinBox, SpinBox

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K_RANGE
from orangecontrib.tasteogram.core.settings import YES_OR_NO, OneOf, Range
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import advanced, narrow_list

LARGEST_NUMBER = 99_999
"""Where a box stops if its range has no end. A larger number would only widen the box."""

K_NUMBERS = replace(K_RANGE, also=())
"""The numbers of neighbors, for a box that does not offer Everyone."""

ADVANCED_SETTINGS = ("seed", "regularization", "damping", "start", "through", "patterns")
"""The settings of methods that few people need. `MethodForm` folds them away."""


def number_box(
    allowed: Range, value: object, on_change: Callable[[Any], None], step: float = 1
) -> QAbstractSpinBox:
    """Make a spin box that shows `value`, and calls `on_change` with each new one.

    A range may also take a value that is no number, such as None for Automatic. The box
    offers it one step below the smallest number, under its name.
    """
    lowest = allowed.least - 1 if allowed.also else allowed.least
    highest = min(allowed.most, LARGEST_NUMBER)
    if allowed.whole:
        spin = SpinBox(lowest, highest, step)
    else:
        spin = DoubleSpinBox(lowest, highest, step)
        spin.setDecimals(2)  # Orange would give a step of 0.25 only one
    spin.setKeyboardTracking(False)  # or typing 25 would first start the work for 2
    if allowed.also:
        spin.setSpecialValueText(_name_of_special_value(allowed.also[0]))
    _show_number(spin, allowed, value)

    def report(number: float) -> None:
        on_change(number if number in allowed else allowed.also[0])

    spin.valueCommitted.connect(report)
    return spin


def _name_of_special_value(value: object) -> str:
    if value is None:
        return _("Automatic")
    if value == EVERYONE:
        return _("Everyone")
    return str(value)


def _show_number(spin: QAbstractSpinBox, allowed: Range, value: object) -> None:
    """Put a value in a `number_box`, without reporting it as a change."""
    with QSignalBlocker(spin):
        spin.setValue(spin.minimum() if value in allowed.also else value)


def choice_box(
    options: Mapping[Any, str], value: object, on_change: Callable[[Any], None], letters: int = 0
) -> QComboBox:
    """Make a drop-down list that shows `value`, and calls `on_change` with each new one.

    `options` has the text for each value. The list is as wide as its longest text, unless
    `letters` gives it a width.
    """
    values = list(options)
    combo = narrow_list(letters) if letters else QComboBox()
    combo.addItems(list(options.values()))
    combo.setCurrentIndex(values.index(value))
    combo.currentIndexChanged.connect(lambda index: on_change(values[index]))
    return combo


def add_number(
    box: QWidget,
    widget: OWWidget,
    setting: str,
    allowed: Range,
    label: str,
    callback: Callable[[], None] | None = None,
    step: float = 1,
) -> QAbstractSpinBox:
    """Add to `box` a labelled spin box for the widget's setting of this name."""
    spin = number_box(allowed, getattr(widget, setting), _storing(widget, setting, callback), step)
    # As with Orange's own controls, the box follows when the code assigns to the setting.
    widget.connect_control(setting, partial(_show_number, spin, allowed))
    row = gui.hBox(box)
    gui.widgetLabel(row, label)
    row.layout().addWidget(spin)
    setattr(widget.controls, setting, spin)
    return spin


def add_choice(
    box: QWidget,
    widget: OWWidget,
    setting: str,
    options: Mapping[Any, str],
    label: str = "",
    callback: Callable[[], None] | None = None,
) -> QComboBox:
    """Add to `box` a drop-down list for the widget's setting of this name.

    A saved value that is not among the `options` gives way to the first of them.
    """
    if getattr(widget, setting) not in list(options):
        setattr(widget, setting, next(iter(options)))
    combo = choice_box(options, getattr(widget, setting), _storing(widget, setting, callback))
    combo.setAccessibleName(label)
    row = gui.hBox(box)
    if label:
        gui.widgetLabel(row, label)
    row.layout().addWidget(combo, stretch=1)
    setattr(widget.controls, setting, combo)
    return combo


def _storing(
    widget: OWWidget, setting: str, callback: Callable[[], None] | None
) -> Callable[[Any], None]:
    """Make the `on_change` that stores a new value in the setting, and then calls `callback`."""

    def store(value: object) -> None:
        setattr(widget, setting, value)
        if callback is not None:
            callback()

    return store


class MethodForm(QWidget):
    """A control for each setting that a method declares."""

    changed = Signal(str, object)
    """Gives a setting's name and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, QWidget] = {}
        QVBoxLayout(self).setContentsMargins(0, 0, 0, 0)
        self._usual_form = _add_form(self)
        self._advanced_box = gui.vBox(self)
        self._advanced_form = _add_form(advanced(self._advanced_box))

    def show_method(self, method: Method) -> None:
        """Replace the controls with this method's, set to its values."""
        for form in (self._usual_form, self._advanced_form):
            while form.rowCount():
                form.removeRow(0)
        self.controls = {}
        settings = method.allowed()
        self._advanced_box.setVisible(any(name in ADVANCED_SETTINGS for name in settings))
        for name, allowed in settings.items():
            self.controls[name] = self._add_control(method, name, allowed)

    def _add_control(self, method: Method, name: str, allowed: Range | OneOf) -> QWidget:
        """Add the check box, number box or list that suits what this setting allows."""
        form = self._advanced_form if name in ADVANCED_SETTINGS else self._usual_form
        value = getattr(method, name)
        caption = method.caption(name)
        on_change = partial(self.changed.emit, name)
        if allowed == YES_OR_NO:
            check_box = QCheckBox(caption, checked=value, toggled=on_change)
            form.addRow(check_box)
            return check_box
        if isinstance(allowed, Range):
            control = number_box(allowed, value, on_change, _step_for(allowed))
        else:
            control = choice_box(allowed.options, value, on_change, letters=20)
        control.setAccessibleName(caption)
        form.addRow(_("{setting}:").format(setting=caption), control)
        return control


def _add_form(box: QWidget) -> QFormLayout:
    form = QFormLayout(rowWrapPolicy=QFormLayout.WrapLongRows)
    box.layout().addLayout(form)
    return form


def _step_for(allowed: Range) -> float:
    """Say how far one click moves a number: a short range of decimals gets finer steps."""
    if allowed.whole:
        return 1
    return 0.05 if allowed.most <= 2 else 0.25
