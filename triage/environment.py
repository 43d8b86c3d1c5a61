"""Tells an error that the environment causes: a missing package, or a backend newer than Keras."""

import re

from packaging.version import Version

from kerasfuzz.corpus.failure import Error

ENVIRONMENT_WARNING = (
    "some calls fail because a package is missing or this Keras is older than a backend; "
    "that is the environment's fault, so they are not findings"
)
_MISSING_PACKAGE = re.compile(r"No module named '\w+'|ImportError: .*pip install")

# The newest NumPy and JAX on the day of each Keras release. It could know what those had removed.
_NEWEST_AT_RELEASE = {
    (3, 5): {"numpy": "2.0", "jax": "0.4.31"},
    (3, 6): {"numpy": "2.1", "jax": "0.4.33"},
    (3, 7): {"numpy": "2.1", "jax": "0.4.35"},
    (3, 8): {"numpy": "2.2", "jax": "0.4.38"},
    (3, 9): {"numpy": "2.2", "jax": "0.5.1"},
    (3, 10): {"numpy": "2.2", "jax": "0.6.0"},
    (3, 11): {"numpy": "2.3", "jax": "0.7.0"},
    (3, 12): {"numpy": "2.3", "jax": "0.8.0"},
    (3, 13): {"numpy": "2.3", "jax": "0.8.1"},
    (3, 14): {"numpy": "2.4", "jax": "0.9.2"},
    (3, 15): {"numpy": "2.5", "jax": "0.10.2"},
    (3, 16): {"numpy": "2.5", "jax": "0.12.1"},
}
# JAX says "deprecated in JAX v0.8.2 and removed in v0.10.0", or only the first.
_DATED_REMOVAL = re.compile(
    r"AttributeError: .* (?:removed|deprecated) in (?:the )?(?P<numpy>NumPy )?(?:JAX )?v?"
    r"(?P<version>\d+(?:\.\d+)+)"
)
# Removals whose message names no version, each with the first Keras release that does without.
_UNDATED_REMOVALS = {
    r"module 'jax' has no attribute 'spmd_mode'": (3, 10),
    r"backend/jax/.* reshape\(\) got an unexpected keyword argument 'newshape'": (3, 7),
    r"backend/numpy/.* reshape\(\) got (an unexpected keyword .*'newshape'|some positional)": (
        3,
        12,
    ),
    r"backend/(jax|numpy)/linalg.py ValueError: (Invalid shapes for solve|solve: Input op)": (
        3,
        16,
    ),
}


def _predates_the_removal(text: str, release: tuple[int, ...]) -> bool:
    if removal := _DATED_REMOVAL.search(text):
        # The first row that is not older than this Keras. One that is newer than all has none.
        newest = next((row for at, row in _NEWEST_AT_RELEASE.items() if at >= release), None)
        library = "numpy" if removal["numpy"] else "jax"
        return newest is not None and Version(newest[library]) < Version(removal["version"])
    return any(
        release < until and re.search(says, text) for says, until in _UNDATED_REMOVALS.items()
    )


def is_environment(error: Error) -> bool:
    file = error.frames[-1].file if error.frames else ""
    text = f"{file} {error.text}"
    if _MISSING_PACKAGE.search(text):
        return True
    release = re.match(r"(\d+)\.(\d+)", error.keras_version)
    return release is not None and _predates_the_removal(text, tuple(map(int, release.groups())))


def is_an_obstacle(error: Error) -> bool:
    """Say whether the machine has kept the program from running, so that nothing is known of it."""
    return error.stage == "setup" or error.type == "MemoryError" or is_environment(error)
