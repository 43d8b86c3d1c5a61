"""Random numbers and initial weights must be as documented, and a seed decides what is drawn."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.data import array, narrowed
from kerasfuzz.corpus.failure import Leaf, Symptom
from kerasfuzz.corpus.script import Code, array_literal, expression, literal
from kerasfuzz.corpus.values import Object, Tensor, Value
from kerasfuzz.fuzz.declaration import Distribution, Numbers
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain, shown
from kerasfuzz.fuzz.oracles.trial import Trial

# It takes a millisecond or so to draw, and shows a standard deviation that is 5% off.
_SAMPLE_SIZE = 20_000
# In standard errors. A normal estimate strays this far once in 1e15, which leaves room for skew.
_MARGIN = 8
# An estimate that a few rare draws decide is not normal. This leaves 100 such draws or more.
_MOST_KURTOSIS = _SAMPLE_SIZE / 100
# Two samples of this size are equal by a chance below 1e-18, if one draw in 25 is not the usual.
_SEEDED_SIZE, _MOST_SEEDED_KURTOSIS = 1000, 25
# 100 values, of at least two kinds, have over 1e26 orders.
_SHUFFLED = 100


def _is_one_draw(trial: Trial) -> bool:
    return trial.is_one_call and (trial.api.family == "random" or trial.api.role == "initializer")


def _requested(call: Call) -> Leaf:
    given = call.with_defaults
    if like := given.get("x") or given.get("inputs"):
        return Leaf(like.shape, like.dtype)
    logits, floatx = given.get("logits"), call.settings.get("floatx", "float32")
    shape = (logits.shape[0], given["num_samples"]) if logits else tuple(given["shape"])
    return Leaf(shape, narrowed(given.get("dtype") or floatx))


@oracle("shapes", fix="Return the `shape` and the `dtype` that are asked for.")
def shape_and_dtype(trial: Trial) -> Relations:
    if _is_one_draw(trial):
        requested = [_requested(trial.call)]
        yield Equal(plain(trial), requested, dtypes=True, evidence="documented", repro=shown(trial))


@oracle()
def idle_at_inference(trial: Trial) -> Relations:
    is_promised = trial.is_one_call and trial.target.record.acts_only_in_training
    if not is_promised or trial.call.with_defaults["training"] is not False:
        return
    x = trial.call.args[trial.api.call[0].name]
    x, path = (x["images"], '["images"]') if isinstance(x, dict) else (x, "")
    yield Equal(
        replace(plain(trial), view=lambda y: [leaf for leaf in y if leaf.path == path]),
        [Leaf(x.shape, "float32", array(x).astype(float), path)],
        evidence="it was given",
        headline="changes its input at inference",
    )


def _law(trial: Trial, call: Call) -> Distribution | None:
    if not (describe := trial.target.record.distribution):
        return None
    given = call.with_defaults.items()
    return describe(**{n: array(x).astype(float) if isinstance(x, Tensor) else x for n, x in given})


def _enlarged(call: Call, size: int) -> Call:
    """Return a call like this one that draws about `size` numbers."""
    given = call.args
    if "logits" in given:
        return call.giving("num_samples", math.ceil(size / given["logits"].shape[0]))
    if "inputs" in given:
        ones = Tensor((size,), given["inputs"].dtype, fill="ones")
        return call.giving("inputs", ones).giving("noise_shape", None)
    shape = given["shape"]
    times = size / math.prod(shape)
    if call.api.family == "random" or not shape:  # Parameters broadcast from the last axis.
        return call.giving("shape", type(shape)([math.ceil(times), *shape]))
    # All axes grow alike, so that fans which differ still do.
    return call.giving(
        "shape", type(shape)(math.ceil(n * times ** (1 / len(shape))) for n in shape)
    )


def _written(value: Numbers) -> str:
    data = np.array([float(f"{x:.6g}") for x in np.ravel(value)]).reshape(np.shape(value))
    return array_literal(data) if data.ndim else literal(float(data))


def _is_near(
    statistic: str, wanted: float, slack: float, subject: str, headline: str, y: Leaves, _: Look
) -> Breach | None:
    """`statistic` is an expression of our own in the sample `y`, which the repro prints."""
    with np.errstate(all="ignore"):
        got = eval(statistic, {"np": np, "y": y[0].numbers})
    if abs(got - wanted) <= slack:
        return None
    assertion = f"np.testing.assert_allclose({statistic}, {wanted:.6g}, atol={slack:.2g})"
    return Breach(
        Symptom.VALUE,
        f"In a sample of shape {y[0].shape}, {subject} is {got:.6g}.",
        f"{wanted:.6g}, as documented.",
        f"y = keras.ops.convert_to_numpy(y).astype(float)\n{assertion}",
        headline=f"draws values {headline}",
    )


def _statistics(law: Distribution, tolerance: float) -> list[tuple[str, float, float, str, str]]:
    """Elements may differ in their parameters, so the moments are averages over all of them.

    The mean comes last, since its margin holds only if the standard deviation is right.
    """

    def beyond(bound: Numbers, sign: int) -> str:
        return _written(bound * (1 + sign * np.sign(bound) * tolerance))

    upper = f"y < {_written(law.high)}" if law.excludes_high else f"y <= {beyond(law.high, 1)}"
    outside = f"np.sum(~(np.isfinite(y) & ({beyond(law.low, -1)} <= y) & ({upper})))"
    is_open = law.excludes_high or np.all(np.isinf(law.high))
    interval = f"[{_written(law.low)}, {_written(law.high)}{')' if is_open else ']'}"
    found = [(outside, 0.0, 0.0, f"the number of values outside {interval}", "outside its range")]
    variance, fourth = np.mean(law.variance), np.mean(law.kurtosis * np.square(law.variance))
    if fourth > _MOST_KURTOSIS * variance**2:
        return found
    spread = f"np.std(y - {_written(law.mean)})" if np.ndim(law.mean) else "y.std()"
    error = np.sqrt((fourth / variance - variance) / _SAMPLE_SIZE) / 2 if variance else 0.0
    rounding = 2 * tolerance * (np.abs(law.mean).max() + np.sqrt(variance))
    for statistic, name, wanted, standard_error in (
        (spread, "standard deviation", np.sqrt(variance), error),
        ("y.mean()", "mean", np.mean(law.mean), np.sqrt(variance / _SAMPLE_SIZE)),
    ):
        slack = rounding + _MARGIN * standard_error
        found.append((statistic, float(wanted), slack, f"the {name}", f"with the wrong {name}"))
    return found


@oracle()
def distribution(trial: Trial) -> Relations:
    """The call is made again for a large sample, with a seed so that a rare value repeats."""
    if not (trial.is_one_call and _law(trial, trial.call)):
        return
    call = _enlarged(trial.call, _SAMPLE_SIZE)
    call = call.giving("seed", call.arguments.get("seed") or 0)
    sample, law = trial.variant(call.alone()), _law(trial, call)
    assert law
    for each in _statistics(law, TOLERANCE[trial.precision]):
        yield Holds(plain(sample), partial(_is_near, *each), call=call, repro=shown(sample))


def whole_seed(call: Call) -> int | None:
    """Return the number that the call's seed is, or that its SeedGenerator starts from."""
    seed = call.arguments.get("seed")
    seed = seed.init.get("seed") if isinstance(seed, Object) else seed
    return seed if type(seed) is int else None


