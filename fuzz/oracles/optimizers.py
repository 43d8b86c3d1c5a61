"""What must hold of an optimizer's steps."""

from fuzz.oracles.oracle import Oracle

ORACLES: list[Oracle] = []
