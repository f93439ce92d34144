"""The command on awkward and on huge files, and the largest pictures: python -m benchmark.growth

Each runs as a program of its own. Memory is its peak, as Linux reports it.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from PIL import Image

from benchmark.common import made_up, row, table, write_list
from orangecontrib.tasteogram.fetching import limits


def measure(name, *arguments):
    measure_program(name, "-m", "orangecontrib.tasteogram", *arguments)


def measure_program(name, *arguments):
    command = [sys.executable, *arguments]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = [(start, b""), *((time.perf_counter(), line) for line in process.stderr)]
    _id, status, used = os.wait4(process.pid, 0)
    moments = [moment for moment, _line in said] + [time.perf_counter()]
    outcome = said[-1][1].decode().strip() if status else "done"
    seconds, silence = moments[-1] - start, np.diff(moments).max()
    row(name, f"{seconds:.0f}", f"{silence:.0f}", used.ru_maxrss // 1000, outcome)


def write_largest(path, picks):
    """As many of its rows as a download may have."""
    text = "person,item\n" + "".join(f"{person},{item}\n" for person, item in zip(*picks.nonzero()))
    path.write_text(text[: text.rindex("\n", 0, limits.FILE_BYTES) + 1])


def make(folder):
    write_list(
        folder / "20,000 people with one pick of five",
        sp.eye(5, format="csr")[np.arange(20_000) % 5],
    )
    write_list(folder / "100,000 identical people", np.ones((100_000, 3)))
    write_largest(folder / "100 MB, 40 picks each", made_up(480_000, 50_000).reshape(240_000, -1))
    write_largest(folder / "100 MB, 10 picks each", made_up(500_000, 50_000).reshape(1_000_000, -1))
    for kind in ("png", "webp"):
        (cards := folder / f"16 {kind} pictures of 49 megapixels").mkdir()
        Image.new("RGBA", (7000, 7000), (200, 0, 0, 200)).save(cards / f"0.{kind}")
        for number in range(1, 16):
            os.link(cards / f"0.{kind}", cards / f"{number}.{kind}")


def main():
    table("work", "seconds", "longest silence, s", "MB", "outcome")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as output:
        # By another program: one that is started from here inherits this one's peak.
        subprocess.check_call([sys.executable, "-m", __spec__.name, folder])
        for path in sorted(Path(folder).iterdir()):
            if path.is_dir():
                measure(path.name, "print", "cards", path, "-o", Path(output, "cards.pdf"))
            else:
                measure(path.name, "recommend", path, "--method", "similar-people")


if __name__ == "__main__":
    make(Path(sys.argv[1])) if sys.argv[1:] else main()
