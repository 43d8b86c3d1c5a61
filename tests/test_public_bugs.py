"""The fuzzer, starting from no cases, finds and minimizes each of five public bugs.

The first is still in Keras. The others are fixtures: see public_bugs.py and keras_squeezing.
"""

import math

import pytest

from corpus.store import REGRESSIONS
from corpus.values import tensors
from corpus.yaml_form import read_case
from fuzz.engine.investigation import investigate
from fuzz.engine.slices import Slice, run_slice
from fuzz.executor.protocol import Candidate, Explore
from fuzz.feedback.signal import Seen
from fuzz.mutation.models import leading_sizes
from fuzz.oracles.check import ORACLES, check
from fuzz.oracles.gradients import backward_script
from fuzz.oracles.trial import Trial
from tests.campaigns import WatchedCampaign

# Only a cap: a search ends at its first find.
MAX_SLICES = 150
SLICE_SECONDS = 2


def find(workers, target, backends, is_wanted, costly_oracle=None):
    """Run seeded slices, with at most one costly oracle, until one gives a wanted failure."""
    shares = {n: 0 for n, oracle in ORACLES.items() if oracle.is_costly and n != costly_oracle}
    cases, seen = [], Seen()
    for seed in range(MAX_SLICES):
        task = Slice({target: 1}, backends[0], backends, seed, SLICE_SECONDS, cases, seen, shares)
        result = run_slice(workers, task)
        if failure := next(filter(is_wanted, result.failures), None):
            return failure
        cases, seen = cases + result.cases, result.seen
    pytest.fail(f"not found in {MAX_SLICES} slices")


def minimized(workers, failure, backends):
    done = investigate(workers, failure, backends, seconds=math.inf)
    assert done.is_fixed_point
    return done.report


def shapes(arguments):
    return [tensor.shape for tensor in tensors(arguments).values()]


def test_batch_normalization_lets_a_mask_of_the_wrong_length_through(workers):
    def is_wanted(failure):
        call = failure.case.call
        is_masked = "mask" in call and call["mask"].rank == call["inputs"].rank - 1
        return failure.kind == "leak" and is_masked and failure.label.rule.startswith("mask")

    failure = find(workers, "keras.layers.BatchNormalization", ["torch"], is_wanted)
    report = minimized(workers, failure, ["torch"])
    case = report.minimized
    assert (report.kind, report.validity) == ("leak", "invalid")
    assert (case.init, set(case.call)) == ({}, {"inputs", "mask", "training"})
    assert sorted(shapes(case)) == [(1, 1), (2,)]
    assert case.call["mask"].dtype == "bool"
    assert "The symbolic call accepts this input." in report.notes


def test_unequal_leading_sizes_are_recorded_by_entry_point(workers):
    trial = Trial(workers, read_case(REGRESSIONS / "public-unequal-leading-sizes.yaml"), ["torch"])
    assert check(trial, ["training"]).failures == []
    accepting = {entry for entry, accepts in trial.entry_points["torch"].items() if accepts}
    assert accepting == {"call", "predict_on_batch", "test_on_batch", "train_on_batch"}
    assert ("unequal-leading-sizes", "torch") in trial.excused


def test_one_backend_refuses_unequal_leading_sizes_in_train_on_batch(planted_workers):
    def is_wanted(failure):
        return any(error.stage == "train_on_batch" for error in failure.errors) and (
            len(leading_sizes(failure.case)) > 1
        )

    backends = ["torch", "tensorflow"]
    failure = find(planted_workers, "keras.layers.Add", backends, is_wanted, "training")
    report = minimized(planted_workers, failure, backends)
    assert (report.kind, report.backends) == ("backend-error", ["torch"])
    assert report.results["torch"].stage == "train_on_batch"
    assert leading_sizes(report.minimized) == {1, 2}


def test_a_microbatch_loss_dies_on_a_short_batch(planted_workers):
    def is_wanted(failure):
        return failure.kind == "batch" and failure.errors

    failure = find(
        planted_workers, "public_bugs.MicrobatchLoss", ["torch"], is_wanted, "batch_size"
    )
    report = minimized(planted_workers, failure, ["torch"])
    assert (report.kind, report.target) == ("batch", "public_bugs.MicrobatchLoss")
    assert [shape[0] for shape in shapes(report.minimized)] == [3, 3]


WITH_THE_PLUG_IN = ["squeezing", "torch", "tensorflow"]


def test_a_plug_in_backend_drops_an_axis_of_dot(planted_workers):
    def is_wanted(failure):
        return failure.backends == ("squeezing",) and failure.symptom == "shape"

    failure = find(planted_workers, "keras.layers.Dot", WITH_THE_PLUG_IN, is_wanted)
    report = minimized(planted_workers, failure, WITH_THE_PLUG_IN)
    assert (report.target, report.backends) == ("keras.layers.Dot", ["squeezing"])
    assert [sorted(shape) for shape in shapes(report.minimized)] == [[1, 1, 2], [1, 1, 2]]
    assert "(1, 2)" in report.actual and "(1, 2, 2)" in report.expected


def test_dot_is_blamed_for_the_damage_that_shows_in_flatten(planted_workers):
    case = read_case(REGRESSIONS / "public-dot-then-flatten.yaml")
    [failure] = check(Trial(planted_workers, case, WITH_THE_PLUG_IN), ["errors", "values"]).failures
    assert (failure.target, failure.backends) == ("keras.layers.Dot", ("squeezing",))


def test_every_pairing_of_a_trailing_axis_goes_through_the_backward_pass(workers):
    def form(tensor):
        return {(): "B T", (1,): "B T 1"}.get(tensor.shape[2:]) if tensor.rank > 1 else None

    missing = {(true, pred) for true in ("B T", "B T 1") for pred in ("B T", "B T 1")}
    for seed in range(MAX_SLICES):
        request = Explore({"keras.losses.BinaryCrossentropy": 1}, [], seed, seconds=0.5)
        for message in workers.explore(request, "torch"):
            if isinstance(message, Candidate) and message.label.validity == "valid":
                case = message.case
                pairing = tuple(form(case.call[n]) for n in ("y_true", "y_pred") if n in case.call)
                if pairing in missing and (trial := Trial(workers, case, ["torch"])).sound:
                    outcome = trial.run(backward_script(trial, case, "torch"), "torch")
                    missing -= {pairing} if "gradients" in outcome.values else set()
        if not missing:
            break
    assert not missing


def test_an_abort_in_the_backward_pass_is_filed_and_the_campaign_goes_on(planted_workers, tmp_path):
    campaign = WatchedCampaign(planted_workers, tmp_path, ["public_bugs.AbortingCrossentropy"])
    checks_since_filing = set()

    def crashes():
        return [report for report in campaign.findings.ranked() if report.kind == "crash"]

    def has_gone_on():
        if crashes():
            checks_since_filing.add(campaign.tally.counts["checks"])
        return len(checks_since_filing) > 1

    campaign.run_until(has_gone_on)
    [report] = crashes()
    assert (report.status, report.results["torch"].stage) == ("new", "backward")
    assert "SIGABRT" in report.results["torch"].error.message
    assert report.minimized.call["y_pred"].shape == (1, 1, 1)
