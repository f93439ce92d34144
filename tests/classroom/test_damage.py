"""Files that are cut short, fail for a moment, or are migrated while the program is killed."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey import Survey
from tests.pupils import answer, stored

FIRST = Path(__file__).with_name("stored") / "1.sqlite"
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from orangecontrib.tasteogram.classroom.store import survey

def connect(folder, connect=survey.connect):
    file = connect(folder)
    file.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the disk
    file.set_trace_callback(count)
    return file

def count(_statement):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), 9)

survey.connect = connect
for left, folder in zip(map(int, sys.argv[1::2]), sys.argv[2::2]):
    if not (child := os.fork()):
        survey.Survey(Path(folder))
        os._exit(0)
    print(os.waitpid(child, 0)[1], flush=True)
"""


def first_version(folder, pupils=80):
    """The released file, with more cards and answers, so that each table has several pages."""
    folder.mkdir(parents=True)
    shutil.copy(FIRST, folder / "survey.sqlite")
    with closing(sqlite3.connect(folder / "survey.sqlite")) as file, file:
        file.execute("UPDATE survey SET attributes = '{}'")
        cards = [(n, f"Film {n}", "", "x" * 100) for n in range(4, 61)]
        file.executemany("INSERT INTO cards VALUES (?, ?, ?, ?)", cards)
        rows = [(f"P{n}", f"p{n}", f"[{n % 50 + 1}, 60]", f"{n:064}") for n in range(pupils)]
        file.executemany("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?)", rows)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_a_file_cut_at_any_length_keeps_whole_answers_and_says_so(tmp_path, version):
    folder = first_version(tmp_path / "sunny-otter")
    file, first = folder / "survey.sqlite", (folder / "survey.sqlite").read_bytes()
    truth = stored(Survey(folder))
    whole, saved = first if version == 1 else file.read_bytes(), []
    size = len(whole)
    for length in sorted({*range(0, size, 4096), *range(50, size, 1500), size - 100, size - 1}):
        shutil.rmtree(folder)
        folder.mkdir()
        file.write_bytes(whole[:length])
        try:
            survey = Survey(folder)
        except Refusal as refusal:
            assert "nothing in it can be saved" in str(refusal)
            assert file.read_bytes() == whole[:length]
            saved.append(0)
            continue
        saved.append(len(stored(survey)))
        assert stored(survey).items() <= truth.items()
        assert f"damaged. {saved[-1]} answer" in Survey(folder).contents.damage[0]
        assert next(folder.glob("damaged-*")).read_bytes() == whole[:length]
        survey.change(changes.add_pupil, "Late", {1: 1})
        assert len(survey.data().people) == saved[-1] + 1
    assert saved == sorted(saved)
    assert saved[0] == 0 and saved[-1] >= len(truth) - 1


def test_a_file_cut_while_the_survey_runs_is_saved_anew(link, server, survey):
    answer(link, "Ana", [1, 2, 3])
    file = survey.folder / "survey.sqlite"
    for number, length in enumerate((0, 5000, file.stat().st_size - 1)):
        file.write_bytes(file.read_bytes()[:length])
        assert answer(link, f"Bo {number}", [1, 2, 3]).status_code == 303
        assert len(read(server.data_link(link)).people) == number + 2
    assert len(stored(Survey(survey.folder))) == 4
    assert "Nothing is lost" in survey.notes[0]


def test_a_file_that_is_away_for_a_moment_ends_nothing(link, server, survey):
    answer(link, "Ana", [1, 2, 3])
    away = (survey.folder / "survey.sqlite").rename(survey.folder / "away")
    survey.refresh()
    assert "could not be read" in survey.trouble
    assert answer(link, "Bo", [1, 2, 3]).status_code == 503
    assert len(read(server.data_link(link)).people) == 1
    away.rename(survey.folder / "survey.sqlite")
    assert (answer(link, "Bo", [1, 2, 3]).status_code, survey.trouble) == (303, "")


def test_another_programs_change_is_neither_missed_nor_undone(survey):
    other = Survey(survey.folder)
    other.change(changes.set_rules, {"is_open": False})
    other.change(changes.add_pupil, "Ana", {1: 1})
    survey.change(changes.set_rules, {"shuffled": True})
    other.refresh()
    assert other.contents == survey.contents
    assert other.contents.rules == Rules(3, 3, shuffled=True, is_open=False)
    assert list(stored(survey)) == ["Ana"]


def test_no_id_is_given_twice(survey):
    survey.change(changes.add_pupil, "Ana", {1: 1})
    survey.change(changes.remove, 1)
    again = Survey(survey.folder).change(changes.add_pupil, "Bo", {1: 1})
    assert [(each.id, each.name) for each in again.answers] == [(2, "Bo")]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_at_any_step_of_the_migration_loses_nothing(tmp_path):
    expected = Survey(first_version(tmp_path / "whole")).contents
    assert not expected.unchecked and replace(expected, answers=()).rescued is None
    folders = {step: first_version(tmp_path / str(step)) for step in range(0, 240, 6)}
    arguments = [str(each) for pair in folders.items() for each in pair]
    ends = subprocess.check_output([sys.executable, "-c", KILLED, *arguments], text=True).split()
    assert ends.count("9") > 20 and ends[-1] == "0"
    assert any(list(folder.glob("*-journal")) for folder in folders.values())
    for folder in folders.values():
        assert Survey(folder).contents == expected


def test_a_removed_pupil_is_in_no_damaged_copy(survey):
    survey.change(changes.add_pupil, "Qzxana", {1: 1})
    file = survey.folder / "survey.sqlite"
    file.write_bytes(file.read_bytes()[:-1])
    rescued = Survey(survey.folder)
    rescued.change(changes.add_pupil, "Bo", {1: 1})
    assert b"Qzxana" in next(survey.folder.glob("damaged-*")).read_bytes()
    for each in rescued.contents.answers:
        rescued.change(changes.remove, each.id)
    assert not any(b"Qzxana" in path.read_bytes() for path in survey.folder.glob("*.*"))


def test_a_folder_that_is_away_for_a_moment_ends_nothing(link, survey):
    answer(link, "Ana", [1, 2, 3])
    away = survey.folder.rename(survey.folder.with_name("away"))
    survey.refresh()
    away.rename(survey.folder)
    assert answer(link, "Bo", [1, 2, 3]).status_code == 303
    assert list(stored(survey)) == ["Ana", "Bo"]
