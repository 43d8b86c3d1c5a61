"""Where a child's files go. The workers reads its log there, and removes both when it ends."""

import os
import resource
import sys
from pathlib import Path


def move_into(scratch: Path) -> Path:
    """Send all output to a log, and work in a folder of our own: scripts save models there."""
    log = os.open(scratch / f"{os.getpid()}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(log, sys.stdout.fileno())
    os.dup2(log, sys.stderr.fileno())
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    folder = scratch / str(os.getpid())
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    return folder
