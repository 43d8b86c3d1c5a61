"""An object rebuilt from its config, or from a .keras file, must behave as before."""

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import with_call_changed
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.values import Function, Object, drop, walk
from kerasfuzz.fuzz.oracles.compiled import (
    can_be_a_model,
    has_repeatable_values,
    write_calls,
    write_model,
)
from kerasfuzz.fuzz.oracles.lost_arguments import lost_argument
from kerasfuzz.fuzz.oracles.requantizing import requantizing_slack
from kerasfuzz.fuzz.oracles.seeds import whole_seed
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins, with_expected


def _custom_objects(program: Program, catalog: Catalog, of_classes: bool) -> str:
    """Functions and the user's classes are known to the loader only by name.

    A model that comes from a file has no name in the script, and was loaded without any.
    """
    made = [step for step in program.steps if step.verb == "new" and not catalog[step.api].file]
    names = {x.name for _, x in walk(made) if isinstance(x, Function | Object)}
    names |= {step.api for step in made if of_classes or names}
    foreign = sorted(n for n in names if not n.startswith("keras.") or n.startswith("keras.ops."))
    items = ", ".join(f'"{name.rpartition(".")[2]}": {name}' for name in foreign)
    return f"{{{items}}}" if foreign else ""


def _rebuilt(trial: Trial, receiver: str) -> tuple[Writer, Writer]:
    """Start a script that makes the object and a clone. Return a writer for each of the two."""
    writer = trial.writer()
    writer.construct(is_set_up=False)
    clone = writer.over(twin="clone")
    original = writer.variable(receiver)
    rebuild = f"{clone.variable(receiver)} = type({original}).from_config({original}.get_config())"
    if known := _custom_objects(trial.program, trial.catalog, of_classes=False):
        rebuild = f"with keras.utils.custom_object_scope({known}):\n    {rebuild}"
    writer.add("config", rebuild)
    return writer, clone


def config(trial: Trial) -> list[Failure]:
    receiver = trial.program.calls[0].receiver
    is_one_object = receiver and trial.program.is_one_api and trial.has_only_calls
    # What a function or a file gives holds layers that only a saved model can find again.
    is_made_elsewhere = trial.api.is_model and "get_config" not in trial.api.sites
    if not is_one_object or is_made_elsewhere or "quantize" in trial.call.init:
        return []
    writer, clone = _rebuilt(trial, receiver)
    made, variables = writer.script(), (writer.variable(receiver), clone.variable(receiver))
    with writer.as_stage("expected"):
        writer.set_up("init")
        writer.build()
        writer.run("expected")
    with writer.as_stage("clone"):
        clone.set_up("init")
    clone.build()
    clone.run("actual", stage="clone")
    # A seed is part of the config, so a seeded layer must repeat itself.
    values = not trial.is_random or (
        whole_seed(trial.call) is not None and not _has_random_state(trial)
    )
    # Weights are not, and a script sets only those that train.
    values &= not ("weights" in trial.call.init and trial.call.init.get("trainable") is False)
    script = writer.script()
    how = "rebuilt from its config"
    return trial.on_each(
        lambda each: (
            compare_twins(trial, each, script, "roundtrip", how, values=values)
            or lost_argument(trial, each, made, *variables)
        )
    )


def _has_random_state(trial: Trial) -> bool:
    return any("initializer" in name or name == "trainable" for name in trial.call.init)


def _reloaded(trial: Trial, backend: str, slack: float = 0.0) -> Failure | None:
    writer = with_expected(trial)
    write_model(writer)
    known = _custom_objects(trial.program.forward, trial.catalog, of_classes=True)
    options = f", custom_objects={known}, safe_mode=False" if known else ""
    writer.add(
        "save", 'import tempfile\npath = tempfile.mkdtemp() + "/model.keras"\nmodel.save(path)'
    )
    writer.add("save", f"loaded = keras.saving.load_model(path{options})")
    write_calls(writer, "loaded")
    script, values = writer.script(traceable=False), has_repeatable_values(trial)
    how = "saved and loaded"
    return compare_twins(trial, backend, script, "roundtrip", how, values=values, slack=slack)


def _fails_in_any_model(trial: Trial, backend: str) -> bool:
    writer = with_expected(trial)
    write_model(writer)
    write_calls(writer, "model")
    script, values = writer.script(), has_repeatable_values(trial)
    return bool(compare_twins(trial, backend, script, "compiled", "in a model", values=values))


def _beyond_requantizing(trial: Trial, backend: str, slack: float) -> Failure | None:
    """An activation such as `exponential` magnifies a step, so the layer must fail without too."""
    failure = _reloaded(trial, backend, slack)
    if failure and trial.call.init.get("activation"):
        linear = with_call_changed(
            trial.program, trial.program.calls[-1], drop(trial.calls[-1], ("init", "activation"))
        )
        return failure if _reloaded(trial.variant(linear), backend, slack) else None
    return failure


def saved_model(trial: Trial) -> list[Failure]:
    # A carried mask is attached by a Python lambda, which Keras refuses to load.
    if not can_be_a_model(trial) or any(x.keras_mask for x in trial.inputs):
        return []

    def inspect(backend: str) -> Failure | None:
        # What fails in any Functional model is that oracle's to report.
        if not (failure := _reloaded(trial, backend)) or _fails_in_any_model(trial, backend):
            return None
        slack = requantizing_slack(trial, backend) if failure.symptom == "value" else 0.0
        if slack and not (failure := _beyond_requantizing(trial, backend, slack)):
            trial.excused.add(("lora-requantized", backend))
        return failure

    return trial.on_each(inspect)
