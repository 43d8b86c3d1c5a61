"""What the workers and its workers say to each other. Messages are pickled over private sockets."""

import zlib
from dataclasses import dataclass, field

from corpus.failure import Label
from corpus.script import Script
from corpus.values import Case
from fuzz.feedback.signal import Seen

# An edge's number is its function's, then its ordinal there: the same in every process.
ORDINAL_BITS = 16


def function_number(file: str, qualified_name: str) -> int:
    return zlib.crc32(f"{file}:{qualified_name}".encode())


@dataclass(frozen=True)
class Setup:
    """How to start workers. It is the same for every backend, and on every machine of a cluster."""

    # A release to install into the cache or a folder that holds `keras/`; None for the installed.
    keras: str | None = None
    imports: tuple[str, ...] = ()
    traces_edges: bool = False
    # Modules of Keras to trace beyond the usual packages: `kerasfuzz diff` adds those that changed.
    traced_modules: tuple[str, ...] = ()
    # Pay at the start for what each child of a long-lived parent would otherwise import.
    preloads: bool = False
    coverage_folder: str | None = None
    # Import Keras and nothing else, with no hooks. Each child runs one repro.py.
    is_for_repros: bool = False


@dataclass(frozen=True)
class Handshake:
    versions: dict[str, str]
    keras_folder: str
    carries_masks: bool = True


@dataclass(frozen=True)
class Refusal:
    """The worker could not do as asked, through the user's fault or our own."""

    message: str
    is_users_fault: bool = False


@dataclass(frozen=True)
class Run:
    script: Script
    patience: float


@dataclass(frozen=True)
class Describe:
    """Asks for the catalog."""


@dataclass(frozen=True)
class Explore:
    # Each target with its share of the probes.
    targets: dict[str, float]
    cases: list[Case]
    seed: int
    seconds: float
    guided: bool = True
    seen: Seen = field(default_factory=Seen)
    # A case from which to infer its target's declaration: see `kerasfuzz check`.
    example: Case | None = None
    # The share of unremarkable cases that are candidates all the same.
    sample_chance: float = 0.1


@dataclass(frozen=True)
class Candidate:
    """A probed case that is worth a real run."""

    case: Case
    label: Label
    pairs: list[int] = field(default_factory=list)
    new_edges: frozenset[int] = frozenset()
    raised: bool = False
    # What the probe noticed, if anything: see `fuzz.feedback.anomalies`.
    anomaly: str = ""


@dataclass
class Explored:
    """Ends the stream of candidates. Counts are of probes, by validity."""

    counts: dict[str, int] = field(default_factory=dict)
    cpu_seconds: float = 0.0
