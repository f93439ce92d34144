"""Our measures beside LensKit's and implicit's, on the same lists: python -m benchmark.measures"""

import numpy as np
from implicit.evaluation import ranking_metrics_at_k
from lenskit.data import ItemList
from lenskit.metrics import MAE, NDCG, RMSE, LogRankWeight, Precision, Recall, RecipRank

from benchmark.common import row, table
from orangecontrib.tasteogram import METHODS, read
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.experiments.measures import measured
from orangecontrib.tasteogram.experiments.splitting import by_person

N = 10


class Given:
    """Stands for a model of implicit's that makes these lists."""

    def __init__(self, lists):
        self.lists = lists.astype(np.int32)

    def recommend(self, people, *_data, **_length):
        return self.lists[np.asarray(people)], None


def theirs(model, hidden):
    lists, people = model.lists(N).items, np.flatnonzero(hidden.pick_counts)
    pairs = [
        (ItemList(item_ids=lists[p][lists[p] >= 0], ordered=True), ItemList(hidden.picked_by(p)))
        for p in people
    ]
    by_list = {
        "precision": Precision(N),
        "recall": Recall(N),
        "ndcg": NDCG(N, weight=LogRankWeight(offset=1)),
        "mrr": RecipRank(N),
    }
    found = {
        name: np.mean([each.measure_list(*pair) for pair in pairs])
        for name, each in by_list.items()
    }
    ids = np.arange(hidden.values.nnz)
    predicted = model.pair_scores(rows_of(hidden.values), hidden.values.indices)
    predicted = np.nan_to_num(predicted, nan=model.data.values.data.mean())
    ratings = ItemList(ids, scores=predicted), ItemList(ids, rating=hidden.values.data)
    found |= {"rmse": RMSE().measure_list(*ratings), "mae": MAE().measure_list(*ratings)}
    seen, favourites = model.data.values.copy(), hidden.picks.copy()
    return found | {"map": ranking_metrics_at_k(Given(lists), seen, favourites, N, False)["map"]}


if __name__ == "__main__":
    data = read("sample:food-world-cup").in_name_order()
    data = data.select(np.flatnonzero(data.values.getnnz(axis=1) <= 25))  # so that lists are full
    seen, hidden, *_left_out = by_person(data, 30, 0)
    model = METHODS["factorization"]().fit(seen)
    ours = measured(model, hidden, N)[0]._asdict()
    table("measure", "ours", "LensKit's; MAP is implicit's")
    for name, figure in theirs(model, hidden).items():
        row(name, f"{ours[name]:.6f}", f"{figure:.6f}")
