"""The options of `read`, for every command that reads a source."""

import shlex
from collections.abc import Callable, Mapping
from typing import Any, get_args

import click

from orangecontrib.tasteogram.reading.roles import Links, NumberKind, Role, Side, ValueKind


def pairs_of(kind: click.ParamType) -> Callable[..., dict[str, Any]]:
    """Make the callback of an option that is repeated as NAME=VALUE, with values of this kind."""

    def parse(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Any]:
        pairs = {}
        for text in given:
            name, _sign, value = text.rpartition("=")  # the name may have a = of its own
            if not name:
                raise click.BadParameter(f"write it as {option.metavar}")
            pairs[name] = kind.convert(value, option, context)
        return pairs

    return parse


def _parse_words(context: click.Context, option: click.Parameter, given: list[str]) -> Any:
    """Read --word as a list of words in order, or as the number for each word."""
    if any("=" in text for text in given):
        parse_numbers = pairs_of(click.FLOAT)
        return parse_numbers(context, option, given)
    return list(given)


def _parse_whole_titles(
    _context: click.Context, _option: click.Parameter, titles: tuple[str, ...]
) -> tuple[str, ...] | None:
    """Tell an option that was left out, which gives None, from --whole "", which says "none"."""
    if not titles:
        return None
    return tuple(title for title in titles if title)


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
        callback=pairs_of(_ROLES),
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
        callback=_parse_words,
        help='Repeat it for each worded answer: from the worst to the best, or as "Love it=5".',
    ),
    click.option(
        "--ignore", multiple=True, help="A column's header, or a row's label, to leave out."
    ),
    click.option("--keep", multiple=True, help="A row's label, or a column's header, to read."),
    click.option(
        "--whole",
        multiple=True,
        callback=_parse_whole_titles,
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
    """Give a command these options. It gets them as keyword arguments, ready for `read`."""
    for option in reversed(_OPTIONS):  # decorators apply from the last to the first
        command = option(command)
    return command


def as_option(name: str, value: Any) -> str:
    """Spell an argument of `read` as it is typed after a command."""
    if name == "scale":
        low, high = value
        return f"--scale {low} {high}"
    if isinstance(value, Mapping):
        texts = [f"{key}={each}" for key, each in value.items()]
    elif isinstance(value, list):
        texts = [str(each) for each in value]
    else:
        texts = [str(value)]
    # An option for several values is repeated, so its name is singular. For none, it gets "".
    option = {"columns": "column", "words": "word"}.get(name, name)
    return " ".join(f"--{option} {_quoted(text)}" for text in texts or [""])


def _quoted(text: str) -> str:
    """Quote a text, if it needs that, so that it can be pasted in as many shells as possible.

    Windows knows only double quotation marks. But inside those, other shells expand a few signs.
    """
    for_unix = shlex.quote(text)
    needs_no_quotes = for_unix == text
    would_be_expanded = any(sign in text for sign in '"$`\\!')
    if needs_no_quotes or would_be_expanded:
        return for_unix
    return f'"{text}"'
