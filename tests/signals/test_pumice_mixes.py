"""Each of our four widgets can take the place of its twin in a Pumice workflow, in any mix."""

import base64
import inspect
import pickle
from itertools import product

import numpy as np
import pytest
from Orange.widgets.unsupervised.owdistances import Jaccard
from Orange.widgets.utils.filedialogs import RecentPath
from orangecanvas.scheme.readwrite import scheme_load

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard_distances
from orangecontrib.tasteogram.signals.networks import to_neighbors
from tests import canvas
from tests.sheets import as_xlsx, chosen, item_rows

OURS = "orangecontrib.tasteogram.widgets."
TWINS = [
    ("Orange.widgets.data.owfile.OWFile", OURS + "owpumicefile.OWPumiceFile"),
    (
        "Orange.widgets.unsupervised.owdistances.OWDistances",
        OURS + "owjaccarddistances.OWJaccardDistances",
    ),
    (
        "orangecontrib.network.widgets.OWNxNeighbor.OWNxNeighbor",
        OURS + "owneighborsnetwork.OWNeighborsNetwork",
    ),
    (
        "orangecontrib.pumice.widgets.owrecommendation.OWRecommendation",
        OURS + "owrecommendations.OWRecommendations",
    ),
]
UNPICKLING = (
    {"data_deserializer": lambda text, _form: pickle.loads(base64.b64decode(text))}
    if "data_deserializer" in inspect.signature(scheme_load).parameters
    else {}  # the canvas of Orange 3.39's installer unpickles unasked
)


@pytest.fixture(params=["made up", "Pumice's"])
def workbook(request, tmp_path):
    if request.param == "Pumice's":
        return request.getfixturevalue("shared_data") / "pumice-class" / "cartoons.xlsx"
    data = read()
    header, *rows = item_rows(chosen(data), data.items)
    types = ["string", *["0 1"] * len(data.people)]
    (path := tmp_path / "class.xlsx").write_bytes(as_xlsx([header, types, ["meta"], *rows]))
    return path


def workflow(path, mix, workbook):
    """File > Distances > Network of Neighbors > Recommendation, which also gets the file."""
    settings = [
        ({"recent_paths": [RecentPath(str(workbook), None, None)]}, {"source": str(workbook)}),
        ({"axis": 1, "metric_id": Jaccard, "__version__": 4}, {}),
        ({"k": 3, "directed": True}, {"k": 3}),
        ({}, {}),
    ]
    nodes = links = properties = ""
    for at, ours in enumerate(mix):
        nodes += f'<node id="{at}" qualified_name="{TWINS[at][ours]}" position="(0, 0)"/>'
        text = base64.b64encode(pickle.dumps(settings[at][ours])).decode()
        properties += f'<properties node_id="{at}" format="pickle">{text}</properties>'
    wires = [(0, 1, "Data", "Data"), (1, 2, "Distances", "Distances")]
    wires += [(2, 3, "Network", "Network"), (0, 3, "Data", "Items")]
    for at, (source, sink, out, into) in enumerate(wires):
        links += (
            f'<link id="{at}" source_node_id="{source}" sink_node_id="{sink}" enabled="true" '
            f'source_channel="{out}" sink_channel="{into}"/>'
        )
    path.write_text(
        f'<scheme version="2.0" title=""><nodes>{nodes}</nodes><links>{links}</links>'
        f"<node_properties>{properties}</node_properties></scheme>"
    )
    return path


@pytest.mark.slow
@pytest.mark.parametrize("mix", list(product([0, 1], repeat=4)), ids=str)
def test_everyone_gets_their_three_most_similar(tmp_path, workbook, mix):
    if not canvas.registry().has_widget(TWINS[3][mix[3]]):
        pytest.skip("Orange3-Pumice is not installed")
    data = read(workbook)
    distances = jaccard_distances(data)
    np.fill_diagonal(distances, np.inf)
    with canvas.open_workflow(workflow(tmp_path / "mix.ows", mix, workbook), **UNPICKLING) as flow:
        last = flow.widgets[3]
        assert not [str(error) for widget in flow.widgets for error in widget.Error.active]
        network = to_neighbors(last.network)
        places = data.people.find(network.people)
        for person, own in zip(places, network.weights.tolil().rows):
            nearest = np.sort(distances[person])[:3]
            assert np.sort(distances[person, places[own]]).tolist() == nearest.tolist()
        if mix[3]:
            assert chosen(last.shown.fitted.model.data) == chosen(data)
        else:
            picks = (set(last.item_names[row]) for row in last.choices)
            assert dict(zip(last.person_names, picks)) == chosen(data)
