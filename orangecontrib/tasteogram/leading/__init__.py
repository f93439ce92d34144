"""The lesson as it is led. It knows no Qt.

The lesson's whole state is one `Contents`: the pupils' answers, the blind test's rounds, and a
`Bookmark`, which alone says where the lesson stands. A class that has no survey gets a `Contents`
in memory (`storage`).

- `actions` has all that the teacher can do, each as a function from `Contents` to `Contents`.
- `showing.shown` is the one function from that state to the projector, the phone and the tablets.
- `scenes` has a function for each kind of slide, which gives its picture, notes and buttons.
"""
