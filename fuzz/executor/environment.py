"""The environment of every process that imports Keras."""

import os
from pathlib import Path

from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.models import DEVICES
from kerasfuzz.fuzz.executor import releases
from kerasfuzz.fuzz.executor.protocol import Setup

# One thread each, so that `--jobs` bounds the busy cores.
_ONE_THREAD = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NPROC"),
    *("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS"),
)


def environment(setup: Setup, backend: Backend, scratch: Path) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("KERAS_")}
    variables |= dict.fromkeys(_ONE_THREAD, "1")
    variables |= {
        "KERAS_HOME": str(scratch),  # The user's keras.json could change floatx.
        "TMPDIR": str(scratch),
        "TF_CPP_MIN_LOG_LEVEL": "3",
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",  # Or, on Windows, printing a model's summary would raise.
        "JAX_NUM_CPU_DEVICES": str(DEVICES),  # A script that asks for them would come too late.
        "MALLOC_ARENA_MAX": "2",
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
        "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    }
    if backend.is_on_cpu:
        for each in BUILT_IN:  # Keras imports the other backends too.
            variables |= each.cpu_pins | each.kernel_choices
    folders = [str(releases.locate(setup.keras))] if setup.keras else []
    inherited = filter(None, variables.get("PYTHONPATH", "").split(os.pathsep))
    variables["PYTHONPATH"] = os.pathsep.join(
        [*folders, *(str(Path(x).resolve()) for x in inherited)]
    )
    return variables | backend.environment
