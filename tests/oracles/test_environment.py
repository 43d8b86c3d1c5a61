"""A removal excuses a Keras up to a certain release, and no later one. The messages are real."""

import pytest

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Error
from kerasfuzz.triage.environment import is_environment

GET_AVAL = "jax.core.get_aval was deprecated in JAX v0.8.2 and removed in JAX v0.10.0; use typeof."
NEWSHAPE = "TypeError: reshape() got an unexpected keyword argument 'newshape'"


def is_excused(text, file, version):
    name, _, message = text.partition(": ")
    frames = (Site(f"keras/src/backend/{file}", 1, "function"),)
    return is_environment(Error(name, message, "call", frames, keras_version=version))


@pytest.mark.parametrize(
    ("text", "file", "last", "first_without"),
    [
        (f"AttributeError: {GET_AVAL}", "jax/core.py", "3.14.1", "3.15.0"),
        (
            "AttributeError: module 'jax' has no attribute 'spmd_mode'",
            "jax/x.py",
            "3.9.2",
            "3.10.0",
        ),
        (NEWSHAPE, "jax/numpy.py", "3.6.0", "3.7.0"),
        (NEWSHAPE, "numpy/numpy.py", "3.11.3", "3.12.0"),
        ("ValueError: Invalid shapes for solve", "jax/linalg.py", "3.15.1", "3.16.0.dev2026"),
    ],
)
def test_a_removal_excuses_only_the_releases_before_it(text, file, last, first_without):
    assert is_excused(text, file, last)
    assert not any(is_excused(text, file, each) for each in (first_without, "3.99.0", ""))


def test_what_numpy_2_removed_is_excused_on_no_supported_release():
    text = "AttributeError: `np.Inf` was removed in the NumPy 2.0 release. Use `np.inf` instead."
    assert not is_excused(text, "numpy/nn.py", "3.5.0")
