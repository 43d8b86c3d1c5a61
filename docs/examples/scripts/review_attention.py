"""Classifies reviews with one transformer block."""

import keras
import numpy as np
from keras import layers

VOCABULARY, LENGTH, WIDTH = 20_000, 200, 64


class Block(layers.Layer):
    def __init__(self, width, heads, **kwargs):
        super().__init__(**kwargs)
        self.attention = layers.MultiHeadAttention(heads, key_dim=32, value_dim=48)
        self.feed_forward = keras.Sequential(
            [layers.Dense(4 * width, activation="gelu"), layers.Dense(width)]
        )
        self.first_norm = layers.LayerNormalization(epsilon=1e-6)
        self.second_norm = layers.LayerNormalization(epsilon=1e-6)
        self.dropout = layers.Dropout(0.1)

    def call(self, x, training=False):
        attended = self.dropout(self.attention(x, x), training=training)
        x = self.first_norm(x + attended)
        return self.second_norm(x + self.feed_forward(x))


def load_data(count=2_000):
    rng = np.random.default_rng(0)
    tokens = rng.integers(1, VOCABULARY, size=(count, LENGTH))
    labels = (tokens[:, :10].mean(axis=1) > VOCABULARY / 2).astype("int64")
    return tokens, labels


def build_model():
    inputs = keras.Input((LENGTH,), dtype="int32")
    x = layers.Embedding(VOCABULARY, WIDTH)(inputs)
    x = Block(WIDTH, heads=4)(x)
    x = layers.GlobalAveragePooling1D()(x)
    x = layers.Dense(20, activation="relu")(x)
    return keras.Model(inputs, layers.Dense(2, activation="softmax")(x))


def main():
    x, y = load_data()
    print(f"{len(x)} reviews, {y.mean():.0%} positive")
    model = build_model()
    model.summary()
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    history = model.fit(x, y, batch_size=32, epochs=2, validation_split=0.2)
    print("best accuracy:", max(history.history["val_accuracy"]))


if __name__ == "__main__":
    main()
