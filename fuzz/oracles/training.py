"""A model's entry points (predict, evaluate, fit and *_on_batch) must work and agree."""

from collections.abc import Sequence
from dataclasses import replace

from corpus.failure import Error, Failure, Leaf
from corpus.script import Script, Writer, expression
from corpus.values import Case
from fuzz.executor.backends import Backend
from fuzz.mutation.models import leading_sizes
from fuzz.oracles import precision
from fuzz.oracles.comparison import Difference, coarsest_dtype, difference
from fuzz.oracles.compiled import can_be_a_model, data, has_repeatable_values, write_model
from fuzz.oracles.trial import Trial
from fuzz.oracles.twins import compare_twins
from fuzz.oracles.values import camps, outvoted

# Each entry point that splits the data, after its twin that takes the data whole.
ENTRY_POINTS = {
    "predict_on_batch": "model.predict_on_batch({x})",
    "predict": "model.predict({x}, batch_size={batch_size}, verbose=0)",
    "test_on_batch": "model.test_on_batch({x}, {y})",
    "evaluate": "model.evaluate({x}, {y}, batch_size={batch_size}, verbose=0)",
    "train_on_batch": "model.train_on_batch({x}, {y})",
    "fit": "model.fit({x}, {y}, batch_size={batch_size}, shuffle=False, verbose=0).history",
}
_SPLITTING = ("predict", "evaluate", "fit")
_LEARNING = ("train_on_batch", "fit")


def _write(trial: Trial, case: Case, entry: str, result: str = "y") -> Writer:
    writer = Writer(case, trial.api)
    train = writer.case.train
    writer.construct()
    write_model(trial, writer)
    writer.set_weights()
    if not entry.startswith("predict"):
        parts = [
            f"{key}={expression(train[key])}"
            for key in ("optimizer", "loss", "metrics")
            if key in train
        ]
        writer.add("model", f"model.compile({', '.join(parts)})")
    labels = expression(train["y"])
    if "sample_weight" in train:
        labels += f", sample_weight={expression(train['sample_weight'])}"
    call = ENTRY_POINTS[entry].format(
        x=data(writer.case.call), y=labels, batch_size=train.get("batch_size", 32)
    )
    writer.add(entry, f"{result} = {call}")
    return writer


def entry_script(trial: Trial, entry: str, case: Case | None = None) -> Script:
    return _write(trial, case or trial.case, entry).script("y", traceable=False)


def _entries(trial: Trial, backend: str) -> list[str]:
    learns = Backend.parse(backend).has_gradients and trial.plain(backend).has_weights
    return [entry for entry in ENTRY_POINTS if learns or entry not in _LEARNING]


def _errors(trial: Trial, backend: str) -> dict[str, Error | None]:
    errors = {e: trial.run(entry_script(trial, e), backend).error for e in _entries(trial, backend)}
    trial.entry_points[backend] = {"call": True} | {
        entry: not error for entry, error in errors.items()
    }
    return errors


def _entry_failure(trial: Trial, backend: str) -> Failure | None:
    is_unequal = len(leading_sizes(trial.case)) > 1
    for entry, error in _errors(trial, backend).items():
        if not error:
            continue
        kind, expected = "compiled", f"`{entry}` works, as a direct call does."
        accepting: list[str] = []
        if is_unequal and not error.is_death:
            accepting = [b for b in trial.sound if _errors(trial, b).get(entry, error) is None]
            if not accepting:
                trial.excused["unequal-leading-sizes", backend] = 1
                continue
            kind, expected = (
                "backend-error",
                f"`{entry}` accepts these inputs, as on {accepting[0]}.",
            )
        elif trial.declared_label.rule == "user code" and entry == "test_on_batch":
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
    if not trial.entry_points[backend]["predict"] or len(leading_sizes(trial.case)) > 1:
        return None
    writer = _write(trial, trial.case, "predict", "actual")
    writer.run("expected", stage="expected")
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
    dtype, slack = coarsest_dtype(trial.case), 0.0

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        return difference(actual, expected, dtype, slack)

    if (
        any(each.drew_random_numbers for each in outcomes.values())
        or len(camps(results, differ)) < 2
    ):
        return []
    slack = max(
        precision.noise(trial, each, lambda case: entry_script(trial, entry, case))
        for each in results
    )
    kind = "wrong-gradient" if entry == "fit" else "wrong-value"
    return outvoted(trial, results, differ, lambda _: entry_script(trial, entry), kind)


def training(trial: Trial) -> list[Failure]:
    if not trial.case.train or not can_be_a_model(trial):
        return []
    if trial.rng and len(trial.sound) > 2:  # Seconds a backend: take the cheapest, and one more.
        trial.blamed |= set(trial.sound[1:]) - {trial.rng.choice(trial.sound[1:])}
    failures = [_entry_failure(trial, b) or _prediction_failure(trial, b) for b in trial.sound]
    if any(failures):
        return trial.merged(failures, trial.sound)
    # Adaptive optimizers blow rounding up into whole steps, and at a kink any slope is right.
    optimizer = trial.case.train.get("optimizer")
    is_smooth = getattr(optimizer, "name", "").endswith("SGD") and not trial.float_data_traits
    return _disagreement(trial, "evaluate") or (_disagreement(trial, "fit") if is_smooth else [])
