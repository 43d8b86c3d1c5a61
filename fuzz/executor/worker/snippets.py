"""Runs the examples of docstrings for the recorder. Standard input has them, by API, as JSON."""

import ast
import contextlib
import importlib
import json
import sys
from typing import Any

from kerasfuzz.fuzz.executor.worker.startup import go_offline


def _namespace(name: str) -> dict[str, Any]:
    """Examples seldom show their imports."""
    import keras
    import numpy as np

    module, package = name.rpartition(".")[0], name.partition(".")[0]
    usual = {"keras": keras, "np": np, "numpy": np, "ops": keras.ops, "layers": keras.layers}
    own = vars(importlib.import_module(module)) | {package: sys.modules[package]}
    return usual | own | {"__name__": "example"}


def main() -> None:
    go_offline()
    for name, snippets in json.load(sys.stdin).items():
        namespace = _namespace(name)
        for snippet in snippets:
            with contextlib.suppress(SyntaxError):
                for statement in ast.parse(snippet).body:  # A later one may do without this one.
                    with contextlib.suppress(Exception, SystemExit):
                        exec(compile(ast.Module([statement], []), "<example>", "exec"), namespace)


if __name__ == "__main__":
    main()
