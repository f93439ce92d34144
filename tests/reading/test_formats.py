import bz2
import gzip
import io
import json
import lzma
import pickle
import zipfile

import openpyxl
import pandas as pd
import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.reading import limits as sheet_limits
from orangecontrib.tasteogram.reading import sheet
from orangecontrib.tasteogram.reading.formats import records
from tests.sheets import (
    CLASS,
    answered,
    as_csv,
    as_ods,
    as_xls,
    as_xlsx,
    chosen,
    item_rows,
    ratings,
)

WORKBOOKS = pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
OTHER = {"Zala": {"Up", "Coco"}, "Jon": {"Up", "Cars"}}
SLOVENIAN = "Naslov;Žan;Špela;Črt\nLevji kralj;1;0;1\nObuti maček;0;1;0\nPošasti iz omare;0;0;1\n"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(content, name, old, new):
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = {member: archive.read(member) for member in archive.namelist()}
    assert old in members[name]
    return zipped({**members, name: members[name].replace(old, new)})


def changed_workbook(content, change):
    book = openpyxl.load_workbook(io.BytesIO(content))
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


@WORKBOOKS
def test_sheets(load, write):
    content = write(Cards=[["Title"], ["Up"], ["Cars"]], A=item_rows(), B=item_rows(OTHER))
    data = load(write(Cards=[["Title"], ["Up"], ["Cars"]], A=item_rows()))
    assert chosen(data) == CLASS
    assert data.notes == ("Sheet A is read. The other sheets are: Cards.",)
    assert chosen(answered(load, content, 'Sheet "A"')) == CLASS
    assert chosen(answered(load, content, "Zala")) == OTHER
    assert chosen(load(content, sheet="b")) == chosen(load(content, sheet=3)) == OTHER
    with pytest.raises(Refusal, match=r"no sheet C\. Choose one of: Cards, A, B"):
        load(content, sheet="C")


def test_a_slip_does_not_bring_up_the_next_class(load):
    rows = item_rows()
    rows[2][2] = "oops"
    with pytest.raises(Refusal, match="C3"):
        load(as_xlsx(A=rows, B=item_rows(OTHER)))


def test_a_hidden_sheet_is_passed_over(load):
    content = as_xlsx(Old=item_rows(OTHER), New=item_rows())
    hidden = changed_workbook(content, lambda first: setattr(first, "sheet_state", "hidden"))
    assert chosen(load(hidden)) == CLASS


def test_a_number_shown_with_zeros(load):
    def change(cells):
        cells["B1"], cells["B1"].number_format = 7, "000"

    assert load(changed_workbook(as_xlsx(item_rows()), change)).people[0] == "007"


def test_a_stray_cell_far_away(load):
    data = load(changed_workbook(as_xlsx(item_rows()), lambda s: s.cell(2**20, 2**14, "x")))
    assert (chosen(data), len(data.items)) == (CLASS, 8)
    assert "XFD1048576" in data.notes[0]


def test_repeats_in_ods(load):
    far = (
        b'<table:table-row table:number-rows-repeated="1048566"><table:table-cell/>'
        b"</table:table-row><table:table-row>"
        b'<table:table-cell table:number-columns-repeated="16383"/>'
        b"<table:table-cell><text:p>x</text:p></table:table-cell></table:table-row></table:table>"
    )
    content = as_ods(item_rows())
    assert "XFD1048576" in load(edited(content, "content.xml", b"</table:table>", far)).notes[0]
    full = far.replace(
        b"<table:table-cell/>",
        b'<table:table-cell table:number-columns-repeated="999">'
        b"<text:p>x</text:p></table:table-cell>",
    )
    with pytest.raises(Refusal, match="million cells"):
        load(edited(content, "content.xml", b"</table:table>", full))


