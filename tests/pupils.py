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
