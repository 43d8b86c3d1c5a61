"""Signatures of real errors, as stored/capture.py recorded them."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from tests.triage.samples import stored_failures
from triage.signatures import signatures

BUGS = ("batchnorm-mask", "conv-transpose-dilation", "imag-of-real", "kron-rank-3")


def exact(name, version="3.16.0"):
    found = {each for failure in stored_failures(version)[name] for each in signatures(failure)}
    return {each for each in found if not each.startswith("~")}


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
