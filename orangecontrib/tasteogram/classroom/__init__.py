"""The class survey: what it holds, how it changes, where it is stored and how it is served.

`contents.Contents` is all that a survey holds, and `changes/` has the functions that change it.
`store/` keeps it on the disk, `pages/` is its web application and `serving/` runs that.
A `host.Host` owns one open survey, and a `desk.Desk` says which survey a workflow has.
"""
