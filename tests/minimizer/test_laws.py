"""What holds for any case and any predicate."""

import itertools
import zlib
from dataclasses import replace
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.data import DTYPES, FILLS
from corpus.encoding import canonical, from_data, to_data
from corpus.values import Case, Object, Tensor, tensors
from minimizer.minimize import minimize
from minimizer.order import complexity
from minimizer.passes import DATA_PASSES, STRUCTURE_PASSES

PASSES = [*STRUCTURE_PASSES, *DATA_PASSES]


@st.composite
def any_tensor(draw):
    shape = tuple(draw(st.lists(st.integers(1, 3), max_size=3)))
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
calls = st.fixed_dictionaries({"x": any_tensor() | st.lists(any_tensor(), min_size=1, max_size=2)})
cases = st.builds(
    Case,
    st.just("keras.layers.F"),
    init=options,
    call=calls,
    then=st.lists(calls, max_size=1),
    chain=st.lists(st.builds(Object, st.just("keras.layers.G"), options), max_size=1),
)
salts = st.integers(0, 1000)
some = settings(max_examples=20)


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
    minimum = minimize(case, fails)
    assert minimum.is_fixed_point
    assert minimum.case is case or fails(minimum.case)
    cost = complexity(minimum.case)
    for a_pass in PASSES:
        assert not [x for x in a_pass(minimum.case) if fails(x) and complexity(x) < cost]


@some
@given(cases, salts)
def test_the_search_is_deterministic_and_tries_no_case_twice(case, salt):
    first, second = Arbitrary(salt), Arbitrary(salt)
    minimum = minimize(case, first)
    assert canonical(minimize(case, second).case) == canonical(minimum.case)
    assert first.asked == second.asked
    assert len({*first.asked} - {canonical(case)}) == len(first.asked) == minimum.tries


@some
@given(cases, salts)
def test_each_step_is_simpler_than_the_last(case, salt):
    costs = [complexity(step) for step in minimize(case, Arbitrary(salt)).satisfying]
    assert all(before > after for before, after in itertools.pairwise(costs))


@settings(max_examples=40)
@given(cases)
def test_every_variant_is_a_readable_case_without_empty_tensors(case):
    for a_pass in PASSES:
        for variant in a_pass(case):
            assert all(tensor.size for tensor in tensors(variant).values()), a_pass.__name__
            assert canonical(from_data(to_data(variant))) == canonical(variant), a_pass.__name__


def test_running_out_of_time_returns_the_best_so_far_and_says_so(monkeypatch):
    simulated_clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr("minimizer.minimize.time", simulated_clock)
    case = Case("keras.ops.f", call=dict.fromkeys("abcde", True))

    cut_short = minimize(case, lambda _: True, seconds=2)
    assert not cut_short.is_fixed_point
    assert cut_short.case == replace(case, call=dict.fromkeys("cde", True))
    assert minimize(case, lambda _: True, seconds=0).case == case
    assert minimize(case, lambda _: True, seconds=99).is_fixed_point
