"""What pupils and the teacher can change in a survey.

A change is a pure function from `Contents` to `Contents`, which `Survey.change` applies and stores.
One that cannot be made raises a `Refusal`.
"""
