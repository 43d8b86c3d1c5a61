"""The formulas and ranges that Keras documents. The oracle `values` applies the formulas."""

from kerasfuzz.fuzz.oracles.formulas.ranges import documented_range
from kerasfuzz.fuzz.oracles.oracle import Oracle

ORACLES = [Oracle(documented_range, "backends agree")]
