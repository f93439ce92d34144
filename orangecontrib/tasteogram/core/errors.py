"""The one kind of error that users are meant to see."""


class Refusal(ValueError):
    """Input that cannot be used. Its text is one line that says why, and what to do."""
