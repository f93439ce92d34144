"""No message is left untranslated, and everything runs in Slovenian Orange."""

import ast
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pdfplumber
import pytest

from orangecontrib.tasteogram import i18n, read
from orangecontrib.tasteogram.classroom.pages import application
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.explaining.pseudonyms import pseudonyms
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.i18n import in_language
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.worksheets import worksheets
from scripts import messages
from tests.canvas import TUTORIALS, open_workflow
from tests.canvas import messages as widget_messages

CODES = list(i18n.files())


@pytest.fixture(scope="module")
def template():
    return messages.template()


@pytest.fixture(scope="module")
def pupils_template():
    return messages.pupils_template()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return {
        (name, form) for _words, name, form, _how in Formatter().parse(text) if name is not None
    }


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated(code, template, pupils_template):
    catalog = messages.read(i18n.files()[code])
    template = template if code in i18n.whole_languages() else pupils_template
    assert "Model-translated" in catalog.header_comment
    assert len(catalog) == len(template), "run: python -m scripts.messages"
    for message in filter(lambda message: message.id, template):
        found = catalog.get(forms(message.id)[0], message.context)
        assert found is not None, message.id
        assert not found.fuzzy, message.id
        assert len(forms(found.string)) == (catalog.num_plurals if message.pluralizable else 1)
        for text in forms(found.string):
            assert text, message.id
            assert places(text) in [places(form) for form in forms(message.id)], text


@pytest.mark.slow
def test_no_message_hides_from_the_extractor(template):
    """It does not look inside f-strings."""
    asking = ("_", "aside", "ngettext")
    for path in messages.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in asking:
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}"
                assert node.args[0].value in template, f"{path}:{node.lineno}"


def test_four_plural_forms():
    with i18n.speaking("sl"):
        said = [people_text(count) for count in (1, 2, 3, 5, 101)]
    assert said == ["1 učenec", "2 učenca", "3 učenci", "5 učencev", "101 oseba"]


