"""The fuzzer, starting from no cases, finds and minimizes each of five public bugs.

The first is still in Keras. The others are fixtures: see public_bugs.py and keras_squeezing.
"""

import math
import random
from dataclasses import replace

import pytest

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.store import REGRESSIONS
from kerasfuzz.corpus.training import Training
from kerasfuzz.corpus.values import tensors
from kerasfuzz.fuzz.engine import jobs, tuning
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.selection import Selection
from kerasfuzz.fuzz.feedback.pairs import Seen
from kerasfuzz.fuzz.feedback.signal import Coverage, only_edges
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.models.entry_points import accepted
from kerasfuzz.fuzz.oracles.objective import backward
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.campaigns import WatchedCampaign, only
from tests.programs import read

# Only a cap: a search ends at its first find.
MAX_VISITS = 150


def find(workers, target, backends, is_wanted, oracle, is_apt=bool, **shares):
    """Visit the target as a campaign does, but with one oracle, until a wanted failure shows."""
    judge = Judge(only(workers, *backends))
    visit = jobs.Visit(target, backends[0], backends, mix=replace(tuning.MIX, **shares))
    selection, coverage, corpus = Selection(Seen(), random.Random(0)), Coverage(), []
    for seed in range(MAX_VISITS):
        probes = jobs.probe(judge, visit, jobs.Material(seed, corpus[-6:]))
        probes = [each for each in probes if is_apt(each.program)]
        new = [each for each in probes if len(coverage.add(only_edges(each.signal.features)))]
        corpus += [each.program for each in new]
        for job in (
            each for each in selection.checks(visit, probes, new) if oracle in each.oracles
        ):
            failures = jobs.check(judge, replace(job, oracles=[oracle])).failures
            if failure := next(filter(is_wanted, failures), None):
                return failure
    pytest.fail(f"not found in {MAX_VISITS} visits")


def minimized(workers, failure, backends):
    done = investigate(Judge(only(workers, *backends)), failure, math.inf)
    assert done.is_fixed_point
    return done.report


def regression(workers, name):
    return read((REGRESSIONS / f"public-{name}.yaml").read_text(), workers.registry)


def shapes(arguments):
    return [tensor.shape for tensor in tensors(arguments).values()]


def test_batch_normalization_lets_a_mask_of_the_wrong_length_through(workers):
    def is_wanted(failure):
        call = failure.call.args
        is_masked = "mask" in call and call["mask"].rank == call["inputs"].rank - 1
        return failure.kind == "leak" and is_masked and failure.label.rule.startswith("mask")

    failure = find(workers, "keras.layers.BatchNormalization", ["torch"], is_wanted, "errors")
    report = minimized(workers, failure, ["torch"])
    case, [layer, call] = report.minimized, report.minimized.steps
    assert (report.kind, report.validity) == ("leak", "invalid")
    assert (layer.args, set(call.args)) == ({}, {"inputs", "mask", "training"})
    assert sorted(shapes(case)) == [(1, 1), (2,)]
    assert call.args["mask"].dtype == "bool"
    assert "The symbolic call accepts this input." in report.notes


def test_unequal_leading_sizes_are_recorded_by_entry_point(workers):
    trial = Trial(workers, regression(workers, "unequal-leading-sizes"), ["torch"])
    assert check(trial, ["training"]) == []
    accepting = {entry for entry, accepts in accepted(trial)["torch"].items() if accepts}
    assert accepting == {"call", "predict_on_batch", "test_on_batch", "train_on_batch"}
    assert ("unequal-leading-sizes", "torch") in trial.log.excused


def test_one_backend_refuses_unequal_leading_sizes_in_train_on_batch(planted_workers):
    def is_unequal(program):
        return (training := Training.of(program)) and len(training.leading_sizes) > 1

    def is_wanted(failure):
        return failure.witnesses and failure.backends == ("torch",)

    backends = ["torch", "tensorflow"]
    failure = find(
        planted_workers, "keras.layers.Add", backends, is_wanted, "training", is_unequal, trained=1
    )
    report = minimized(planted_workers, failure, backends)
    assert (report.kind, report.backends) == ("backend-error", ["torch"])
    assert report.results["torch"].stage == "train_on_batch"
    assert Training.of(report.minimized).leading_sizes == {1, 2}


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

    failure = find(planted_workers, "keras.layers.Dot", WITH_THE_PLUG_IN, is_wanted, "values")
    report = minimized(planted_workers, failure, WITH_THE_PLUG_IN)
    assert (report.target, report.backends) == ("keras.layers.Dot", ["squeezing"])
    assert [sorted(shape) for shape in shapes(report.minimized)] == [[1, 1, 2], [1, 1, 2]]
    assert "(1, 2)" in report.actual and "(1, 2, 2)" in report.expected


def test_dot_is_blamed_for_the_damage_that_shows_in_flatten(planted_workers):
    case = regression(planted_workers, "dot-then-flatten")
    [failure] = check(Trial(planted_workers, case, WITH_THE_PLUG_IN), ["errors", "values"])
    assert (failure.target, failure.backends) == ("keras.layers.Dot", ("squeezing",))


def test_every_pairing_of_a_trailing_axis_goes_through_the_backward_pass(workers):
    def form(tensor):
        return {(): "B T", (1,): "B T 1"}.get(tensor.shape[2:]) if tensor.rank > 1 else None

    missing = {(true, pred) for true in ("B T", "B T 1") for pred in ("B T", "B T 1")}
    visit = jobs.Visit("keras.losses.BinaryCrossentropy", "torch", ["torch"])
    for seed in range(MAX_VISITS):
        for probed in jobs.probe(Judge(workers), visit, jobs.Material(seed)):
            trial = Trial(workers, probed.program, ["torch"])
            if probed.label.validity != "valid" or not trial.program.is_one_api:
                continue
            pairing = tuple(form(trial.call.args[name]) for name in ("y_true", "y_pred"))
            if pairing in missing and trial.answering:
                outcome = trial.runner.run(backward(trial, Backend("torch")).script, "torch")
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
    assert report.minimized.calls[0].args["y_pred"].shape == (1, 1, 1)
