"""Names in any script, pages that are read from the right, and Qt with no screen."""

import io
import os
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from orangecontrib.tasteogram import METHODS, Preferences, i18n, read
from orangecontrib.tasteogram.cli import main
from orangecontrib.tasteogram.i18n import isolated, speaking
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.lettering import start_qt, wrapped
from orangecontrib.tasteogram.printing.paper import Box, Paper
from orangecontrib.tasteogram.printing.printout import MM, joined
from orangecontrib.tasteogram.printing.sheet_parts import circle_of_names
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.worksheets import worksheets

BOX = Box(20, 20, 100, 10)
FROM_THE_RIGHT = "he"
"""It has no catalogue, so the words stay English and only the direction changes."""


@pytest.fixture(autouse=True)
def hebrew_has_its_own_name(monkeypatch):
    """That is the first entry of a language's file, and all that its direction depends on."""
    own_name = i18n._own_name
    monkeypatch.setattr(
        i18n, "_own_name", lambda code: "עברית" if code == FROM_THE_RIGHT else own_name(code)
    )


def page_of(printout, position=0):
    return pdfplumber.open(io.BytesIO(printout.pdf)).pages[position]


def written(text, language="en", box=BOX):
    with speaking(language):
        paper = Paper("a4", "Test")
    paper.text(box, text, 12)
    paper.turn()
    return paper.finished()


def rendered(printout, position, height):
    page = pypdfium2.PdfDocument(printout.pdf)[position]
    return page.render(scale=height / page.get_height()).to_pil()


def left_to_right(page):
    chars = sorted(page.chars, key=lambda char: char["x0"])
    return "".join(char["text"] for char in chars if char["text"].strip())


@pytest.mark.parametrize("name", ["Žan", "محمد", "שרה", "कमल", "สมชาย", "王明", "<b>office&amp;"])
def test_a_name_is_printed_as_text(name):
    printout = written(name)
    if printout.notes and not name.isascii() and sys.platform != "linux":
        pytest.skip("this computer has no font for the script")
    letters = unicodedata.normalize("NFKC", left_to_right(page_of(printout)))
    is_leftwards = unicodedata.bidirectional(name[0]) in ("R", "AL")
    assert (letters, printout.notes) == (name[::-1] if is_leftwards else name, [])


def test_arabic_letters_are_joined():
    forms = [unicodedata.name(letter) for letter in left_to_right(page_of(written("محمد")))]
    assert [form.split()[-2] for form in forms] == ["FINAL", "MEDIAL", "MEDIAL", "INITIAL"]


def test_an_urdu_name_is_in_one_font():
    start_qt()
    layout = wrapped("عائشہ", 10_000, bold=False)
    assert len({run.rawFont().familyName() for run in layout.glyphRuns()}) == 1


def test_the_teacher_is_told_of_letters_with_no_font():
    (note,) = written("A\u0378 \u200d\u00e9\ufe0f\x07").notes
    assert "these characters: \u0378 (U+0378). " in note
    assert joined(written("\u0378"), written("\u0378")).notes == [note]


@pytest.mark.parametrize(
    ("language", "text", "seen"),
    [
        ("en", f"By {isolated('אב')}, {isolated('גד')} (3).", "Byבא,דג(3)."),
        ("en", f"{isolated('אבגדהו')} won.", "והדגבאwon."),
        ("en", "By " + isolated("\u2069\u202eab") + " (12).", "Byab(12)."),
        ("en", "אב, גד!", "!דג,בא"),
        (FROM_THE_RIGHT, "אב: \u2068Ana\u2069, \u2068Up!\u2069 (3)", "(3)Up!,Ana:בא"),
        (FROM_THE_RIGHT, "PDF אבגד.", ".דגבאPDF"),
        (FROM_THE_RIGHT, "Monsters, Inc.", "Monsters,Inc."),
    ],
)
def test_a_name_that_runs_the_other_way_leaves_its_sentence_in_order(language, text, seen):
    assert left_to_right(page_of(written(text, language))) == seen


def test_slips_and_keys_list_hebrew_names_in_order():
    data = Preferences.from_picks({"Ana": "a", "אב": "aש", "גד": "aש"})
    model, groups = METHODS["similar-people"]().fit(data), dict.fromkeys(data.people, 1)
    slip = page_of(slips(model, data, "a4", "en", with_names=True))
    key = page_of(worksheets(data, groups, "a4", "en", Exercise()), 3)
    for page, start, seen in (
        (slip, "Picked", "2votes·Pickedbyבא,דג"),
        (key, "Neighbors", "Neighbors:בא,דג"),
        (key, "Recommended", "Recommended:ש(2)"),
    ):
        word = page.search(start)[0]
        line = page.crop((0, word["top"] + 2, page.width / 2, word["bottom"] - 2))
        assert seen in left_to_right(line)


@pytest.mark.parametrize("width", [17, 19, 21, 23])
def test_text_shrinks_before_a_word_is_broken(width):
    page = page_of(written("The Incredibles", box=Box(20, 20, width, 30)))
    assert page.extract_text().split() == ["The", "Incredibles"]


