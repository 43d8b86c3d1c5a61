"""One mistake breaks several properties. It counts under the one that shows it most directly."""

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.modes.check.properties import PROPERTIES

# After one of these has failed, no two calls can be expected to give the same numbers.
_UNSTEADY = ("reset_state", "inference_keeps_weights", "inference_repeats")
# The oracles whose failure on the example may lie behind another failure.
ROOTS = ("errors", *_UNSTEADY, "config", "graph", "jit")


def _own_lines(failure: Failure) -> set[Site]:
    """Return the user's innermost line in each error."""
    own = ([frame for frame in error.frames if not frame.is_in_keras] for error in failure.errors)
    return {frames[-1] for frames in own if frames}


def follows_from(failure: Failure, root: Failure) -> bool:
    """Both have their property as their category."""
    if root.oracle in _UNSTEADY:
        is_later = failure.oracle not in _UNSTEADY[: _UNSTEADY.index(root.oracle) + 1]
        is_there = not set(failure.backends).isdisjoint(root.backends)
        # Results that differ between backends are compared at the first call.
        is_apart = failure.oracle in ("values", "finite") and root.oracle != "inference_repeats"
        is_of_a_config = failure.oracle == "config" and root.oracle != "inference_repeats"
        is_numeric = failure.symptom.is_numeric and not (is_apart or is_of_a_config)
        return is_later and is_there and is_numeric
    if root.oracle == "config":
        return failure.oracle == "saved_model" and bool(failure.errors and root.errors)
    order = list(PROPERTIES)
    order.insert(1, order.pop(order.index("compiled")))  # Whatever traces meets its errors again.
    is_later = order.index(failure.category) > order.index(root.category)
    return is_later and bool(_own_lines(failure) & _own_lines(root))
