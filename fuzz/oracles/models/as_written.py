"""A program's models must run, agree between backends, and leave the caller's data alone."""

from collections.abc import Sequence
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.models import given_data, model_script, render_models
from kerasfuzz.corpus.values import Object
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import Difference, coarsest_dtype, difference, summary
from kerasfuzz.fuzz.oracles.docstrings import quoted
from kerasfuzz.fuzz.oracles.models.running import LEARNING
from kerasfuzz.fuzz.oracles.models.verdicts import blaming, call_of, culprit, run, sides, working
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.values import camps, outvoted

_SAVING = ("save", "save_weights", "load", "load_weights", "pickle", "export")
_COPYING = ("clone_model", "from_config", "set_weights")


def model_errors(trial: Trial) -> list[Failure]:
    # With unequal batches or the user's code, `training` knows which refusals are right.
    is_trainings = trial.is_one_fit and trial.declared_label.validity != "valid"
    if not (backends := sides(trial)) or is_trainings:
        return []
    script, others = model_script(trial.program, trial.catalog), working(trial)
    expected = f"It works, as on {', '.join(others)}." if others else ""

    def inspect(backend: str) -> Failure | None:
        if not (error := trial.run(script, backend).error):
            return None
        kind = "roundtrip" if error.stage in (*_SAVING, *_COPYING) else "backend-error"
        failure = trial.raised(kind, backend, error, script, expected)
        witnesses = tuple(others[:1]) if trial.needs_a_witness else ()
        failure = blaming(failure, culprit(trial, error))
        documented = f"It works: the model runs without this. {quoted(failure.call)}"
        return replace(failure, witnesses=witnesses, expected=failure.expected or documented)

    return trial.merged(map(inspect, backends), backends)


def _most_particular(trial: Trial) -> Call:
    """Return what is least ordinary in a minimized program, and so most likely at fault."""
    calls = list(trial.model_calls.values())
    optimizers = (call.args.get("optimizer") for call in calls)
    unusual = [call for call in calls if call.api.family == "callbacks"] + [
        Call(trial.catalog[each.name], each.init)
        for each in optimizers
        if isinstance(each, Object) and each.name != "keras.optimizers.SGD"
    ]
    doing = [s for s in trial.program.model_steps if s.method not in ("compile", "get_weights")]
    return unusual[0] if unusual else call_of(trial, doing[-1])


def model_values(trial: Trial) -> list[Failure]:
    outcomes = {each: run(trial, each, trial.program) for each in working(trial)}
    results = {backend: outcome.values["y"] for backend, outcome in outcomes.items()}
    methods = {step.method for step in trial.program.steps}
    has_learnt = bool(methods.intersection(LEARNING))
    # At a kink any slope is right, and a weight between two integers may be rounded to either.
    is_open = (has_learnt and trial.float_data_traits) or "quantize" in methods
    is_random = any(outcome.drew_random_numbers for outcome in outcomes.values())
    dtype, slack = coarsest_dtype(trial.program), 0.0

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        return difference(actual, expected, dtype, slack, values=not (is_open or is_random))

    if trial.is_one_fit or len(camps(results, differ)) < 2:
        return []
    slack = max(
        precision.noise(trial, camp[0], lambda program: model_script(program, trial.catalog))
        for camp in camps(results, differ)
    )
    kind = "wrong-gradient" if has_learnt else "wrong-value"
    found = outvoted(trial, results, differ, model_script(trial.program, trial.catalog), kind)
    words = {"headline": "gives another result than on other backends"}
    return [blaming(failure, _most_particular(trial), **words) for failure in found]


def data_unchanged(trial: Trial) -> list[Failure]:
    def inspect(backend: str) -> Failure | None:
        values = run(trial, backend, trial.program).values
        for name, tensor in given_data(render_models(trial.program, trial.catalog)).items():
            before = [Leaf(tensor.shape, tensor.dtype, array(tensor))]
            if found := difference(values[name], before):
                failure = trial.failure(
                    "wrong-value",
                    backend,
                    "input overwritten",
                    actual=f"Afterwards, `{name}` is {summary(values[name])}.",
                    expected=f"`{name}` is still {summary(before)}.",
                    script=model_script(trial.program, trial.catalog),
                    assertion=found.assertion(name),
                )
                return blaming(failure, _most_particular(trial))
        return None

    return trial.merged(map(inspect, working(trial)), working(trial))
