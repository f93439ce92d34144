import pytest

from orangecontrib.tasteogram import read
from tests.sheets import as_csv


@pytest.fixture
def load(tmp_path):
    """Read bytes, text or rows from a file whose name says nothing."""

    def load(content, **options):
        if isinstance(content, list):
            content = as_csv(content)
        path = tmp_path / "class"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **options)

    return load
