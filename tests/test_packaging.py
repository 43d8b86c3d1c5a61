"""What an install brings: the metadata, the Makefile and the workflows."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from kerasfuzz.corpus.backends import Backend

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def by_name(*lists):
    return {each.name: each for texts in lists for each in map(Requirement, texts)}


def test_a_users_own_tensorflow_is_not_overwritten():
    assert set(by_name(EXTRAS["tensorflow"])) == {"tensorflow"}
    assert Backend("tensorflow:gpu").install_command == "pip install tensorflow"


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


@pytest.mark.parametrize(
    ("name", "too_old"),
    [
        ("typer", "0.15.1"),  # It fails on today's click.
        ("numpy", "1.26.4"),
        ("torch", "2.5.1"),  # It has no `compiler.set_stance`.
        ("jax", "0.4.38"),  # It has no `jax_num_cpu_devices`.
        ("tensorflow", "2.17.1"),  # It needs NumPy 1.
    ],
)
def test_a_version_that_cannot_work_is_not_accepted(name, too_old):
    assert too_old not in by_name(PROJECT["dependencies"], *EXTRAS.values())[name].specifier


def test_the_only_import_name_is_kerasfuzz(tmp_path):
    names = ("corpus", "fuzz", "minimizer", "triage", "kerasfuzz")
    code = f"import importlib.util as u; print(*filter(u.find_spec, {names}))"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert found.split() == ["kerasfuzz"]
