"""Declarations of `keras.ops` and `keras.activations`."""
