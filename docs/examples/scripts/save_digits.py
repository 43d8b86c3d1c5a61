"""Trains a small digit classifier, and saves it for a service that reads HDF5."""

import tempfile
from pathlib import Path

import keras
import numpy as np
from keras import layers


def load_digits(count):
    rng = np.random.default_rng(3)
    images = rng.integers(0, 256, (count, 28, 28), dtype="uint8")
    return images[..., None].astype("float32") / 255, rng.integers(0, 10, count)


def make_model():
    return keras.Sequential(
        [
            keras.Input((28, 28, 1)),
            layers.Conv2D(32, 3, activation="relu"),
            layers.MaxPooling2D(),
            layers.Conv2D(64, 3, activation="relu"),
            layers.MaxPooling2D(),
            layers.Flatten(),
            layers.Dropout(0.5),
            layers.Dense(10, activation="softmax"),
        ]
    )


def main():
    x, labels = load_digits(1_500)
    y = keras.utils.to_categorical(labels, 10)
    print("x:", x.shape, "y:", y.shape)

    model = make_model()
    model.compile(
        loss="categorical_crossentropy",
        optimizer=keras.optimizers.Adafactor(learning_rate=0.01),
        metrics=["accuracy"],
    )
    model.fit(x, y, batch_size=128, epochs=1, validation_split=0.1)
    print("test accuracy:", model.evaluate(x[:200], y[:200], verbose=0)[1])

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "digits.h5")
        model.save(path)
        print("saved", path.stat().st_size, "bytes")


if __name__ == "__main__":
    main()
