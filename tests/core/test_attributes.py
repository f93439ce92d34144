"""Attributes that hold a real catalogue: authors, keywords and blurbs."""

from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.attribute_kinds import (
    guessed_kind,
    values_in,
    without_volumes,
)
from orangecontrib.tasteogram.core.data.words import words_in
from orangecontrib.tasteogram.core.methods.content import PENALTY
from orangecontrib.tasteogram.explaining.word_table import TextColumn

LIBRARY = read("sample:library-loans", item_list="sample:library-books").in_name_order()
CONTENT = METHODS["content"]


def catalogue(picks, **attributes):
    count = len(next(iter(attributes.values())))
    titles = [f"Book {number}" for number in range(count)]
    own = {"Ana": [titles[each] for each in picks]}
    return Preferences.from_picks(
        own, titles, attributes={k: tuple(v) for k, v in attributes.items()}
    )


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("value", ["Teal, John", "Gray, John", "Teal, John", "Homer", "Le Guin, Ursula K."]),
        ("value", ["Teal, John, 1950-", "Gray, Ann, 1901-1988", "Gray, John"]),
        ("value", ["Fairy tale", "Science fiction", "Fairy tale"]),
        ("value", ["The Lion King", "Beauty and the Beast", "Up", "Monsters, Inc."]),
        (
            "value",
            ["Primary school, in the first three years", "Secondary school and all who are older"]
            * 3,
        ),
        ("keywords", ["Comedy, Drama", "Drama", "Action, Comedy"]),
        ("keywords", ["dragons, magic, school", "space, robots, moon", "sea, ships, pirates"]),
        (
            "keywords",
            ["Action|Comedy|Crime|Drama|Horror|War", "Action|Crime|Drama|Horror|Musical|War"],
        ),
        ("keywords", ["John Teal, Ann Gray", "John Teal", "Ann Gray"]),
        ("text", list(LIBRARY.attributes["Blurb"])),
        ("text", [*LIBRARY.attributes["Blurb"][:9], *["No description"] * 20, *[""] * 50]),
        ("text", ["一条小龙在学校里学习飞行和魔法", "机器人乘坐火箭飞到月球上去"]),
    ],
)
def test_the_kind_of_a_column_is_guessed_in_any_order_of_the_rows(kind, cells):
    assert guessed_kind(cells) == guessed_kind(cells[::-1]) == kind


def test_joint_authors_keep_their_commas():
    cells = ["Teal, John; Gray, Ann", "Gray, Ann", "Fox, John"]
    assert values_in(cells, guessed_kind(cells))[0] == ["Teal, John", "Gray, Ann"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A dragon's EGG, at last!", ["dragon", "egg", "last"]),
        ("Zmaj išče žabo.", ["zmaj", "išče", "žabo"]),
        ("किताब पढ़ना", ["किताब", "पढ़ना"]),
        ("تنين، وقلعة", ["تنين", "وقلعة"]),
        ("공룡 책", ["공룡", "책"]),
        ("小龙飞。R2D2", ["r2d2", "小龙", "龙飞"]),
    ],
)
def test_words_are_found_in_any_script(text, words):
    assert words_in(text) == words


def test_a_rare_author_counts_among_thousands_and_a_first_name_does_not():
    common = [f"Writer{number // 5}, Pat" for number in range(5_000)]
    data = catalogue([0, 1, 2], Author=[*["Teal, John"] * 4, "Gray, John", *common])
    model = CONTENT().fit(data)
    best = model.recommend(n=1)["Ana"][0]
    assert (best.item, best.because) == ("Book 3", ("Teal, John",))
    assert model.explain("Ana", "Book 4").text == "It shares no attribute with the picks."


def test_tf_idf_comes_out_by_hand():
    texts = ["the dragon the dragon egg", "the dragon castle", "the moon", ""]
    data = catalogue([0], Blurb=texts)
    features = Features(data, kinds=(("Blurb", "text"),))
    dragon, egg, castle = (1 + log(2)) * log(3 / 2), log(3), log(3)
    cosine = dragon * log(3 / 2) / sqrt(dragon**2 + egg**2) / sqrt(log(3 / 2) ** 2 + castle**2)
    assert features.between(slice(0, 1), "cosine")[0, 1] == pytest.approx(cosine)
    assert np.isnan(features.between(slice(0, 1), "cosine")[0, 2])  # "the" weighs nothing


def test_the_table_of_words_has_the_numbers_that_are_measured():
    features = Features(LIBRARY)
    column = TextColumn(LIBRARY.attributes["Blurb"])
    for item in range(len(LIBRARY.items)):
        point = features.point(item)
        measured = {
            features.features[f].value: point[f] for f in features.of_attribute("Blurb") if point[f]
        }
        assert {each.word: each.scaled for each in column.weights(item)} == pytest.approx(measured)


def test_a_reason_names_the_words_that_counted_and_not_the_small_ones():
    blurbs = replace(LIBRARY, attributes={"Blurb": LIBRARY.attributes["Blurb"]})
    best = CONTENT().fit(blurbs).recommend_for(["The Salt Map", "Pirate Pip Digs"])[0]
    assert {"pirate", "treasure"} <= set(best.because)
    assert "the" in dict(best.reason.parts) and "the" not in best.because
    assert all(word in best.reason.text for word in best.because)
    assert best.reason.total == pytest.approx(best.score)


