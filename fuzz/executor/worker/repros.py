"""Runs repro.py as its reader will, in a copy of an interpreter that has run nothing yet.

It has imported Keras, which is most of what a repro costs, and what every repro starts with.
"""

import os
import runpy
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn


def serve(line: Connection) -> NoReturn:
    """Run the one script that `line` brings, and end with its exit status."""
    status = 1
    try:
        repro = Path.cwd() / "repro.py"
        repro.write_text(line.recv(), "utf-8")
        sys.argv = [str(repro)]
        runpy.run_path(str(repro), run_name="__main__")
        status = 0
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
