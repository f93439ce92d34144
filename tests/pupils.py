"""Pupils for a survey on this machine: as plain HTTP, or in a real browser."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

QUIET = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def client():
    return httpx.Client(trust_env=False, verify=False, timeout=60)


def hidden_fields(page):
    return dict(re.findall(r'<input name="(\w+)" type="hidden" value="([^"]*)"', page))


def turn_of(page):
    return hidden_fields(page)["turn"]


def answer(link, name, picks, turn=None, **more):
    """On a tablet of its own: open the form, unless its turn is given, and send it."""
    with client() as tablet:
        turn = turn or turn_of(tablet.get(link).text)
        return tablet.post(link, data={"name": name, "pick": list(picks), "turn": turn, **more})


def thanks_for(reply):
    return client().send(reply.next_request)


def stored(survey):
    """The picks of each name, as it is on the disk."""
    return {each.name: sorted(each.picks) for each in survey.contents.first_answers}


@contextmanager
def served(folder, *options):
    """`tasteogram serve` as a process of its own. Gives the process, and what it printed."""
    command = [sys.executable, "-m", "orangecontrib.tasteogram", "serve", "--json"]
    command += ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(folder), *options]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    if program is None and sys.platform != "linux":
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


def fill_in(page, name, numbers):
    page.get_by_role("textbox").fill(name)
    for number in numbers:
        page.locator(f'label:has([value="{number}"])').click()


class Pupil:
    """One with a tablet of their own and no scripts, who has sent their picks."""

    def __init__(self, link, name, picks, tablet=None, **more):
        self.link, self.tablet = link, tablet or client()
        self.scan()
        self.tap(name=name, pick=list(map(int, picks)), **more)
        assert self.reply.is_success, self.page
        shown = re.search(r'id="secret"[^>]*>([^<]*)', self.page)
        self.secret = shown[1] if shown else None

    def scan(self):
        """Open the bare link."""
        self.page = self.tablet.get(self.link).text
        return self.page

    def reload(self):
        self.page = self.tablet.get(self.link, params={"turn": turn_of(self.page)}).text
        return self.page

    def tap(self, path="", **fields):
        form = hidden_fields(self.page) | fields
        self.reply = self.tablet.post(self.link + path, data=form, follow_redirects=True)
        self.page = self.reply.text
        return self.page

    def look(self):
        """The pupil's own page, if the tablet offers a name."""
        offered = re.search(r'name="choose" value="(\d+)"', self.scan())
        return self.tap(choose=offered[1]) if offered else self.page

    def judge(self, likes):
        """Answer the blind test by the cards' numbers. Gives the page that follows."""
        numbers = re.findall(r'"like-(\d+)"', self.look())
        return self.tap(**{f"like-{n}": "yes" if likes(int(n)) else "no" for n in numbers})

    def scroll(self, watches, **aim):
        """Go through the feed, by the names of the clips' topics. Gives its last page."""
        self.look()
        self.tap(**aim)
        while 'value="tap"' in self.page:
            topic = re.search('class="tile".*? aria-label="(.*?)"', self.page)[1]
            self.tap(watched="yes" if watches(topic) else "no")
        return self.page


def sample_class_at(flow, count, first=0):
    """Some of the simulated class answer a workflow's survey, which is started if it must be."""
    from orangecontrib.tasteogram import read
    from tests.canvas import wait_until

    survey, data = flow["OWClassSurvey"], read()
    if survey.host is None or survey.host.server is None:
        survey.only_here, survey.port = True, 0
        survey.on_rules({"trust_names": True})
        survey.buttons.start.click()
        wait_until(lambda: survey.host and survey.host.server)
    link, numbers = survey.host.server.pupil_link, survey.shown.data.items.find(data.items) + 1
    pupils = {
        data.people[person]: Pupil(
            link, data.people[person], numbers[data.picked_by(person)].tolist()
        )
        for person in range(first, count)
    }
    wait_until(lambda: len(survey.shown.data.people) == count)
    flow.settle()
    return pupils
