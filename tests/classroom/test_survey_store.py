import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from orangecontrib.tasteogram import Preferences, Refusal, read
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.excel import workbook
from orangecontrib.tasteogram.classroom.rules import Rules, usual_picks
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.classroom.store.survey_file import VERSION
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.reading import sources
from orangecontrib.tasteogram.signals.tables import to_preferences
from tests.site import Site

ODD_NAMES = [
    "=1+1",
    "<i>",
    "007",
    "C#",
    "NA",
    "1",
    "x",
    "Year",
    "Total",
    "Title",
    "Name",
    "Picture",
]
ODD_NAMES += [
    "ID",
    "Time",
    "Email",
    "Item",
    "Rating",
    "Choice 1",
    "m#Bo",
    "Skupaj",
    "Črt",
    "@Bo",
    "a.png",
]


def picks_of(data):
    return {name: set(data.items.at(data.picked_by(i))) for i, name in enumerate(data.people)}


@pytest.mark.parametrize("names", [ODD_NAMES, [], *([name] for name in ODD_NAMES)], ids=str)
@pytest.mark.parametrize("stars", [False, True])
def test_the_excel_file_reads_back_here_and_in_orange(survey, tmp_path, names, stars):
    from Orange.data import Table

    survey.change(changes.set_rules, {"stars": stars})
    for i, name in enumerate(names):
        survey.change(changes.add_pupil, name, {1: 1 + 3 * stars, 2 + i % 5: 1, 7 + i % 6: 1})
    data, path = survey.contents.data(), tmp_path / "class.xlsx"
    path.write_bytes(workbook(data))
    for back in (read(path), to_preferences(Table.from_file(str(path)))):
        assert picks_of(back) == picks_of(data)
        assert (back.values != data.values).nnz == 0
        assert (back.items, back.pictures) == (data.items, data.pictures)
        assert list(back.attributes.values()) == list(data.attributes.values())
    cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
    assert {cell.data_type for cell in cells} <= {"s", "n"}


def test_own_cards_are_fetched_once_scaled_and_carried_through(store, tmp_path):
    large = io.BytesIO()
    Image.new("RGB", (3000, 1000), "red").save(large, "PNG")
    with Site({"/wide.png": large.getvalue()}) as site:
        rows = [
            f"{site.link('/wide.png')},Wide,Pop",
            f"{site.link('/gone.png')},Gone,Rock",
            ",Bare,Pop",
        ]
        (tmp_path / "own.csv").write_text("\n".join(["Picture,Title,Genre", *rows]))
        host, notes = store.create(store.cards(str(tmp_path / "own.csv")), Rules(1, 1))
    assert len(notes) == 1
    assert "Gone" in notes[0]
    survey = host.survey
    survey.change(changes.add_pupil, "Ana", {1: 1})
    again = store.create(store.cards(survey.key.upper()), Rules(1, 2))[0].survey
    store.delete(survey.key)
    data = again.data()
    assert (data.people, data.attributes) == ((), {"Genre": ("Pop", "Rock", "Pop")})
    with Image.open(data.pictures[0]) as image:
        assert image.size == (400, 133)
    assert [path.name for path in store.folder.iterdir()] == [again.key]


def test_a_removed_or_renamed_name_is_gone_from_the_disk(survey):
    for name in ("Zmagoslava", "Rudeword", "Bo"):
        survey.change(changes.add_pupil, name, {1: 1})
    first, second, _third = survey.contents.answers
    with pytest.raises(Refusal, match="has that name"):
        survey.change(changes.rename, second.id, "bo")
    survey.change(changes.remove, first.id)
    survey.change(changes.rename, second.id, "Ana")
    assert [each.name for each in survey.contents.answers] == ["Ana", "Bo"]
    on_disk = b"".join(path.read_bytes() for path in survey.folder.glob("*.*")).lower()
    assert b"zmagoslava" not in on_disk
    assert b"rudeword" not in on_disk


def test_a_newer_store_is_refused_and_left_untouched(store, survey):
    file = survey.folder / "survey.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = file.read_bytes()
    with pytest.raises(Refusal, match="newer Tasteogram"):
        Survey(survey.folder)
    assert file.read_bytes() == before
    file.write_bytes(before[:-5000])
    with pytest.raises(Refusal, match="newer Tasteogram"):
        Survey(survey.folder)


@pytest.mark.parametrize("version", [1, *range(3, VERSION + 1)])
def test_every_stored_version_opens(version, tmp_path):
    folder = tmp_path / "surveys" / "sunny-otter"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("stored") / f"{version}.sqlite", folder / "survey.sqlite")
    survey = SurveyStore(tmp_path).open("sunny-otter").survey
    survey.change(changes.add_pupil, "Dana", {3: 1})
    data = Survey(folder).data()
    assert picks_of(data) == {"Ana": {"Up", "Cars"}, "Črt": {"Cars"}, "Dana": {"Coco"}}
    taps = [tap for feed in survey.contents.answers[0].feeds for tap in feed.taps]
    assert taps == ([("sport", True), ("food", False)] if version >= 7 else [])
    assert (survey.contents.rules, data.attributes) == (
        Rules(1, 2, True),
        {"Year": (2009, 2006, 2017)},
    )


@pytest.mark.parametrize(
    ("count", "rules"), [(1, Rules(1, 1)), (301, Rules(1, 1)), (5, Rules(2, 6))]
)
def test_impossible_surveys_leave_nothing(store, count, rules):
    with pytest.raises(Refusal, match=str(count)):
        store.create(Preferences.from_picks({}, map(str, range(count))), rules)
    assert not store.stored()


def test_only_a_survey_can_be_opened_or_deleted(store, survey):
    for key in ("no-such", "..", "", f"../surveys/{survey.key}"):
        with pytest.raises(Refusal, match="There is no survey"):
            store.delete(key)
    assert store.stored() == [survey.key]


def test_the_cards_of_a_key_are_never_looked_up_elsewhere(store, monkeypatch):
    with Site({}) as site:
        monkeypatch.setattr(sources, "PUMICE", site.link(""))
        with pytest.raises(Refusal, match="There is no survey prince-apple"):
            store.cards(" Prince-Apple")
        assert not site.requests


def test_the_usual_number_of_picks():
    assert [usual_picks(cards) for cards in (2, 5, 20, 40, 60, 300)] == [1, 2, 6, 6, 7, 14]
