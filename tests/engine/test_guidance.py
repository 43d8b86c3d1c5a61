"""Coverage leads where blind search does not get, and what it learns lasts."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kerasfuzz.corpus.formats import digest
from kerasfuzz.corpus.store import case_files
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.admission import Entry, admit
from kerasfuzz.fuzz.engine.jobs import Material, Visit, probe
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.selection import Selection
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.feedback.pairs import Seen
from kerasfuzz.fuzz.feedback.signal import Coverage, Signal, Way, features_of, functions_of
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.campaigns import WatchedCampaign, only
from tests.programs import single

MAZE_EXECUTIONS = 4000
PROBE = Way("torch")


def signal(*features):
    return Signal.of({PROBE: [np.array(features) << 3]})


@pytest.mark.parametrize("guided", [True, False])
@pytest.mark.parametrize("maze", ["SmallValues", "MagicValues"])
def test_a_maze_is_solved_with_coverage_and_not_without(planted_workers, tmp_path, maze, guided):
    campaign = WatchedCampaign(
        planted_workers, tmp_path, [f"mazes.{maze}"], executions=MAZE_EXECUTIONS, guided=guided
    )
    campaign.schedule.mix = replace(campaign.schedule.mix, composed=0, trained=0)  # As in `check`.

    def is_solved():
        return any(report.kind == "static-shape" for report in campaign.findings.ranked())

    campaign.condition = is_solved
    campaign.run()
    assert is_solved() == guided
    assert not campaign.notices


def test_the_first_program_on_a_path_of_its_targets_own_is_checked(planted_workers):
    """No probe sees a wrong value there, and few later programs may get so far."""
    visit = Visit("mazes.MagicValues", "torch", ["torch"], checks=1)
    probes = probe(Judge(planted_workers), visit, Material(0))
    sound = [
        each for each in probes if not (each.raised or each.anomaly or each.program.model_steps)
    ]
    chosen = Selection(Seen(), random.Random(0)).checks(visit, sound, sound[1:], sound[:1])
    assert sound[0].program in [each.program for each in chosen][1:]


def new_features(workers, program, earlier):
    coverage = Coverage()
    for each in (earlier, earlier, program):
        outcome = workers.probe(Trial(workers, each, ["torch"]).script, "torch")
        features = coverage.add(np.sort(features_of(outcome, with_counts=False)))
    return features


def test_an_admitted_program_keeps_only_what_its_signal_needs(planted_workers):
    registry, name, x = planted_workers.registry, "mazes.MagicValues", Tensor((2, 3))
    program = single(registry, name, mode="folded", window=4, style="other", x=x)
    features = new_features(planted_workers, program, single(registry, name, x=x))
    entry, functions = Entry(name, features, [PROBE], 1), set(functions_of(features).tolist())
    smallest, admitted = admit(Judge(planted_workers), program, entry, functions, ["torch"])
    assert smallest == single(registry, name, mode="folded", x=x)
    assert admitted.is_admitted and list(admitted.features) == list(features)
    assert {hint.change for hint in admitted.trace.hints} == {None, (3, 37)}


def test_signal_that_does_not_repeat_is_dropped_with_its_program(planted_workers, tmp_path):
    program = single(planted_workers.registry, "keras.ops.negative", x=Tensor((2,)))
    state = State(tmp_path, "", None)
    assert state.observe(program, program.target, signal(12345), cost=1)
    waiting = state.next_to_admit(random.Random(0))
    state.replace(*waiting, admit(Judge(planted_workers), *waiting, (), ["torch"]))
    assert not list(case_files(tmp_path)) and not state.entries


def test_how_often_an_edge_is_taken_is_signal_too(workers):
    def features(count):
        program = single(workers.registry, "keras.layers.Add", inputs=[Tensor((2, 3))] * count)
        outcome = workers.probe(Trial(workers, program, ["torch"]).script, "torch")
        return np.sort(features_of(outcome, with_counts=True))

    coverage = Coverage()
    for count in (3, 3):
        coverage.add(features(count))
    edges = coverage.edge_count
    assert len(coverage.add(features(9))) and coverage.edge_count == edges
    assert not len(coverage.add(features(9)))


def test_rare_and_cheap_entries_are_parents_most_often_after_a_resume_too(registry, tmp_path):
    rare, common, costly = (
        single(registry, "keras.ops.negative", x=Tensor((size,))) for size in (1, 2, 3)
    )
    state = State(tmp_path, "a Keras", None)
    for program, feature, cost in ((rare, 1, 1), (costly, 2, 16), *[(common, 3, 1)] * 200):
        state.observe(program, program.target, signal(feature), cost)
    state.save([])
    resumed, rng = State(tmp_path, "a Keras", None), random.Random(0)
    assert not resumed.observe(rare, rare.target, signal(1, 2, 3), 1)
    parents = [x for _ in range(99) for x in resumed.material(rare.target, ["a"], rng).parents]
    drawn = Counter(map(digest, parents))
    assert drawn[digest(rare)] > 2 * drawn[digest(costly)] > 3 * drawn[digest(common)] > 0
    assert digest(resumed.next_to_admit(rng)[0]) == digest(rare)


def test_a_campaign_admits_its_entries_and_stores_them_smaller(workers, tmp_path):
    campaign = WatchedCampaign(only(workers, "torch"), tmp_path, ["keras.layers.Dense"])
    campaign.run_until(lambda: campaign.tally.counts["admitted"] >= 2)
    stored = set(case_files(tmp_path / "corpus"))
    assert set(campaign.state.entries) == stored
    admitted = [Path(x) for x, entry in campaign.state.entries.items() if entry.is_admitted]
    assert admitted and all(read_case(path).calls for path in admitted)


def test_no_burst_goes_before_the_first_visit_of_any_target(workers, tmp_path):
    names = [f"keras.layers.{name}" for name in ("Dense", "ReLU", "Flatten", "Softmax", "Add")]
    campaign = WatchedCampaign(only(workers, "torch"), tmp_path, names)
    campaign.run_until(lambda: campaign.tally.counts["admitted"])
    assert set(campaign.schedule.visits) == set(names)
