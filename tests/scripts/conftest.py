import textwrap

import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers

HEADER = "import keras\nimport numpy as np\n"


@pytest.fixture(scope="package")
def numpy_workers():
    with Workers(Setup(), ["numpy"]) as workers:
        yield workers


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Writes the user's script, in a project that is also the current folder."""
    (project := tmp_path / "project").mkdir()
    monkeypatch.chdir(project)
    monkeypatch.setenv("KERAS_BACKEND", "numpy")

    def write(code, header=HEADER, name="train.py"):
        (project / name).write_text(header + textwrap.dedent(code).lstrip())
        return project / name

    return write
