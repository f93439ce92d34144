"""`tasteogram serve`: a class survey without Orange, for a school's own server."""

import json
import signal
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from orangecontrib.tasteogram.classroom.addresses import EVERYWHERE, PORT, listen, no_network_text
from orangecontrib.tasteogram.classroom.rules import Rules, usual_picks
from orangecontrib.tasteogram.classroom.survey import Survey
from orangecontrib.tasteogram.classroom.survey_store import SurveyStore
from orangecontrib.tasteogram.cli.output import echo
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.i18n import _, languages

if TYPE_CHECKING:
    from orangecontrib.tasteogram.classroom.server import Server


@click.command()
@click.option("--items", metavar="SOURCE", help="The cards: a file, a link or an earlier key.")
@click.option("--key", help="Resume the survey with this key.")
@click.option("--picks", type=click.IntRange(min=1), help="Both the least and the most picks.")
@click.option("--shuffle/--no-shuffle", default=None, help="Give each pupil another order.")
@click.option("--language", type=click.Choice(list(languages())), help="Of the pupils' page.")
@click.option("--open/--closed", "is_open", default=None, help="Whether answers are taken.")
@click.option("--host", default=EVERYWHERE, help="The address to listen at; by default all.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, help="0 takes a free one.")
@click.option("--data-dir", type=Path, metavar="FOLDER", help="Where surveys are kept.")
@click.option("--json", "as_json", is_flag=True, help="Print the key and the links as JSON.")
@reading_options
def serve(
    items: str | None,
    key: str | None,
    picks: int | None,
    shuffle: bool | None,
    language: str | None,
    is_open: bool | None,
    host: str,
    port: int,
    data_dir: Path | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Run a survey until Ctrl+C. With no cards given, it asks about cartoons."""
    from orangecontrib.tasteogram.classroom.server import Server  # Flask is slow to import

    if items is not None and key is not None:
        raise Refusal(_("A resumed survey keeps its cards. Give --key or --items, not both."))
    asked = {"least": picks, "most": picks, "shuffled": shuffle, "language": language}
    asked = {
        name: value for name, value in {**asked, "is_open": is_open}.items() if value is not None
    }
    with listen(host, port) as listener:  # first, so that a busy port leaves no empty survey
        server = Server(_survey(SurveyStore(data_dir), items, key, asked, how), listener)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce(server, as_json)
            _watch(server)
        server.stop()


def _survey(
    store: SurveyStore,
    items: str | None,
    key: str | None,
    asked: dict[str, Any],
    how: dict[str, Any],
) -> Survey:
    if key is not None:
        survey = store.open(key)
        if asked:
            survey.set_rules(replace(survey.rules(), **asked))
        return survey
    cards = store.cards(items or DEFAULT_ITEMS.source, **how)
    picks = usual_picks(len(cards.items))
    survey, notes = store.create(cards, replace(Rules(picks, picks), **asked))
    for note in (*cards.notes, *notes):
        echo(note, err=True)
    return survey


def _announce(server: "Server", as_json: bool) -> None:
    key, links = server.survey.key, server.pupil_links()
    data_link = server.data_link(links[0])
    if server.is_unreachable:
        echo(no_network_text(), err=True)
    if as_json:
        click.echo(json.dumps({"key": key, "pupil_url": links[0], "data_url": data_link}))
        return
    for link in links:
        echo(_("For the pupils: {link}").format(link=link))
    echo(_("For the teacher alone, to paste in Pumice File: {link}").format(link=data_link))
    echo(_("Stop with Ctrl+C. To go on later, add: --key {key}").format(key=key))


def _watch(server: "Server") -> None:
    said = ""
    while True:
        time.sleep(0.2)
        if (trouble := server.pages.trouble) and trouble != said:
            echo(trouble, err=True)
        said = trouble
