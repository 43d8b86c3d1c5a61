"""A layer is steady at inference, and in training it draws anew at each call."""

from textwrap import indent

import numpy as np

from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import one_or_list
from kerasfuzz.corpus.traits import NOT_FINITE, STATEFUL
from kerasfuzz.fuzz.oracles.comparison import difference, scale
from kerasfuzz.fuzz.oracles.compiled import can_compile
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial

# Dropping a whole batch at a rate of `_CLEAR_EFFECT` leaves so many calls alike once in 30,000.
_CALLS, _CLEAR_EFFECT = 200, 0.05
# If so many eager calls all differ, as many compiled ones are not all alike by chance.
_FEW_CALLS = 6
_FINGERPRINT = """\
def fingerprint(y):
    outputs = [t for t in keras.tree.flatten(y) if t is not None]
    return b"".join(keras.ops.convert_to_numpy(t).tobytes() for t in outputs)"""
_UNTIL_IT_DIFFERS = """\
for i in range({calls}):
    actual = {call}
    if fingerprint(actual) != fingerprint(expected):
        break"""
_ANY_CHANGE = """\
actual = any(
    fingerprint({call}) != fingerprint(y)
    or {seeds} != saved
    for i in range({calls})
)"""
_IN_TRAINING = """\
class InTraining(keras.Model):
    def call(self, t):
{body}
        return y

model = InTraining()
model.inner = {layer}
model.compile(jit_compile=True)"""


def _in_mode(trial: Trial, training: bool) -> Trial | None:
    """A stateful layer is meant to move on."""
    is_apt = trial.api.kind == "layer" and trial.is_one_call and not trial.program.model_steps
    if not (is_apt and trial.answering) or trial.traits & {STATEFUL, *NOT_FINITE}:
        return None
    return trial.giving("training", training)


def _called_once(trial: Trial, result: str) -> Writer:
    """The first call may still make weights."""
    writer = trial.built()
    writer.run(result)
    return writer


@oracle("inference", chance=0.1, spoils=False, fix="Assign to a weight only `if training`.")
def inference_keeps_weights(trial: Trial) -> Relations:
    if not (idle := _in_mode(trial, False)):
        return
    writer = _called_once(idle, "y")
    weights = f"[keras.ops.convert_to_numpy(w).copy() for w in {writer.subject}.weights]"
    writer.add(OWN_STAGE, f"expected = {weights}")
    writer.run("y")
    writer.add(OWN_STAGE, f"actual = {weights}")
    script, headline = writer.script(traceable=False), "changes its weights with `training=False`"

    def test(after: Leaves, look: Look) -> Breach | None:
        before = look(Side(script, "expected"))
        pairs = zip(after, before, strict=False)
        if all(np.array_equal(a.numbers, b.numbers, equal_nan=True) for a, b in pairs):
            return None
        found = "A weight has another value after the call."
        assertion = "assert all(map(np.array_equal, actual, expected)), (actual, expected)"
        return Breach(Symptom.VALUE, found, "The weights as they were.", assertion)

    yield Holds(Side(script, "actual"), test, must_run=False, headline=headline)


@oracle(
    "inference", chance=0.1, spoils=False, fix="Hand `training` on, and draw only if it is true."
)
def inference_repeats(trial: Trial) -> Relations:
    if idle := _in_mode(trial, False):
        writer = _called_once(idle, "expected")
        writer.add(OWN_STAGE, _FINGERPRINT)
        call, calls = (
            writer.invocation(writer.program.calls[0]),
            _CALLS if idle.is_random else _FEW_CALLS,
        )
        writer.add("again", _UNTIL_IT_DIFFERS.format(call=call, calls=calls))
        script = writer.script(traceable=False)
        yield Equal(
            Side(script, "actual"),
            Side(script, "expected"),
            is_a_rerun=True,
            says="a later call gives",
            evidence="the first gives",
            headline="gives two results for one input with `training=False`",
            must_run=False,
        )


def _counting(writer: Writer, call: str, calls: int, result: str, stage: str = "again") -> None:
    """Leave in `result` how many different results the expression `call` gives."""
    writer.add(stage, f"{result} = len({{fingerprint({call}) for i in range({calls})}})")


def _with_fingerprints(trial: Trial) -> tuple[Writer, str]:
    writer = _called_once(trial, "y")
    writer.add(OWN_STAGE, _FINGERPRINT)
    return writer, writer.invocation(writer.program.calls[0])


def _has_an_effect(active: Trial, look: Look) -> bool:
    """Say whether training mode clearly changes the result."""
    idle = _in_mode(active, False)
    result = look(plain(idle)) if idle else []
    slack = _CLEAR_EFFECT * max((scale(x.numbers) for x in result if x.is_inexact), default=0)
    return bool(result and difference(look(plain(active)), result, slack=slack))


@oracle("randomness", chance=0.1, spoils=False)
def draws_anew(trial: Trial) -> Relations:
    """A generator that has moved shows that it does. Otherwise only the results can tell."""
    if not ((active := _in_mode(trial, True)) and active.is_random):
        return
    writer, call = _with_fingerprints(active)
    seeds = f'fingerprint([v for v in {writer.subject}.variables if "seed" in v.name])'
    writer.add(OWN_STAGE, f"saved = {seeds}")
    writer.add("again", _ANY_CHANGE.format(call=call, seeds=seeds, calls=_CALLS))

    def test(varies: Leaves, look: Look) -> Breach | None:
        if varies[0].data or not _has_an_effect(active, look):
            return None
        actual = f"{_CALLS} calls give the very same result, though each draws random numbers."
        return Breach(Symptom.SEED, actual, "Other numbers at each call.", "assert actual")

    side = Side(writer.script(traceable=False), "actual")
    yield Holds(side, test, must_run=False, headline="draws the same at each call in training")


@oracle(
    "randomness",
    chance=0.05,
    spoils=False,
    fix="Draw with `keras.random`, from a `SeedGenerator` that is an attribute of the layer.",
)
def draws_anew_under_jit(trial: Trial) -> Relations:
    active = _in_mode(trial, True)
    if not (active and can_compile(active)) or not (
        able := [x for x in active.answering if x.has_jit]
    ):
        return
    writer, call = _with_fingerprints(active)
    _counting(writer, call, _FEW_CALLS, "expected")
    eager = Look(active, active.answering[0])(Side(writer.script(traceable=False), "expected"))
    if not eager or eager[0].data != _FEW_CALLS:
        yield from [Skip("its eager results seldom differ")] if active.is_random else []
        return
    writer, _ = _with_fingerprints(active)
    body = indent(writer.over(writer.taking(active.inputs, "t")).body("y", "traced"), 8 * " ")
    writer.add(OWN_STAGE, _IN_TRAINING.format(body=body, layer=writer.subject))
    feed = one_or_list([x.code for x in active.inputs])
    _counting(writer, f"model.predict_on_batch({feed})", _FEW_CALLS, "actual", "compiled")

    def test(count: Leaves, _: Look) -> Breach | None:
        actual = f"{_FEW_CALLS} compiled calls give the very same result."
        expected = "Other numbers at each call, as without jit."
        return (
            Breach(Symptom.SEED, actual, expected, "assert actual > 1")
            if count[0].data == 1
            else None
        )

    side, headline = (
        Side(writer.script(traceable=False), "actual"),
        "draws the same at each call under jit",
    )
    yield Holds(side, test, kind="compiled", on=able, must_run=False, headline=headline)
