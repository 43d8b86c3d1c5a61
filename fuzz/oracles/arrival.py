"""How an input arrives must not change the result."""

from fuzz.oracles.oracle import Oracle

ORACLES: list[Oracle] = []
