"""Pictures that are pasted into a workbook, as if their rows named picture files."""

import hashlib
import os
import posixpath
import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from orangecontrib.tasteogram.datasets.titles import copy_name
from orangecontrib.tasteogram.reading.cells import Kind, kind_of
from orangecontrib.tasteogram.reading.sheet import Rows
from orangecontrib.tasteogram.storage.folders import pasted_folder
from orangecontrib.tasteogram.storage.saving import save

_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


class Pasted(NamedTuple):
    rows: list[int]
    """Those that it covers, the likeliest first."""
    column: int
    member: str
    """Its name in the archive."""


def in_xlsx(archive: zipfile.ZipFile, sheet: str) -> list[Pasted]:
    if not any("/media/" in name for name in archive.namelist()):
        return []
    listed = _parsed(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
    own = next(each.get(f"{_ID}id", "") for each in listed if each.get("name") == sheet)
    found = []
    for part in _targets(archive, _targets(archive, "xl/workbook.xml")[own]).values():
        if re.search(r"drawing[^/]*\.xml$", part):
            media = _targets(archive, part)
            for anchor in _parsed(archive, part):
                picture, start = anchor.find(".//{*}blip"), anchor.find("{*}from")
                member = None if picture is None else media.get(picture.get(f"{_ID}embed", ""))
                if member and start is not None:
                    found.append(Pasted(_covered(anchor), _number(start, "col"), member))
    return found


def _parsed(archive: zipfile.ZipFile, part: str) -> Element:
    return fromstring(archive.read(part))


def _targets(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    """By id, the other parts of the archive that a part refers to."""
    folder, name = posixpath.split(part)
    members, listing = set(archive.namelist()), f"{folder}/_rels/{name}.rels"
    links = _parsed(archive, listing) if listing in members else ()
    places = {
        link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        for link in links
    }
    return {key: place[1:] for key, place in places.items() if place[1:] in members}


def _number(element: Element | None, tag: str) -> int:
    return 0 if element is None else int(element.findtext(f"{{*}}{tag}", "0"))


def _covered(anchor: Element) -> list[int]:
    """A picture that is placed by hand often starts just above its row."""
    start, end = anchor.find("{*}from"), anchor.find("{*}to")
    first, size = _number(start, "row"), anchor.find(".//{*}xfrm/{*}ext")
    last = min(max(_number(end, "row"), first), first + 50)
    height = int(size.get("cy", 0)) if size is not None else 0
    in_last = _number(end, "rowOff")
    is_lower = 2 * in_last > height if height else in_last > 0 < _number(start, "rowOff") < in_last
    middle = (first + last + (0.5 if is_lower else -0.5)) / 2
    return sorted(range(first, last + 1), key=lambda row: abs(row - middle))


def with_pictures(rows: Rows, pasted: list[Pasted], archive: zipfile.ZipFile) -> Rows:
    """A logo or two on a class's sheet are no cards, and change nothing."""
    if len(pasted) < 2:
        yield from rows
        return
    table = {number: list(cells) for number, cells, _share in rows if any(cells)}
    owned: dict[int, Pasted] = {}
    for picture in sorted(pasted):
        if (
            row := next((r for r in picture.rows if r in table and r not in owned), None)
        ) is not None:
            owned[row] = picture
    if len(owned) >= max(2, len(table) / 4):
        column = Counter(picture.column for picture in owned.values()).most_common(1)[0][0]
        under = [text for row in owned for text in table[row][column : column + 1] if text]
        if any(kind_of(text) not in (Kind.PICTURE, Kind.LINK) for text in under):
            column = max(map(len, table.values()))
        for row, picture in owned.items():
            cells = table[row] = table[row] + [""] * (column + 1 - len(table[row]))
            if not (os.path.isabs(cells[column]) and os.path.isfile(cells[column])):  # noqa: PTH113, PTH117
                cells[column] = _extracted(archive.read(picture.member), picture, cells[column])
    for number, cells in table.items():
        yield number, cells, 1.0


def _extracted(content: bytes, picture: Pasted, address: str) -> str:
    cover = copy_name(address)
    ending = re.sub("[^a-z]", "", Path(picture.member).suffix.lower())[:4]
    path = pasted_folder() / f"{hashlib.sha256(content).hexdigest()[:24]}.{cover}.{ending}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, content)
    return str(path)
