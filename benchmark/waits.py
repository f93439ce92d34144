"""Every widget, Python call and command, timed: python -m benchmark.waits FOLDER [SET ...]

The sets are "class", "films" (MovieLens small) and "gowalla", which FOLDER holds, and "crowd",
which is ten million made-up ratings.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib import import_module
from pathlib import Path

from benchmark import crowds
from benchmark.common import published_split, row, table, timed, write_list
from orangecontrib.tasteogram import METHODS, Refusal, evaluate, neighbors, read
from tests import canvas
from tests.conftest import Bench

CANVAS = {
    "JaccardDistances": ["data"],
    "NeighborsNetwork": ["data"],
    "Tasteogram": ["network"],
    "Recommendations": ["network"],
    "SimilarItems": ["items"],
    "RatingNeighbors": ["data"],
    "MatrixFactorization": ["data"],
    "Recommender": ["data"],
    "TestRecommenders": ["data"],
    "FilterBubble": ["data"],
    "DidItWork": ["data"],
    "Lesson": ["data"],
    "PrintKit": ["items"],
    "ClassSurvey": ["item_list"],
    "WhoPickedWhat": ["data"],
    "ChartRecommendations": ["data"],
    "PoolClasses": ["data"],
    "CombineNetworks": ["network"],
}
"""Each widget, with the inputs that it gets."""


def waited(job):
    start = time.perf_counter()
    try:
        job()
    except Refusal:
        return f"{time.perf_counter() - start:.1f}, refused"
    return f"{time.perf_counter() - start:.1f}"


def in_python(source):
    yield "`read`", waited(partial(read, source))
    data = read(source)
    yield "`neighbors`", waited(partial(neighbors, data, 5))
    yield "`evaluate`, `similar-people`", waited(partial(evaluate, data, ["similar-people"]))
    for name, method in METHODS.items():
        try:
            model, seconds = timed(partial(method().fit, data), clock=time.perf_counter)
        except Refusal:
            yield f"`{name}`: `fit`", "refused"
            continue
        yield f"`{name}`: `fit`", f"{seconds:.1f}"
        person, item = model.data.people[0], model.data.items[model.data.favourites[0]]
        calls = {
            "lists": model.lists,
            "recommend().to_frame": lambda model=model: model.recommend().to_frame(),
            "recommend_for": lambda model=model, item=item: model.recommend_for([item]).to_frame(),
            "audience": partial(model.audience, item),
            "similar_items": partial(model.similar_items, item),
            "explain": partial(model.explain, person, item),
        }
        yield from ((f"`{name}`: `{call}`", waited(job)) for call, job in calls.items())


def as_commands(source):
    def run(*words):
        command = [
            sys.executable,
            "-m",
            "orangecontrib.tasteogram",
            *words,
            *filter(None, [source]),
        ]
        if subprocess.run(command, capture_output=True).returncode:
            raise Refusal

    for words in (["recommend"], ["recommend", "--csv"], ["recommend", "--json"]):
        yield f"`tasteogram {' '.join(words)}`", waited(partial(run, *words))
    with tempfile.TemporaryDirectory() as folder:
        for what in ("cards", "worksheets", "slips", "guide"):
            job = partial(run, "print", what, "-o", Path(folder, "out.pdf"))
            yield f"`tasteogram print {what}`", waited(job)


def in_widgets(source):
    from orangecontrib.tasteogram.signals.networks import to_network

    def made(name):
        module = import_module(f"orangecontrib.tasteogram.widgets.ow{name.lower()}")
        return bench.make(getattr(module, f"OW{name}"))

    def done(widget, start):
        start()
        canvas.wait_until(lambda: not canvas.is_busy(widget), seconds=600)
        if widget.Error.active:
            raise Refusal

    bench = Bench()
    file = made("PumiceFile")
    opening = partial(file.open_source, str(source or "sample:sample-class"))
    yield "Pumice File", waited(partial(done, file, opening))
    data, network = bench.output(file, "data"), to_network(neighbors(read(source)))
    for name, inputs in CANVAS.items():
        widget = made(name)
        given = {each: network if each == "network" else data for each in inputs}
        key = [0] * (name in ("PoolClasses", "CombineNetworks"))
        send = partial(bench.send, widget, *key, wait=False, **given)
        yield widget.name, waited(partial(done, widget, send))
    bench.close()


def main(folder, *asked):
    with tempfile.TemporaryDirectory() as temporary:
        sources = {
            "class": lambda: None,
            "films": lambda: next(Path(folder).rglob("movielens-small.csv")),
            "gowalla": lambda: write_list(
                Path(temporary, "gowalla.csv"), published_split(Path(folder), "gowalla")[0]
            ),
            "crowd": lambda: crowds.write_ratings(Path(temporary, "crowd.csv"), crowds.SIZES[10]),
        }
        for name in asked or sources:
            table(name, "seconds on the clock")
            source = sources[name]()
            for way in (in_widgets, as_commands, in_python):
                for cells in way(source):
                    row(*cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
