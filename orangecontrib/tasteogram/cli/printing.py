"""`tasteogram print`: the teacher's guide, cards, worksheets or slips as a PDF."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.cli import has_qt
from orangecontrib.tasteogram.cli.output import echo
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import K_RANGE, NetworkSettings
from orangecontrib.tasteogram.core.ranking.lists import LENGTHS
from orangecontrib.tasteogram.i18n import ENGLISH, _, languages, ngettext
from orangecontrib.tasteogram.printing.pupil_groups import listed
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.storage.saving import save


def _check_qt() -> None:
    """Refuse, in plain words, if Qt is missing or does not load. The PDFs are drawn with it."""
    if not has_qt():
        raise Refusal(_("Printing needs Qt. Install it: pip install PyQt6"))
    try:
        import_module("AnyQt.QtWidgets")
    except ImportError as error:  # a server often lacks a library that Qt needs
        message = _("Printing needs Qt, which is installed but does not start: {error}")
        raise Refusal(message.format(error=error)) from error


@click.command("print")
@click.argument("what", type=click.Choice(["guide", "cards", "worksheets", "slips"]))
@click.argument("source", required=False)
@click.option("-o", "output", required=True, type=Path, metavar="FILE.pdf", help="Where to save.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--language", type=click.Choice(list(languages())), default=ENGLISH)
@click.option("--sets", type=click.IntRange(min=1), default=1, help="Cards: how many sets.")
@click.option("--group", multiple=True, help='Worksheets: a group, as "Ana, Bo, Cene". Repeat it.')
@click.option("--fractions", is_flag=True, help="Worksheets: unions and fractions.")
@click.option("--blank", is_flag=True, help="Worksheets: one sheet with no names.")
@click.option("--each-child", is_flag=True, help="Worksheets: one for each pupil.")
@click.option("--stars", is_flag=True, help="Guide, worksheets: the track for ages 14 to 17.")
@click.option(
    "--plan",
    type=click.Choice(["one", "two", "paper"]),
    default="two",
    show_default=True,
    help="Guide: one or two periods with tablets, or two with none.",
)
@click.option("--as-picks", is_flag=True, help="Guide, worksheets: count high ratings as picks.")
@click.option("--name-classmates", is_flag=True, help="Slips: say who voted for each card.")
@click.option("--key/--no-key", default=True, help="Worksheets: end with the answer key.")
@click.option(
    "-k",
    type=click.IntRange(K_RANGE.least),
    default=NetworkSettings.k,
    show_default=True,
    help="How many neighbors.",
)
@click.option(
    "-n",
    type=click.IntRange(LENGTHS.least),
    default=5,
    show_default=True,
    help="The length of each list.",
)
@reading_options
def print_kit(
    what: str,
    source: str | None,
    output: Path,
    paper: str,
    language: str,
    sets: int,
    group: tuple[str, ...],
    fractions: bool,
    blank: bool,
    key: bool,
    each_child: bool,
    stars: bool,
    plan: str,
    as_picks: bool,
    name_classmates: bool,
    k: int,
    n: int,
    **reading: Any,
) -> None:
    """Write a PDF for a file, a link or a Pumice key, or for the sample class."""
    _check_qt()  # before these imports, which need it
    from orangecontrib.tasteogram.printing.cards import cards
    from orangecontrib.tasteogram.printing.exercise import Exercise
    from orangecontrib.tasteogram.printing.guide import guide
    from orangecontrib.tasteogram.printing.slips import slips
    from orangecontrib.tasteogram.printing.star_sheets import star_sheets
    from orangecontrib.tasteogram.printing.worksheets import worksheets
    from orangecontrib.tasteogram.teaching.script import ChosenPlan
    from orangecontrib.tasteogram.teaching.tracks import track_for

    if output.suffix.lower() != ".pdf":  # or a slip of the hand could replace the class's data
        raise Refusal(_("The name after -o must end in .pdf."))
    data = read(source, **reading)
    method = SimilarPeople(k, always=True)
    if data.rated and not as_picks:
        stars = True
    if what == "guide":
        ready = track_for(stars).plans[plan]
        printout = guide(paper, language, stars, ChosenPlan(ready.left_out, ready.with_tablets))
    elif what == "cards":
        printout = cards(data, paper, language, sets)
    elif what == "slips":
        printout = slips(method.fit(data), data, paper, language, n=n, with_names=name_classmates)
    elif stars:
        printout = star_sheets(paper, language, key)
    else:
        picks = "" if data.rated else Rules.seen_in(data).wanted
        exercise = Exercise(
            method, fractions=fractions, with_key=key, n=n, each_child=each_child, picks=picks
        )
        groups = {} if blank else listed(data.people, [_names_in(text) for text in group])
        printout = worksheets(data, groups, paper, language, exercise)
    save(output, printout.pdf)
    for note in (*data.notes, *printout.notes):
        echo(note, err=True)
    done = ngettext(
        "Saved {count} page in {name}.", "Saved {count} pages in {name}.", printout.pages
    )
    echo(done.format(count=printout.pages, name=output))


def _names_in(text: str) -> list[str]:
    """Part a typed group at its commas, which may also be Arabic, Chinese or Japanese ones."""
    names = [name.strip() for name in re.split("[,،，、]", text)]
    return [name for name in names if name]
