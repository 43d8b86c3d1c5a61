"""Adapts pretrained word vectors to a topic classifier, with LoRA."""

import argparse

import keras
import numpy as np


def pretrained_vectors(words, width):
    return np.random.default_rng(1).normal(scale=0.1, size=(words, width)).astype("float32")


def build(vectors, length, topics, rank):
    words, width = vectors.shape
    return keras.Sequential(
        [
            keras.Input((length,), dtype="int32"),
            keras.layers.Embedding(words, width, weights=[vectors], lora_rank=rank),
            keras.layers.Conv1D(128, 5, activation="relu"),
            keras.layers.GlobalMaxPooling1D(),
            keras.layers.Dropout(0.5),
            keras.layers.Dense(topics, activation="softmax"),
        ]
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--rank", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=3)
    args = parser.parse_args()

    rng = np.random.default_rng(2)
    vectors = pretrained_vectors(30_000, 300)
    texts, topics = rng.integers(0, 30_000, (4_000, 100)), rng.integers(0, 20, 4_000)
    print("vectors:", vectors.shape)

    model = build(vectors, length=100, topics=20, rank=args.rank)
    print("trainable weights:", sum(np.prod(w.shape) for w in model.trainable_weights))
    model.compile(optimizer="adamw", loss="sparse_categorical_crossentropy", metrics=["accuracy"])
    model.fit(texts, topics, epochs=args.epochs, batch_size=128, validation_split=0.1)


if __name__ == "__main__":
    main()
