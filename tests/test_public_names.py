"""Each public name works when it is the only one imported, in a process of its own."""

import subprocess
import sys

import pytest

from orangecontrib import tasteogram

UNREAD_DATA = """
import pandas as pd
frame = pd.DataFrame({"person": [*"AAABBBCCC"], "item": [*"uvwuvxuwy"]})
frame.to_csv("picks.csv", index=False)
"""
SOURCES = ["frame", "'picks.csv'", "'sample:sample-class'"]

USES = {
    "EVERYONE": ["assert EVERYONE == 'everyone'"],
    "METHODS": [f"assert METHODS['popular']().fit({each}).recommend()" for each in SOURCES],
    "Preferences": ["assert Preferences.from_picks({'A': 'uv'}).items == ('u', 'v')"],
    "Refusal": ["assert str(Refusal('No.')) == 'No.'"],
    "evaluate": [f"assert len(evaluate({each}, ['popular']))" for each in SOURCES],
    "neighbors": [
        "from orangecontrib.tasteogram.core.preferences import Preferences\n"
        "assert neighbors(Preferences.from_picks({'A': 'uv', 'B': 'u'})).of(0)[0].name == 'B'"
    ],
    "read": ["assert read(frame).people == ('A', 'B', 'C')"],
}


def test_every_public_name_has_a_use():
    assert set(USES) == set(tasteogram.__all__)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "use"), [(name, use) for name in USES for use in USES[name]])
def test_a_name_needs_no_other_import(name, use, tmp_path):
    program = f"from orangecontrib.tasteogram import {name}\n{UNREAD_DATA}\n{use}"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
