"""What our widgets are built on. Begin with `base.py`, which tells a widget's life."""
