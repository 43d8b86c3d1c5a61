"""pyproject.toml has the rest. It cannot find packages that install under another name."""

from setuptools import find_namespace_packages, setup

FOLDERS = ("corpus", "fuzz", "minimizer", "triage")

inner = find_namespace_packages(include=[f"{x}*" for x in FOLDERS], exclude=["*.__pycache__"])
setup(
    packages=["kerasfuzz", *(f"kerasfuzz.{name}" for name in inner)],
    package_dir={"kerasfuzz": "kerasfuzz"} | {f"kerasfuzz.{folder}": folder for folder in FOLDERS},
)
