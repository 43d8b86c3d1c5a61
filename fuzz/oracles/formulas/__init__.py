"""The formulas and ranges that Keras documents. The oracle `values` applies the formulas."""

from fuzz.oracles.formulas.ranges import documented_range
from fuzz.oracles.oracle import Oracle

ORACLES = [Oracle(documented_range, "backends agree")]
