"""Writing rows as the files that teachers have, and seeing what was read."""

import csv
import io

import pytest

from orangecontrib.tasteogram import Refusal
from orangecontrib.tasteogram.core.data.sparse import row_of

CLASS = {
    "Ana": {"Up", "Cars", "Monsters, Inc."},
    "Bo": {"Cars", "Coco", "Frozen"},
    "Cene": {"Up", "Monsters, Inc.", "Shrek"},
    "Dana": {"Coco", "Frozen", "Moana"},
    "Eli": {"Monsters, Inc.", "Frozen", "Moana"},
}
TITLES = ["Up", "Cars", "Coco", "Monsters, Inc.", "Frozen", "Shrek", "Moana", "Rango"]


def chosen(data):
    return {name: set(data.items.at(data.picked_by(i))) for i, name in enumerate(data.people)}


def ratings(data):
    rows = {name: row_of(data.values, i) for i, name in enumerate(data.people)}
    return {name: dict(zip(data.items.at(at), values)) for name, (at, values) in rows.items()}


def question(load, content, **options):
    """The refusal, which must have choices."""
    with pytest.raises(Refusal) as raised:
        load(content, **options)
    assert raised.value.choices, raised.value
    return raised.value


def answered(load, content, *texts):
    """The data, after a question for each text: the first choice that has it is taken."""
    options = {}
    for text in texts:
        choices = question(load, content, **options).choices
        options = next(choice.options for choice in choices if text in choice.text)
    return load(content, **options)


def confirmed(load, content, **options):
    """The data, after agreeing to leave out the columns that could hold opinions."""
    doubt = question(load, content, **options)
    assert "may hold opinions too" in doubt.question
    return load(content, **options | doubt.choices[0].options)


def outcomes(load, content, most=2, **options):
    """The data if it is read unasked; or else whatever up to `most` choices lead to."""
    try:
        yield load(content, **options)
    except Refusal as refusal:
        assert refusal.choices, refusal
        for choice in refusal.choices if most else ():
            assert choice.options != options
            yield from outcomes(load, content, most - 1, **choice.options)


def item_rows(picks=CLASS, titles=TITLES, corner="Title", yes=1, no=0):
    body = [[title, *(yes if title in own else no for own in picks.values())] for title in titles]
    return [[corner, *picks], *body]


def people_rows(picks=CLASS, titles=TITLES, corner="Name", yes=1, no=0):
    return [list(row) for row in zip(*item_rows(picks, titles, corner, yes, no))]


def as_csv(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def _saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def as_xlsx(rows=None, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append([None if cell == "" else cell for cell in line])
    return _saved(book.save)


def as_xls(rows=None, **sheets):
    import xlwt

    book = xlwt.Workbook()
    for name, lines in (sheets or {"Sheet1": rows}).items():
        sheet = book.add_sheet(name)
        for row, line in enumerate(lines):
            for column, cell in enumerate(line):
                sheet.write(row, column, cell)
    return _saved(book.save)


def as_ods(rows=None, **sheets):
    from odf import opendocument, table, text

    book = opendocument.OpenDocumentSpreadsheet()
    for name, lines in (sheets or {"Sheet1": rows}).items():
        sheet = table.Table(name=name)
        book.spreadsheet.addElement(sheet)
        for line in lines:
            sheet.addElement(row := table.TableRow())
            for value in line:
                number = (
                    {"valuetype": "float", "value": value} if type(value) in (int, float) else {}
                )
                row.addElement(cell := table.TableCell(**number))
                cell.addElement(text.P(text=str(value)))
    return _saved(book.write)
