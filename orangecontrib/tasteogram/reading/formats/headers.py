"""The headers that Orange, Qualtrics, SurveyMonkey and 1KA write."""

import re
from dataclasses import replace
from itertools import takewhile

from orangecontrib.tasteogram.reading.cells import Kind, kind_of
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.sheet import Sheet

_TYPES = {"continuous", "discrete", "string", "time", "text", "numeric", "c", "d", "s", "t"}
_FLAG = re.compile(r"meta|class|ignore|weight|[mciw]|[\w\\ -]+=.*")
_SHORT_FLAGS = {"m": "meta", "i": "ignore", "c": "class", "w": "weight"}
_1KA_OPTION = re.compile(r"(Q\d+)[a-z]+")
_1KA_OWN = {
    "uid",
    "relevance",
    "invitation",
    "status",
    "lurker",
    "recnum",
    "code",
    "testdata",
    "itime",
}
_1KA_NO_ANSWER = frozenset(map(str, (-1, -2, -3, -4, -5, -96, -97, -98, -99)))
"""1KA's codes for not answered, skipped, broken off, asked later, empty, and for declining."""


def with_known_header(sheet: Sheet, outline: Outline, is_file: bool) -> Outline:
    """The outline with one of these programs' headers; or the very same one, if it has none."""

    def cells_in(row: int) -> dict[int, str]:
        return sheet.row(row) if row < len(sheet) else {}

    first = cells_in(outline.roles.header[0])
    second = cells_in(outline.roles.start)
    third = cells_in(outline.roles.start + 1)
    if is_file:  # a table in memory has Orange's types and flags apart from its cells
        oranges = _oranges_rows(outline, second, third) or _prefixes(outline, first)
        if oranges:
            return oranges
    return (
        _1ka(outline, first, second)
        or _qualtrics(outline, first, second, third)
        or _surveymonkey(outline, second)
        or outline
    )


def _surveymonkey(outline: Outline, lower: dict[int, str]) -> Outline | None:
    """SurveyMonkey puts under a question its options or, if it has one column, Response."""
    if 0 in lower or {"Response", "Open-Ended Response"}.isdisjoint(lower.values()):
        return None
    top = outline.roles.header[0]
    start = outline.roles.start
    roles = replace(outline.roles, header=(top, start), start=start + 1)
    return replace(outline, roles=roles, is_export=True)


def _1ka(outline: Outline, codes: dict[int, str], asked: dict[int, str]) -> Outline | None:
    """1KA has a row of codes, where Q2a and Q2b are one question's options, and a row of texts."""
    options = {
        place: found[1] for place, text in codes.items() if (found := _1KA_OPTION.fullmatch(text))
    }
    worded = [place for place in options if kind_of(asked.get(place, "")) is Kind.TEXT]
    if len(worded) <= max(len(options) / 2, 1) or not asked.keys() >= options.keys():
        return None
    start = outline.roles.start
    headers: dict[int, str] = {}
    for code in set(options.values()):
        labels = {place: asked[place] for place in options if options[place] == code}
        headers |= _option_headers(code, labels)
    roles = replace(outline.roles, header=(start,), start=start + 1, headers=headers)
    own = [place for place, text in codes.items() if text in _1KA_OWN or text.endswith("_text")]
    return replace(outline, roles=roles, is_export=True, blank=_1KA_NO_ANSWER).ignoring(own)


def _option_headers(code: str, labels: dict[int, str]) -> dict[int, str]:
    """Head each option of a question as Google Forms would, so that one rule reads them all.

    Under the code Q2, the label "Up" becomes "Q2 [Up]". Some exports repeat the question before
    each option, and then "Favourites: Up" becomes "Favourites [Up]".
    """
    shared = _common_start(list(labels.values())) if len(labels) > 1 else ""
    up_to_colon = re.match(r".+[:?] ", shared)
    wording = up_to_colon[0] if up_to_colon else ""
    are_sentences = len(shared.split()) > 2 and all(text.endswith("?") for text in labels.values())
    if are_sentences and not wording:
        return {}  # as in "Do you like Up?", from which the title is taken as in any form
    question = wording.strip(": ") or code
    return {place: f"{question} [{text.removeprefix(wording)}]" for place, text in labels.items()}


