"""The recall benchmark counts a finding only if it shows a bug's API, trigger and symptom."""

import pytest

from benchmarks.known_bugs import SIGNS, known_bugs
from tests.triage.samples import made_up

BUGS = {bug.id: bug for bug in known_bugs()}


def median(size=4, target="keras.ops.median", **fields):
    case = {"format": 1, "target": target, "call": {"x": {"tensor": [size]}}}
    return made_up("it", **{"case": case, "backends": ["torch"], "symptom": "value"} | fields)


def test_each_bug_has_a_sign_that_can_match(registry):
    assert BUGS.keys() == SIGNS.keys()
    assert all(SIGNS[name][0] or bug.error_regex for name, bug in BUGS.items())
    assert all(bug.api in registry.catalog for bug in BUGS.values())


@pytest.mark.parametrize(
    ("report", "counts"),
    [
        (median(), True),
        (median(size=3), False),
        (median(target="keras.ops.mean"), False),
        (median(backends=["jax"]), False),
        (median(kind="static-shape", symptom="shape"), False),
    ],
    ids=["the bug", "other trigger", "other API", "other backend", "other symptom"],
)
def test_only_the_bug_itself_counts(registry, report, counts):
    assert BUGS["median_even_count"].is_shown_by(report, registry.catalog) == counts
