"""From tables and recommenders to their scores."""

import re
from dataclasses import replace
from typing import NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Trial, compared
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.results import (
    long_tail_table,
    people_scores_table,
)
from orangecontrib.tasteogram.signals.tables import to_preferences


class Tested(NamedTuple):
    evaluation: Evaluation
    by_person: Table
    long_tail: Table


def typed_values(text: str) -> tuple[float, ...]:
    """Numbers between spaces or semicolons; or between commas, where there is nothing else."""
    parts = re.split(r"[;,]?\s+|;", text.strip(" ,;"))
    if len(parts) == 1 and not re.fullmatch(r"0,\d+", parts[0]):
        parts = parts[0].split(",")
    try:
        return tuple(float(part.replace(",", ".")) for part in parts if part)
    except ValueError:
        raise Refusal(_("Type the values as numbers, such as 1, 5, 20.")) from None


def tried(
    table: Table,
    test: Table | None,
    methods: list[Recommender],
    trial: Trial,
    values: str,
    progress: Progress,
) -> Tested:
    data = to_preferences(table, progress=still(progress))
    other = None if test is None else to_preferences(test, progress=still(progress))
    trial = replace(trial, values=typed_values(values) if trial.sweep else ())
    found = compared(data, methods, trial, other, progress)
    return Tested(found, people_scores_table(found), long_tail_table(found))
