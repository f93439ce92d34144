"""Is the share of content that `auto` chooses sound? python -m benchmark.content_share FOLDER

It fits CiteULike-t as `published` does, and then tries every share on the real test picks: on all
of them, and on those of items with few training picks or none.
"""

import sys
from pathlib import Path

from benchmark.common import row, table
from benchmark.published import recall_and_ndcg, with_words
from orangecontrib.tasteogram import METHODS
from orangecontrib.tasteogram.core.data.sparse import only_entries
from orangecontrib.tasteogram.core.methods.auto.hybrid import SHARES

if __name__ == "__main__":
    data, test = with_words(Path(sys.argv[1]), "citeulike-t")
    model = METHODS["auto"]().fit(data)
    *by_picks, (chosen, walk) = model.match.blend
    raters = data.raters[test.indices]
    rare, new = only_entries(test, (raters > 0) & (raters <= 2)), only_entries(test, raters == 0)
    table("Content's share", "nDCG@10", "Recall@50", "of items with 1 or 2 picks", "of new items")
    for share in (0, *SHARES):
        others = [(own * (1 - share) / (1 - chosen), weights) for own, weights in by_picks]
        model.match.blend = [*others, (share, walk)]
        lists = model.lists(50).items
        recalls = (recall_and_ndcg(lists, each)[0] for each in (test, rare, new))
        figures = (recall_and_ndcg(lists[:, :10], test)[1], *recalls)
        row(
            f"{share:.0%}{', chosen' * bool(share == chosen)}", *(f"{each:.3f}" for each in figures)
        )
