"""Declarations of `keras.layers`."""
