"""What workers and their callers say to each other. Messages are pickled over private sockets."""

import math
import zlib
from dataclasses import dataclass
from pathlib import Path

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.script import Script

# Callers that may wait at a socket at once. macOS refuses the rest.
BACKLOG = 128
# What one script may allocate. Beyond it, it is skipped as out of memory.
MEMORY_ALLOWANCE = 2 << 30
# An edge's number is its function's, then its ordinal there: the same in every process.
ORDINAL_BITS = 16
# A function's number starts with its module's.
MODULE_BITS, FUNCTION_BITS = 12, 28


def module_number(file: str) -> int:
    """It goes by the file's name alone, which an op shares with each backend's code for it."""
    return zlib.crc32(file.rpartition("/")[2].encode()) % (1 << MODULE_BITS)


def function_number(file: str, qualified_name: str) -> int:
    within = zlib.crc32(f"{file}:{qualified_name}".encode()) % (1 << FUNCTION_BITS)
    return module_number(file) << FUNCTION_BITS | within


@dataclass(frozen=True)
class Setup:
    """How to start workers. It is the same for every backend, and on every machine of a cluster."""

    # A release to install into the cache or a folder that holds `keras/`; None for the installed.
    keras: str | None = None
    imports: tuple[str, ...] = ()
    # What gives a model: the full name of an imported function, or the path of a .keras file.
    models: tuple[str, ...] = ()
    traces_edges: bool = False
    # Modules of Keras to trace beyond the usual packages: `kerasfuzz diff` adds those that changed.
    traced_modules: tuple[str, ...] = ()
    # Pay at the start for what each child of a long-lived server would otherwise import.
    preloads: bool = False
    coverage_folder: str | None = None
    # The bytes by which one script may be seen to grow its process.
    growth: int = MEMORY_ALLOWANCE
    # The seconds that make a hang of a script that only calls, if that is less than of any other.
    call_seconds: float = math.inf
    # Import Keras and nothing else, with no hooks. Each child runs one repro.py.
    is_for_repros: bool = False
    # Import only the backend. Each child imports a Keras, to run repros or to be a server itself.
    lacks_keras: bool = False


@dataclass(frozen=True)
class Handshake:
    versions: dict[str, str]
    keras_folder: str
    carries_masks: bool = True
    # Where its edges come from, if it traces any: see `tracers`.
    tracer: str | None = None
    # For the user: the short cuts that this Keras does not allow.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Server:
    """A fork server that is ready. One that may not fork serves a single caller itself."""

    folder: Path
    forks: bool
    handshake: Handshake


@dataclass(frozen=True)
class Refusal:
    """The worker could not do as asked, through the user's fault or our own."""

    message: str
    is_users_fault: bool = False

    def as_error(self, backend: object) -> Exception:
        if self.is_users_fault:
            return InputError(self.message)
        return ToolError(f"the {backend} worker failed: {self.message.strip()}")


@dataclass(frozen=True)
class Start:
    """Tells a new process to be a server, with these environment variables."""

    setup: Setup
    backend: Backend
    folder: Path
    variables: dict[str, str]


@dataclass(frozen=True)
class Fork:
    """Asks a server for a child, which answers with its pid and keeps the line."""

    clean: bool
    # The process that asks. Once that is gone, so should the child be.
    caller: int


@dataclass(frozen=True)
class Reap:
    """Asks a server for the exit status of a child that has ended."""

    pid: int


@dataclass(frozen=True)
class Run:
    script: Script
    timeout: float
    is_probe: bool = False
    # The numbers of the functions to follow line by line, or None for all.
    watched: frozenset[int] | None = frozenset()


@dataclass(frozen=True)
class InnerCalls:
    """Asks for the calls into ops that a script makes, in the order in which they end."""

    script: Script
    timeout: float


@dataclass(frozen=True)
class Repros:
    """Asks to run whole programs, each for at most `seconds`, on the Keras in `folder`."""

    folder: Path
    # Each with whether it is a user's, and so kept from changing their files.
    scripts: dict[str, bool]
    seconds: int


@dataclass(frozen=True)
class Ending:
    status: int
    output: str


@dataclass(frozen=True)
class Import:
    """Asks a new child to import the user's modules."""


@dataclass(frozen=True)
class Describe:
    """Asks for the catalog."""
