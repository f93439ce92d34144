"""The options that limit the lists, and those about attributes, for `recommend` and `evaluate`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import click

from orangecontrib.tasteogram.cli.reading import pairs_of
from orangecontrib.tasteogram.core.data.attribute_kinds import KINDS, Kind
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods import BY_ATTRIBUTES, METHODS
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.rule_sources import RuleSources

_OPTIONS = [
    click.option(
        "--among",
        metavar="FILE",
        help="The items that may be recommended. With a column of people, each gets their own.",
    ),
    click.option(
        "--people",
        metavar="FILE",
        help="A table of people. Each gets the items that match them in a column that both have.",
    ),
    click.option(
        "--without",
        multiple=True,
        metavar="FILE",
        help="Earlier lists, or any pairs of a person and an item, to leave out. Repeat it.",
    ),
    click.option(
        "--at-most",
        multiple=True,
        metavar="ATTRIBUTE=NUMBER",
        callback=pairs_of(click.IntRange(min=1)),
        help="How many in a list may share a value, such as series=2. Repeat it.",
    ),
    click.option("--new", default=0, help="Places for items that nobody has picked or rated yet."),
    click.option(
        "--attribute",
        "kinds",
        multiple=True,
        metavar="ATTRIBUTE=KIND",
        callback=pairs_of(click.Choice(list(KINDS.options))),
        help="For content and auto: take it as one value, as keywords or as text. Repeat it.",
    ),
]


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options. `rule_sources` takes all but `new` and `kinds`."""
    for option in reversed(_OPTIONS):  # decorators apply from the last to the first
        command = option(command)
    return command


def rule_sources(options: dict[str, Any]) -> RuleSources:
    """Take the options for the rules out of a command's."""
    return RuleSources(
        candidates=options.pop("among"),
        people=options.pop("people"),
        without=options.pop("without"),
        at_most=tuple(options.pop("at_most").items()),
    )


def with_kinds(methods: list[Method], kinds: Mapping[str, Kind]) -> list[Method]:
    """Tell the kinds of the attributes to those of the methods that go by attributes."""
    takers = tuple(METHODS[name] for name in BY_ATTRIBUTES)
    if kinds and not any(isinstance(method, takers) for method in methods):
        raise Refusal(_("Only content and auto go by attributes. Leave out --attribute."))
    setting: dict[str, Any] = {"kinds": kinds}
    return [replace(each, **setting) if isinstance(each, takers) else each for each in methods]