@pytest.mark.parametrize("word", ["word ", "W", "😀", "שלום "])
def test_a_long_text_is_cut_off_inside_its_box(word):
    box = Box(20, 20, 30, 6)
    page = page_of(written(word * 500, box=box))
    inside = page.within_bbox([MM * each for each in (19.5, 19.5, 50.5, 26.5)])
    assert "…" in left_to_right(page) and left_to_right(inside) == left_to_right(page)


@pytest.mark.slow
def test_a_sheet_that_is_read_from_the_right_is_mirrored_but_its_words_are_not():
    data = read().select(range(5))
    groups = dict.fromkeys(data.people, 1)
    usual, mirrored = (
        page_of(worksheets(data, groups, "letter", language, Exercise()), 3)
        for language in ("en", FROM_THE_RIGHT)
    )
    shapes = [[*page.rects, *page.curves] for page in (usual, mirrored)]
    lefts = sorted(shape["x0"] for shape in shapes[0])
    assert sorted(612 - shape["x1"] for shape in shapes[1]) == pytest.approx(lefts, abs=0.01)
    one, other = (page.search("Who has similar taste")[0] for page in (usual, mirrored))
    assert (one["x0"], one["top"]) == pytest.approx((11 * MM, other["top"]), abs=0.1)
    assert 612 - 16 * MM < other["x1"] < 612 - 11 * MM


def test_a_picture_is_moved_to_the_right_but_not_flipped(tmp_path):
    picture = Image.new("RGB", (100, 100), "blue")
    picture.paste("red", (0, 0, 50, 100))
    picture.save(tmp_path / "flag.png")
    items = Preferences.from_picks({}, ["Flag"], pictures=(str(tmp_path / "flag.png"),))
    printout = cards(items, "a4", FROM_THE_RIGHT)
    (place,) = page_of(printout).images
    assert place["x0"] > 400
    red, _green, blue = rendered(printout, 0, 842).getpixel((place["x0"] + 9, place["top"] + 9))
    assert red > 200 > 50 > blue


def test_the_preview_shows_what_the_pdf_has_also_from_another_thread():
    data = read().select(range(8))
    sheets = worksheets(data, dict.fromkeys(data.people, 1), "a4", "en", Exercise())
    printout = joined(cards(data.select(items=range(6)), "a4", "en"), sheets)
    for position in (0, 3):
        with ThreadPoolExecutor(1) as pool:
            image = pool.submit(printout.image, position, 842).result()
        pixels = image.bits().asstring(image.sizeInBytes())
        preview = Image.frombytes("RGB", (image.width(), 842), pixels, "raw", "BGRX")
        shown, printed = (
            np.array(each.crop((0, 0, 590, 840)).convert("L").filter(ImageFilter.BoxBlur(4)), int)
            for each in (preview, rendered(printout, position, 842))
        )
        assert printed.min() < 160 and np.abs(shown - printed).max() < 50


SCRIPT = """
import sys
from concurrent.futures import ThreadPoolExecutor
from orangecontrib.tasteogram import Preferences
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.lettering import start_qt
def job():
    return cards(Preferences.from_picks({}, ["Up", "\\u0915"]), "a4", "en").pdf[:4]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("job()", "%PDF"),
        ("start_qt() and ThreadPoolExecutor().submit(job).result()", "%PDF"),
        ("ThreadPoolExecutor().submit(job).exception()", "in the main thread first"),
    ],
)
def test_python_prints_with_no_display_and_no_application(call, said):
    names = os.environ.keys() - {"QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"}
    command = [sys.executable, "-c", f"{SCRIPT}print({call}); assert 'Orange' not in sys.modules"]
    environment = {name: os.environ[name] for name in names}
    done = subprocess.run(command, env=environment, input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert said in done.stdout


@pytest.mark.parametrize(
    ("missing", "line"),
    [
        (["PyQt5", "PyQt6"], "Printing needs Qt. Install it: pip install PyQt6"),
        (["AnyQt.QtWidgets"], "Printing needs Qt, which is installed but does not start: "),
    ],
)
def test_without_qt_the_command_says_so_in_one_line(missing, line, tmp_path, monkeypatch, capsys):
    for module in missing:
        monkeypatch.setitem(sys.modules, module, None)
    assert main(["print", "cards", "-o", str(tmp_path / "cards.pdf")]) == 1
    (said,) = capsys.readouterr().err.splitlines()
    assert said.startswith(line)


def test_the_ring_of_names_runs_as_on_the_screen_in_every_language():
    def order(language):
        with speaking(language):
            paper = Paper("a4", "Test")
        circle_of_names(paper, BOX._replace(width=120, height=90), list("PQRST"), [])
        paper.turn()
        return left_to_right(page_of(paper.finished()))

    assert order(FROM_THE_RIGHT) == order("en")
    assert sorted(order("en")) == list("PQRST")
