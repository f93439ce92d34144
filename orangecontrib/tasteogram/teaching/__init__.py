"""The lesson as a teacher leads it. The projector, the phone and the guide all read from here."""
