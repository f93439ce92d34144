"""The numbers that the recognisers go by, apart from "more than half" and "more than one"."""

SAMPLE = 1000
"""A column is judged on this many of its cells, and a table's shape on this many rows."""
RUN_COUNT = 20
ROWS_PER_RUN = 5_000
"""How the columns of a long table go together is judged on so many runs of so many rows. They are
runs because a log may be sorted, and then a person's rows come together."""
TRIED_CELLS = 300_000
"""The choices of a question are tried on so many cells at the start of a table."""
END_ROWS = 40
"""The header is looked for in this many rows at the top, and totals in as many at the bottom."""
TYPED_ROWS = 5000
"""A longer table was not made in a spreadsheet, so we look for totals only in its last row."""
NEARLY_ALL = 0.8
"""The share of cells that must agree on something which a slip or two may spoil."""
SLIPS = 0.1
"""A share that is too small to be meant."""
SOME = 0.3
"""A share that is too large to be a slip."""
FEW = 5
"""So few rows show no pattern, and so few other columns need no explaining."""
MANY = 30
"""What never happens in so many rows is no accident."""
RARE_ONE_IN = 30
"""A number is rare if it is at most one in so many of a table's values."""
SMALLEST_GRID = 3
"""Fewer columns than this that are answered alike may stand side by side by chance."""

MOST_STARS = 10
"""The top of the longest scale on which people give stars."""
PERCENT = 100
"""The top of any ratings at all."""
CARD_STARS = 5
"""The most stars that a card gets in the lesson."""
WELL_SHORT = 0.7
"""Ratings that reach no further up their scale than this may be on a shorter one."""
MOST_WORDS = 11
"""A worded scale has at most this many different answers."""
YEARS = (1000, 2200)
DAY_NUMBER = 20_000
"""Spreadsheets count days from 1900, and have been above this since 1954."""
UNIX_TIME = 3e8
"""Seconds since 1970 have been above this since 1979."""
ROUNDING = 0.051
"""A mean may be given to one decimal."""

NAME_WORDS = 3
"""A person's name has at most this many words, and a question starts with at least as many."""
TITLE_WORDS = 6
"""Texts with more words than this, on average, are sentences."""
EVEN = 0.15
"""In the lesson all pick equally many, give or take this share. Items differ twice as much."""
CHANCE = 0.05
"""Two titles that are never apart may be one, if that is less likely than this by chance."""
WIDEST_LIST = 60
"""A table with more columns is a long list only if we are told."""
MOST_PAIRS = 4
"""Of the pairs of columns that could be a long list's people and items, so many are offered."""
CROWD = 200
"""A handful of "people" with more rows than this each are categories."""
