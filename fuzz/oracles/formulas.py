"""Results against the formulas and ranges that Keras documents."""

from fuzz.oracles.oracle import Oracle

ORACLES: list[Oracle] = []
