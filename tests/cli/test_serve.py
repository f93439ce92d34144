import itertools
import re
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import unescape
from urllib.parse import urljoin

import httpx
import psutil
import pytest

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.cli import main
from tests.pupils import answer, client, served

SEVEN = range(1, 8)


@pytest.mark.slow
def test_a_kill_loses_no_acknowledged_answer(tmp_path):
    acknowledged, enough = [], threading.Event()

    def keep_sending(tablet):
        with suppress(httpx.TransportError):
            for name in (f"Pupil {tablet}-{i}" for i in itertools.count()):
                assert answer(first["pupil_url"], name, SEVEN).status_code == 303
                acknowledged.append(name)
                if len(acknowledged) > 30:
                    enough.set()

    with served(tmp_path, "--trust-names") as (process, first), ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(keep_sending, tablet) for tablet in range(6)]
        enough.wait(60)
        process.kill()
    assert [job.exception() for job in jobs] == [None] * 6
    with served(tmp_path, "--key", first["key"], "--picks", "2") as (process, second):
        data = read(second["data_url"])
        assert set(acknowledged) <= set(data.people)
        assert (len(data.items), set(data.pick_counts)) == (60, {7})
        assert answer(second["pupil_url"], "Late", [1, 2]).status_code == 303
        process.terminate()
        assert process.wait(20) == 0 or sys.platform == "win32"


@pytest.mark.slow
def test_a_class_list_and_the_teachers_page(tmp_path):
    (tmp_path / "4b.txt").write_text("Ana\nČrt\n", encoding="utf-8")
    with served(tmp_path, "--class", str(tmp_path / "4b.txt"), "--name", "4b") as (_process, links):
        for name in ("crt", "Dana"):
            answer(links["pupil_url"], name, SEVEN)
        assert read(links["data_url"]).people == ("Črt",)
        page = client().get(links["teacher_url"]).text
        here = urljoin(links["teacher_url"], unescape(re.search(r'action="([^"]+)"', page)[1]))
        client().post(here, data={"do": re.search(r'value="([^"]+)">Accept<', page)[1]})
    with served(tmp_path, "--key", links["key"]) as (_process, links):
        answer(links["pupil_url"], "ANA", SEVEN)
        assert read(links["data_url"]).people == ("Ana", "Črt", "Dana")
        assert "<h1>4b</h1>" in client().get(links["teacher_url"]).text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_disk_with_no_room(tmp_path):
    with served(tmp_path, "--trust-names") as (process, links):
        server, link = psutil.Process(process.pid), links["pupil_url"]
        assert answer(link, "Ana", SEVEN).status_code == 303
        usual = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        reply = answer(link, "Bo", SEVEN, "ticket")
        assert (reply.status_code, "not saved" in reply.text) == (503, True)
        assert b"Check that the disk has room" in process.stderr.readline()
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert read(links["data_url"]).people == ("Ana",)
        assert answer(link, "Bo", SEVEN, "ticket").status_code == 303


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--port", "BUSY"], "is busy"),
        (["--key", "no-such"], "There is no survey no-such"),
        (["--class", "no.txt"], "There is no file"),
        (["--picks", "61"], "of 60 cards"),
        (["--key", "a-b", "--items", "sample:cartoons"], "not both"),
    ],
)
def test_refusals(options, words, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        options = [word.replace("BUSY", str(busy.getsockname()[1])) for word in options]
        usual = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path)]
        assert main(["serve", *usual, *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(tmp_path.iterdir())


def test_a_class_list_with_namesakes_starts_no_survey(tmp_path, capsys):
    (tmp_path / "4b.txt").write_text("Emma\nBo\nEmma\n")
    options = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path)]
    assert main(["serve", "--class", str(tmp_path / "4b.txt"), *options]) == 1
    assert "answers to Emma. Add an initial" in capsys.readouterr().err
    assert not (tmp_path / "surveys").exists()
