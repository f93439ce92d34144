"""`tasteogram evaluate`: a test of some methods, as text, JSON or CSV."""

import json
from functools import partial
from typing import Any

import click

from orangecontrib.tasteogram.cli.output import Reporter, echo, echo_csv, echo_table, plain_rows
from orangecontrib.tasteogram.cli.reading import reading_options
from orangecontrib.tasteogram.cli.rules import rule_options, rule_sources, with_kinds
from orangecontrib.tasteogram.core.data.attribute_kinds import Kind
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.experiments.evaluate import NAMED, as_method, scored
from orangecontrib.tasteogram.experiments.evaluation import Evaluation
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats, conclusion
from orangecontrib.tasteogram.explaining.evaluation_table import table_of
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import read

SPLIT_OPTIONS = ("split", "after", "percent", "tries", "folds", "seed")
SHOWN_MEASURES = ("hits", "recall", "ndcg", "coverage", "rmse")
"""The measures that fit a terminal. JSON and CSV have them all."""


@click.command()
@click.argument("source", required=False)
@click.option(
    "--method",
    "methods",
    type=click.Choice(list(NAMED)),
    multiple=True,
    default=["auto"],
    show_default=True,
    help="Repeat it to compare several.",
)
@click.option("-n", default=10, show_default=True, help="The length of each list.")
@click.option(
    "--split",
    type=click.Choice(["folds", "person", "time"]),
    help="By default time for dated picks, and otherwise folds.",
)
@click.option("--after", metavar="DATE", help="Hide all after this day, such as 2026-11-30.")
@click.option("--percent", type=int, help="The share to hide; 0 is one entry of each person.")
@click.option("--tries", type=int, help="How many times to split by person.")
@click.option("--folds", type=int, help="How many folds.")
@click.option("--seed", type=int, help="Makes the random choices.")
@rule_options
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table; notes go to standard error.")
def evaluate(
    source: str | None,
    methods: tuple[str, ...],
    n: int,
    new: int,
    kinds: dict[str, Kind],
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Hide some picks or ratings, and see which method finds the most of them."""
    if as_json and as_csv:
        raise Refusal(_("Give either --json or --csv."))
    split_options = {name: options.pop(name) for name in SPLIT_OPTIONS}
    rules_for = partial(rule_sources(options).rules_for, kinds=tuple(kinds.items()))
    chosen = with_kinds([as_method(name, split_options["seed"] or 0) for name in methods], kinds)
    reporter = Reporter()
    data = read(source, progress=reporter.step(_("Reading")), **options)  # all that are left
    testing = reporter.step(_("Testing"))
    scores = scored(data, chosen, n, split_options, rules_for, new=new, progress=testing)
    evaluation = scores.evaluation
    notes = [*data.notes, conclusion(evaluation), *caveats(evaluation), *evaluation.rules.doubts]
    if as_json:
        document = {"notes": notes, "results": _json_rows(scores.table())}
        click.echo(json.dumps(document, allow_nan=False))
    elif as_csv:
        echo(*notes, err=True)
        echo_csv([scores.table()])
    else:
        echo(summary(data), *notes, *_refusals(evaluation), "")
        header, rows = table_of(evaluation, "ndcg", SHOWN_MEASURES)
        echo_table(header, rows)


def _refusals(evaluation: Evaluation) -> list[str]:
    """Say which methods could not be tested on this data, and why."""
    return [f"{result.label}: {result.refusal}" for result in evaluation.results if result.refusal]


def _json_rows(table: Columns) -> list[dict[str, Any]]:
    """Turn columns into an object for each row. JSON has no NaN, so a missing figure is null."""
    return [dict(zip(table, row)) for row in plain_rows(table)]
