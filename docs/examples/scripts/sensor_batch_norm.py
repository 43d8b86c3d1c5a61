"""Predicts wear from the padded traces of one vibration sensor."""

import numpy as np
from tensorflow import keras

STEPS, SENSORS = 120, 1


def make_traces(count, rng):
    traces = rng.normal(size=(count, STEPS, SENSORS)).astype("float32")
    lengths = rng.integers(30, STEPS + 1, size=count)
    for trace, length in zip(traces, lengths, strict=True):
        trace[length:] = 0
    return traces, (lengths / STEPS).astype("float32")


def main():
    rng = np.random.default_rng(7)
    x_train, y_train = make_traces(3_000, rng)
    x_test, y_test = make_traces(500, rng)
    print("train:", x_train.shape, "test:", x_test.shape)

    model = keras.Sequential(
        [
            keras.Input((STEPS, SENSORS)),
            keras.layers.Masking(),
            keras.layers.BatchNormalization(),
            keras.layers.Dense(48, activation="relu"),
            keras.layers.GRU(32),
            keras.layers.Dropout(0.2),
            keras.layers.Dense(1),
        ]
    )
    model.compile(optimizer=keras.optimizers.RMSprop(2e-3), loss="mse", metrics=["mae"])
    stop = keras.callbacks.EarlyStopping(patience=2, restore_best_weights=True)
    model.fit(
        x_train,
        y_train,
        validation_data=(x_test, y_test),
        epochs=10,
        batch_size=64,
        callbacks=[stop],
    )
    loss, error = model.evaluate(x_test, y_test, verbose=0)
    print(f"loss {loss:.4f}, mean error {error:.4f}")


if __name__ == "__main__":
    main()
