"""Random numbers and initial weights must be as documented."""

from fuzz.oracles.oracle import Oracle

ORACLES: list[Oracle] = []
