"""The built-in callbacks that need no network."""

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.values import File
from kerasfuzz.fuzz.declaration import Either, Family, Instance, Int, OneOf, Promise, Real

callbacks = Family("keras.callbacks")

_WATCHING = {
    "monitor": OneOf("loss", "val_loss").given(0.6),
    # With "max" a falling loss is a plateau, which brings out what happens on one.
    "mode": OneOf("max", "max", "min", "auto").given(0.7),
    "verbose": OneOf(0, 1).given(0.1),
}
_SAVE_FREQ = Either(OneOf("epoch"), Int(1, 3))

callbacks(
    "EarlyStopping",
    **_WATCHING,
    min_delta=Real(0.0, 0.5, above="valid"),
    patience=Int(0, 2, below="unknown").given(0.7),
    baseline=Real(0.0, 1.0).given(0.2),
    restore_best_weights=OneOf(True, True, False).given(0.8),
    start_from_epoch=Int(0, 2, below="unknown"),
)
callbacks(
    "ReduceLROnPlateau",
    **_WATCHING,
    factor=Real(0.1, 0.9).given(0.6),
    patience=Int(0, 2, below="unknown").given(0.95),
    min_delta=Real(0.0, 0.5, above="valid"),
    cooldown=Int(0, 2, below="unknown"),
    min_lr=Real(0.0, 0.08),
)
callbacks(
    "LearningRateScheduler",
    schedule=Instance(
        "keras.optimizers.schedules.ExponentialDecay",
        initial_learning_rate=Real(0.05, 0.2),
        decay_steps=Int(1, 2).given(1),
        decay_rate=Real(0.3, 0.9).given(1),
    ),
    verbose=OneOf(0, 1),
)
callbacks(
    "ModelCheckpoint",
    **_WATCHING,
    filepath=OneOf(File("best.keras"), File("best.h5"), File("best.weights.h5")),
    save_freq=_SAVE_FREQ,
    initial_value_threshold=Real(0.0, 1.0).given(0.15),
    rules={
        "the ending says what is saved": lambda c: (
            c.save_weights_only == c.filepath.name.endswith(".weights.h5")
        )
    },
)
callbacks("BackupAndRestore", backup_dir=OneOf(File("backup")), save_freq=_SAVE_FREQ)
callbacks("CSVLogger", filename=OneOf(File("log.csv")), separator=OneOf(",", ";"))
callbacks("SwapEMAWeights TerminateOnNaN History ProgbarLogger Callback LambdaCallback")
callbacks.skip("CallbackList", "fuzzed as a part of `fit`")
callbacks.skip("RemoteMonitor", "it needs a network")
callbacks.skip("TensorBoard OrbaxCheckpoint", "it needs a package of its own")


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
    return Promise(headline, "the best `val_loss` is", loss, f'{best}(logs["val_loss"])', before)


def _early_stopping(callback: Call) -> Promise | None:
    restores = callback.init.get("restore_best_weights")
    return _best_validation_loss(callback, "restores other weights") if restores else None


def _checkpoint(callback: Call) -> Promise | None:
    loading = f"model.load_weights({expression(callback.init['filepath'])})"
    keeps_best = callback.init.get("save_best_only")
    return _best_validation_loss(callback, "keeps other weights", loading) if keeps_best else None


def _scheduler(callback: Call) -> Promise:
    rates = f"[float({expression(callback.init['schedule'])}(i)) for i in model.history.epoch]"
    return Promise("sets another rate", "the schedule gives", 'logs["learning_rate"]', rates)


def _csv_logger(callback: Call) -> Promise:
    file, separator = map(
        expression, (callback.init["filename"], callback.init.get("separator", ","))
    )
    table = f"table = np.atleast_1d(np.genfromtxt({file}, delimiter={separator}, names=True))"
    # An epoch without validation has "NA" in those columns, and no entry in the history.
    written = "[[x for x in table[name] if x == x] for name in table.dtype.names[1:]]"
    logged = "[logs[name] for name in sorted(logs)]"
    actual, expected = (f"[[len(each), sum(each)] for each in {x}]" for x in (written, logged))
    return Promise("writes other columns", "the history has", actual, expected, table)


def _own(callback: Call) -> Promise:
    """A script's own callback notes the loss after the last batch of each epoch, and at its end."""
    twice = '[[loss] * 2 for loss in logs["loss"]]'
    return Promise("is given other logs", "the history has", "seen", twice)


callbacks.note("EarlyStopping", promise=_early_stopping)
callbacks.note("ModelCheckpoint", promise=_checkpoint)
callbacks.note("LearningRateScheduler", promise=_scheduler)
callbacks.note("CSVLogger", promise=_csv_logger)
callbacks.note("Callback LambdaCallback", promise=_own)
