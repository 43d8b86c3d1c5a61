"""Seeded properties of the mutator's calls, for every target of the installed Keras."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.engine.tuning import MIX
from kerasfuzz.fuzz.feedback.pairs import Seen, classes, pairs
from kerasfuzz.fuzz.mutation.arguments import MUTATIONS
from kerasfuzz.fuzz.mutation.invalidation import invalidated, with_each_flaw, with_each_odd_value
from kerasfuzz.fuzz.mutation.mutator import Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from tests.programs import assert_sound

CASES_PER_TARGET = 5
MOST_DRAWS = 2000


def mutator_of(registry, name, seed=0, **options):
    """Without results it feeds no step from another, and so needs no backend."""
    editor = Editor(registry, random.Random(f"{name} {seed}"), lambda program: {})
    return Mutator(registry[name], editor, replace(MIX, composed=0, trained=0, in_fit=0), **options)


def calls_of(program, registry):
    return [Call.at(program, step, registry.catalog) for step in program.calls]


def stream(registry, name, seed=0):
    """Yield programs as in a campaign that keeps every one."""
    mutator = mutator_of(registry, name, seed, parents=(kept := []))
    for _ in range(MOST_DRAWS):
        if program := mutator.next_program():
            kept.append(program)
            yield program


def called_alone(registry):
    """A target that needs a model also needs a backend, for the shapes of that model's outputs."""
    return [name for name in registry.select() if not registry[name].api.needs_a_model]


@pytest.fixture(scope="module")
def campaign(registry):
    return [
        x
        for name in called_alone(registry)
        for x in islice(stream(registry, name), CASES_PER_TARGET)
    ]


@pytest.fixture(scope="module")
def valid_cases(registry):
    def valid_case(target):
        rng = random.Random(target.name)
        drawn = filter(None, (target.generate(rng) for _ in range(50)))
        return next((case for case in drawn if target.label(case).validity == "valid"), None)

    declared = [registry[name] for name in called_alone(registry) if not registry[name].is_guessed]
    return {target.name: valid_case(target) for target in declared}


def test_every_declared_target_generates_a_valid_case(valid_cases):
    assert [name for name, case in valid_cases.items() if not case] == []


def test_every_target_yields_sound_cases(registry, campaign):
    assert len(campaign) == CASES_PER_TARGET * len(called_alone(registry))
    for case in campaign:
        assert_sound(case, registry)


def test_about_a_fifth_are_invalid_and_most_are_valid(registry, campaign):
    counts = Counter(
        registry[case.target].label(*calls_of(case, registry)).validity for case in campaign
    )
    assert 0.15 < counts["invalid"] / len(campaign) < 0.25, counts
    assert counts["valid"] / len(campaign) > 0.65, counts


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.__name__)
def test_a_mutation_changes_cases_and_needs_no_filter_after_it(registry, valid_cases, mutation):
    """The mutator drops what does not validate, which could hide a mutation that is broken."""
    rng, changed = random.Random(0), 0
    for case in rng.sample([*filter(None, valid_cases.values())], 150):
        if mutated := mutation(case, registry[case.target], rng):
            assert_sound(mutated.alone(), registry)
            changed += canonical(mutated.alone()) != canonical(case.alone())
    assert changed


def test_an_invalid_program_breaks_exactly_one_rule_and_changes_little(registry, valid_cases):
    rng, count = random.Random(0), 0
    for call in filter(None, valid_cases.values()):
        target = registry[call.target]
        if invalid := invalidated(target, call, rng):
            count += 1
            assert_sound(invalid, registry)
            calls = calls_of(invalid, registry)
            assert [x.validity for x in target.objections(*calls)].count("invalid") == 1, invalid
            before, after = call.arguments, calls[0].arguments
            changed = sum(n not in before or repr(before[n]) != repr(after[n]) for n in after)
            is_relation = target.label(*calls).relation in target.declaration.rules
            assert changed + len(calls[1:]) == 1 or is_relation, invalid
    assert count > 0.7 * len(valid_cases)


def test_every_wrong_value_can_be_swept(registry, valid_cases):
    target, call = registry["keras.layers.Dense"], valid_cases["keras.layers.Dense"]
    programs = with_each_odd_value(target, call, random.Random(0))
    assert {0, -1} <= {calls_of(each, registry)[0].init["units"] for each in programs}