@WORKBOOKS
def test_a_cut_off_workbook(load, write):
    content = write(item_rows())
    with pytest.raises(Refusal, match="cut off"):
        load(content[: len(content) // 3])


def test_a_password(load):
    xlsx = b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    end = b"</manifest:manifest>"
    ods = edited(as_ods([["a"]]), "META-INF/manifest.xml", end, b"<encryption-data/>" + end)
    # The second record of an xls becomes FILEPASS.
    xls = as_xls([["a"]]).replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1)
    for content in (xlsx, ods, xls):
        with pytest.raises(Refusal, match="password"):
            load(content)


def test_size_limits(load, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    with pytest.raises(Refusal, match="limit of 1 MB"):
        load(json.dumps([{"user": "a", "item": "b"}] * 50_000).encode())
    padding = b" " * limits.MEGABYTE + b"<sheetData>"
    with pytest.raises(Refusal, match="Unpacked"):
        load(edited(as_xlsx(item_rows()), "xl/worksheets/sheet1.xml", b"<sheetData>", padding))
    with pytest.raises(Refusal, match="columns"):
        load(b"a," * 60_000)


def test_a_pickle_is_never_loaded(load, tmp_path):
    class Maker:
        def __reduce__(self):
            return (tmp_path / "made").touch, ()

    for protocol in (2, 5):
        with pytest.raises(Refusal):
            load(pickle.dumps(Maker(), protocol))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "content",
    [
        b"%PDF-1.7\n",
        bytes(range(256)) * 9,
        b'{"error": "no such key"}',
        zipped({"word/a.xml": "x"}),
    ],
)
def test_other_files(load, content):
    with pytest.raises(Refusal, match="not a table"):
        load(content)


def test_the_zip_that_google_forms_gives(load):
    assert chosen(load(zipped({"Our form.csv": as_csv(item_rows())}))) == CLASS


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_line_ends(load, separator, end):
    assert chosen(load(as_csv(item_rows(), separator).replace(b"\r\n", end.encode()))) == CLASS


def test_a_stated_separator(load):
    assert chosen(load(b"sep=!\n" + as_csv(item_rows(), "!"))) == CLASS


def test_an_open_quote_does_not_swallow_rows(load):
    with pytest.raises(Refusal, match="Row 3 has a quotation mark"):
        load('Title,Ana,Bo\nUp,1,0\n"Cars,0,1\nCoco,1,1\n')


def test_a_title_that_starts_with_a_quote(load):
    assert (
        load('Title\tAna\tBo\n"Weird Al" Yankovic\t1\t0\nU2\t1\t1\n').items[0]
        == '"Weird Al" Yankovic'
    )


def test_encodings(load):
    assert load(SLOVENIAN.encode("utf-16-be")).notes == ()
    assert "Windows-1250" in load(SLOVENIAN.encode("cp1250")).notes[0]
    data = load(SLOVENIAN.encode("cp852"), encoding="cp852")
    assert (data.people, data.notes) == (("Žan", "Špela", "Črt"), ())
    with pytest.raises(Refusal, match="not all UTF-8"):
        load(SLOVENIAN.encode("cp1250"), encoding="UTF-8")
    with pytest.raises(Refusal, match="no text encoding"):
        load(SLOVENIAN, encoding="zip")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Jiří Tomáš Eliška Matěj"),
        ("cp1252", "Chloé Zoë François Inès"),
        ("cp1251", "Иван Маша Оля Катя"),
        ("cp1253", "Νίκος Μαρία Ελένη Γιώργος"),
        ("gbk", "小明 小红 张伟 王芳 李娜 刘洋"),
        ("cp932", "さくら はると 太郎 花子"),
        ("cp874", "สมชาย มาลี ประเสริฐ สุดา"),
    ],
)
def test_legacy_alphabets(load, encoding, names):
    rows = [f"{name},{title}\n" for name in names.split() for title in ("Up", "Cars")]
    assert load("".join(["name,title\n", *rows]).encode(encoding)).people == tuple(names.split())


def test_a_first_accent_far_down(load):
    text = "person,item\n" + "".join(f"Person {i // 4},Item {i % 9}\n" for i in range(15_000))
    assert load(text + "Črt,Item 1\n").people[-1] == "Črt"


def test_texts_that_were_forgotten_still_match(load, monkeypatch):
    rows = [["user", "item", "rating"], *([i % 40, i % 31, i % 5] for i in range(1200))]
    expected = load(rows, person=1, item=2)
    monkeypatch.setattr(sheet, "_REMEMBERED", 20)
    assert load(rows, person=1, item=2) == expected


def test_progress_rises_and_cancels(tmp_path):
    path = tmp_path / "long.csv"
    path.write_bytes(as_csv([["user", "item"], *([i // 5, i % 97] for i in range(40_000))]))
    shares = []
    read(path, progress=shares.append)
    assert shares == sorted(shares) and len(set(shares)) > 5

    def stop(share):
        if share > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read(path, progress=stop)


RECORDS = [
    {"user": user, "item": item, "rating": rating}
    for user, item, rating in [("007", "Up", 5), ("007", "Cars", 2), ("7", "Up", 4), ("7", "Ču", 1)]
]
RATED = {"007": {"Up": 5, "Cars": 2}, "7": {"Up": 4, "Ču": 1}}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize(
    "text",
    [
        pd.DataFrame(RECORDS).to_csv(index=False),
        pd.DataFrame(RECORDS).to_json(),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2, ensure_ascii=False),
        json.dumps({"ratings": RECORDS}),
        "\ufeff" + "\r\n".join(map(json.dumps, RECORDS)) + "\r\n\r\n",
    ],
    ids=["csv", "columns", "records", "indented", "wrapped", "lines"],
)
def test_json_and_packed_files(load, text, pack):
    assert ratings(load(pack(text.encode()))) == RATED


def test_json_with_a_list_for_each_person(load):
    people = [{"name": name, "picks": sorted(own)} for name, own in CLASS.items()]
    assert chosen(load(json.dumps(people))) == CLASS


def test_json_with_a_list_of_records_for_each_person(load):
    people = [
        {"user": user, "films": [{"title": title, "stars": stars} for title, stars in own.items()]}
        for user, own in RATED.items()
    ]
    assert ratings(load("\n".join(map(json.dumps, people)))) == RATED
    with pytest.raises(Refusal, match="a program's records"):
        load(pd.DataFrame(people).to_csv(index=False), question="films")


def test_json_and_packed_files_that_are_cut_off(load):
    content = json.dumps(RECORDS).encode()
    for spoiled in (content[:-9], gzip.compress(content)[:-9]):
        with pytest.raises(Refusal, match="cut off"):
            load(spoiled)


def test_a_packed_file_is_held_to_the_limit(load, monkeypatch):
    monkeypatch.setattr(sheet_limits, "file_bytes", lambda: limits.MEGABYTE)
    with pytest.raises(Refusal, match="Unpacked"):
        load(gzip.compress(b"a,b\n" * 300_000))


def test_parquet(load):
    pytest.importorskip("pyarrow")
    content = pd.DataFrame(RECORDS).to_parquet()
    assert ratings(load(content)) == RATED
    with pytest.raises(Refusal, match="cut off"):
        load(content[:-9])


def test_parquet_without_pyarrow(load, monkeypatch):
    monkeypatch.setattr(records, "find_spec", lambda _name: None)
    with pytest.raises(Refusal, match="takes pyarrow"):
        load(b"PAR1" + bytes(50))
