"""Show Results, for the widgets that have that button."""

from concurrent.futures import Future

from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.classroom.changes import round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import confirmed


def switch_results(parent: QWidget, host: Host) -> Future[Contents] | None:
    """None if the teacher thinks better of it."""
    is_wanted = not host.contents.results
    spoils_test = is_wanted and round_changes.awaits_blind_test(host.contents)
    if spoils_test and not confirmed(parent, round_changes.spoiling_text(), _("Show Results")):
        return None
    return host.change(round_changes.show_results, is_wanted)
