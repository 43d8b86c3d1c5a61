"""Signatures of real errors, as stored/capture.py recorded them."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Error
from kerasfuzz.triage.signatures import signatures
from tests.triage.samples import made_up_call, made_up_failure, stored_failures

BUGS = ("batchnorm-mask", "conv-transpose-dilation", "imag-of-real", "kron-rank-3")


def exact(name, version="3.16.0"):
    return {each for failure in stored_failures(version)[name] for each in signatures(failure)}


@pytest.mark.parametrize("name", ["batchnorm-mask", "batchnorm-mask-bloated"])
@pytest.mark.parametrize("version", ["3.16.0", "3.5.0"])
def test_one_unchecked_mask_has_one_signature_on_every_backend_shape_and_release(name, version):
    failures = stored_failures(version)[name]
    alone = [replace(f, backends=(backend,)) for f in failures for backend in f.backends]
    assert len(alone) == 4
    assert len({failure.errors[0].message for failure in alone}) > 1
    assert {each for failure in alone for each in signatures(failure)} == exact("batchnorm-mask")


def test_sibling_layers_share_a_signature():
    assert exact("conv-transpose-dilation") & exact("conv-2d-transpose-dilation")


@pytest.mark.parametrize(("one", "other"), list(combinations(BUGS, 2)))
def test_different_bugs_stay_apart(one, other):
    assert exact(one) and exact(other)
    assert not exact(one) & exact(other)


@pytest.mark.parametrize("name", BUGS)
def test_a_signature_survives_moved_lines_and_other_sizes(name):
    def moved(error):
        frames = tuple(replace(frame, line=frame.line + 7) for frame in error.frames)
        return replace(error, frames=frames, message=re.sub(r"\b\d+\b", "41", error.message))

    for failure in stored_failures()[name]:
        results = {backend: moved(error) for backend, error in failure.results.items()}
        assert signatures(replace(failure, results=results)) == signatures(failure)


@pytest.mark.parametrize("method", ["__array__", "__jax_array__", "__bool__", "__iter__"])
def test_a_symbolic_tensor_that_refuses_a_use_blames_the_function_that_used_it(method):
    def misuse(target, function):
        user = Site(file="keras/src/activations/activations.py", function=function, line=1)
        tensor = replace(
            user, file="keras/src/backend/common/keras_tensor.py", function=f"KerasTensor.{method}"
        )
        error = Error("ValueError", "It is symbolic.", "symbolic", (user, tensor), deliberate=True)
        return set(signatures(made_up_failure(made_up_call(target, x=1), {"jax": error})))

    assert not misuse("keras.activations.f", "f") & misuse("keras.activations.g", "g")
    assert misuse("keras.activations.f", "f") == misuse("keras.layers.Activation", "f")
