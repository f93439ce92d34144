"""The mathematics: numpy and scipy, with no files, Qt or Orange. Start with `lesson`.

A saved model names the module of each class in it, so those modules keep their places: `methods`,
`attributes`, `evidence`, `item_weights`, `names`, `neighbors`, `preferences`, `rating_similarity`.
"""
