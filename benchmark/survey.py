"""300 pupils at once, against `tasteogram serve` on 127.0.0.1: python -m benchmark.survey"""

import http.client
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import numpy as np

from benchmark.common import row, table
from orangecontrib.tasteogram import read
from tests.pupils import served, ticket_of

PUPILS = 300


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
    form = {"name": f"Pupil {number}", "ticket": ticket_of(page), "pick": range(1, 8)}
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    return opening, ask(303, "POST", link.path, urlencode(form, doseq=True), kind)[1]


def main():
    together = threading.Barrier(PUPILS, timeout=120)
    with tempfile.TemporaryDirectory() as folder, served(folder) as (_process, links):
        link = urlsplit(links["pupil_url"])
        with ThreadPoolExecutor(PUPILS) as pool:
            times = np.array(list(pool.map(lambda i: pupil(link, i, together), range(PUPILS))))
        stored = len(read(links["data_url"]).people)
    table("reply to", "median, s", "95th percentile, s", "slowest, s")
    for name, seconds in zip(("opening the form", "Send"), times.T):
        row(name, *(f"{value:.2f}" for value in np.percentile(seconds, (50, 95, 100))))
    print(f"\n{stored} of {PUPILS} answers stored")


if __name__ == "__main__":
    main()
