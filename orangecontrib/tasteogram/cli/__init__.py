"""The `tasteogram` command."""

import logging
import os
import subprocess
import sys
import warnings
from importlib import import_module
from importlib.util import find_spec

import click

from orangecontrib.tasteogram.cli.output import echo, write_unicode
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

COMMANDS = {
    "evaluate": ("evaluate", "evaluate", "Test methods on what they have not seen."),
    "print": ("printing", "print_kit", "Write cards, worksheets, slips or the guide as a PDF."),
    "recommend": ("recommend", "recommend", "Print everyone's recommendations."),
    "serve": ("serve", "serve", "Run a survey until Ctrl+C."),
}
"""Each one's module, its name there, and its line in the help."""


class Commands(click.Group):
    """Imports only the command that is run, and none for the help."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name, _help = COMMANDS[cmd_name]
        return getattr(import_module(f"{__name__}.{module}"), name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (*_place, line) in COMMANDS.items()])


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
        from orangecontrib.tasteogram.tutorials import lesson

        if not any(map(find_spec, ("PyQt6", "PyQt5"))):
            raise Refusal(_("Orange needs Qt to show a window. Install it: pip install PyQt6"))
        level = ["--log-level=4"] if verbose else []
        # Orange gets its arguments back from Qt, which on Windows loses letters such as č.
        folder, name = (None, own) if (own := lesson()).isascii() else os.path.split(own)
        orange = [sys.executable, "-m", "Orange.canvas", *level, name]
        context.exit(subprocess.call(orange, cwd=folder))


def main(arguments: list[str] | None = None) -> int:
    """Run the command. A refusal is a line on standard error, one for each choice, and status 1."""
    write_unicode()
    # We refuse such a picture in our own words.
    warnings.filterwarnings("ignore", "Image size .* exceeds limit")
    try:
        return tasteogram.main(arguments, "tasteogram", standalone_mode=False) or 0
    except click.Abort:
        return 130
    except (Refusal, click.ClickException) as error:
        from orangecontrib.tasteogram.cli.reading import as_option
        from orangecontrib.tasteogram.reading.options import Doubt

        text = error.format_message() if isinstance(error, click.ClickException) else str(error)
        first, *choices = error.lines(as_option, " ") if isinstance(error, Doubt) else [text]
        echo(" ".join(first.split()), err=True)
        for choice in choices:
            echo(f"  {' '.join(choice.split())}", err=True)
        return 1
