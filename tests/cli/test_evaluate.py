import io
import json

import pandas as pd
import pytest

from orangecontrib.tasteogram import evaluate
from orangecontrib.tasteogram.cli import main
from tests.loans import loans

METHODS = ("--method", "ease", "--method", "next")


@pytest.fixture
def run(capsys, tmp_path):
    loans().to_csv(tmp_path / "loans.csv", index=False)

    def run(*arguments):
        status = main(["evaluate", str(tmp_path / "loans.csv"), *arguments])
        return status, *capsys.readouterr()

    return run


def test_json_and_csv_are_the_table_of_evaluate(run):
    wanted = evaluate(loans(), ["ease", "next"], 3, after="2026-05-31")
    asked = (*METHODS, "-n", "3", "--after", "2026-05-31")
    printed = json.loads(run(*asked, "--json")[1])
    _status, table, notes = run(*asked, "--csv")
    assert printed["notes"] == notes.splitlines()
    assert "Everything after 2026-05-31 is hidden." in printed["notes"]
    assert printed["results"][0]["rmse"] is None
    for found in (pd.DataFrame(printed["results"]), pd.read_csv(io.StringIO(table))):
        assert list(found) == list(wanted)
        numbers = wanted.select_dtypes("number").astype(float)
        pd.testing.assert_frame_equal(found[list(numbers)].astype(float), numbers)


def test_text_has_the_lead_the_baseline_and_who_was_left_out(run):
    status, out, _err = run("--method", "next", "--method", "content")
    wanted = evaluate(loans(), ["next"]).iloc[0]
    assert status == 0
    assert "What comes next did better" in out
    assert f"{wanted['ndcg lead']:+.4f} ± {wanted['ndcg margin']:.4f}" in out
    assert "Content: The items have no attributes" in out
    assert out.splitlines()[-1].startswith("Most popular")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--method", "magic"], "magic"),
        (["--json", "--csv"], "either"),
        (["--after", "May"], "year first"),
        (["--after", "2026-05-31", "--folds", "3"], "do not go together"),
    ],
)
def test_a_refusal_is_one_line_and_status_1(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
