"""The mathematics: numpy and scipy, with no files, Qt or Orange. Start with `lesson`.

    lesson.py        the lesson's rules with sets and loops, which the rest is tested against
    preferences.py   the one data model; `names.py` has the order of names
    data/            sparse helpers, events, rating scales, holding data back, looking up
    neighbors/       similarity, nearest neighbors, and the rule for ties
    methods/         the recommenders: kNN, EASE, ALS, factorization, content and the rest
    ranking/         top-n, re-ranking, confidence, candidates and cold start
    groups/          pooling classes, combining networks, and taste groups
    results.py       what a model answers with
    settings.py, saving.py, errors.py, progress.py, threads.py, memory.py

Models that version 0.2 pickled name the module, the class and the attributes of each object in
them. So `attributes`, `evidence`, `item_weights`, `names`, `preferences` and `rating_similarity`
stay here, and those names stay as they are. tests/signals/test_saved_models.py opens such models.
"""
