"""From scores to lists.

lists        the one ranking that every method uses, with its rule for equal scores
top_n        the highest scores of a long row, without sorting it
scores       dense, sparse and lazy scores, and which of them may be listed
reranking    what a list goes by, where that is not the prediction alone
confidence   how far a predicted rating is trusted
rules        what limits a list: candidates, pairs to leave out, and caps
given_rules  from what a caller gives to those rules; `candidates` finds `among`
cold_start   items that nobody has picked yet
"""
