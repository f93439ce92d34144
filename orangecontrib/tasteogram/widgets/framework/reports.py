"""Writing in Orange's report, which is HTML, without letting a name or a title act as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from AnyQt.QtWidgets import QWidget
from orangewidget.report.report import Report, get_html_img

from orangecontrib.tasteogram.i18n import _

MOST_ROWS = 200
CELL_STYLE = "text-align: left; vertical-align: top; white-space: normal"


class PlainTextReports(Report):
    """The part of `TasteWidget` that a widget's `send_report` calls."""

    def report_facts(self, facts: Iterable[tuple[str, object]]) -> None:
        """Report pairs of a name and a value."""
        self.report_items([(escape(name), escape(str(value))) for name, value in facts])

    def report_notes(self, notes: Iterable[str]) -> None:
        """Report a paragraph, with a line for each note."""
        lines = "<br>".join(escape(note) for note in notes)
        self.report_raw(f"<p>{lines}</p>")

    def report_picture(self, view: QWidget) -> None:
        """Report a picture of one of the widget's views, no wider than the page."""
        if not self.isVisible():
            # A window that was never opened has not placed its parts. Painting it does that.
            self.resize(self.size().expandedTo(self.sizeHint()))
            self.grab()
        self.report_raw(get_html_img(view).replace("<img", '<img style="max-width: 100%"', 1))

    def report_rows(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Report a table."""
        html_rows = [_html_row("th", header), *(_html_row("td", row) for row in rows)]
        self.report_raw(f"<table>{''.join(html_rows)}</table>")

    def rows_to_report(self, count: int) -> range:
        """Give the rows of a table of `count` that fit in a report, and report if any do not."""
        if count > MOST_ROWS:
            note = _("Only the first {most} rows of {count} are shown.")
            self.report_notes([note.format(most=MOST_ROWS, count=count)])
        return range(min(count, MOST_ROWS))


def _html_row(tag: str, cells: Sequence[object]) -> str:
    html = "".join(f'<{tag} style="{CELL_STYLE}">{escape(str(cell))}</{tag}>' for cell in cells)
    return f"<tr>{html}</tr>"
