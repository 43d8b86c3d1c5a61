"""What an install brings: the metadata, the Makefile and the workflows."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from kerasfuzz.corpus.backends import Backend

ROOT = Path(__file__).parents[1]
FOLDERS = ("corpus", "fuzz", "minimizer", "triage")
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


@pytest.mark.parametrize("file", ["docs/check.md", "docs/overnight.md", ".github/workflows/ci.yml"])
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
    names = (*FOLDERS, "kerasfuzz")
    code = f"import importlib.util as u; print(*filter(u.find_spec, {names}))"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert found.split() == ["kerasfuzz"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The folder into which a wheel of this tree is unpacked."""
    source, unpacked = (tmp_path_factory.mktemp(name) for name in ("source", "wheel"))
    for name in ("kerasfuzz", *FOLDERS):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, source)
    command = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--skip-dependency-check",
    ]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), unpacked, "zip")
    return unpacked


def test_a_wheel_has_every_file_under_the_one_name(wheel):
    def files(root):
        paths = (path for name in FOLDERS for path in (root / name).rglob("*") if path.is_file())
        return {path.relative_to(root) for path in paths if "__pycache__" not in path.parts}

    assert files(wheel / "kerasfuzz") == files(ROOT)
    assert [each.name for each in wheel.iterdir() if not each.suffix] == ["kerasfuzz"]


@pytest.mark.slow
def test_check_works_beside_modules_that_are_named_like_our_folders(wheel, tmp_path):
    for name in FOLDERS:
        (tmp_path / f"{name}.py").write_text("GAIN = 2")
    (tmp_path / "gains.py").write_text(
        f"import keras, {', '.join(FOLDERS)}\n"
        "class Gain(keras.Layer):\n"
        "    def call(self, x):\n"
        "        return x * corpus.GAIN * fuzz.GAIN * minimizer.GAIN * triage.GAIN"
    )
    command = [sys.executable, "-m", "kerasfuzz", "check", "gains.py:Gain", "--backend", "numpy"]
    environment = os.environ | {"PYTHONPATH": str(wheel)}
    output = subprocess.check_output([*command, "--time", "0"], cwd=tmp_path, env=environment)
    assert b"0 of 12 properties failed" in output
