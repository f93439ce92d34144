import pytest

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import turns
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from tests.browsers import ChromiumTablet
from tests.classroom.tablets import PHONE
from tests.pupils import answer, chromium


@pytest.fixture
def store(tmp_path):
    return SurveyStore(tmp_path / "Učilnica #3 100%")


@pytest.fixture
def host(store):
    """Twelve cartoons, of which each pupil picks three."""
    return store.create(store.cards("sample:cartoons").select(items=range(12)), Rules(3, 3))[0]


@pytest.fixture
def survey(host):
    return host.survey


@pytest.fixture
def server(host):
    yield host.serve(listen(HERE, 0))
    host.stop()


@pytest.fixture
def link(server):
    return server.pupil_links()[0]


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def tablet(browser, link, survey):
    survey.change(changes.set_class, ["Ana", "Bo", "Cene", "Dana"])
    answer(link, "Dana", [1, 2, 9])
    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        tablet = ChromiumTablet(context.new_page())
        tablet.goto(link)
        yield tablet


@pytest.fixture(autouse=True)
def no_time_to_write(monkeypatch):
    """Or each tablet would stay at its secret number for a while when the class goes on."""
    monkeypatch.setattr(turns, "WRITING_SECONDS", 0)
