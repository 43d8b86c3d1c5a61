"""What a callback documents of its own work. All backends share its code, and so its faults."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.values import Ref
from kerasfuzz.fuzz.oracles.models.verdicts import beyond_rounding, blaming, working
from kerasfuzz.fuzz.oracles.trial import Trial


@dataclass(frozen=True)
class Promise:
    headline: str
    # What the expected value is.
    meaning: str
    # Expressions in the history `logs`, the `model` and its `held_out` data.
    actual: str
    expected: str
    before: str = ""


def _best_validation_loss(callback: Call, headline: str, before: str = "") -> Promise | None:
    """With a threshold, an epoch that is only a little better does not count as the best."""
    init = callback.init
    has_threshold = init.keys() & {"min_delta", "baseline", "initial_value_threshold"}
    if has_threshold or init.keys() & {"start_from_epoch", "save_freq"}:
        return None
    if init.get("monitor", "val_loss") != "val_loss":
        return None
    best = "max" if init.get("mode") == "max" else "min"
    loss = "keras.tree.flatten(model.evaluate(*held_out, verbose=0))[0]"
    return Promise(headline, "the best `val_loss`", loss, f'{best}(logs["val_loss"])', before)


def _early_stopping(callback: Call) -> Promise | None:
    restores = callback.init.get("restore_best_weights")
    return _best_validation_loss(callback, "restores other weights") if restores else None


def _checkpoint(callback: Call) -> Promise | None:
    loading = f"model.load_weights({expression(callback.init['filepath'])})"
    keeps_best = callback.init.get("save_best_only")
    return _best_validation_loss(callback, "keeps other weights", loading) if keeps_best else None


def _scheduler(callback: Call) -> Promise:
    rates = f"[float({expression(callback.init['schedule'])}(i)) for i in model.history.epoch]"
    return Promise("sets another rate", "the schedule's rates", 'logs["learning_rate"]', rates)


def _csv_logger(callback: Call) -> Promise:
    file, separator = map(
        expression, (callback.init["filename"], callback.init.get("separator", ","))
    )
    table = f"np.atleast_1d(np.genfromtxt({file}, delimiter={separator}, names=True))"
    return Promise("logs other losses", "the history", f'{table}["loss"].tolist()', 'logs["loss"]')


_PROMISES: dict[str, Callable[[Call], Promise | None]] = {
    "keras.callbacks.EarlyStopping": _early_stopping,
    "keras.callbacks.ModelCheckpoint": _checkpoint,
    "keras.callbacks.LearningRateScheduler": _scheduler,
    "keras.callbacks.CSVLogger": _csv_logger,
}


def _fit_with_one_callback(trial: Trial) -> tuple[Step, Call] | None:
    """Another callback, or an earlier `fit` with this one, could rightly change what it does."""
    fits = [step for step in trial.program.model_steps if step.args.get("callbacks")]
    given = fits[0].args["callbacks"] if len(fits) == 1 else None
    if not (isinstance(given, list) and len(given) == 1 and isinstance(given[0], Ref)):
        return None
    options, callback = fits[0].args.keys(), trial.model_calls.get(given[0].name)
    is_validated_whole = "validation_data" in options and "validation_steps" not in options
    return (fits[0], callback) if callback and is_validated_whole else None


def callback_promises(trial: Trial) -> list[Failure]:
    if not (working(trial) and (found := _fit_with_one_callback(trial))):
        return []
    fit, callback = found
    promise = _PROMISES.get(callback.target, lambda _: None)(callback)
    # A penalty on activity makes the loss depend on the batch size.
    if not promise or "activity_regularizer: given" in trial.traits:
        return []
    program = trial.program.with_steps(trial.program.steps[: trial.program.index(fit) + 1])
    writer = render_models(program, trial.catalog, "logs", set(program.by_name) - {fit.name})
    held_out = expression(writer.program.by_name[fit.name].args["validation_data"])
    lines = [f"model = {writer.variable(fit.receiver)}"] * (
        writer.variable(fit.receiver) != "model"
    )
    lines += [f"held_out = {held_out}", promise.before]
    lines += [f"actual = np.array({promise.actual})", f"expected = np.array({promise.expected})"]
    writer.add(OWN_STAGE, "\n".join(filter(None, lines)))
    script = writer.script("actual", "expected", traceable=False)

    def inspect(backend: str) -> Failure | None:
        outcome = trial.run(script, backend)
        if outcome.error or not all(leaf.is_finite for leaf in outcome.values["expected"]):
            return None
        actual, expected = outcome.values["actual"], outcome.values["expected"]
        if not (found := beyond_rounding(trial, backend, actual, expected)):
            return None
        failure = trial.failure(
            "wrong-value",
            backend,
            "broken promise",
            actual=found.side(found.actual),
            expected=f"{found.side(found.expected)}: {promise.meaning}.",
            script=script,
            assertion=found.assertion("actual", "expected", is_numpy=True),
        )
        return replace(blaming(failure, callback), headline=promise.headline)

    return trial.on_each(inspect, working(trial))
