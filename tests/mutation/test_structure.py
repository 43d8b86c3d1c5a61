"""Mutations of steps, on the results that real Keras gives."""

import random
from itertools import islice

import pytest

from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.training import Training, is_one_fit
from kerasfuzz.corpus.validation import validated
from kerasfuzz.fuzz.engine.tuning import MIX
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.mutation import structure
from kerasfuzz.fuzz.mutation.mutator import Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import assert_sound, read

CHAIN = """
target: Dense
init: {units: 3}
call: {inputs: {tensor: [2, 4, 3], static: [null, 4, 3]}}
chain: [{object: LayerNormalization}, {object: Dense, init: {units: 3}}]
"""
TRAINING = "train: {loss: {object: losses.Huber, init: {delta: 0.5}}, y: {tensor: [2, 4, 3]}}"
DONOR = """
steps:
  - {let: a, call: keras.ops.sin, args: [{tensor: [2]}]}
  - {call: keras.ops.add, args: [{ref: a}, {tensor: [2]}]}
"""
NEIGHBOURS = [f"keras.ops.{name}" for name in ("add", "multiply", "sin", "sum", "concatenate")]


@pytest.fixture
def trial(workers):
    outcomes = {}
    catalog = workers.registry.catalog
    runner = Runner(workers, outcomes=outcomes)
    return lambda program: Trial(runner, validated(program, catalog), ["torch"])


@pytest.fixture
def editor(registry, trial):
    donors = [read(DONOR, registry)]
    return Editor(registry, random.Random(0), lambda x: trial(x).results, NEIGHBOURS, donors)


def called(program):
    return [program.api_of(step).rpartition(".")[2] for step in program.calls]


SIGNS = {
    structure.append_a_step: lambda old, new: new[:-1] == old,
    structure.insert_a_step: lambda old, new: len(new) == 4 and new[-2:] == old[-2:],
    structure.replace_a_step: lambda old, new: len(new) == 3 and new != old,
    structure.delete_a_step: lambda old, new: new == ["Dense", "Dense"],
    structure.rewire_a_step: lambda old, new: new == old,
    structure.call_an_object_again: lambda old, new: new == [*old, "Dense"],
    structure.splice_another_program: lambda old, new: new == [*old, "sin", "add"],
    structure.change_a_call: lambda old, new: new == old,
}


@pytest.mark.parametrize("mutation", SIGNS, ids=lambda x: x.__name__)
def test_a_mutation_does_what_it_says_and_leaves_the_rest_valid(registry, editor, trial, mutation):
    parent = read(CHAIN, registry)
    mutants = [*filter(None, (mutation(parent, editor) for _ in range(16)))]
    changed = [each for each in mutants if canonical(each) != canonical(parent)]
    assert any(SIGNS[mutation](called(parent), called(each)) for each in changed)
    for mutant in changed:
        assert_sound(mutant, registry)
        assert trial(mutant).label.validity != "invalid"
    assert sum(trial(each).label.validity == "valid" for each in changed) > 0.6 * len(changed)


def test_every_mutation_is_tested():
    assert {*structure.CHANGING, *structure.GROWING} == set(SIGNS)


def test_a_mutant_of_a_model_still_has_its_chain_and_its_training(registry, editor, trial):
    mutator = Mutator(registry["keras.layers.Dense"], editor, MIX)
    parent = read(CHAIN + TRAINING, registry)
    mutants = [*filter(None, (mutator.mutated(parent) for _ in range(12)))]
    assert len({canonical(each) for each in mutants}) > 6
    assert all(Training.of(each).compiling["loss"].init["delta"] == 0.5 for each in mutants)
    assert sum(len(each.calls) > 1 for each in mutants) > 6
    assert sum(trial(each).label.validity == "valid" for each in mutants) > 6


def test_the_target_decides_which_part_of_a_model_is_mutated(registry, editor, trial):
    def mutants(target, parent):
        mutator = Mutator(registry[target], editor, MIX)
        return [*filter(None, (mutator.next_mutant(parent) for _ in range(8)))]

    parent = read(CHAIN + TRAINING, registry)
    of_options = mutants("keras.Model.fit", parent)
    assert all(called(each) == called(parent) for each in of_options)
    with_options = next(each for each in of_options if not is_one_fit(each))
    of_layers = mutants("keras.layers.Dense", with_options)
    assert any(called(each) != called(parent) for each in of_layers)
    assert all(trial(each).label.validity != "invalid" for each in of_layers)


def takers(program, name):
    return sum(name in {ref.name for ref in step.refs} for step in program.calls)


GOALS = {
    "a branch": lambda p: any(takers(p, step.name) > 1 for step in p.calls),
    "a merge": lambda p: any(len(set(step.refs)) > 1 for step in p.calls),
    "a shared layer": lambda p: any(s.refs and s.receiver == p.calls[0].receiver for s in p.calls),
    "an op between layers": lambda p: "L-L" in "".join("L" if s.receiver else "-" for s in p.calls),
    "a model that trains": lambda p: len(p.calls) > 1 and p.model_steps,
}


def test_the_mutator_reaches(registry, editor):
    def programs():
        while True:
            if program := mutator.next_program():
                if len(program.calls) > 1:
                    kept.append(program)
                yield program

    mutator, missed = Mutator(registry["keras.layers.Dense"], editor, MIX, kept := []), dict(GOALS)
    for program in islice(programs(), 1500):
        if not (missed := {goal: holds for goal, holds in missed.items() if not holds(program)}):
            break
    assert not missed
