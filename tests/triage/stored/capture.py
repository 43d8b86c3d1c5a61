"""Records what real backends raise for CASES, as errors-VERSION.yaml beside this file.

python tests/triage/stored/capture.py [KERAS_VERSION]
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.formats import from_data, to_data
from kerasfuzz.corpus.validation import NotInThisKeras, validated
from kerasfuzz.corpus.yaml_form import dump, read_case
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.trial import Trial

HERE = Path(__file__).parent
SHARED = (
    "batchnorm-mask",
    "batchnorm-mask-bloated",
    "conv-transpose-dilation",
    "imag-of-real",
    "kron-rank-3",
)
CASES = {name: read_case(HERE.parents[1] / "cases" / f"{name}.yaml") for name in SHARED}
CASES["conv-2d-transpose-dilation"] = from_data(
    {
        "format": 1,
        "target": "keras.layers.Conv2DTranspose",
        "init": {"filters": 3, "kernel_size": 3, "dilation_rate": 2},
        "call": {"inputs": {"tensor": [2, 5, 6, 2]}},
    }
)


def record(failure):
    return {
        "case": to_data(failure.program),
        "kind": failure.kind,
        "symptom": failure.symptom,
        "label": {"validity": failure.label.validity, "rule": failure.label.rule},
        "site": failure.site and asdict(failure.site),
        "errors": {backend: asdict(failure.results[backend]) for backend in failure.backends},
    }


if __name__ == "__main__":
    with Workers(Setup(keras=sys.argv[1] if sys.argv[1:] else None), BUILT_IN) as workers:
        records = {}
        for name, case in CASES.items():
            try:
                trial = Trial(workers, validated(case, workers.registry.catalog), BUILT_IN)
            except NotInThisKeras:
                continue
            failures = judge(trial, ["errors"])
            records[name] = [record(failure) for failure in failures if failure.errors]
        path = HERE / f"errors-{workers.handshake('numpy').versions['keras']}.yaml"
    header = "# Real errors, recorded by capture.py.\n"
    path.write_text(header + dump(json.loads(json.dumps(records))))
