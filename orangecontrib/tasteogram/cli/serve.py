"""`tasteogram serve`: a class survey without Orange, for a school's own server."""

import json
import signal
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving.addresses import EVERYWHERE, PORT, listen
from orangecontrib.tasteogram.classroom.store.class_lists import check_namesakes, read_list
from orangecontrib.tasteogram.classroom.store.survey_store import (
    SurveyStore,
    fetch_missing_pictures,
)
from orangecontrib.tasteogram.cli.output import echo
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.datasets import DEFAULT_ITEMS
from orangecontrib.tasteogram.i18n import _, languages

if TYPE_CHECKING:
    from orangecontrib.tasteogram.classroom.serving.server import Server

RULES = ("shuffled", "language", "is_open", "stars", "trust_names")


@click.command()
@click.option("--items", metavar="SOURCE", help="The cards: a file, a link or an earlier key.")
@click.option("--key", help="Resume the survey with this key.")
@click.option("--name", help='What to call the survey, such as "4b, library books".')
@click.option("--class", "class_file", type=Path, metavar="FILE", help="A name on each line.")
@click.option(
    "--trust-names/--check-names", default=None, help="Whether typed names are shown unchecked."
)
@click.option("--stars/--no-stars", default=None, help="Ask for ratings instead of picks.")
@click.option("--picks", type=click.IntRange(min=1), help="How many picks; of stars, the fewest.")
@click.option(
    "--shuffle/--no-shuffle", "shuffled", default=None, help="Give each pupil another order."
)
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
    name: str | None,
    class_file: Path | None,
    picks: int | None,
    host: str,
    port: int,
    data_dir: Path | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Run a survey until Ctrl+C. With no cards given, it asks about cartoons."""
    if items is not None and key is not None:
        raise Refusal(_("A resumed survey keeps its cards. Give --key or --items, not both."))
    given = {rule: how.pop(rule) for rule in RULES}
    asked = {rule: value for rule, value in given.items() if value is not None}
    pupils = None if class_file is None else read_list(class_file)
    check_namesakes(pupils or ())
    store = SurveyStore(data_dir)
    with listen(host, port) as listener:  # first, so that a busy port leaves no empty survey
        if key is None:
            cards = store.cards(items or DEFAULT_ITEMS.source, **how)
            rules = replace(Rules(1, 1), **asked).as_usual(len(cards.items))
            rules = replace(rules, **_counts(picks, rules.stars))
            owner, notes = store.create(cards, rules, name or "", pupils or ())
            notes = [*cards.notes, *notes]
        else:
            owner = store.open(key)
            notes = fetch_missing_pictures(owner.survey)
            counts = _counts(picks, asked.get("stars", owner.survey.contents.rules.stars))
            _update(owner, asked | counts, name, pupils)
        for note in (*notes, *owner.survey.contents.notes):
            echo(note, err=True)
        server = owner.serve(listener)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce(server, as_json)
            _watch(owner, server)
        owner.stop()


def _counts(picks: int | None, stars: bool) -> dict[str, Any]:
    return {} if picks is None else dict.fromkeys(["least"] if stars else ["least", "most"], picks)


def _update(
    owner: Host, rules: dict[str, Any], name: str | None, pupils: tuple[str, ...] | None
) -> None:
    if rules:
        owner.survey.change(teacher_changes.set_rules, rules)
    if name is not None:
        owner.survey.change(teacher_changes.set_name, name)
    if pupils is not None:
        owner.survey.change(teacher_changes.set_class, pupils)


def _announce(server: "Server", as_json: bool) -> None:
    key, links = server.survey.key, server.pupil_links()
    data_link, teacher_link = server.data_link(links[0]), server.teacher_link(links[0])
    if as_json:
        urls = {"pupil_url": links[0], "data_url": data_link, "teacher_url": teacher_link}
        click.echo(json.dumps({"key": key, **urls}))
        return
    for link in links:
        echo(_("For the pupils: {link}").format(link=link))
    echo(_("For the teacher alone, to check names: {link}").format(link=teacher_link))
    echo(_("For the teacher alone, to paste in Pumice File: {link}").format(link=data_link))
    echo(_("Stop with Ctrl+C. To go on later, add: --key {key}").format(key=key))


def _watch(owner: Host, server: "Server") -> None:
    changed, survey, said = threading.Event(), owner.survey, ""
    owner.add_listener(changed.set)
    while not survey.is_deleted:
        news = survey.trouble or " ".join(survey.notes) or server.advice()
        if news and news != said:
            echo(news, err=True)
        said = news
        changed.wait(0.2)  # on Windows, Ctrl+C cannot end a wait
        changed.clear()
    survey.check_exists()
