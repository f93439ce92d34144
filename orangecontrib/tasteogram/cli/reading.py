"""The options of `read`, for every command that reads a source."""

import shlex
from collections.abc import Callable, Mapping
from typing import Any, get_args

import click

from orangecontrib.tasteogram.reading.roles import Links, NumberKind, Role, Side, ValueKind


def _pairs(kind: click.ParamType) -> Callable[..., dict[str, Any]]:
    """For options such as --word "Love it=5"."""

    def parsed(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Any]:
        pairs = [text.rpartition("=") for text in given]
        if not all(name for name, _sign, _value in pairs):
            raise click.BadParameter(f"write it as {option.metavar}")
        return {name: kind.convert(value, option, context) for name, _sign, value in pairs}

    return parsed


def _words(context: click.Context, option: click.Parameter, given: list[str]) -> Any:
    """Words in order, or the number for each."""
    if any("=" in text for text in given):
        return _pairs(click.FLOAT)(context, option, given)
    return list(given)


_ROLES = click.Choice([role.value for role in Role])
_OPTIONS = [
    click.option("--question", help="Any part of the text of the form's question to read."),
    click.option("--person", help="The column of names: its header, or its number from 1."),
    click.option("--item", help="The column of titles."),
    click.option("--rating", help="A long list's column of ratings or counts."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADER=ROLE",
        callback=_pairs(_ROLES),
        help="The role of any column.",
    ),
    click.option("--kind", type=click.Choice(get_args(ValueKind)), help="What the values are."),
    click.option("--scale", type=(float, float), metavar="LOW HIGH", help="The ratings' ends."),
    click.option("--threshold", type=float, help="A rating above this counts as a pick."),
    click.option("--missing", multiple=True, help="A cell that means no answer. Repeat it."),
    click.option(
        "--word",
        "words",
        multiple=True,
        metavar="WORDS[=NUMBER]",
        callback=_words,
        help='Repeat it for each worded answer: from the worst to the best, or as "Love it=5".',
    ),
    click.option(
        "--ignore", multiple=True, help="A column's header, or a row's label, to leave out."
    ),
    click.option("--keep", multiple=True, help="A row's label, or a column's header, to read."),
    click.option(
        "--whole",
        multiple=True,
        callback=lambda _context, _option, titles: tuple(filter(None, titles)) if titles else None,
        help='A title that has a comma in it; "" if none has. Repeat it.',
    ),
    click.option("--dayfirst", type=bool, help="Whether 3/2/2026 is in February: yes or no."),
    click.option(
        "--item-list",
        metavar="FILE",
        help="The items' pictures and attributes, and the cards that a sheet's numbers stand for.",
    ),
    click.option(
        "--numbers",
        type=click.Choice(get_args(NumberKind)),
        help="What the numbers in a pupil's row are.",
    ),
    click.option(
        "--links",
        type=click.Choice(get_args(Links)),
        help="Where the items are people, which way the links go; none if they are no people.",
    ),
    click.option(
        "--header",
        type=click.IntRange(min=0),
        multiple=True,
        callback=lambda _context, _option, rows: rows or None,
        help="The number of the header's row; 0 if there is none.",
    ),
    click.option(
        "--footer",
        type=click.IntRange(min=0),
        help="The number of the first row under the table; 0 if there is none.",
    ),
    click.option("--rows", type=click.Choice(get_args(Side)), help="What a grid has in rows."),
    click.option("--sheet", help="The name of the workbook's sheet to read."),
    click.option("--encoding", help="The encoding of a text file, such as windows-1250."),
]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as keyword arguments, ready for `read`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def as_option(name: str, value: Any) -> str:
    """An argument of `read` as it is typed after a command."""
    if name == "scale":
        return "--scale {} {}".format(*value)
    name = {"columns": "column", "words": "word"}.get(name, name)
    if isinstance(value, Mapping):
        value = [f"{key}={each}" for key, each in value.items()]
    values = (value or [""]) if isinstance(value, list) else [value]
    return " ".join(f"--{name} {_quoted(str(each))}" for each in values)


def _quoted(text: str) -> str:
    """Windows knows only double quotation marks, inside which other shells expand a few signs."""
    if (quoted := shlex.quote(text)) == text or any(sign in text for sign in '"$`\\!'):
        return quoted
    return f'"{text}"'
