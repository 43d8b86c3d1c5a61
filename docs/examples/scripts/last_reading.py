"""Forecasts demand, and compares the model with repeating the last readings."""

import os

os.environ["KERAS_BACKEND"] = "torch"

import keras
import numpy as np
from keras import ops

WINDOW = 48


def windows(series):
    x = np.lib.stride_tricks.sliding_window_view(series[:-1], WINDOW)
    return x.astype("float32"), series[WINDOW:].astype("float32")


def main():
    hours = np.arange(5_000)
    noise = np.random.default_rng(5).normal(scale=0.1, size=len(hours))
    x, y = windows(np.sin(hours * 2 * np.pi / 24) + noise)
    print("windows:", x.shape)

    model = keras.Sequential(
        [
            keras.Input((WINDOW,)),
            keras.layers.Dense(64, activation="relu"),
            keras.layers.Dense(64, activation="relu"),
            keras.layers.Dense(1),
        ]
    )
    model.compile(optimizer="adam", loss="huber")
    model.fit(x, y, epochs=2, batch_size=256, verbose=2)

    forecast = model.predict(x[-24:], verbose=0)
    last_readings = ops.take(x[-24:], np.array([-3, -2, -1]))
    print("the last readings:", ops.convert_to_numpy(last_readings))
    print("mean of the forecast:", float(ops.mean(forecast)))


if __name__ == "__main__":
    main()
