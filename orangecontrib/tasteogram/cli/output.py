"""Printing users' text in a terminal."""

import sys

import click


def echo(line: str, err: bool = False) -> None:
    """A name must not steer the terminal, nor stop a console that lacks its letters."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    shown = "".join(letter if letter.isprintable() else " " for letter in line)
    click.echo(shown.encode(encoding, "replace").decode(encoding), err=err)
