"""Seeded properties of the mutator's cases, for every target of the installed Keras."""

import random
from collections import Counter
from itertools import islice

import pytest

from corpus.encoding import canonical
from corpus.script import render
from corpus.validation import validated
from corpus.values import Case, Tensor
from corpus.yaml_form import case_text, parse_case
from fuzz.feedback.signal import Seen, pairs
from fuzz.mutation import models
from fuzz.mutation.invalidation import invalidate
from fuzz.mutation.mutations import MUTATIONS
from fuzz.mutation.mutator import Mutator

CASES_A_TARGET = 5
PATIENCE = 2000


def no_output(case):
    """Without a layer's output the mutator grows no chains, and so needs no backend."""


def stream(registry, name, seed=0):
    """Yield cases as in a campaign that keeps every one."""
    mutator = Mutator(registry, random.Random(f"{name} {seed}"), no_output)
    for _ in range(PATIENCE):
        if case := mutator.next_case(name):
            mutator.keep(case)
            yield case


def assert_sound(case, registry):
    """The case is within the limits, validates, survives its YAML form, and renders."""
    again = validated(parse_case(case_text(case).encode()), registry.catalog)
    assert canonical(again) == canonical(case)
    compile(render(case, registry[case.target].api).text, case.target, "exec")


@pytest.fixture(scope="module")
def campaign(registry):
    return [x for name in registry.select() for x in islice(stream(registry, name), CASES_A_TARGET)]


@pytest.fixture(scope="module")
def valid_cases(registry):
    def valid_case(target):
        rng = random.Random(target.name)
        drawn = filter(None, (target.generate(rng) for _ in range(50)))
        return next((case for case in drawn if target.label(case).validity == "valid"), None)

    declared = [registry[name] for name in registry.select() if not registry[name].is_guessed]
    return {target.name: valid_case(target) for target in declared}


def test_every_declared_target_generates_a_valid_case(valid_cases):
    assert [name for name, case in valid_cases.items() if not case] == []


def test_every_target_yields_sound_cases(registry, campaign):
    assert len(campaign) == CASES_A_TARGET * len(registry.select())
    for case in campaign:
        assert_sound(case, registry)


def test_about_a_fifth_are_invalid_and_most_are_valid(registry, campaign):
    counts = Counter(registry[case.target].label(case).validity for case in campaign)
    assert 0.15 < counts["invalid"] / len(campaign) < 0.25, counts
    assert counts["valid"] / len(campaign) > 0.65, counts


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.__name__)
def test_a_mutation_changes_cases_and_needs_no_filter_after_it(registry, valid_cases, mutation):
    """The mutator drops what does not validate, which could hide a mutation that is broken."""
    rng, changed = random.Random(0), 0
    for case in rng.sample([*filter(None, valid_cases.values())], 150):
        if mutated := mutation(case, registry[case.target], rng):
            assert_sound(mutated, registry)
            changed += canonical(mutated) != canonical(case)
    assert changed


def test_spoiling_breaks_exactly_one_rule_and_changes_little(registry, valid_cases):
    rng, count = random.Random(0), 0
    for case in filter(None, valid_cases.values()):
        target = registry[case.target]
        if invalid := invalidate(target, case, rng):
            count += 1
            assert_sound(invalid, registry)
            assert [x.validity for x in target.objections(invalid)].count("invalid") == 1, invalid
            before, after = case.arguments, invalid.arguments
            changed = sum(n not in before or repr(before[n]) != repr(after[n]) for n in after)
            changed += len(invalid.then) - len(case.then)
            assert changed == 1 or target.label(invalid).rule in target.declaration.rules, invalid
    assert count > 0.75 * len(valid_cases)


def test_a_seed_decides_the_cases(registry):
    def cases(seed):
        return [*map(canonical, islice(stream(registry, "keras.layers.LSTM", seed), 20))]

    assert cases(1) == cases(1) != cases(2)


def mask_does_not_fit(case):
    inputs, mask = case.call["inputs"], case.call.get("mask")
    if not (mask and case.call.get("training") and mask.rank == inputs.rank - 1):
        return False
    return any(1 not in (a, b) and a != b for a, b in zip(mask.shape, inputs.shape, strict=False))


GOALS = {
    "a mask that does not fit, in training": ("layers.BatchNormalization", mask_does_not_fit),
    "channels first with same padding and strides": (
        "layers.Conv2D",
        lambda c: (
            (c.init.get("data_format"), c.init.get("padding")) == ("channels_first", "same")
            and c.init.get("strides", 1) not in (1, (1, 1))
        ),
    ),
    "a carried mask that is all false": (
        "layers.GRU",
        lambda c: getattr(c.call["sequences"].keras_mask, "fill", None) == "zeros",
    ),
    "a second call of another shape": (
        "layers.Dense",
        lambda c: c.then and c.then[0]["inputs"].shape != c.call["inputs"].shape,
    ),
    "a second call that changes what the first has fixed": (
        "layers.Dense",
        lambda c: c.then and c.then[0]["inputs"].shape[-1] == 1 < c.call["inputs"].shape[-1],
    ),
    "an unknown number of steps": (
        "layers.LSTM",
        lambda c: c.call["sequences"].symbolic_shape[:2] == (None, None),
    ),
    "mixed precision": ("layers.Softmax", lambda c: c.init.get("dtype") == "mixed_float16"),
    "a tuple with a negative axis, at rank 4": (
        "ops.sum",
        lambda c: (
            isinstance(axis := c.call.get("axis"), tuple)
            and min(axis) < 0
            and c.call["x"].rank == 4
        ),
    ),
    "ties": ("ops.argsort", lambda c: getattr(c.call["x"], "fill", None) == "ties"),
}


@pytest.mark.parametrize("goal", GOALS)
def test_the_mutator_reaches(registry, goal):
    name, is_reached = GOALS[goal]
    assert any(map(is_reached, stream(registry, f"keras.{name}")))


def test_models_grown_on_real_outputs_are_sound_and_build(workers, registry):
    def outcome(case):
        script = render(case, registry[case.target].api).through("symbolic")
        return workers.run(script.returning("symbolic"), "numpy")

    def output_of(case):
        outputs = outcome(case).values.get("symbolic", [])
        return outputs[0].as_tensor() if len(outputs) == 1 else None

    head = Case("keras.layers.Dense", {"units": 3}, {"inputs": Tensor((2, 4, 3))})
    rng = random.Random(0)
    grown = [*filter(None, (models.grow(head, registry, rng, output_of) for _ in range(10)))]
    assert any(case.chain for case in grown)
    assert any(case.train for case in grown)
    for case in grown:
        assert_sound(case, registry)
        assert outcome(case).error is None


def test_more_draws_reach_more_pairs_of_argument_classes(registry):
    def reached(draws):
        name, seen = "keras.layers.MultiHeadAttention", Seen()
        mutator = Mutator(registry, random.Random(0), lambda case: None, seen=seen)
        target = registry[name]
        for case in filter(None, (mutator.next_case(name, draws=draws) for _ in range(60))):
            seen.add_pairs(name, pairs(case, target.api, target.label(case)))
        return seen.pairs[name].sum()

    assert reached(4) > 1.1 * reached(1)
