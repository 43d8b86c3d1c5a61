"""Where a program fits a model once, every entry point must take that data, and all agree."""

from collections.abc import Sequence
from dataclasses import replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Error, Failure, Leaf
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import MODEL, Program
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.training import ENTRY_POINTS, Training
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import Difference, coarsest_dtype, difference
from kerasfuzz.fuzz.oracles.compiled import can_be_a_model, has_repeatable_values
from kerasfuzz.fuzz.oracles.models.running import LEARNING
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins
from kerasfuzz.fuzz.oracles.values import camps, outvoted
from kerasfuzz.fuzz.targets.model_labels import UNDECLARED_STEPS

_SPLITTING = ("predict", "evaluate", "fit")


def _write(trial: Trial, program: Program, entry: str, result: str = "y") -> Writer:
    """Write `program` with its `fit` changed to `entry`."""
    steps, index = list(program.steps), program.index(program.model_steps[-1])
    names = [parameter.name for parameter in trial.catalog[MODEL].methods[entry].parameters]
    args = {name: value for name, value in steps[index].args.items() if name in names}
    steps[index] = replace(steps[index], method=entry, args=args)
    if entry.startswith("predict") and trial.declared_label != UNDECLARED_STEPS:
        steps = [step for step in steps if step.method != "compile"]
    return render_models(program.with_steps(steps), trial.catalog, result)


def entry_script(trial: Trial, entry: str, program: Program | None = None) -> Script:
    return _write(trial, program or trial.program, entry).script("y", traceable=False)


def _entries(trial: Trial, backend: str) -> list[str]:
    """Return the entry points that `backend` can run."""
    learns = Backend(backend).has_gradients and trial.plain(backend).has_weights
    return [entry for entry in ENTRY_POINTS if learns or entry not in LEARNING]


def _has_unequal_batches(trial: Trial) -> bool:
    training = Training.of(trial.program)
    return training is not None and len(training.leading_sizes) > 1


def _errors(trial: Trial, backend: str) -> dict[str, Error | None]:
    errors = {e: trial.run(entry_script(trial, e), backend).error for e in _entries(trial, backend)}
    trial.entry_points[backend] = {"call": True} | {
        entry: not error for entry, error in errors.items()
    }
    return errors


def _entry_failure(trial: Trial, backend: str) -> Failure | None:
    for entry, error in _errors(trial, backend).items():
        if not error:
            continue
        kind, expected = "compiled", f"`{entry}` works, as a direct call does."
        accepting: list[str] = []
        if _has_unequal_batches(trial) and not error.is_death:
            accepting = [b for b in trial.sound if _errors(trial, b).get(entry, error) is None]
            if not accepting and entry in _SPLITTING and error.deliberate:
                trial.excused.add(("unequal-leading-sizes", backend))
                continue
            if accepting:
                kind = "backend-error"
                expected = f"`{entry}` accepts these inputs, as on {accepting[0]}."
        elif trial.declared_label == USER_CODE and entry == "test_on_batch":
            return None  # The user's loss does not take this data at all.
        elif entry in _SPLITTING:
            kind, expected = (
                "batch",
                f"`{entry}` works in batches, as it does on the data taken whole.",
            )
        elif entry == "train_on_batch":
            kind = "wrong-gradient"
        failure = trial.raised(kind, backend, error, entry_script(trial, entry), expected)
        return replace(failure, witnesses=tuple(accepting[:1]))
    return None


def _prediction_failure(trial: Trial, backend: str) -> Failure | None:
    is_declared = trial.declared_label != UNDECLARED_STEPS and not _has_unequal_batches(trial)
    if not is_declared or not trial.entry_points[backend].get("predict"):
        return None
    writer = _write(trial, trial.program, "predict", "actual")
    writer.over(writer.program.forward).run("expected", stage="expected")
    script, values = writer.script(traceable=False), has_repeatable_values(trial)
    return compare_twins(
        trial, backend, script, "batch", "from `predict` in batches", values=values
    )


def _disagreement(trial: Trial, entry: str) -> list[Failure]:
    """Compare the loss and metrics. After `fit`'s first batch they also reflect its updates."""
    outcomes = {
        b: trial.run(entry_script(trial, entry), b)
        for b in trial.sound
        if entry in _entries(trial, b)
    }
    results = {backend: each.values["y"] for backend, each in outcomes.items() if not each.error}
    dtype, slack = coarsest_dtype(trial.program), 0.0

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        return difference(actual, expected, dtype, slack)

    if (
        any(each.drew_random_numbers for each in outcomes.values())
        or len(camps(results, differ)) < 2
    ):
        return []
    slack = max(
        precision.noise(trial, each, lambda program: entry_script(trial, entry, program))
        for each in results
    )
    kind = "wrong-gradient" if entry == "fit" else "wrong-value"
    return outvoted(trial, results, differ, entry_script(trial, entry), kind)


def training(trial: Trial) -> list[Failure]:
    if not trial.is_one_fit or not trial.sound:
        return []
    if trial.declared_label != UNDECLARED_STEPS and not can_be_a_model(trial):
        return []
    if trial.rng and len(trial.sound) > 2:  # Seconds a backend: take the cheapest, and one more.
        trial.blamed |= set(trial.sound[1:]) - {trial.rng.choice(trial.sound[1:])}
    failures = [_entry_failure(trial, b) or _prediction_failure(trial, b) for b in trial.sound]
    if any(failures):
        return trial.merged(failures, trial.sound)
    # Adaptive optimizers blow rounding up into whole steps, and at a kink any slope is right.
    optimizers = {name for name in trial.program.names if name.startswith("keras.optimizers.")}
    is_smooth = optimizers == {"keras.optimizers.SGD"} and not trial.float_data_traits
    for entry in ("predict", "evaluate", "fit")[: 2 + is_smooth]:
        if failures_of_values := _disagreement(trial, entry):
            return failures_of_values
    return []
