"""axe-core finds nothing on any page, from left to right or from right to left."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.classroom.page_states import new_class, pupils_pages, teachers_pages
from tests.pupils import chromium

INSTALLED = Path(__file__).parents[2] / ".venv" / "node_modules" / "axe-core" / "axe.min.js"
AXE = Path(os.environ.get("AXE_CORE", INSTALLED))
CHECK = """async () => {
    document.querySelectorAll('#guard').forEach(guard => guard.remove());
    const found = [...(await axe.run()).violations];
    const closed = document.querySelectorAll('details:not([hidden])');
    closed.forEach(part => part.open = true);
    if (closed.length) found.push(...(await axe.run()).violations);
    const places = found.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.target}`));
    return [...new Set(places)];
}"""


def violations(browser, app, html):
    """The application itself gives the page its styles, scripts and pictures, but no news."""

    def reply(route):
        if route.request.resource_type == "document":
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        elif route.request.resource_type != "xhr":
            found = app.test_client().get(urlsplit(route.request.url).path)
            route.fulfill(body=found.data, content_type=found.content_type)

    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.route("**/*", reply)
    page.goto("http://127.0.0.1/")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate(CHECK)
    page.close()
    return found


@pytest.mark.slow
@pytest.mark.skipif(not AXE.exists(), reason="python3 scripts/dev.py test installs axe-core")
@pytest.mark.parametrize("stars", [False, True])
@pytest.mark.parametrize("language", ["en", "ar"])
def test_axe_finds_nothing(store, language, stars):
    survey, app = new_class(store, language, stars)
    pages = dict(pupils_pages(survey, app)) | dict(teachers_pages(survey, app))
    with chromium() as browser:
        found = {state: violations(browser, app, html) for state, html in pages.items()}
    assert {state: each for state, each in found.items() if each} == {}
