"""Stored cases replay on real Keras as their first lines say."""

import re
from pathlib import Path

import pytest

from kerasfuzz.corpus.store import REGRESSIONS
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.modes.replay import replay_case
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial

CASES = Path(__file__).parents[1] / "cases"
NAMES = ("public-*", "cholesky-inverse-batch", "slice-update-overwrites", "unique-padding")
FILES = sorted(CASES.glob("*.yaml"))
FILES += [path for name in NAMES for path in sorted(REGRESSIONS.glob(f"{name}.yaml"))]
FURTHER = re.compile(r"^# And: (\S+) on (.+)", re.MULTILINE)
FIRST_LINE = re.compile(r"# On Keras (\S+), expect: (\S+)(?: on (.+))?\n")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_replays_as_its_first_line_says(workers, registry, path):
    version, kind, backends = FIRST_LINE.match(path.read_text()).groups()
    if workers.handshake("torch").versions["keras"] != version:
        pytest.skip(f"the file speaks of Keras {version}")
    failures = replay_case(
        Trial(workers, validated(read_case(path), registry.catalog), workers.backends)
    )
    for further, where in FURTHER.findall(path.read_text()):
        at_fault = {b for each in failures if each.kind == further for b in each.backends}
        assert at_fault == set(where.split(", "))
        failures = [each for each in failures if each.kind != further]
    assert {failure.kind for failure in failures} == {kind} - {"nothing"}
    if backends:
        at_fault = {backend for failure in failures for backend in failure.backends}
        assert at_fault == set(backends.split(", "))


def test_what_jax_draws_to_infer_a_shape_hides_no_difference(workers):
    case = read_case(REGRESSIONS / "subclass-without-training-argument.yaml")
    trial = Trial(workers, validated(case, workers.registry.catalog), ["torch", "jax"])
    assert [each.backends for each in check(trial, ["rewritings"])] == [("torch", "jax")]
