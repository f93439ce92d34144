"""The PDFs, read back."""

import io
import os
import re

import pdfplumber
import pytest
from PIL import Image

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.cli import main
from orangecontrib.tasteogram.core import lesson
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import NetworkSettings
from orangecontrib.tasteogram.printing import pupil_groups as teams
from orangecontrib.tasteogram.printing.cards import cards
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.slips import slips
from orangecontrib.tasteogram.printing.worksheets import worksheets
from orangecontrib.tasteogram.storage import without_names as nameless
from tests import classes


def pages(printout):
    return pdfplumber.open(io.BytesIO(printout.pdf)).pages


def text(page):
    return " ".join(page.extract_text(use_text_flow=True).split())


@pytest.mark.parametrize(("size", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_cards_in_sets(size, points):
    items = read("sample:cartoons").select(items=range(20))
    found = pages(cards(items, size, "en", sets=3))
    assert [len(page.images) for page in found] == [16, 4] * 3
    assert (round(found[0].width), round(found[0].height)) == points
    words = text(found[4]) + " " + text(found[5])
    assert words == " ".join(f"{title} {number}" for number, title in enumerate(items.items, 1))


def test_pictures_keep_their_shape_and_titles_stay_on_their_cards(tmp_path):
    shapes = {"wide.png": (400, 100), "tall.png": (100, 400)}
    for name, shape in shapes.items():
        Image.new("RGBA", shape, "red").save(tmp_path / name)
    (tmp_path / "broken.png").write_text("no picture")
    titles = ["Čarobni Ελληνικά Привет <b>&", "A very long title " * 5, "W" * 60, "Plain"]
    pictures = (*(str(tmp_path / name) for name in (*shapes, "broken.png")), "")
    printout = cards(Preferences.from_picks({}, titles, pictures=pictures), "a4", "en")
    (page,) = pages(printout)
    assert [round(image["width"] / image["height"], 2) for image in page.images] == [4, 0.25]
    cuts = sorted({line["x0"] for line in page.lines if line["width"] == 0})
    for title, left, right in zip(titles[:3], cuts, cuts[1:]):
        assert title.replace(" ", "") in text(page.within_bbox((left, 0, right, 841))).replace(
            " ", ""
        )
    assert {char["fontname"].split("+")[-1].replace("-", "") for char in page.chars} == {
        "DejaVuSansBold"
    }
    (broken,) = printout.notes
    assert "W" * 60 in broken


def own_list_on_paper(group, name, voters):
    voted = lesson.recommendations(group, name, voters)
    favourites = lesson.recommendations(group, name, list(group)) if group[name] else []
    numbers = {title: f"({number})" for number, title in enumerate(classes.TITLES, 1)}
    cards = [f"{title} {numbers[title]}" for title in voted]
    filling = (title for title in favourites if title not in voted)
    cards += [f"{title} {numbers[title][:-1]}, a favourite)" for title in filling]
    return " · ".join(cards[:5]) or "–"


def circles(page):
    """The key's rounded frames, which alone are drawn in a thick orange line."""
    orange = [each for each in page.curves if each["stroke"] and each["stroking_color"][0] > 0.7]
    return [each for each in orange if len(each["pts"]) > 6]


def is_inside(word, frame):
    x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return frame["x0"] < x < frame["x1"] and frame["top"] < y < frame["bottom"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_key_circles_each_pupils_neighbors(seed):
    picks = classes.untidy_class(seed, classes.TITLES, size=8, each=5)[0]
    names = classes.NAMES[12:20]
    picks = dict(zip(names, picks.values()))
    data, groups = Preferences.from_picks(picks, classes.TITLES), dict.fromkeys(names, 1)
    wanted = {(a, b) for a in names for b in lesson.neighbors(picks, a, 3, always=True)}
    assert wanted != {(b, a) for a, b in wanted}

    table = pages(worksheets(data, groups, "a4", "en", Exercise()))[2]
    down_the_side = [word for word in table.extract_words() if word["text"] in names][:8]
    assert [word["text"] for word in down_the_side] == names
    counts = [word for word in table.extract_words() if word["text"].isdigit()]
    circled = set()
    for side in down_the_side:
        row = [c for c in counts if abs(c["top"] - side["top"]) < 4 and c["x0"] > side["x1"]]
        others = [name for name in names if name != side["text"]]
        for other, count in zip(others, row, strict=True):
            assert int(count["text"]) == len(picks[side["text"]] & picks[other])
            if any(is_inside(count, frame) for frame in circles(table)):
                circled.add((side["text"], other))
    assert circled == wanted

    own_keys = pages(worksheets(data, groups, "a4", "en", Exercise(each_child=True)))[8:]
    circled = {
        (name, word["text"])
        for name, page in zip(names, own_keys, strict=True)
        for word in page.extract_words()
        if any(is_inside(word, frame) for frame in circles(page))
    }
    assert circled == wanted


@pytest.mark.slow
@pytest.mark.parametrize("each_child", [False, True])
def test_an_untidy_class_has_whole_names_and_the_same_words_for_all(each_child):
    data = read("sample:untidy-class")
    groups = teams.assigned(data.people, {})
    printed = pages(worksheets(data, groups, "a4", "en", Exercise(each_child=each_child)))
    words = " ".join(map(text, printed))
    assert "…" not in words and "ever circle a 0" not in words
    assert all(name in words for name in data.people)


@pytest.mark.slow
def test_every_slip_has_five_cards_and_marks_the_fill():
    data = read("sample:untidy-class")
    model = METHODS["similar-people"](always=True).fit(data)
    words = " ".join(map(text, pages(slips(model, data, "a4", "en"))))
    by_pupil = words.split("You might like:")[1:]
    assert [slip.count(" · ") for slip in by_pupil] == [5] * 28
    filled = [name for name, slip in zip(model.data.people, by_pupil) if "class favourite" in slip]
    assert filled == ["Isla", "Lily", "Ruby", "Zoe"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_key_is_worked_out_within_each_group(seed):
    picks = classes.random_class(seed)
    data = Preferences.from_picks(picks, classes.TITLES)
    groups = teams.assigned(data.people, {})
    count = len(set(groups.values()))
    found = pages(worksheets(data, groups, "a4", "en", Exercise(fractions=True)))
    assert len(found) == (4 * count or 2)
    for number in range(1, count + 1):
        group = {name: picks[name] for name in classes.NAMES if groups.get(name) == number}
        table, tally = (text(found[2 * (count + number - 1) + i]) for i in (0, 1))
        pairs = [(group[a], group[b]) for a in group for b in group if a != b]
        assert " ".join(f"{len(a & b)} {len(a | b)}" for a, b in pairs) in table
        for name, block in zip(group, tally.split("Neighbors:")[1:], strict=True):
            voters = lesson.neighbors(group, name, 3, always=True)
            assert block.partition("Card")[0].strip() == ", ".join(voters)
            assert f"Recommended: {own_list_on_paper(group, name, voters)}" in block
        assert not re.search(r"\(\d+\)", text(found[2 * number - 1]))


def test_with_counts_the_key_goes_by_counts_and_says_so():
    data = Preferences.from_picks({"Ana": "ab", "Bo": "abcdefg", "Cene": "a"})
    groups = dict.fromkeys(data.people, 1)
    for fractions, neighbor in ((False, "Bo"), (True, "Cene")):
        printout = worksheets(
            data, groups, "a4", "en", Exercise(NetworkSettings(1), fractions=fractions)
        )
        assert f"Ana Neighbors: {neighbor} Card" in text(pages(printout)[3])
        assert bool(printout.notes) != fractions


def test_groups():
    people = Names(classes.NAMES[:26])
    even = teams.assigned(people, {})
    assert list(even.values()) == [1, 2, 3] * 8 + [1, 2]
    assert teams.assigned(Names([*people, "Zala"]), even) == {**even, "Zala": 3}
    saved = nameless.without_names(even)
    assert "Cvetka" not in repr(saved)
    assert nameless.recalled(Names(reversed(people)), saved) == even
    assert nameless.recalled(Names([*people[1:], "Zala"]), saved) == {}
    assert teams.listed(Names(["Ana", "Bo", "Cene"]), [["cene", "Ana"]]) == {
        "Ana": 1,
        "Cene": 1,
        "Bo": 2,
    }
    with pytest.raises(Refusal, match="room for 12 pupils, and group 1 has 26"):
        worksheets(read(), dict.fromkeys(read().people, 1), "a4", "en", Exercise())


def test_groups_mix_the_scripts_whatever_the_order_of_the_rows():
    scripts = ["ABCDEFGHI", "ابتثجحخدذ", "王李张刘陈杨黄赵周"]
    names = list("".join(scripts))
    groups = teams.assigned(Names(names), {})
    for script in scripts:
        assert sorted(groups[name] for name in script) == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert list(teams.assigned(Names(reversed(names)), {}).items()) == list(groups.items())


@pytest.mark.slow
def test_a_picture_is_stored_once_however_many_sets_there_are():
    one, five = (len(cards(read(), "a4", "en", sets).pdf) for sets in (1, 5))
    assert five < 1.1 * one < 2_500_000


@pytest.mark.slow
def test_slips_have_each_list_and_its_reasons():
    data = read()
    model = METHODS["similar-people"]().fit(data)
    words = " ".join(map(text, pages(slips(model, data, "letter", "en", with_names=True))))
    for name, found in model.recommend().items():
        votes = [
            f"{r.item} {model.score_text(r.score)} · Picked by {', '.join(r.because)}"
            for r in found
        ]
        assert f"{name} You might like: {' '.join(votes)}" in words


@pytest.mark.slow
@pytest.mark.parametrize(("what", "count"), [("cards", 4), ("worksheets", 12), ("slips", 4)])
def test_the_command(what, count, tmp_path):
    assert main(["print", what, "-o", str(tmp_path / "out.pdf")]) == 0
    with pdfplumber.open(tmp_path / "out.pdf") as document:
        assert len(document.pages) == count


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["slips", "sample:cartoons"], "no pupils"),
        (["cards", "--sets", "999999"], "the limit is 500"),
        (["worksheets", "--group", "Ana, Nobody"], "Nobody"),
        (["worksheets"], "No space left"),
    ],
)
def test_a_failure_keeps_the_older_file(options, words, tmp_path, capsys, monkeypatch):
    def no_room(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    (path := tmp_path / "out.pdf").write_text("older")
    assert main(["print", *options, "-o", str(path)]) == 1
    assert words in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "older")


@pytest.mark.parametrize(("size", "notes"), [(3, 1), (4, 0)])
def test_a_group_needs_four_for_three_neighbors(size, notes):
    groups = dict.fromkeys(read().people[:size], 1)
    assert len(worksheets(read(), groups, "a4", "en", Exercise()).notes) == notes


@pytest.mark.slow
@pytest.mark.parametrize("size", ["a4", "letter"])
def test_the_key_for_a_pupils_own_sheet_is_that_sheet_filled_in(size):
    data = read().select(range(12)).in_name_order()
    picks = {name: set(data.items.at(data.picked_by(p))) for p, name in enumerate(data.people)}
    exercise = Exercise(each_child=True, picks="7")
    found = pages(worksheets(data, dict.fromkeys(data.people, 2), size, "en", exercise))
    for name, sheet, key in zip(data.people, found[:12], found[12:], strict=True):
        places = [{(w["text"], round(w["top"])) for w in p.extract_words()} for p in (sheet, key)]
        assert {word for word, _top in places[0] - places[1]} == {"Group"}
        assert "7 each" in text(sheet) and "Group 2" in text(sheet)
        assert max(word["bottom"] for word in key.extract_words()) < key.height - 28
        best = lesson.recommendations(picks, name, lesson.neighbors(picks, name, 3))[0]
        assert best in text(key) and best not in text(sheet)