def test_a_book_with_no_blurb_is_no_nearer_than_an_unrelated_one():
    blurbs = ["", *LIBRARY.attributes["Blurb"][1:]]
    data = replace(LIBRARY, attributes={"Blurb": tuple(blurbs), "Pages": tuple([1.0] * 71 + [2.0])})
    lists = CONTENT().fit(data).lists(n=3)
    assert 0 not in lists.items


def test_the_user_can_say_the_kind():
    data = catalogue([0], Author=["Teal, John", "Gray, John", "Teal, John", "Fox, Ann"])
    assert CONTENT().fit(data).notes == ("It takes Author as one value.",)
    model = CONTENT(kinds={"Author": "keywords"}).fit(data)
    assert model.explain("Ana", "Book 1").because == ("John",)
    with pytest.raises(Refusal, match="value, keywords or text"):
        CONTENT(kinds={"Author": "name"})
    for name in ("content", "auto"):
        with pytest.warns(UserWarning, match="kinds of Writer are not used"):
            METHODS[name](kinds={"Writer": "text"}).fit(data)


def test_on_ratings_words_are_a_ridge_regression_too():
    stars = LIBRARY.values.copy()
    stars.data = np.random.default_rng(0).integers(1, 6, stars.nnz).astype(float)
    model = CONTENT(use_neighbors=False).fit(replace(LIBRARY, values=stars, rated=True))
    points = model.features.points.toarray()
    for person in range(10):
        row = model.data.values[person]
        expected = Ridge(PENALTY).fit(points[row.indices], row.data).predict(points).clip(1, 5)
        assert model.scores(np.array([person]))[0] == pytest.approx(expected, abs=1e-4)


def test_the_fit_to_a_taste_is_the_cosine_as_seen_from_the_usual_item():
    features = Features(LIBRARY)
    points = features.points.toarray()
    moved = points - LIBRARY.raters @ points / LIBRARY.raters.sum()
    tastes = LIBRARY.picks[:5] @ moved
    lengths = np.outer(np.linalg.norm(tastes, axis=1), np.linalg.norm(moved, axis=1))
    assert features.fit(LIBRARY.picks[:5]) == pytest.approx((1 + tastes @ moved.T / lengths) / 2)


@pytest.mark.parametrize("form", ["{} #{}", "{} ; {}", "{}, vol. {}", "{} ({})", "{} {}"])
def test_the_volumes_of_a_series_are_one_series(form):
    cells = tuple(form.format(name, number) for name in ("Dark", "Pip") for number in (1, 2, 3))
    data = Preferences.from_matrix([[1] * 6, [0] * 6], attributes={"Series": cells})
    assert [value for _name, value in Features(data).features] == ["Dark", "Pip"]
    listed = METHODS["popular"]().fit(data).recommend(6, at_most={"series": 2})["2"]
    assert [each.item for each in listed] == ["1", "2", "4", "5"]


def test_numbered_groups_stay_apart():
    cells = ("Year 4", "Year 5", "Level 1", "Level 2") * 3
    assert without_volumes(cells) == cells


def test_a_series_is_found_however_its_other_volumes_are_written():
    later = [" #2.5", " Vol. IV", ": Book Five", " - 6", " #7 (graphic novel)", ""]
    cells = [f"Dark{end}" for end in (" #1", " ; 2", *later)] + ["Darkling", "Dark Pip #1", "", ""]
    assert without_volumes(cells) == ["Dark"] * 8 + ["Darkling", "Dark Pip", "", ""]


def test_a_series_is_found_with_two_copies_of_each_volume():
    cells = [f"{name} #{number}" for name in ("Dark", "Pip") for number in (1, 2, 3, 4)] * 2
    assert set(without_volumes(cells)) == {"Dark", "Pip"}


def test_a_few_items_for_each_school_year_are_no_series():
    cells = [f"Year {number}" for number in range(1, 7)] * 2
    assert without_volumes(cells) == cells


def test_blurbs_with_much_html_are_free_text():
    form = '<p style="color: red; margin: 0">A&nbsp;cat&rsquo;s {0}&nbsp;meets the&nbsp;{0}.</p>'
    blurbs = [form.format(f"big {word}") for word in ("dog", "owl", "ship", "moon")]
    assert guessed_kind(blurbs) == "text"
    assert words_in("&lt;strong&gt;Owls&lt;/strong&gt; &amp;quot;fly&amp;quot;") == ["owls", "fly"]


def test_html_in_a_blurb_gives_no_words():
    blurb = "<p>Ein <strong>gro&szlig;er</strong>&nbsp;Drache<br/>fliegt</p>"
    assert words_in(blurb) == words_in("Ein großer Drache fliegt")


def test_a_kind_is_for_its_attribute_in_any_letter_case():
    data = Preferences.from_matrix([[1, 0]], attributes={"Author": ("Teal, John", "Gray, John")})
    assert Features(data, kinds=(("author", "keywords"),)).kinds == {"Author": "keywords"}
