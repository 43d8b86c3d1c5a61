"""Compares two versions of Keras by running the same cases on both, aimed at what changed."""
