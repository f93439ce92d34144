"""Text files past the limit on downloads, shown on small files with the limits lowered."""

import csv
import gzip
import io
import random

import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.core import memory
from orangecontrib.tasteogram.fetching import limits as fetching_limits
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.formats import quoting, text
from tests.sheets import as_xlsx

ROWS = [["person", "item"], *([f"Žan {n % 70}", f'Film "{n % 53}" č'] for n in range(2000))]


def written(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


@pytest.fixture
def small_computer(monkeypatch):
    """A download may have 10 kB and a text file 1 MB. Pieces end in the middle of cells."""
    monkeypatch.setattr(fetching_limits, "FILE_BYTES", 10_000)
    monkeypatch.setattr(memory, "gigabytes", lambda: 1)
    monkeypatch.setattr(limits, "BYTES_PER_GIGABYTE", fetching_limits.MEGABYTE)
    monkeypatch.setattr(quoting, "BYTES_AT_ONCE", 997)
    monkeypatch.setattr(text, "BYTES_AT_ONCE", 997)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_text_file_may_be_larger_than_a_download(small_computer, tmp_path, pack):
    (tmp_path / "loans.csv").write_bytes(pack(written(ROWS)))
    frame = read(tmp_path / "loans.csv").to_frame()
    assert set(zip(frame["person"], frame["item"])) == set(map(tuple, ROWS[1:]))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_text_file_past_the_memory_is_refused(small_computer, tmp_path, pack):
    (tmp_path / "loans.csv").write_bytes(pack(written(ROWS) * 30))
    with pytest.raises(Refusal, match="larger than the limit of 1 MB"):
        read(tmp_path / "loans.csv")


def test_a_workbook_keeps_the_limit_of_a_download(small_computer, tmp_path):
    (tmp_path / "loans.xlsx").write_bytes(as_xlsx(ROWS))
    with pytest.raises(Refusal, match="larger than the limit"):
        read(tmp_path / "loans.xlsx")


@pytest.mark.parametrize("seed", range(20))
def test_the_shape_of_a_text_is_the_same_in_pieces_of_any_size(seed, monkeypatch):
    lot = random.Random(seed)
    cells = ["a", "", "b,c", 'd"e', "f\ng", ',,"\n,']
    rows = [lot.choices(cells, k=lot.randint(2, 9)) for _row in range(12)]
    monkeypatch.setattr(quoting, "BYTES_AT_ONCE", lot.randint(1, 30))
    content = written(rows).replace(b"\r\n", b"\n")
    assert quoting.shape_of(content, b",") == (12, max(map(len, rows)))
