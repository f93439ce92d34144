"""The data's side of `core`. The data model itself is `core.preferences`.

guessing      what is guessed from data that does not say it
scale         a rating scale's ends and middle
strengths     how much each rating speaks for what is like it
events        picks that were made several times
time_order    what came after what
friendships   data whose items are people
attribute_kinds, words, encoding
              how an attribute becomes numbers: as one value, as keywords, or by TF-IDF
holdout       holding back a part, to try settings on
lookup        finding people and items by their names, titles or ids
sparse        helpers for sparse matrices
"""
