"""A model's own `train_step` moves what is trainable, and starts each batch afresh."""

from collections.abc import Iterator
from typing import Any

from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.script import Script, expression
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds, Relation
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side
from kerasfuzz.fuzz.oracles.trial import Trial

_ONE_STEP = """\
model.compile(optimizer=keras.optimizers.SGD(0.1), loss="mse")
saved = [keras.ops.convert_to_numpy(w).copy() for w in weights]
model.train_on_batch({batch})
actual = [not np.array_equal(keras.ops.convert_to_numpy(w), t) for w, t in zip(weights, saved)]"""
# With `beta_1=0`, Adam's momentums are the last gradients. Seeds and statistics are put back.
_TWO_STEPS = """\
optimizer = keras.optimizers.Adam(0.0, beta_1=0.0)
model.compile(optimizer=optimizer, loss="mse")
saved = [(v, keras.ops.convert_to_numpy(v).copy()) for v in model.variables]
gradients = []
for i in range(2):
    keras.utils.set_random_seed(0)
    for v, t in saved:
        v.assign(t)
    model.train_on_batch({batch})
    momentums = [v for v in optimizer.variables if v.name.endswith("momentum")]
    gradients.append([keras.ops.convert_to_numpy(v).copy() for v in momentums])
expected, actual = gradients"""
_ALL, _ONE_FROZEN = (
    "weights = model.trainable_weights",
    "weights = model.trainable_weights[:1]\nweights[0].trainable = False",
)


def _training(trial: Trial, *lines: str) -> Script:
    writer = trial.built()
    writer.run("y")
    writer.add(OWN_STAGE, f"model = {writer.subject}")
    writer.add("train_step", "\n".join(lines))
    return writer.script(traceable=False)


def _batches(trial: Trial) -> Iterator[str]:
    """A step may take labels, or only the inputs."""
    x = expression(next(iter(trial.writer().program.calls[0].args.values())))
    yield from (f"{x}, keras.tree.map_structure(keras.ops.ones_like, y)", x)


def _has_moved(moved: Leaves, _: Look) -> Breach | None:
    actual, expected = "No trainable weight changes in a step.", "A step of the optimizer."
    breach = Breach(Symptom.VALUE, actual, expected, "assert any(actual)")
    return breach if moved and not any(leaf.data for leaf in moved) else None


def _has_stayed(moved: Leaves, _: Look) -> Breach | None:
    actual, expected = "A weight that is not trainable changes in a step.", "It stays as it was."
    breach = Breach(Symptom.VALUE, actual, expected, "assert not any(actual)")
    return breach if any(leaf.data for leaf in moved) else None


def _relations(trial: Trial, batch: str, backend: str) -> Iterator[Relation]:
    step = _ONE_STEP.format(batch=batch)
    options: dict[str, Any] = {
        "kind": "wrong-gradient",
        "on": [backend],
        "method": "train_step",
        "must_run": False,
    }
    for weights, test, headline in (
        (_ALL, _has_moved, "learns nothing in `train_step`"),
        (_ONE_FROZEN, _has_stayed, "changes a frozen weight in `train_step`"),
    ):
        yield Holds(
            Side(_training(trial, weights, step), "actual"), test, headline=headline, **options
        )
    script = _training(trial, _TWO_STEPS.format(batch=batch))
    yield Equal(
        Side(script, "actual"),
        Side(script, "expected"),
        is_a_rerun=True,
        says="at a learning rate of 0, the second step's gradient is",
        evidence="the first step's is",
        headline="carries gradients from one `train_step` to the next",
        **options,
    )


@oracle(
    "training",
    chance=0.05,
    spoils=False,
    fix="Apply new gradients to `trainable_weights` alone. On torch, call `zero_grad` first.",
)
def own_train_step(trial: Trial) -> Relations:
    """Such a step is written for one backend, so only those count on which it runs."""
    if "train_step" not in trial.api.sites or not trial.is_one_call or trial.program.model_steps:
        return
    for backend in (each for each in trial.answering if each.has_gradients):
        steps = {x: _training(trial, _ALL, _ONE_STEP.format(batch=x)) for x in _batches(trial)}
        look = Look(trial, backend)
        if batch := next((x for x, script in steps.items() if look(Side(script, "actual"))), None):
            yield from _relations(trial, batch, backend)
        else:
            yield Skip("its `train_step` does not run")
