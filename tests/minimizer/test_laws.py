"""What holds for any program and any predicate."""

import itertools
import zlib

from hypothesis import given, settings
from hypothesis import strategies as st

from kerasfuzz.corpus.data import DTYPES, FILLS
from kerasfuzz.corpus.formats import canonical, from_data, to_data
from kerasfuzz.corpus.values import Ref, Tensor, tensors
from kerasfuzz.minimizer.minimize import minimize
from kerasfuzz.minimizer.order import complexity
from kerasfuzz.minimizer.passes import DATA_PASSES, STRUCTURE_PASSES
from kerasfuzz.minimizer.steps import STEP_PASSES, replace_results
from tests.strategies import programs


def simulated_results(program):
    return {Ref(step.name): Tensor((2,), values=(0.5, 4.0)) for step in program.calls}


PASSES = [*STEP_PASSES, replace_results(simulated_results), *STRUCTURE_PASSES, *DATA_PASSES]


@st.composite
def any_tensor(draw):
    shape = tuple(draw(st.lists(st.integers(1, 3), max_size=2)))
    return Tensor(
        shape,
        draw(st.sampled_from(DTYPES)),
        fill=draw(st.sampled_from([None, *FILLS])),
        static=draw(st.sampled_from([None, (None, *shape[1:])])) if shape else None,
        keras_mask=draw(st.sampled_from([None, Tensor(shape[:-1], "bool")])),
    )


numbers = st.integers(-9, 9) | st.floats()
values = numbers | st.sampled_from([None, True, "same"]) | st.tuples(numbers, numbers)
options = st.dictionaries(st.sampled_from(["axis", "size"]), values)
cases = programs(any_tensor(), options)
salts = st.integers(0, 1000)
some = settings(max_examples=8)


class Arbitrary:
    """A predicate without any pattern, true of one case in four. It records what it is asked."""

    def __init__(self, salt):
        self.salt, self.asked = salt, []

    def __call__(self, case):
        self.asked.append(canonical(case))
        return bool(tensors(case)) and zlib.crc32(self.asked[-1].encode(), self.salt) % 4 == 0


@some
@given(cases, salts)
def test_no_pass_can_simplify_the_result(case, salt):
    fails = Arbitrary(salt)
    minimum = minimize(case, fails, results_of=simulated_results)
    assert minimum.is_fixed_point
    assert canonical(minimum.program) == canonical(case) or fails(minimum.program)
    cost = complexity(minimum.program)
    for a_pass in PASSES:
        assert not [x for x in a_pass(minimum.program) if fails(x) and complexity(x) < cost]


@some
@given(cases, salts)
def test_the_search_is_deterministic_and_tries_no_case_twice(case, salt):
    first, second = Arbitrary(salt), Arbitrary(salt)
    minimum = minimize(case, first, results_of=simulated_results)
    assert canonical(minimize(case, second, results_of=simulated_results).program) == canonical(
        minimum.program
    )
    assert first.asked == second.asked
    assert len({*first.asked} - {canonical(case)}) == len(first.asked) == minimum.tries


@some
@given(cases, salts)
def test_each_step_is_simpler_than_the_last(case, salt):
    costs = [complexity(step) for step in minimize(case, Arbitrary(salt)).satisfying]
    assert all(before > after for before, after in itertools.pairwise(costs))


@settings(max_examples=10)
@given(cases)
def test_every_variant_is_a_readable_case_without_empty_tensors(case):
    for a_pass in PASSES:
        for variant in a_pass(case):
            assert all(tensor.size for tensor in tensors(variant).values()), a_pass.__name__
            assert canonical(from_data(to_data(variant))) == canonical(variant), a_pass.__name__


def test_a_spent_budget_returns_the_best_so_far_and_says_so():
    def given_flags(names):
        return from_data({"target": "keras.ops.f", "call": dict.fromkeys(names, True)})

    def within(tries):
        count = itertools.count()
        return minimize(given_flags("abcde"), lambda _: True, may_go_on=lambda: next(count) < tries)

    assert (within(2).program, within(2).tries) == (given_flags("cde"), 2)
    assert not within(2).is_fixed_point
    assert within(0).program == given_flags("abcde")
    assert within(99).is_fixed_point
