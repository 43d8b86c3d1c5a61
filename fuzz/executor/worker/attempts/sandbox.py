"""Keeps a try from changing the user's files, starting a program or reaching the network.

A reduced script does what nobody wrote: `rmtree(join(base, "tmp"))` shrinks to `rmtree(base)`.
This guards against such accidents, and not against code that means harm.
"""

import contextlib
import os
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import psutil
import wrapt

from kerasfuzz.fuzz.executor import platforms
from kerasfuzz.fuzz.executor.worker.attempts.mirror import Mirror

# By audit event: the position of each path that it changes, with that of the folder it is in.
_CHANGES: dict[str, dict[int, int | None]] = {
    **{f"os.{name}": {0: 1} for name in ("remove", "rmdir")},
    **{f"os.{name}": {0: 2} for name in ("mkdir", "chmod")},
    **{f"os.{name}": {0: 3} for name in ("utime", "chown")},
    **{f"os.{name}": {0: 2, 1: 3} for name in ("rename", "link")},
    **{name: {0: None} for name in ("os.truncate", "shutil.rmtree", "sqlite3.connect")},
    "os.symlink": {1: 2},
}
_DISCARDING = ("os.remove", "shutil.rmtree")
_FORBIDDEN = (
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.killpg", "socket.getaddrinfo", "socket.gethostbyname", "webbrowser.open"),
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_TF_FILES = "tensorflow.python.lib.io._pywrap_file_io"
# These write from native code, which raises no audit event. Each has the positions and the
# keyword of its paths.
_NATIVE_WRITERS: list[tuple[str, str, tuple[int, ...], str]] = [
    ("torch", "save", (1,), "f"),
    ("cv2", "imwrite", (0,), "filename"),
    ("tensorflow", "io.write_file", (0,), "filename"),
    ("tensorflow", "io.TFRecordWriter.__init__", (0,), "path"),
    *((_TF_FILES, name, (0,), "") for name in ("CreateDir", "RecursivelyCreateDir", "DeleteFile")),
    *((_TF_FILES, name, (0,), "") for name in ("DeleteRecursively", "WriteStringToFile")),
    (_TF_FILES, "WritableFile", (0,), ""),
    (_TF_FILES, "CopyFile", (1,), ""),
    (_TF_FILES, "RenameFile", (0, 1), ""),
]


def _absolute(path: Any, folder: int | None = None) -> Path | None:
    """Links are not followed. A descriptor or a file object is no path."""
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    base = Path(f"/proc/self/fd/{folder}")
    # The current folder may be gone, so only a relative path asks for it.
    return Path(os.path.abspath((base.resolve() if base.exists() else Path()) / os.fsdecode(path)))  # noqa: PTH100


class Sandbox:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.mirror = scratch.resolve(), Mirror(scratch.resolve() / "mirror")
        self.read: set[str] = set()
        self.touched: set[str] = set()
        self.has_refused = False
        self._own = threading.local()

    def _refuse(self, what: object) -> NoReturn:
        self.has_refused = True
        raise PermissionError(f"a try of a script may not use {what}")

    def _change(self, path: Path | None, keeps_content: bool = True, is_new: bool = False) -> None:
        if not path or path.is_relative_to("/dev"):
            return
        if path.is_relative_to(self.mirror.root):
            if (original := self.mirror.original(path)).exists() and not is_new:
                self.touched.add(str(original))
            self.mirror.detach(path, keeps_content)
        if not path.resolve().is_relative_to(self.scratch) and not (is_new and path.exists()):
            self.touched.add(str(path))
            self._refuse(path)

    def _open(self, path: Path | None, flags: int) -> None:
        if flags & _WRITING:
            self._change(path, keeps_content=not flags & os.O_TRUNC)
        elif path and path.is_relative_to(self.mirror.root) and path.is_file():
            is_code = path.suffix in (".py", ".pyc")
            if not (is_code or path.resolve().is_relative_to(self.scratch)):
                self.read.add(str(self.mirror.original(path)))

    def _is_our_link_to_a_folder(self, path: Path) -> bool:
        """`rmtree` takes that for a file."""
        is_ours = path.parent.resolve().is_relative_to(self.scratch)
        return is_ours and path.is_symlink() and path.is_dir()

    def _judge(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            self._open(_absolute(args[0]), args[2])
        elif event in _CHANGES:
            for at, folder in _CHANGES[event].items():
                path = _absolute(args[at], None if folder is None else args[folder])
                if not (event == "os.remove" and path and self._is_our_link_to_a_folder(path)):
                    self._change(path, event not in _DISCARDING, is_new=event == "os.mkdir")
        elif event == "os.kill":
            family = (psutil.Process(), *psutil.Process().children(recursive=True))
            if args[1] and args[0] not in (each.pid for each in family):
                self._refuse("another process")
        elif event in _FORBIDDEN or args[0].family in (socket.AF_INET, socket.AF_INET6):
            self._refuse(event)

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        is_judged = event in ("open", "os.kill", "socket.connect", "socket.sendto", *_FORBIDDEN)
        if (is_judged or event in _CHANGES) and not getattr(self._own, "is_busy", False):
            self._own.is_busy = True
            try:
                self._judge(event, args)
            finally:
                self._own.is_busy = False

    def enter(self) -> None:
        """Confine this process for good."""
        _announce("h5py", "File.__init__", _hdf5_opening)
        for module, name, positions, keyword in _NATIVE_WRITERS:
            _announce(module, name, partial(_writing, positions, keyword))
        platforms.confine_writes(self.scratch)
        sys.addaudithook(self._audit)


def _writing(positions: tuple[int, ...], keyword: str, args: Any, kwargs: Any) -> None:
    for path in (*(args[at] for at in positions if at < len(args)), kwargs.get(keyword)):
        sys.audit("open", path, None, os.O_RDWR)


def _hdf5_opening(args: Any, kwargs: Any) -> None:
    given = dict(zip(("name", "mode"), args, strict=False)) | kwargs
    flags = {"r": os.O_RDONLY, "w": os.O_TRUNC}.get(given.get("mode", "r"), os.O_RDWR)
    sys.audit("open", given.get("name"), None, flags)


def _announce(module: str, name: str, audit: Callable[[Any, Any], None]) -> None:
    """Have a function raise the audit events that Python's own would."""

    def announced(wrapped: Any, instance: Any, args: Any, kwargs: Any) -> Any:
        audit(args, kwargs)
        return wrapped(*args, **kwargs)

    def wrap(imported: Any) -> None:
        with contextlib.suppress(AttributeError):  # Another version has other functions.
            wrapt.wrap_function_wrapper(imported, name, announced)

    wrapt.register_post_import_hook(wrap, module)
