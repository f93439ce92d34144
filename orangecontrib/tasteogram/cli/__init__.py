"""The `tasteogram` command."""

import logging
import os
import subprocess
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

import click

from orangecontrib.tasteogram.cli.output import echo, write_unicode
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _


class CommandEntry(NamedTuple):
    module: str
    function: str
    summary: str


COMMANDS = {
    "evaluate": CommandEntry("evaluate", "evaluate", "Test methods on what they have not seen."),
    "print": CommandEntry(
        "printing", "print_kit", "Write cards, worksheets, slips or the guide as a PDF."
    ),
    "recommend": CommandEntry("recommend", "recommend", "Print everyone's recommendations."),
    "serve": CommandEntry("serve", "serve", "Run a survey until Ctrl+C."),
}
INTERRUPTED = 130
"""The status with which a shell expects a program to end on Ctrl+C."""


class Commands(click.Group):
    """Starts quickly, by importing only the command that is run, and none for the help."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        entry = COMMANDS[cmd_name]
        module = import_module(f"{__name__}.{entry.module}")
        return getattr(module, entry.function)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry.summary) for name, entry in COMMANDS.items()])


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="Orange3-Tasteogram")
@click.option("--verbose", is_flag=True, help="Log what is done, for a bug report.")
@click.pass_context
def tasteogram(context: click.Context, verbose: bool) -> None:
    """Teach and explore recommender systems. With no command, open Orange on the lesson."""
    if verbose:
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("orangecontrib.tasteogram").setLevel(logging.DEBUG)
    if context.invoked_subcommand is None:
        context.exit(_run_orange(verbose))


def _run_orange(verbose: bool) -> int:
    """Open the lesson's workflow in Orange, and give Orange's status once it is closed."""
    from orangecontrib.tasteogram.tutorials import lesson

    if not has_qt():
        raise Refusal(_("Orange needs Qt to show a window. Install it: pip install PyQt6"))
    folder = None
    workflow = lesson()
    if not workflow.isascii():
        # Orange gets its arguments back from Qt, which on Windows loses letters such as č.
        # So it is started in the folder, and given only the file's name.
        folder, workflow = os.path.split(workflow)
    options = ["--log-level=4"] if verbose else []
    return subprocess.call([sys.executable, "-m", "Orange.canvas", *options, workflow], cwd=folder)


def has_qt() -> bool:
    """Say whether a Qt binding is installed, without importing it."""
    return any(find_spec(binding) for binding in ("PyQt6", "PyQt5"))


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and give its status. A refusal goes to standard error, and gives 1."""
    write_unicode()
    # Pillow warns of a huge picture, which we refuse in our own words.
    warnings.filterwarnings("ignore", "Image size .* exceeds limit")
    warnings.formatwarning = lambda message, *_where: f"{message}\n"  # a note, and not our source
    try:
        return tasteogram.main(arguments, "tasteogram", standalone_mode=False) or 0
    except click.Abort:
        return INTERRUPTED
    except (Refusal, click.ClickException) as error:
        reason, *choices = _lines_of(error)
        echo(_on_one_line(reason), err=True)
        for choice in choices:
            echo(f"  {_on_one_line(choice)}", err=True)
        return 1


def _lines_of(error: Refusal | click.ClickException) -> list[str]:
    """Word an error. A question about a file is followed by the options for each answer."""
    # The reader is imported only now, so that the help does not wait for it.
    from orangecontrib.tasteogram.cli.reading import as_option
    from orangecontrib.tasteogram.reading.options import Doubt

    if isinstance(error, Doubt):
        return error.lines(as_option, " ")
    if isinstance(error, click.ClickException):
        return [error.format_message()]
    return [str(error)]


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
