"""A package, so that it wins over the stray `tests` that one of Orange's dependencies installs."""
