"""The shipped workflows, run as the canvas runs them."""

import io
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from PIL import Image

from orangecontrib.tasteogram import tutorials
from orangecontrib.tasteogram.core import lesson
from tests import classes
from tests.canvas import TUTORIALS, messages, open_workflow, registry
from tests.site import Site

pytestmark = pytest.mark.slow

WORKFLOWS = sorted(path.name for path in TUTORIALS.glob("*.ows"))
RELEASED = Path(__file__).parent / "stored" / "a5a0470"


def complaints(flow):
    groups = [group for widget in flow.widgets for group in (widget.Error, widget.Warning)]
    return [str(message) for group in groups for message in group.active]


def is_ours(thing):
    return thing.qualified_name.startswith("orangecontrib.tasteogram.")


@pytest.mark.usefixtures("quick_auto")
@pytest.mark.parametrize("name", WORKFLOWS)
def test_it_runs_reports_saves_and_reopens(name, tmp_path):
    shipped = ElementTree.parse(TUTORIALS / name)
    pickled = [
        node.get("node_id")
        for node in shipped.iter("properties")
        if node.get("format") != "literal"
    ]
    assert not pickled, (
        f"tutorials/{name} has pickled settings, which can hold this machine's paths. "
        f"Delete the <properties> elements whose node_id is in {pickled}."
    )
    assert all(link.get("source_channel_id") for link in shipped.iter("link"))
    assert all(link.get("sink_channel_id") for link in shipped.iter("link"))
    saved = tmp_path / name
    with open_workflow(name) as flow:
        assert complaints(flow) == []
        assert len(flow.scheme.links) == len(list(shipped.iter("link")))
        for widget in flow.widgets:
            assert not widget.grab().isNull()
            if hasattr(widget, "send_report"):
                widget.create_report_html()
        flow.save(saved)
        ours = {str(i) for i, node in enumerate(flow.scheme.nodes) if is_ours(node.description)}
    tree = ElementTree.parse(saved)
    for settings in tree.findall("node_properties/properties[@format='pickle']"):
        assert settings.get("node_id") not in ours
        tree.find("node_properties").remove(settings)  # a stock widget's
    tree.write(saved)
    with open_workflow(saved) as flow:
        assert complaints(flow) == []


FORMER = [
    *sorted(RELEASED.glob("*.ows")),
    RELEASED.with_name("a629e53") / "082-a-real-catalogue.ows",
]


@pytest.mark.usefixtures("quick_auto")
@pytest.mark.parametrize("path", FORMER, ids=lambda path: path.stem)
def test_a_saved_copy_of_a_former_example_opens(path):
    with open_workflow(path) as flow:
        assert complaints(flow) == []
        assert len(flow.scheme.links) == len(list(ElementTree.parse(path).iter("link")))


def test_a_lesson_that_stopped_at_a_former_slide_keeps_its_place_and_tallies():
    with open_workflow(RELEASED.with_name("a629e53") / "lesson-on-paper.ows") as flow:
        lesson, test = flow["OWLesson"].shown, flow["OWDidItWork"].shown
        assert complaints(flow) == []
        assert lesson.place.slide.scene == "list_slips"
        assert (lesson.survey.rounds[-1].guess, test.round.guess, test.round.revealed) == (
            1,
            2,
            True,
        )
        assert (
            lesson.survey.rounds[-1].tallies
            == test.round.tallies
            == (((3, 3), (1, 3), (0, 3)),) * 6
        )


def test_a_measure_that_was_saved_by_its_place_keeps_its_meaning():
    with open_workflow(RELEASED.with_name("f2ba9d8") / "060-fill-in-the-ratings.ows") as flow:
        widget = flow["OWRatingNeighbors"]
        assert complaints(flow) == []
        assert widget.controls.measure.currentText() == "Manhattan"
        assert widget.settingsHandler.pack_data(widget)["measure"] == "manhattan"


def test_automatic_that_was_saved_as_zero_stays_automatic():
    with open_workflow(RELEASED.with_name("f2ba9d8") / "070-hidden-tastes.ows") as flow:
        widget = flow["OWMatrixFactorization"]
        assert complaints(flow) == []
        for setting in ("factors", "passes"):
            assert getattr(widget.controls, setting).text() == "Automatic"
            assert widget.settingsHandler.pack_data(widget)[setting] is None


def test_every_widget_is_in_a_workflow_that_orange_lists_first():
    from Orange.canvas.config import Config
    from orangecanvas.application.examples import workflows

    listed = [example.abspath() for example in workflows(Config())]
    assert listed[: len(WORKFLOWS)] == tutorials.workflows()
    used = {
        node.get("qualified_name")
        for path in tutorials.workflows()
        for node in ElementTree.parse(path).iter("node")
    }
    ours = {widget.qualified_name for widget in registry().widgets() if is_ours(widget)}
    assert ours
    assert not ours - used, "Put each of these widgets in a workflow in tutorials/."


def pumice_workbook(picks, titles):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["cartoon", "poster", *picks])
    book.active.append(["string", "string", *["0 1"] * len(picks)])
    book.active.append(["meta", "meta type=image"])
    for title in titles:
        book.active.append([title, "/poster.png", *(int(title in own) for own in picks.values())])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", [WORKFLOWS[0], RELEASED / "020-with-network-explorer.ows"])
def test_the_lesson_from_a_pasted_link_to_the_cards(name):
    picks, poster = classes.random_class(5), io.BytesIO()
    assert len(picks) > 10
    Image.new("RGB", (30, 40), "red").save(poster, "PNG")
    pages = {
        "/prince-apple/data": pumice_workbook({}, classes.TITLES),
        "/poster.png": poster.getvalue(),
    }
    with Site(pages) as site, open_workflow(name) as flow:
        source, cards = flow["OWPumiceFile"], flow["OWRecommendations"]
        source.open_source(site.link("/prince-apple"))
        flow.settle()
        assert cards.stage.sentence.text() == "Waiting for pupils: 0 so far"

        site.pages["/prince-apple/data"] = pumice_workbook(picks, classes.TITLES)
        source.reload()
        flow.settle()
        assert site.requests.count("/prince-apple/data") == 2
        shown = cards.view.model()
        for row, person in enumerate(name for name in classes.NAMES if name in picks):
            voters = lesson.neighbors(picks, person, 3)
            expected = lesson.recommendations(picks, person, voters)
            assert [found.item for found in shown.entry(row).listed] == expected[:5]
        assert cards.pictures.pixmap(site.link("/poster.png")).width() > 0
        assert complaints(flow) == []

        source.open_source(site.link("/wrong-key"))
        flow.settle()
        assert cards.shown is None
        assert len(messages(source)) == 1
