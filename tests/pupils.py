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


def ticket_of(page):
    return re.search(r'name="ticket" type="hidden" value="([^"]*)"', page)[1]


def answer(link, name, picks, ticket=None, **more):
    """Open the form, unless a ticket is given, and send it."""
    with client() as tablet:
        ticket = ticket or ticket_of(tablet.get(link).text)
        return tablet.post(link, data={"name": name, "pick": list(picks), "ticket": ticket, **more})


def thanks_for(reply):
    return client().get(reply.next_request.url)


def stored(survey):
    """The picks of each name, as it is on the disk."""
    return {each.name: sorted(each.picks) for each in survey.contents.counted}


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

    def __init__(self, link, name, picks, **more):
        self.link, self.tablet = link, client()
        form = {
            "name": name,
            "pick": list(map(int, picks)),
            "ticket": ticket_of(self.look()),
            **more,
        }
        assert self.tablet.post(link, data=form).is_redirect

    def look(self, path=""):
        return self.tablet.get(self.link + path, follow_redirects=True).text

    def judge(self, likes):
        """Answer the blind test by the cards' numbers. Gives the page that follows."""
        page = self.look()
        form = {
            f"like-{n}": "yes" if likes(int(n)) else "no" for n in re.findall(r'"like-(\d+)"', page)
        }
        form["round"] = re.search(r'name="round" type="hidden" value="(\d+)"', page)[1]
        return self.tablet.post(f"{self.link}/results", data=form, follow_redirects=True).text


def sample_class_at(flow, count, first=0):
    """Some of the simulated class answer a workflow's survey, which is started if it must be."""
    from orangecontrib.tasteogram import read
    from tests.canvas import wait_until

    survey, data = flow["OWClassSurvey"], read()
    if survey.server is None:
        survey.only_here, survey.port, survey.trust_names = True, 0, True
        survey.start_button.click()
        wait_until(lambda: survey.server)
    link, numbers = survey.server.pupil_links()[0], survey.shown.data.items.find(data.items) + 1
    pupils = {
        data.people[person]: Pupil(
            link, data.people[person], numbers[data.picked_by(person)].tolist()
        )
        for person in range(first, count)
    }
    wait_until(lambda: len(survey.shown.data.people) == count)
    flow.settle()
    return pupils
