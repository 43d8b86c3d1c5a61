"""A fault in a long program is filed as the steps that it needs. The faults are planted."""

import pytest

from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.store import case_files
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.campaigns import WatchedCampaign, only
from tests.programs import read

BRANCHING = """
format: 2
steps:
  - {let: x, value: {tensor: [3, 3], fill: signed}}
  - {let: dense, new: Dense, args: {units: 3}}
  - {let: a, call: dense, args: [{ref: x}]}
  - {let: left, call: keras.ops.%s, args: [{ref: a}]}
  - {let: right, call: keras.ops.transpose, args: [{ref: a}]}
  - {let: b, call: keras.ops.%s, args: [{ref: right}]}
  - {let: c, call: keras.ops.add, args: [{ref: left}, {ref: b}]}
  - {call: dense, args: [{ref: c}]}
"""


# Fixtures, not Keras bugs. One call of `tanh` shows its fault. That of `flip` takes two steps,
# since a tensor that is written out lies in one block of memory.
OPS = "backend/torch/ops/numpy.py"
FAULTS = [
    (OPS, "return torch.tanh(x)", "return torch.tanh(x) + (x < 0)"),
    (
        OPS,
        "return torch.flip(x, dims=axis)",
        "return torch.flip(x, axis) * (2 - x.is_contiguous())",
    ),
]


@pytest.fixture(scope="module")
def workers(edited_keras):
    with Workers(Setup(edited_keras(*FAULTS), traces_edges=True), ["torch", "numpy"]) as workers:
        yield workers


def filed(workers, out, program):
    campaign = WatchedCampaign(workers, out, ["keras.ops.add"])
    campaign.schedule.targets.clear()
    campaign.requested.append(Check(program, workers.backends, CHEAP_ORACLES))
    campaign.run()
    assert not campaign.notices
    return [report for report in campaign.findings.ranked() if "torch" in report.backends]


def called(program):
    return [program.api_of(step).removeprefix("keras.") for step in program.calls]


def test_a_sound_program_files_nothing(workers, tmp_path):
    assert filed(workers, tmp_path, read(BRANCHING % ("sin", "cos"), workers.registry)) == []


def test_a_fault_in_one_op_is_filed_as_that_call(workers, tmp_path):
    program = read(BRANCHING % ("tanh", "cos"), workers.registry)
    assert len(program.calls) == 6
    [report] = filed(workers, tmp_path, program)
    assert (report.target, report.kind, report.status) == ("keras.ops.tanh", "wrong-value", "new")
    assert report.case == {
        "format": 1,
        "target": "keras.ops.tanh",
        "call": {"x": {"tensor": [], "values": [-1.0]}},
    }


def test_the_minimizer_alone_also_gets_there(workers):
    program = read(BRANCHING % ("tanh", "cos"), workers.registry)
    failures = judge(Trial(workers, program, workers.backends), ["values"])
    assert called(failures[0].program) == called(program)
    assert called(investigate(Judge(workers), failures[0]).failure.program) == ["ops.tanh"]


def test_a_fault_that_needs_two_steps_is_filed_as_two(workers, tmp_path):
    [report] = filed(workers, tmp_path, read(BRANCHING % ("sin", "flip"), workers.registry))
    assert (report.target, report.status) == ("keras.ops.flip", "new")
    assert (report.case["format"], len(report.case["steps"])) == (2, 2)
    assert called(report.minimized) == ["ops.transpose", "ops.flip"]


def test_a_seed_and_a_budget_in_executions_fix_a_campaign(workers, tmp_path):
    def outcome(name):
        while workers._children:  # Keras caches some work, so a used child takes other edges.
            workers._children.popitem()[1].retire()
        campaign = WatchedCampaign(
            only(workers, "torch"),
            tmp_path / name,
            ["keras.ops.tanh", "keras.ops.add"],
            None,
            300,
        )
        campaign.run()
        corpus = {canonical(read_case(path)) for path in case_files(tmp_path / name / "corpus")}
        return campaign.tally.counts, sorted(campaign.findings.reports), corpus

    counts, _, corpus = first = outcome("first")
    assert counts["checks"] > 3 and corpus
    assert outcome("again") == first
