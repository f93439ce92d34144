"""Pictures that are pasted into a workbook, as if their rows named picture files."""

import hashlib
import os
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Collection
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
    """The rows that it covers, with the one that it most likely belongs to first."""
    column: int
    member: str
    """Its name in the archive."""


def in_xlsx(archive: zipfile.ZipFile, sheet: str) -> list[Pasted]:
    """The pictures on one sheet. The workbook refers to the sheet, and that to its drawings."""
    if not any("/media/" in name for name in archive.namelist()):
        return []
    listed = _parsed(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
    own = next(each.get(f"{_ID}id", "") for each in listed if each.get("name") == sheet)
    found = []
    for part in _targets(archive, _targets(archive, "xl/workbook.xml")[own]).values():
        if re.search(r"drawing[^/]*\.xml$", part):
            media = _targets(archive, part)
            for anchor in _parsed(archive, part):
                picture = anchor.find(".//{*}blip")
                start = anchor.find("{*}from")
                member = None if picture is None else media.get(picture.get(f"{_ID}embed", ""))
                if member and start is not None:
                    found.append(Pasted(_covered(anchor), _number(start, "col"), member))
    return found


def _parsed(archive: zipfile.ZipFile, part: str) -> Element:
    return fromstring(archive.read(part))


def _targets(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    """By id, the other parts of the archive that a part refers to."""
    folder, name = posixpath.split(part)
    members = set(archive.namelist())
    listing = f"{folder}/_rels/{name}.rels"
    links = _parsed(archive, listing) if listing in members else ()
    places = {
        link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        for link in links
    }
    return {key: place[1:] for key, place in places.items() if place[1:] in members}


def _number(element: Element | None, tag: str) -> int:
    return 0 if element is None else int(element.findtext(f"{{*}}{tag}", "0"))


def _covered(anchor: Element) -> list[int]:
    """The rows under a picture, the nearest to its middle first.

    Its first row will not do, as a picture that is placed by hand often starts just above its own.
    """
    start = anchor.find("{*}from")
    end = anchor.find("{*}to")
    first = _number(start, "row")
    last = min(max(_number(end, "row"), first), first + 50)

    size = anchor.find(".//{*}xfrm/{*}ext")
    height = int(size.get("cy", 0)) if size is not None else 0
    depth_in_last = _number(end, "rowOff")
    if height:
        is_mostly_lower = depth_in_last > height / 2
    else:
        is_mostly_lower = 0 < _number(start, "rowOff") < depth_in_last
    middle = (first + last) / 2 + (0.25 if is_mostly_lower else -0.25)
    return sorted(range(first, last + 1), key=lambda row: abs(row - middle))


def with_pictures(rows: Rows, pasted: list[Pasted], archive: zipfile.ZipFile) -> Rows:
    """The rows, with the path of each one's picture in a cell.

    A logo or two on a class's sheet are no cards, and change nothing.
    """
    if len(pasted) < 2:
        yield from rows
        return
    table = {number: list(cells) for number, cells, _share in rows if any(cells)}
    picture_of = _by_row(pasted, filled_rows=table.keys())
    if len(picture_of) >= max(2, len(table) / 4):
        column = _column_for(picture_of, table)
        for row, picture in picture_of.items():
            cells = table[row]
            cells += [""] * (column + 1 - len(cells))
            # These two take any text, where a Path would raise an error on some.
            names_a_file = os.path.isabs(cells[column]) and os.path.isfile(cells[column])  # noqa: PTH113, PTH117
            if not names_a_file:
                cells[column] = _extracted(archive.read(picture.member), picture, cells[column])
    for number, cells in table.items():
        yield number, cells, 1.0


def _by_row(pasted: list[Pasted], filled_rows: Collection[int]) -> dict[int, Pasted]:
    """Give each picture the likeliest of its rows that has any text, and no picture yet."""
    picture_of: dict[int, Pasted] = {}
    for picture in sorted(pasted):
        free = [row for row in picture.rows if row in filled_rows and row not in picture_of]
        if free:
            picture_of[free[0]] = picture
    return picture_of


def _column_for(picture_of: dict[int, Pasted], table: dict[int, list[str]]) -> int:
    """The column that most pictures lie on; or a new one, if that has other text under them."""
    ((column, _count),) = Counter(each.column for each in picture_of.values()).most_common(1)
    under = [text for row in picture_of for text in table[row][column : column + 1] if text]
    if any(kind_of(text) not in (Kind.PICTURE, Kind.LINK) for text in under):
        return max(map(len, table.values()))
    return column


def _extracted(content: bytes, picture: Pasted, address: str) -> str:
    """Save a pasted picture as a file that is named by its content, and give its path."""
    cover = copy_name(address)
    ending = re.sub("[^a-z]", "", Path(picture.member).suffix.lower())[:4]
    path = pasted_folder() / f"{hashlib.sha256(content).hexdigest()[:24]}.{cover}.{ending}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, content)
    return str(path)