def _surely_varied(trial: Trial) -> Call | None:
    """Return a call like the trial's, whose result no two sound draws have in common."""
    call = trial.call
    if x := call.args.get("x"):
        return call.giving("x", Tensor((_SHUFFLED,), x.dtype, place=x.place)).giving("axis", 0)
    if "gain" in call.api.parameters:
        return call.giving("shape", (8, 8)).giving("gain", 1.0)
    if not (law := _law(trial, call)):
        return None
    rounding = TOLERANCE[trial.precision] * np.abs(law.mean)
    varies = (np.sqrt(law.variance) > rounding) & (np.asarray(law.kurtosis) < _MOST_SEEDED_KURTOSIS)
    return _enlarged(call, _SEEDED_SIZE) if np.all(varies) else None


def _two_draws(
    sample: Trial, second_seed: Value, are_equal: bool, words: str, headline: str
) -> Holds:
    """Without a second seed, the second draw is from the first's object."""
    writer = sample.writer()
    program, step = writer.program, writer.program.calls[0]
    call = Call.at(program, step, sample.catalog).giving("seed", Code("seed"))
    writer = writer.over(with_call_changed(program, step, call))
    for result, seed in (("expected", sample.call.arguments["seed"]), ("actual", second_seed)):
        if seed is not None:
            writer.add("init", f"seed = {expression(seed)}")
            writer.construct()
        writer.run(result)
    script = writer.script()

    def test(second: Leaves, look: Look) -> Breach | None:
        first = look(Side(script, "expected"))
        if np.array_equal(first[0].numbers, second[0].numbers, equal_nan=True) == are_equal:
            return None
        got, wanted = ("differ", "are equal") if are_equal else ("are equal", "differ")
        both = "keras.ops.convert_to_numpy(actual), keras.ops.convert_to_numpy(expected)"
        assertion = f"assert {'' if are_equal else 'not '}np.array_equal({both})"
        return Breach(Symptom.SEED, f"Two draws {words} {got}.", f"They {wanted}.", assertion)

    return Holds(Side(script, "actual"), test, call=sample.call, headline=headline)


@oracle(chance=0.5)
def seeding(trial: Trial) -> Relations:
    if not _is_one_draw(trial) or (number := whole_seed(trial.call)) is None:
        return
    if not (call := _surely_varied(trial)):
        yield Skip("two sound draws could be equal")
        return
    draws, seed = partial(_two_draws, trial.variant(call.alone())), call.arguments["seed"]
    if isinstance(seed, Object):
        other = replace(seed, init=seed.init | {"seed": number ^ 1})
        yield draws(seed, True, "from generators with one seed", "does not repeat with a seed")
        yield draws(other, False, "from generators with different seeds", "ignores its seed")
        yield draws(None, False, "from one generator", "does not advance its SeedGenerator")
    else:
        yield draws(None, True, "with one integer seed", "does not repeat with a seed")
        yield draws(number ^ 1, False, "with different seeds", "ignores its seed")
