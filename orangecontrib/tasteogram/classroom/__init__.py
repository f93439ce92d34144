"""The class survey: the pupils' page, its store and its server.

`store` makes and finds surveys, `survey` is one of them on disk, `pages` is the web application
and `server` runs it.
"""
