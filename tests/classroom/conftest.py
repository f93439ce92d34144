import pytest

from orangecontrib.tasteogram.classroom.addresses import HERE, listen
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.server import Server
from orangecontrib.tasteogram.classroom.shelf import Shelf


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "Učilnica #3 100%")


@pytest.fixture
def survey(shelf):
    """Twelve cartoons, of which each pupil picks three."""
    return shelf.create(shelf.cards("sample:cartoons").select(items=range(12)), Rules(3, 3))[0]


@pytest.fixture
def server(survey):
    running = Server(survey, listen(HERE, 0))
    yield running
    running.stop()


@pytest.fixture
def link(server):
    return server.pupil_links()[0]
