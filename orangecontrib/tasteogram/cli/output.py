"""Printing users' text, and progress, in a terminal."""

import csv
import io
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _

QUIET_SECONDS = 5.0
"""Work is reported once it has taken this long, and then this often."""


def write_unicode() -> None:
    """Windows gives a pipe or a file the local code page, which lacks most alphabets."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def echo(*lines: str, err: bool = False) -> None:
    """A name must not steer the terminal."""
    click.echo("\n".join(map(_printable, lines)), err=err)


def echo_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """For reading: each column is as wide as its longest text."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    echo(*("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))


def echo_csv(tables: Iterable[Mapping[str, Any]]) -> None:
    """Tables with the same columns, one under another."""
    for number, table in enumerate(tables):
        header = [list(table)] if number == 0 else []
        rows = [*header, *zip(*(column.tolist() for column in table.values()))]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
        click.echo(text.getvalue(), nl=False)


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if isinstance(value, str):
        text = _printable(value) if sys.stdout.isatty() else value
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return None if value != value else value


def _printable(line: str) -> str:
    return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)


class Reporter:
    """Tells of long work on standard error, so that the results can go to a file."""

    def __init__(self) -> None:
        self._said = time.monotonic()

    def step(self, name: str) -> Progress:
        def report(share: float) -> None:
            if time.monotonic() - self._said > QUIET_SECONDS:
                self._said = time.monotonic()
                echo(_("{step}: {share:.0%}").format(step=name, share=share), err=True)

        return report
