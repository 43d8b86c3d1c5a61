"""Finds the Keras that `--keras` names. Releases go into a cache, never into the environment."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from packaging.version import Version

from kerasfuzz.corpus.errors import InputError, ToolError, did_you_mean
from kerasfuzz.corpus.files import cache_folder

# The workers' hooks into Keras exist from this release on.
OLDEST = Version("3.5.0")


def _pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def published() -> list[str]:
    """Return the supported releases that the package index has, oldest first."""
    listing = _pip("index", "versions", "keras")
    line = re.search(r"Available versions: (.*)", listing.stdout)
    if not line:
        raise ToolError(f"pip cannot list Keras's releases: {_last_line(listing.stderr)}")
    return [str(v) for v in sorted(map(Version, line[1].split(", "))) if v >= OLDEST]


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]


def is_release(keras: str) -> bool:
    return bool(re.fullmatch(r"v?\d+(\.\d+){1,2}", keras)) and not Path(keras, "keras").is_dir()


def locate(keras: str) -> Path:
    """Return the folder that holds the `keras` package of this release or checkout."""
    if is_release(keras):
        return _installed(Version(keras))
    path = Path(keras).expanduser().resolve()
    for folder in (path, path.parent):
        if (folder / "keras" / "src").is_dir() and (folder == path or path.name == "keras"):
            return folder
    raise InputError(
        f"--keras {keras}: neither a version such as 3.5.0 nor a folder with keras/src"
    )


def _installed(version: Version) -> Path:
    if version < OLDEST:
        raise InputError(f"--keras {version}: the oldest supported release is {OLDEST}")
    folder = cache_folder() / "keras" / f"{version.major}.{version.minor}.{version.micro}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            result = _pip("install", "--no-deps", "--target", str(partial), f"keras=={version}")
            if result.returncode:
                if folder.name not in (known := published()):
                    raise InputError(
                        f"--keras {version}: no such release{did_you_mean(folder.name, known)}"
                    )
                raise ToolError(f"pip cannot install Keras {version}: {_last_line(result.stderr)}")
            partial.rename(folder)
    return folder