def test_a_rule_is_broken_that_its_domain_keeps(registry):
    target, rule = registry["keras.layers.Conv1DTranspose"], "output padding is below the stride"
    calls = filter(None, (target.generate(random.Random(seed)) for seed in range(20)))
    flawed = (x for call in calls for x in with_each_flaw(target, call, random.Random(0)))
    assert any(target.label(*calls_of(each, registry)).relation == rule for each in flawed)


def test_a_seed_decides_the_cases(registry):
    def cases(seed):
        return [*map(canonical, islice(stream(registry, "keras.layers.LSTM", seed), 20))]

    assert cases(1) == cases(1) != cases(2)


def mask_does_not_fit(case, *later):
    inputs, mask = case.args["inputs"], case.args.get("mask")
    if not (mask and case.args.get("training") and mask.rank == inputs.rank - 1):
        return False
    return any(1 not in (a, b) and a != b for a, b in zip(mask.shape, inputs.shape, strict=False))


GOALS = {
    "a mask that does not fit, in training": ("layers.BatchNormalization", mask_does_not_fit),
    "channels first with same padding and strides": (
        "layers.Conv2D",
        lambda c, *later: (
            (c.init.get("data_format"), c.init.get("padding")) == ("channels_first", "same")
            and c.init.get("strides", 1) not in (1, (1, 1))
        ),
    ),
    "a carried mask that is all false": (
        "layers.GRU",
        lambda c, *later: getattr(c.args["sequences"].keras_mask, "fill", None) == "zeros",
    ),
    "a second call of another shape": (
        "layers.Dense",
        lambda c, *later: later and later[0].args["inputs"].shape != c.args["inputs"].shape,
    ),
    "a second call that changes what the first has fixed": (
        "layers.Dense",
        lambda c, *later: (
            later and later[0].args["inputs"].shape[-1] == 1 < c.args["inputs"].shape[-1]
        ),
    ),
    "an unknown number of steps": (
        "layers.LSTM",
        lambda c, *later: c.args["sequences"].symbolic_shape[:2] == (None, None),
    ),
    "mixed precision": ("layers.Softmax", lambda c, *later: c.init.get("dtype") == "mixed_float16"),
    "a tuple with a negative axis, at rank 4": (
        "ops.sum",
        lambda c, *later: (
            isinstance(axis := c.args.get("axis"), tuple)
            and min(axis) < 0
            and c.args["x"].rank == 4
        ),
    ),
    "ties": ("ops.argsort", lambda c, *later: getattr(c.args["x"], "fill", None) == "ties"),
}


@pytest.mark.parametrize("goal", GOALS)
def test_the_mutator_reaches(registry, goal):
    name, is_reached = GOALS[goal]
    assert any(is_reached(*calls_of(x, registry)) for x in stream(registry, f"keras.{name}"))


def test_more_draws_reach_more_pairs_of_argument_classes(registry):
    target = registry["keras.layers.MultiHeadAttention"]

    def reached(draws):
        def slots(call):
            return pairs(classes(call), target.label(call))

        def novelty(call):
            return seen.count_new_pairs(target.name, slots(call)) / len(slots(call))

        seen = Seen()
        mutator = mutator_of(registry, target.name, novelty=novelty, draws=draws)
        for program in filter(None, (mutator.next_program() for _ in range(60))):
            seen.add_pairs(target.name, slots(calls_of(program, registry)[0]))
        return seen.table(target.name).sum()

    assert reached(4) > 1.1 * reached(1)


def test_a_sweep_breaks_each_rule_of_a_small_call(registry):
    target = registry["keras.layers.Conv1DTranspose"]
    mutator = Mutator(target, Editor(registry, random.Random(0), lambda _: {}), MIX)
    calls = [Call.at(each, each.calls[0], registry.catalog) for each in mutator.flawed()]
    labels = [target.label(call) for call in calls]
    assert {each.validity for each in labels} == {"invalid"}
    assert {"filters", "kernel_size", "padding", "activation"} <= {each.subject for each in labels}


def test_an_entry_that_only_loads_a_file_can_be_mutated(registry):
    text = b"""steps:
    - {call: keras.ops.tanh, args: {x: {tensor: [2]}}}
    - {call: keras.saving.load_model, args: {filepath: {file: model.keras}}}"""
    mutator, entry = mutator_of(registry, "keras.saving.load_model"), parse_case(text)
    assert {mutator.mutated(entry).target for _ in range(30)} == {entry.target}
