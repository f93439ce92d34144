"""The buttons under Class Survey's rules."""

from AnyQt.QtWidgets import QVBoxLayout, QWidget
from Orange.widgets import gui

from orangecontrib.tasteogram.classroom.changes.round_changes import results_caption
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import button
from orangecontrib.tasteogram.widgets.views.text import scaled


class SurveyButtons(QWidget):
    def __init__(self) -> None:
        super().__init__()
        QVBoxLayout(self).setContentsMargins(0, 0, 0, 0)
        self.start = button(self, "", None, font=scaled(self.font(), 1.5, bold=True))
        self.register = button(self, _("Type In from Paper"), None, checkable=True)
        row = gui.hBox(self)
        self.entry = button(row, "", None)
        self.results = button(row, "", None)
        self.layout().addStretch()
        self.cards = button(self, _("Save the Cards as PDF…"), None)
        self.excel = button(self, _("Save the Answers for Excel…"), None)
        self.delete = button(self, _("Delete This Survey…"), None)

    def show_state(self, host: Host | None, is_ready: bool, is_stored: bool) -> None:
        """Name and enable the buttons.

        A survey that `is_stored` can be deleted even if it will not open.
        """
        contents = host.contents if host else None
        is_closed = contents is not None and not contents.rules.is_open
        self.start.setText(_("Stop") if host and host.server else _("Start"))
        self.entry.setText(_("Reopen Entry") if is_closed else _("Close Entry"))
        self.results.setText(results_caption(contents))
        for control in (self.start, self.register, self.cards):
            control.setEnabled(is_ready)
        for control in (self.entry, self.excel):
            control.setEnabled(host is not None)
        self.results.setEnabled(host is not None and not host.survey.is_led)
        self.delete.setEnabled(is_stored)