def _common_start(texts: list[str]) -> str:
    columns_of_letters = zip(*texts)
    alike = takewhile(lambda letters: len(set(letters)) == 1, columns_of_letters)
    return texts[0][: len(list(alike))]


def _qualtrics(
    outline: Outline, codes: dict[int, str], asked: dict[int, str], third: dict[int, str]
) -> Outline | None:
    """Qualtrics has a row of codes, one of questions, and perhaps one of its own ids.

    Its first columns are about the response, such as its time and its address.
    """
    start = outline.roles.start
    if ids := {place: text for place, text in third.items() if text.startswith('{"ImportId"')}:
        roles = replace(outline.roles, header=(start,), start=start + 2)
        own = [place for place, text in ids.items() if not re.search("QID|recipient.*Name", text)]
        return replace(outline, roles=roles, is_export=True).ignoring(own)
    coded = [place for place, text in codes.items() if re.fullmatch(r"Q\d+([_.#]\w+)*", text)]
    timed = [place for place, text in third.items() if kind_of(text) is Kind.TIME]
    if coded and timed and all(kind_of(asked.get(p, "")) is Kind.TEXT for p in [*coded, *timed]):
        roles = replace(outline.roles, header=(start,), start=start + 1)
        return replace(outline, roles=roles, is_export=True).ignoring(range(min(coded)))
    return None


def _oranges_rows(outline: Outline, types: dict[int, str], below: dict[int, str]) -> Outline | None:
    """Orange puts each column's type in a second row, and its flags, if it has any, in a third."""
    given = {place: re.split(r"(?<!\\) ", text) for place, text in below.items()}
    are_flags = sum(all(map(_FLAG.fullmatch, row)) for row in given.values()) > len(given) / 2
    named = [text for text in types.values() if text in _TYPES]
    listed = [text for text in types.values() if " " in text]  # a category's values
    has_role = any({"meta", "class"} & set(row) for row in given.values())
    are_all_types = len(named) + len(listed) == len(types)
    is_past_chance = len("".join(named)) > 1 or "0 1" in listed  # a lone "c" may be an answer
    if are_flags and (named or has_role or len(listed) == len(types)):
        start = outline.roles.start + 2
    elif are_all_types and is_past_chance:
        start = outline.roles.start + 1
        given = {}
    else:
        return None
    flags: dict[int, dict[str, str]] = {}
    for place, kind in types.items():
        pairs = (flag.partition("=") for flag in given.get(place, []))
        flags[place] = {_SHORT_FLAGS.get(k, k): text.replace("\\ ", " ") for k, _is, text in pairs}
        if kind not in ("continuous", "numeric", "c"):
            flags[place]["time" if kind in ("time", "t") else "text"] = ""
    ignored = [place for place, found in flags.items() if found.keys() & {"ignore", "weight"}]
    return Outline(replace(outline.roles, start=start), flags).ignoring(ignored)


def _prefixes(outline: Outline, header: dict[int, str]) -> Outline | None:
    """Orange may also put a column's type and flag in front of its name: mS#title."""
    matches = {place: re.fullmatch(r"([mci]?)[CDST]#(.+)", text) for place, text in header.items()}
    found = {place: match for place, match in matches.items() if match}
    if not found or len(found) < len(header):
        return None
    roles = replace(outline.roles, headers={place: match[2] for place, match in found.items()})
    flags = {place: {_SHORT_FLAGS.get(match[1], ""): ""} for place, match in found.items()}
    return Outline(roles, flags).ignoring(place for place in found if "ignore" in flags[place])
