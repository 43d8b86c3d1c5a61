"""The built-in callbacks that need no network."""

from kerasfuzz.corpus.values import File
from kerasfuzz.fuzz.declaration import Either, Family, Instance, Int, OneOf, Real

callbacks = Family("keras.callbacks")

# A program that has one of these callbacks validates, so both are in its logs.
_WATCHING = {
    "monitor": OneOf("loss", "val_loss").given(0.6),
    # With "max" a falling loss is a plateau, which brings out what happens on one.
    "mode": OneOf("max", "max", "min", "auto").given(0.7),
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
callbacks("SwapEMAWeights TerminateOnNaN History ProgbarLogger")
callbacks.skip("Callback CallbackList", "abstract")
callbacks.skip("LambdaCallback", "it only calls the user's functions")
callbacks.skip("RemoteMonitor", "it needs a network")
callbacks.skip("TensorBoard OrbaxCheckpoint", "it needs a package of its own")
