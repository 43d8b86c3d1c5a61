"""A seed decides what is drawn: the same one repeats, and another one does not."""

from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.script import Code, Script, expression
from kerasfuzz.corpus.values import Object, Tensor, Value, put
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE, coarsest_dtype
from kerasfuzz.fuzz.oracles.distributions import distribution_of, enlarged
from kerasfuzz.fuzz.oracles.trial import Trial

# Two samples of this size are equal by a chance below 1e-18, if one draw in 25 is not the usual.
_SAMPLE_SIZE, _MOST_KURTOSIS = 1000, 25
# 100 values, of at least two kinds, have over 1e26 orders.
_SHUFFLED = 100


def whole_seed(call: Call) -> int | None:
    """Return the number that the call's seed is, or that its SeedGenerator starts from."""
    seed = call.arguments.get("seed")
    seed = seed.init.get("seed") if isinstance(seed, Object) else seed
    return seed if type(seed) is int else None


def with_seed(call: Call, seed: Value) -> Call:
    return put(call, (call.api.section_of("seed"), "seed"), seed)


def _surely_varied(trial: Trial) -> Call | None:
    """Return a call like the trial's, whose result no two sound draws have in common."""
    call = trial.call
    if call.target == "keras.random.shuffle":
        x = Tensor((_SHUFFLED,), call.args["x"].dtype, place=call.args["x"].place)
        return replace(call, args=call.args | {"x": x, "axis": 0})
    if call.target == "keras.initializers.Orthogonal":
        return put(put(call, ("args", "shape"), (8, 8)), ("init", "gain"), 1.0)
    if not (law := distribution_of(call)):
        return None
    rounding = TOLERANCE[coarsest_dtype(trial.program)] * np.abs(law.mean)
    varies = (np.sqrt(law.variance) > rounding) & (np.asarray(law.kurtosis) < _MOST_KURTOSIS)
    return enlarged(call, _SAMPLE_SIZE) if np.all(varies) else None


@dataclass(frozen=True)
class _Promise:
    """How a second draw, from the seed `other` or else from the same, relates to the first."""

    headline: str
    draws: str
    is_equal: bool
    other: Value = None


def _promises(call: Call, number: int) -> list[_Promise]:
    seed, neighbour = call.arguments["seed"], number ^ 1
    if isinstance(seed, Object):
        other = replace(seed, init=seed.init | {"seed": neighbour})
        return [
            _Promise("does not repeat with a seed", "from generators with one seed", True, seed),
            _Promise("ignores its seed", "from generators with different seeds", False, other),
            _Promise("does not advance its SeedGenerator", "from one generator", False),
        ]
    return [
        _Promise("does not repeat with a seed", "with one integer seed", True),
        _Promise("ignores its seed", "with different seeds", False, neighbour),
    ]


def _two_draws(sample: Trial, promise: _Promise) -> Script:
    writer = sample.writer()
    program, step = writer.program, writer.program.calls[0]
    call = with_seed(Call.at(program, step, sample.catalog), Code("seed"))
    writer = writer.over(with_call_changed(program, step, call))
    for result, value in (("first", sample.call.arguments["seed"]), ("second", promise.other)):
        if value is not None:
            writer.add("init", f"seed = {expression(value)}")
            writer.construct()
        writer.run(result)
    return writer.script("first", "second")


def _broken(trial: Trial, sample: Trial, promise: _Promise, backend: str) -> Failure | None:
    script = _two_draws(sample, promise)
    if (outcome := trial.run(script, backend)).error:
        return None
    first, second = (outcome.values[name][0].numbers for name in script.returns)
    if np.array_equal(first, second, equal_nan=True) == promise.is_equal:
        return None
    both = ", ".join(f"keras.ops.convert_to_numpy({name})" for name in script.returns)
    failure = trial.failure(
        "wrong-value",
        backend,
        "seed",
        actual=f"Two draws {promise.draws} {'differ' if promise.is_equal else 'are equal'}.",
        expected=f"They {'are equal' if promise.is_equal else 'differ'}.",
        script=script,
        assertion=f"assert {'not ' * (not promise.is_equal)}np.array_equal({both})",
    )
    return replace(failure, call=sample.call, headline=promise.headline)


def seeding(trial: Trial) -> list[Failure]:
    if not trial.is_one_call or trial.api.family not in ("random", "initializers"):
        return []
    if (number := whole_seed(trial.call)) is None or not (call := _surely_varied(trial)):
        return []
    sample = trial.variant(call.alone())

    def inspect(backend: str) -> Failure | None:
        failures = (_broken(trial, sample, each, backend) for each in _promises(call, number))
        return next(filter(None, failures), None)

    return trial.on_each(inspect)
