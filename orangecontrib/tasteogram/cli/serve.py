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
from orangecontrib.tasteogram.classroom.store.survey import Survey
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

RULE_OPTIONS = ("shuffled", "language", "is_open", "stars", "trust_names")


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
    **options: Any,
) -> None:
    """Run a survey until Ctrl+C. With no cards given, it asks about cartoons."""
    if items is not None and key is not None:
        raise Refusal(_("A resumed survey keeps its cards. Give --key or --items, not both."))
    given_rules = {rule: options.pop(rule) for rule in RULE_OPTIONS}  # the rest are for `read`
    rules = {rule: value for rule, value in given_rules.items() if value is not None}
    pupils = None if class_file is None else read_list(class_file)
    check_namesakes(pupils or ())
    store = SurveyStore(data_dir)
    with listen(host, port) as listener:  # first, so that a busy port leaves no empty survey
        if key is None:
            cards = store.cards(items or DEFAULT_ITEMS.source, **options)
            new_rules = _new_rules(rules, picks, cards=len(cards.items))
            survey_host, picture_notes = store.create(cards, new_rules, name or "", pupils or ())
            notes = [*cards.notes, *picture_notes]
        else:
            survey_host = store.open(key)
            notes = fetch_missing_pictures(survey_host.survey)
            _update(survey_host.survey, rules, picks, name, pupils)
        for note in (*notes, *survey_host.survey.contents.notes):
            echo(note, err=True)
        server = survey_host.serve(listener)
        # A service manager's request to stop then does as Ctrl+C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce(server, as_json)
            _watch(survey_host, server)
        survey_host.stop()


def _new_rules(given: dict[str, Any], picks: int | None, cards: int) -> Rules:
    """Make a new survey's rules: those that were `given`, and otherwise what suits its cards."""
    rules = replace(Rules(least=1, most=1), **given).as_usual(cards)
    return replace(rules, **_rules_for_picks(picks, rules.stars))


def _rules_for_picks(picks: int | None, stars: bool) -> dict[str, Any]:
    """Turn --picks into rules. It is the exact number of picks, or the fewest ratings."""
    if picks is None:
        return {}
    if stars:
        return {"least": picks}
    return {"least": picks, "most": picks}


def _update(
    survey: Survey,
    rules: dict[str, Any],
    picks: int | None,
    name: str | None,
    pupils: tuple[str, ...] | None,
) -> None:
    """Change whatever was given on the command line in a survey that is resumed."""
    stars = rules.get("stars", survey.contents.rules.stars)
    rules = rules | _rules_for_picks(picks, stars)
    if rules:
        survey.change(teacher_changes.set_rules, rules)
    if name is not None:
        survey.change(teacher_changes.set_name, name)
    if pupils is not None:
        survey.change(teacher_changes.set_class, pupils)


def _announce(server: "Server", as_json: bool) -> None:
    """Print the survey's key and its links. Pupils get one for each of the computer's networks."""
    key = server.survey.key
    links = server.pupil_links()
    data_link = server.data_link(links[0])
    teacher_link = server.teacher_link(links[0])
    if as_json:
        urls = {"pupil_url": links[0], "data_url": data_link, "teacher_url": teacher_link}
        click.echo(json.dumps({"key": key, **urls}))
        return
    for link in links:
        echo(_("For the pupils: {link}").format(link=link))
    echo(_("For the teacher alone, to check names: {link}").format(link=teacher_link))
    echo(_("For the teacher alone, to paste in Pumice File: {link}").format(link=data_link))
    echo(_("Stop with Ctrl+C. To go on later, add: --key {key}").format(key=key))


def _watch(survey_host: Host, server: "Server") -> None:
    """Tell of each new trouble, until Ctrl+C. If the survey is deleted meanwhile, refuse."""
    survey = survey_host.survey
    changed = threading.Event()
    survey_host.add_listener(changed.set)
    last_news = ""
    while not survey.is_deleted:
        news = survey.trouble or " ".join(survey.notes) or server.advice()
        if news and news != last_news:
            echo(news, err=True)
        last_news = news
        changed.wait(0.2)  # only briefly, as on Windows Ctrl+C cannot end a wait
        changed.clear()
    survey.check_exists()