@pytest.mark.parametrize(
    "code, counts, nouns",
    [
        ("es", (0, 1, 2), "alumnos alumno alumnos"),
        ("de", (0, 1, 2), "Kinder Kind Kinder"),
        ("fr", (0, 1, 2), "élève élève élèves"),
        ("uk", (1, 2, 5, 11, 21, 22), "учень учні учнів учнів учень учні"),
        ("ar", (0, 1, 2, 3, 11, 100), "تلميذ تلميذ تلميذ تلاميذ تلميذًا تلميذ"),
    ],
)
def test_the_pupils_plural_forms(code, counts, nouns):
    with i18n.speaking(code):
        said = [people_text(count) for count in counts]
    assert said == [f"{count} {noun}" for count, noun in zip(counts, nouns.split(), strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
def test_titles_and_pseudonyms_stay_distinct(code):
    animals = pseudonyms(Names.numbered(60), in_language("a key", code))
    assert len(set(animals)) == 60 and "Badger" not in animals
    assert not [name for name in animals if name[-1].isdigit()]
    with i18n.speaking(code):
        titles = [title for sample in SAMPLES.values() for title in read(sample.source).items]
    assert not [title for title in titles if title.endswith("(2)")]


@pytest.mark.slow
def test_the_page_and_the_pdfs_take_the_language_that_the_teacher_picks(tmp_path):
    survey = (
        SurveyStore(tmp_path).create(read("sample:cartoons"), Rules(2, 2, language="sl"))[0].survey
    )
    page = application(survey).test_client().get(f"/{survey.key}").text
    assert all(words in page for words in ('lang="sl"', "2 najljubši kartici", "Levji kralj"))
    for printout, words in (
        (cards(read(), "a4", "sl"), "Pepelka"),
        (cards(survey.data(), "a4", "en"), "Cinderella"),
        (worksheets(read(), {}, "a4", "sl", Exercise()), "3 največja števila"),
    ):
        assert words in pdfplumber.open(io.BytesIO(printout.pdf)).pages[0].extract_text()
    assert i18n.language() == i18n.ENGLISH


@pytest.mark.slow
def test_the_key_settles_ties_by_the_printed_titles():
    def key(data):
        printout = worksheets(data, dict.fromkeys(data.people[:9], 1), "a4", "sl", Exercise())
        return pdfplumber.open(io.BytesIO(printout.pdf)).pages[3].extract_text()

    with i18n.speaking("sl"):
        slovenian = read()
    assert key(read()) == key(slovenian)


IN_SLOVENIAN = """
import json, sys
from pathlib import Path
from tests import canvas
from orangecontrib.tasteogram import tutorials
folder, seen = Path(sys.argv[1]), {}
def record(_kind, error, _trace):
    seen.setdefault("errors", []).append(repr(error))
sys.excepthook = record
for path in [*map(Path, tutorials.workflows()), folder / "english.ows"]:
    with canvas.open_workflow(path) as flow:
        seen[path.name] = {
            "title": flow.scheme.title,
            "names": [node.description.name for node in flow.scheme.nodes],
            "links": len(flow.scheme.links),
            "messages": [text for widget in flow.widgets for text in canvas.messages(widget)],
        }
        for widget in flow.widgets:
            widget.grab()
            if hasattr(widget, "send_report"):
                widget.create_report_html()
        if path.name == "english.ows":
            similar = flow["OWSimilarItems"]
            seen["weights"] = {name: s.value() for name, s in similar.sliders.sliders.items()}
            similar.sliders.sliders["Leto"].setValue(0)
            flow.save(folder / "slovenian.ows")
print(json.dumps(seen))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only there can Orange's settings be moved")
def test_workflows_run_in_slovenian_orange_and_cross_between_languages(tmp_path):
    with open_workflow("050-similar-items.ows") as flow:
        flow["OWSimilarItems"].sliders.sliders["Genre"].setValue(12)
        for node in flow.scheme.nodes[3:]:  # the knitting, with Network Explorer's pickles
            flow.scheme.remove_node(node)
        flow.save(tmp_path / "english.ows")
    (tmp_path / "biolab.si").mkdir()
    setting = "[application]\nlanguage=Sloven\\x161\\x10dina\n"
    (tmp_path / "biolab.si" / "Orange.ini").write_text(setting)
    printed = subprocess.check_output(
        [sys.executable, "-c", IN_SLOVENIAN, str(tmp_path)],
        env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path)},
        cwd=Path(__file__).parents[1],
    )
    seen = json.loads(printed.splitlines()[-1])
    assert "errors" not in seen
    for path in TUTORIALS.glob("*.ows"):
        assert seen[path.name]["links"] == path.read_text(encoding="utf-8").count("<link ")
        assert seen[path.name]["messages"] == []
    assert seen["010-who-has-similar-taste.ows"]["title"] == "Tasteogram: kdo ima podoben okus?"
    assert seen["085-any-table.ows"]["names"][5:8] == [
        "Datoteka Pumice",
        "Priporočila diagramov",
        "Datoteka",
    ]
    assert seen["weights"] == {"Leto": 4, "Žanr": 12, "Studio": 4}

    with open_workflow(tmp_path / "slovenian.ows") as flow:
        sliders = flow["OWSimilarItems"].sliders.sliders
        assert [slider.value() for slider in sliders.values()] == [0, 12, 4]
        assert len(flow["OWRecommendations"].shown.table) == 26 * 5
        assert not [text for widget in flow.widgets for text in widget_messages(widget)]


def test_a_language_that_is_only_begun_does_not_take_englishs_name(tmp_path, monkeypatch):
    (tmp_path / "it.po").write_text('msgctxt "this language"\nmsgid "English"\nmsgstr ""\n')
    monkeypatch.setattr(i18n, "files", lambda: {"it": tmp_path / "it.po"})
    assert i18n.languages.__wrapped__() == {"en": "English", "it": "it"}
