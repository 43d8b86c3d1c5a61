"""Every call that some operating system lacks, each beside its portable equivalent."""

import contextlib
import faulthandler
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from multiprocessing import resource_tracker
from pathlib import Path

import psutil

if sys.platform != "win32":
    import resource

# Options of `Popen` that put a process out of reach of Ctrl-C, at the head of its own group.
OWN_GROUP = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
# A socket's path holds 108 bytes on Linux and 104 on macOS, and our own part takes up to 30.
_MAX_TEMPORARY_FOLDER = 72
# A hung child whose caller was killed ends itself after this many times the caller's timeout.
_ORPHAN_TIMEOUT_FACTOR = 10


def _is(platform: str) -> bool:
    """The variable lets Linux take another system's paths, to test them."""
    return os.environ.get("KERASFUZZ_PLATFORM", sys.platform) == platform


def can_fork() -> bool:
    """Windows has no fork, and macOS's own libraries do not survive one."""
    return _is("linux")


def private_folder() -> Path:
    """Make a folder that only this user can enter, with a path short enough for sockets."""
    is_too_long = len(tempfile.gettempdirb()) > _MAX_TEMPORARY_FOLDER and not _is("win32")
    return Path(tempfile.mkdtemp(prefix="kerasfuzz-", dir="/tmp" if is_too_long else None))


def address(folder: Path) -> str:
    """Return where the process that works in `folder` listens."""
    if sys.platform == "win32":
        return rf"\\.\pipe\{folder.parent.name}-{folder.name}"
    return str(folder / "line")


def leads_a_group(pid: int) -> bool:
    with contextlib.suppress(OSError):
        return can_fork() and os.getpgid(pid) == pid
    return False


def kill_group(pid: int) -> None:
    """Kill a process that was started with `OWN_GROUP`, and all that it started."""
    with contextlib.suppress(OSError, psutil.Error):
        if not _is("win32"):
            return os.killpg(pid, signal.SIGKILL)
        for process in (*psutil.Process(pid).children(recursive=True), psutil.Process(pid)):
            with contextlib.suppress(psutil.Error):
                process.kill()


@contextlib.contextmanager
def sheltered_from_ctrl_c() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C even before it can say so itself."""
    with contextlib.ExitStack() as stack:
        if not _is("win32"):
            resource_tracker.ensure_running()  # Its own start would lift the mask.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def is_asleep(process: psutil.Process, has_used_cpu: bool) -> bool:
    """Only Linux tells sleeping from waiting for a core. Elsewhere all processes are "running"."""
    return process.status() != psutil.STATUS_RUNNING if _is("linux") else not has_used_cpu


def forbid_core_dumps() -> None:
    if not _is("win32"):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def limit_growth(allowance: int) -> None:
    """Make a huge allocation an error that can be caught. RLIMIT_AS would kill JAX."""
    if _is("linux"):  # Elsewhere the caller kills a child that it sees grow so much.
        limit = psutil.Process().memory_info().data + allowance
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))


def confine_writes(folder: Path) -> None:
    """Have the kernel refuse this thread, and all that it starts, any write outside `folder`."""
    if _is("linux"):
        import landlock

        with contextlib.suppress(landlock.LandlockError):  # The kernel has no Landlock.
            reading = landlock.FSAccess.READ_FILE | landlock.FSAccess.READ_DIR
            rules = landlock.Ruleset(landlock.FSAccess.all() & ~reading)
            rules.allow(folder, "/dev")
            rules.apply()


@contextlib.contextmanager
def watched(timeout: float) -> Iterator[None]:
    """In a child: see to it that a hang in here leaves its stack in the log."""
    with contextlib.ExitStack() as stack:
        if _is("win32"):  # No signal can ask for the stack, so it is written ahead of need.
            faulthandler.dump_traceback_later(timeout / 2)
            stack.callback(faulthandler.cancel_dump_traceback_later)
        else:
            faulthandler.register(signal.SIGUSR1, all_threads=False)
            signal.alarm(int(timeout * _ORPHAN_TIMEOUT_FACTOR) + 1)
            stack.callback(signal.alarm, 0)
        yield


def ask_for_stack(process: psutil.Process) -> None:
    if not _is("win32"):
        process.send_signal(signal.SIGUSR1)
