"""Importing Keras takes seconds, so tests of processes run on a stand-in that imports at once."""

import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers

# Just what the worker touches.
_STAND_IN = {
    "__init__.py": (
        "from unittest.mock import MagicMock\n"
        "__version__ = '3.16.0'\n"
        "config, backend = MagicMock(), MagicMock()\n"
        "class KerasTensor: pass\n"
        "class Variable:\n"
        "    def _initialize_with_initializer(self, initializer): pass\n"
        "    def assign(self, value): pass\n"
    ),
    "src/__init__.py": "",
    "src/backend/__init__.py": "",
    "src/backend/common/__init__.py": (
        "from types import SimpleNamespace as Space\n"
        "global_state = Space(GLOBAL_STATE_TRACKER=Space())\n"
    ),
    "src/random.py": "class seed_generator:\n    draw_seed = object()\n",
    "src/ops/__init__.py": (
        "import os, time\n"
        "def abort(): os.abort()\n"
        "def sleep(): time.sleep(3600)\n"
        "def spin():\n"
        "    while True: pass\n"
        "def straight(): return 1\n"
        "def sign(x):\n"
        "    if x < 0:\n"
        "        return -1\n"
        "    return 1\n"
        "def grade(x):\n"
        "    return 0 if x < 0 else 1 if x < 1 else 2 if x < 2 else 3 if x < 3 else 4\n"
        "def count(n):\n"
        "    yield from range(n)\n"
        "class Box:\n"
        "    def nested(self):\n"
        "        def inner(): return [x for x in range(2)]\n"
        "        return inner()\n"
    ),
}


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    """A folder for `Setup.keras`."""
    folder = tmp_path_factory.mktemp("stand-in")
    for name, text in _STAND_IN.items():
        (folder / "keras" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "keras" / name).write_text(text)
    # The real one takes over a second to import, in each of the dozens of processes started here.
    (folder / "ml_dtypes.py").write_text(
        "from numpy import finfo, float16, iinfo\n__getattr__ = lambda name: float16"
    )
    return str(folder)


@pytest.fixture
def quick_workers(stand_in):
    with Workers(Setup(stand_in), ["numpy"]) as workers:
        yield workers
