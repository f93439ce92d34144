"""Commands finish, deleted surveys are gone, and widgets share a workflow without harming it."""

import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
import pytest
from PIL import Image

from orangecontrib.tasteogram.classroom.store import survey as survey_module
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.fetching.pictures import Loading
from orangecontrib.tasteogram.storage import saving
from orangecontrib.tasteogram.widgets import owclasssurvey
from orangecontrib.tasteogram.widgets.class_survey import job
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from orangecontrib.tasteogram.widgets.owpumicefile import OWPumiceFile
from tests.canvas import TUTORIALS, messages, open_workflow, settle, wait_until
from tests.pupils import answer
from tests.site import Site
from tests.widgets.test_class_survey import SEVEN, listening, start


@pytest.fixture
def held_cards(monkeypatch, tmp_path):
    """Saving the cards to cards.pdf takes until the event is set."""
    release, cards_pdf = threading.Event(), job.cards_pdf

    def held(*arguments, progress):
        release.wait(30)
        progress(0)
        return cards_pdf(*arguments, progress=progress)

    monkeypatch.setattr(job, "cards_pdf", held)
    monkeypatch.setattr(owclasssurvey, "ask_where_to_save", lambda *_about: tmp_path / "cards.pdf")
    return release


@pytest.mark.slow
def test_saving_the_cards_and_then_start_does_both(bench, held_cards, tmp_path):
    widget = bench.make(OWClassSurvey, only_here=True, port=0)
    widget.buttons.cards.click()
    for _tap in range(2):
        widget.buttons.start.click()
    before = SurveyStore().stored()
    held_cards.set()
    settle(widget)
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
    assert messages(widget)[0].startswith("Saved cards.pdf.")
    assert widget.host.server and set(SurveyStore().stored()) - set(before) == {widget.key}
    widget.buttons.start.click()


@pytest.mark.slow
def test_a_command_outlives_its_widget(held_cards, tmp_path):
    with open_workflow(next(TUTORIALS.glob("030*"))) as flow:
        flow["OWClassSurvey"].buttons.cards.click()
    held_cards.set()
    wait_until((tmp_path / "cards.pdf").exists)


@pytest.mark.slow
def test_a_survey_that_another_program_deleted_is_gone(bench, monkeypatch):
    monkeypatch.setattr(survey_module, "FOLDER_AWAY_SECONDS", 2)
    widget = bench.make(OWClassSurvey)
    link = start(widget)
    answer(link, "Ana", SEVEN)
    survey, data_link = widget.host.survey, widget.host.server.data_link(link)
    reader = bench.make(OWPumiceFile, source=f"survey:{widget.key}")
    assert bench.output(reader, "people").get_column("Name").tolist() == ["Ana"]
    linked = bench.make(OWPumiceFile)
    linked.open_source(data_link)
    assert len(bench.output(linked, "people")) == 1
    shutil.rmtree(survey.folder)
    linked.open_source(data_link)
    assert (bench.output(linked, "people"), "deleted" in messages(linked)[0]) == (None, True)
    for page in (link, data_link, f"{link}/secret"):
        assert httpx.get(page, trust_env=False).status_code == 410
    wait_until(lambda: not widget.key and reader.sent_tables is None)
    assert (bench.output(reader, "people"), survey.contents.answers) == (None, ())
    assert "There is no survey" in messages(reader)[0]
    assert messages(widget) == [f"The survey {survey.key} has been deleted."]
    wait_until(lambda: not listening())


@pytest.mark.slow
def test_deleting_a_copy_of_class_survey_leaves_the_tablets_alone():
    with open_workflow(next(TUTORIALS.glob("030*"))) as flow:
        widget = flow["OWClassSurvey"]
        link = start(widget)
        for number, name in enumerate(["Ana", "Bo", "Cene"]):
            answer(link, name, range(1 + number, 8 + number))
        widget.names_switch.click()
        wait_until(lambda: len(widget.shown.data.people) == 3)
        flow.settle()
        before = widget.host.survey.projector
        assert before.shown and before.hide_names
        description = flow.scheme.nodes[flow.widgets.index(widget)].description
        node = flow.scheme.new_node(description, properties={"key": widget.key})
        settle(flow.scheme.widget_for_node(node))
        flow.scheme.remove_node(node)
        flow.settle()
        assert widget.host.survey.projector == before and widget.host.server


@pytest.mark.slow
def test_reload_shows_a_changed_picture(tmp_path):
    (tmp_path / "a.csv").write_text("Title,Picture,Ana,Bo,Cene\nUp,up.png,1,1,\nCars,,1,,1\n")
    with open_workflow("010-who-has-similar-taste.ows") as flow:
        flow["OWPumiceFile"].open_source(str(tmp_path / "a.csv"))
        for colour in ("#ff0000", "#0000ff"):
            Image.new("RGB", (9, 9), colour).save(tmp_path / "up.png")
            flow["OWPumiceFile"].reload()
            flow.settle()
            shown = flow["OWRecommendations"].pictures.pixmap(str(tmp_path / "up.png"))
            assert shown.toImage().pixelColor(5, 5).name() == colour


def test_a_cancelled_picture_stops_downloading():
    begun, ended = threading.Event(), threading.Event()

    def endless(handler):
        handler.send_response(200)
        handler.end_headers()
        try:
            while True:
                handler.wfile.write(b"0" * 100)
                begun.set()
                time.sleep(0.01)
        finally:
            ended.set()

    with Site({"/a.png": endless}) as site:
        loading = Loading(site.link("/a.png"), 10, id)
        assert begun.wait(30) and not ended.is_set()
        loading.cancel()
        assert ended.wait(30)  # left alone, it would go on for a minute


def test_the_program_ends_while_a_picture_downloads():
    asked, over = threading.Event(), threading.Event()
    program = (
        "import numpy;"  # on Windows, no thread can load it while another waits for stdin
        "import sys; from orangecontrib.tasteogram.fetching import limits, pictures;"
        "limits.SILENCE_SECONDS = 600; pictures.Loading(sys.argv[1], 10, id); sys.stdin.read()"
    )
    with Site({"/a.png": lambda _handler: (asked.set(), over.wait(120))}) as site:
        command = [sys.executable, "-c", program, site.link("/a.png")]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            assert asked.wait(60)
            process.stdin.close()
            try:
                assert process.wait(30) == 0
            finally:
                over.set()


def test_a_rename_waits_for_the_virus_scanner(tmp_path, monkeypatch):
    failures, replace = [PermissionError()] * 2, Path.replace

    def held(draft, path):
        if failures:
            raise failures.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    saving.save(tmp_path / "a.pdf", b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]
