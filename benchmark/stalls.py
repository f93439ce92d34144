"""The longest stall of the event loop: python -m benchmark.stalls [movielens100k.tab]

The lesson's workflow runs with all its windows open, and a timer asks for a turn every millisecond.
"""

import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from AnyQt.QtCore import QEventLoop, Qt, QTimer
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QAbstractItemView

from benchmark.common import made_up, movielens_path, row, table, write_list
from tests import canvas


def longest_stall(flow, *steps):
    """Take the steps one at a time, in a real event loop, until the workflow is idle again."""
    loop, steps, turns, calm = QEventLoop(), list(steps), [time.perf_counter()], 0

    def turn():
        nonlocal calm
        turns.append(time.perf_counter())
        busy = flow.scheme.signal_manager.has_pending() or any(
            getattr(each, "task", None) for each in flow.widgets
        )
        calm = 0 if busy or steps else calm + 1
        if steps and len(turns) % 20 == 2:
            steps.pop(0)()
        if calm > 200:
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.PreciseTimer, timeout=turn)
    timer.start()
    loop.exec()
    timer.stop()
    return f"{1000 * max(b - a for a, b in pairwise(turns)):.0f}"


def scrolling(view):
    bar = view.verticalScrollBar()
    return [lambda i=i: bar.setValue(bar.maximum() * i // 20) for i in range(21)]


def measure(name, path, direct):
    with canvas.open_workflow("010-who-has-similar-taste.ows") as flow:
        network, cards, scheme = flow["OWNeighborsNetwork"], flow["OWRecommendations"], flow.scheme
        if direct:
            source, _distances, sink = scheme.nodes[:3]
            scheme.remove_link(scheme.find_links(sink_node=sink)[0])
            scheme.new_link(source, source.output_channel("data"), sink, sink.input_channel("data"))
        for widget in flow.widgets:
            widget.show()
        flow.settle()
        stalls = [
            longest_stall(flow, lambda: flow["OWPumiceFile"].open_source(str(path))),
            longest_stall(flow, *(lambda k=k: network.controls.k.setValue(k) for k in (9, 5))),
            longest_stall(
                flow,
                *scrolling(cards.view),
                *scrolling(network.view),
                *scrolling(flow["OWJaccardDistances"].view),
            ),
            longest_stall(flow, lambda: cards.search.setText("12"), lambda: cards.choose(12)),
        ]
        assert cards.shown.fitted.method.k == 5
        row(f"{name}, {len(cards.shown.shown_names.names)} people", *stalls)


def measure_others(name, paths):
    """Loading and scrolling, in the other workflows, without Orange's own widgets."""
    from orangecontrib.tasteogram.widgets.framework.base import TasteWidget

    stalls = []
    for path in paths:
        with canvas.open_workflow(name) as flow:
            ours = [widget for widget in flow.widgets if isinstance(widget, TasteWidget)]
            for node, widget in list(zip(flow.scheme.nodes, flow.widgets)):
                if widget not in ours:
                    flow.scheme.remove_node(node)
            flow.widgets = ours
            QTest.qWait(2000)  # Orange collects garbage a moment after a widget is deleted
            for widget in ours:
                widget.show()
            flow.settle()
            sources = [widget for widget in ours if hasattr(widget, "open_source")]
            loading = longest_stall(
                flow, *(partial(each.open_source, str(path)) for each in sources)
            )
            views = [view for widget in ours for view in widget.findChildren(QAbstractItemView)]
            steps = [step for view in views if view.isVisible() for step in scrolling(view)]
            stalls += [loading, longest_stall(flow, *steps)]
    row(name, *stalls)


def main():
    canvas.isolate()
    films = movielens_path()
    with tempfile.TemporaryDirectory() as folder:
        crowd = write_list(Path(folder, "list.csv"), made_up(20_000, 5_000))
        table("data", "loading, ms", "a new k, twice", "scrolling", "search, why this?")
        if films:
            measure("MovieLens, through Jaccard Distances", films.absolute(), direct=False)
        measure("Long-tailed, connected directly", crowd, direct=True)
        paths = [films.absolute(), crowd] if films else [crowd]
        table(
            "workflow",
            *(f"{path.stem}: {step}" for path in paths for step in ("loading", "scrolling")),
        )
        for workflow in sorted(canvas.TUTORIALS.glob("*.ows")):
            if workflow.name[:3] in ("040", "050", "060", "070", "080", "085", "110"):
                measure_others(workflow.name, paths)


if __name__ == "__main__":
    main()
