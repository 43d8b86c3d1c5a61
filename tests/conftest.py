"""Shared fixtures. Starting a backend takes seconds, so the tests share their workers."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A fixture whose name ends so starts a backend, or copies Keras for one.
_SLOW_FIXTURES = ("workers", "kerasfuzz", "edited_keras", "stand_in")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Only the tests that need no backend.")


def pytest_collection_modifyitems(config, items):
    def is_quick(item):
        has_slow_fixture = any(name.endswith(_SLOW_FIXTURES) for name in item.fixturenames)
        return not (has_slow_fixture or item.get_closest_marker("slow"))

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@pytest.fixture(autouse=True)
def no_backend_when_quick(request, monkeypatch):
    if request.config.getoption("quick"):
        refuse = property(lambda _: pytest.fail("this test starts a backend: mark it `slow`"))
        monkeypatch.setattr(Workers, "_supervisor", refuse)


@pytest.fixture(scope="session")
def workers():
    """Real Keras on the four built-in backends. Each starts when it is first used."""
    with Workers(Setup(traces_edges=True, preloads=True), BUILT_IN) as workers:
        yield workers


@pytest.fixture(scope="session")
def planted_workers():
    """Keras with faults planted in it. Backends other than torch start when a test names them."""
    folder = Path(__file__).parent / "fixtures"
    imports = tuple(
        str(folder / f"{name}.py") for name in ("planted_faults", "public_bugs", "mazes")
    )
    with Workers(Setup(imports=imports, traces_edges=True, preloads=True), ["torch"]) as workers:
        yield workers


@pytest.fixture(scope="session")
def registry(workers):
    return workers.registry


@pytest.fixture
def kerasfuzz(tmp_path):
    """Runs the installed command in an empty folder, as a user would."""

    def run(*words, **options):
        command = [Path(sys.executable).with_name("kerasfuzz"), *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)

    return run


@pytest.fixture(scope="session")
def edited_keras(tmp_path_factory):
    """Copies Keras to a folder for `--keras`. An edit is (file below keras/src, old, new)."""

    def copy(*edits):
        folder = tmp_path_factory.mktemp("keras")
        shutil.copytree(keras_folder(Setup()), folder / "keras")
        for file, old, new in edits:
            path = folder / "keras" / "src" / file
            text = path.read_text()
            assert old in text
            path.write_text(text.replace(old, new))
        return str(folder)

    return copy
