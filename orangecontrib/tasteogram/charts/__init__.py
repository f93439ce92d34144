"""Recommending a chart for a table, with no users at all.

`fields` are the table's columns, `profile` turns them into a vector, `ranking` compares that with
heuristics.csv, `kinds` says which columns each chart would take, and `preview` draws it.
`choosing` suggests which columns to start with.
"""
