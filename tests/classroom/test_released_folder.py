"""All that earlier releases kept in the user's own folder."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from orangecontrib.tasteogram.classroom import checks
from orangecontrib.tasteogram.classroom.changes import answering
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import application
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.storage import private_links
from orangecontrib.tasteogram.teaching.tracks import track_for
from tests.pupils import stored

FOLDER = Path(__file__).parents[1] / "stored" / "a5a0470" / "data-folder.zip"


@pytest.fixture
def expected(tmp_path):
    with zipfile.ZipFile(FOLDER) as folder:
        folder.extractall(tmp_path)
    return json.loads((tmp_path / "expected.json").read_bytes())


def test_the_class_list_and_the_kept_link(tmp_path, expected, monkeypatch):
    monkeypatch.setattr(private_links, "data_folder", lambda: tmp_path)
    link = expected["link"]
    assert SurveyStore(tmp_path).class_lists.kept() == {"4b": ("Ana", "Bo", "Črt", "Dana")}
    assert private_links.resolved(expected["reference"]) == link
    assert private_links.recall(private_links.shareable(link)) == link


def test_the_survey_is_whole_and_its_guest_counts_once_accepted(tmp_path, expected):
    survey = Survey(SurveyStore(tmp_path).open(expected["key"]).survey.folder)
    assert stored(survey) == {"Ana": [1, 2], "Bo": [1, 3], "Črt": [2, 4], "Guest": [1, 5]}
    assert "Bo would gain Rango, and lose Coco." in checks.corrections(survey.contents)[0].text
    assert survey.data().people == ("Ana", "Bo", "Črt")
    tallies = survey.change(changes.accept, [(4, "Guest")]).tallies()
    assert json.loads(json.dumps(tallies)) == expected["tallies"]


def test_a_tablet_still_knows_its_pupil_and_another_takes_a_secret_number(tmp_path, expected):
    survey = SurveyStore(tmp_path).open(expected["key"]).survey
    tablet, home = application(survey).test_client(), f"/{survey.key}"
    tablet.set_cookie("tablet", expected["cookie"])
    assert "<bdi>Ana</bdi>" in tablet.get(home).text
    form = {"secret": survey.contents.secrets_by_name["Bo"]}
    assert "Bo, you might" in tablet.post(f"{home}/secret", data=form, follow_redirects=True).text


@pytest.fixture
def with_likes(tmp_path):
    """A survey whose likes had joined the picks, and whose class list has Emma twice."""
    with zipfile.ZipFile(FOLDER.parents[1] / "a629e53" / "data-folder.zip") as folder:
        folder.extractall(tmp_path)
    expected = json.loads((tmp_path / "expected.json").read_bytes())
    return Survey(SurveyStore(tmp_path).open(expected["key"]).survey.folder), expected


def test_likes_that_had_joined_the_picks_are_answers_again(with_likes):
    survey, expected = with_likes
    data = survey.data()
    picks = {name: data.items.at(data.picked_by(p)) for p, name in enumerate(data.people)}
    assert picks == expected["picks"]
    assert json.loads(json.dumps(survey.contents.tallies())) == expected["tallies"]
    track = track_for(False)
    step, _slide = track.place_of(survey.contents.bookmark.slide, track.taught(set(), True))
    assert step.key == "bubble"


def test_a_stored_list_with_namesakes_opens_and_asks_for_initials(with_likes, tmp_path):
    survey, _expected = with_likes
    assert survey.contents.pupils == SurveyStore(tmp_path).class_lists.kept()["4b"]
    assert "Add an initial" in survey.contents.notes[0]
    form = {"name": "emma", "pick": [1, 2, 3]}
    page = application(survey).test_client().post(f"/{survey.key}", data=form).text
    assert "first letter of your surname" in page


def test_exit_questions_that_were_stored_as_totals_go_on(tmp_path):
    shutil.copy(FOLDER.parents[1] / "a629e53" / "exit-questions.sqlite", tmp_path / "survey.sqlite")
    survey = Survey(tmp_path)
    asked = [each.name for each in survey.contents.counted if survey.contents.has_questions(each)]
    assert asked == ["Cene"]
    for answer_id in (1, 3):
        survey.change(answering.reply, answer_id, [2] * 5)
    totals = Survey(tmp_path).contents.exit_totals
    assert totals == ((2, 0, 1), (1, 1, 1), (1, 0, 2), (2, 0, 1), (1, 1, 1))
