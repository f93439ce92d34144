"""300 pupils at once, against `tasteogram serve` on 127.0.0.1: python -m benchmark.survey"""

import http.client
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import numpy as np

from benchmark.common import row, table
from orangecontrib.tasteogram import read
from tests.pupils import Pupil, client, served, turn_of

PUPILS = 300
WAITING = 60


def pupil(link, number, together):
    """Seconds for the form, and for Send. All pupils take each step at the same moment."""
    tablet = http.client.HTTPConnection(link.netloc, timeout=120)

    def ask(status, *request):
        together.wait()
        start = time.perf_counter()
        tablet.request(*request)
        reply = tablet.getresponse()
        page = reply.read().decode()
        assert reply.status == status
        return page, time.perf_counter() - start

    page, opening = ask(200, "GET", link.path)
    form = {"name": f"Pupil {number}", "turn": turn_of(page), "pick": range(1, 8)}
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    return opening, ask(303, "POST", link.path, urlencode(form, doseq=True), kind)[1]


def main():
    together = threading.Barrier(PUPILS, timeout=120)
    with tempfile.TemporaryDirectory() as folder, served(folder) as (_process, links):
        link = urlsplit(links["pupil_url"])
        with ThreadPoolExecutor(PUPILS) as pool:
            times = np.array(list(pool.map(lambda i: pupil(link, i, together), range(PUPILS))))
        data_link = []
        for _again in range(2):
            start = time.perf_counter()
            client().get(links["data_url"])
            data_link.append(time.perf_counter() - start)
        stored = len(read(links["data_url"]).people)
    table("reply to", "median, s", "95th percentile, s", "slowest, s")
    for name, seconds in zip(("opening the form", "Send"), times.T):
        row(name, *(f"{value:.2f}" for value in np.percentile(seconds, (50, 95, 100))))
    print(f"\n{stored} of {PUPILS} answers stored")
    print("The data link takes {:.2f} s after a change, and then {:.3f} s".format(*data_link))


def wait_for_results(pupil, stop):
    """As a tablet's page does, but ten times as often."""
    page = pupil.look()
    while not stop.wait(0.2):
        asked = {"turn": turn_of(page), "seen": re.search(r'data-checksum="(\d+)"', page)[1]}
        page = pupil.tablet.get(pupil.link, params=asked).text or page


def with_waiting_tablets():
    """Latecomers send one by one, while the lists are shown and change with each of them."""
    table("tablets waiting", "Send: median, ms", "slowest, ms")
    for waiting in (0, WAITING):
        with tempfile.TemporaryDirectory() as folder, served(folder) as (_process, links):
            link, stop, random = links["pupil_url"], threading.Event(), np.random.default_rng(0)
            pupils = [Pupil(link, f"P{i}", random.choice(60, 7, False) + 1) for i in range(WAITING)]
            client().post(links["teacher_url"], data={"do": "show"})
            with ThreadPoolExecutor(WAITING) as pool:
                for each in pupils[:waiting]:
                    pool.submit(wait_for_results, each, stop)
                    time.sleep(0.2 / WAITING)
                alone, times = threading.Barrier(1), []
                for number in range(40):
                    time.sleep(0.1)
                    times.append(1000 * pupil(urlsplit(link), number, alone)[1])
                stop.set()
        row(waiting, f"{np.median(times):.0f}", f"{max(times):.0f}")


if __name__ == "__main__":
    main()
    with_waiting_tablets()
