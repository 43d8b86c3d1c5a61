"""The private names of Keras that workers use. Each is a short cut, with a public way round it."""

import pkgutil
from enum import Enum
from typing import Any


class Private(Enum):
    """A name, and what it costs when Keras has renamed it."""

    GLOBAL_STATE = (
        "keras.src.backend.common.global_state.GLOBAL_STATE_TRACKER",
        "each case waits for clear_session",
    )
    DRAW_SEED = (
        "keras.src.random.seed_generator.draw_seed",
        "every random op counts as having drawn, and its values are not compared",
    )
    INITIALIZE = (
        "keras.Variable._initialize_with_initializer",
        "each case waits for initializers whose values it overwrites",
    )

    def __init__(self, path: str, cost: str) -> None:
        self.path, self.cost = path, cost

    def find(self) -> Any:
        """Return what it names now, or None."""
        try:
            return pkgutil.resolve_name(self.path)
        except (ImportError, AttributeError):
            return None


def losses() -> tuple[str, ...]:
    missing = (each for each in Private if each.find() is None)
    return tuple(f"this Keras has no {each.path}, so {each.cost}" for each in missing)
