"""Declarations of `keras.losses` and `keras.metrics`."""
