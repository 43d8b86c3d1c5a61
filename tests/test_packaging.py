"""What an install brings: the metadata, the Makefile and the workflows."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from fuzz.executor.backends import Backend

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def by_name(*lists):
    return {each.name: each for texts in lists for each in map(Requirement, texts)}


def test_a_users_own_tensorflow_is_not_overwritten():
    assert set(by_name(EXTRAS["tensorflow"])) == {"tensorflow"}
    assert Backend.parse("tensorflow:gpu").install_command == "pip install tensorflow"


def test_make_installs_the_cpu_build_of_tensorflow():
    command = ["make", "--dry-run", "--always-make", "setup", "BACKENDS=jax tensorflow"]
    assert "jax tensorflow-cpu cluster" in subprocess.check_output(command, cwd=ROOT, text=True)
    assert "tensorflow-cpu" in by_name(EXTRAS["tensorflow-cpu"])


def test_pip_comes_along_to_install_releases_of_keras():
    assert "pip" in by_name(PROJECT["dependencies"])


@pytest.mark.parametrize("file", ["docs/check.md", "docs/findings.md", ".github/workflows/ci.yml"])
def test_a_workflow_installs_cpu_builds_with_current_actions(file):
    text = (ROOT / file).read_text("utf-8")
    (install,) = re.findall(r"- run: .*pip install .*torch.*", text)
    assert "--torch-backend cpu" in install and not re.search(r"tensorflow(?!-cpu)", install)
    assert min(map(int, re.findall(r"uses: actions/.*@v(\d+)", text))) >= 7
