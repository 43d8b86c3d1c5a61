"""What may be said for or against one function being where a failure's fault lies."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.triage.signatures import backend_of, is_plumbing, stem, telling_frames

# Which lines run in here follows from the types of the arguments, whatever the fault.
_BOOKKEEPING = re.compile(r"dtype|config\.py|/tree/|/core\.py")


@dataclass(frozen=True)
class Spectra:
    """What ran on one backend at fault: in the smallest failing program, and in its neighbours."""

    backend: str
    smallest: Trace = field(default_factory=Trace)
    # The smallest program on a backend that is right.
    elsewhere: Trace | None = None
    passing: list[Trace] = field(default_factory=list)
    failing: list[Trace] = field(default_factory=list)
    # By API: the like of the smallest program, which fails alike.
    siblings: dict[str, Trace] = field(default_factory=dict)

    def ochiai(self, function: int, line: int) -> float:
        failing = [self.smallest, *self.failing]
        failed = sum((function, line) in each.lines for each in failing)
        passed = sum((function, line) in each.lines for each in self.passing)
        return failed / math.sqrt(len(failing) * (failed + passed))


@dataclass(frozen=True)
class Evidence:
    failure: Failure
    spectra: Spectra

    @cached_property
    def frames(self) -> list[Site]:
        """The traceback on the backend that was watched, the innermost frame first."""
        error = self.failure.results.get(self.spectra.backend)
        return telling_frames(error)[::-1] if isinstance(error, Error) else []

    @cached_property
    def lines(self) -> dict[int, list[int]]:
        lines = defaultdict(list)
        for function, line in sorted(self.spectra.smallest.lines):
            lines[function].append(line)
        return lines


@dataclass(frozen=True)
class Candidate:
    """A function that ran in the smallest failing program."""

    number: int
    evidence: Evidence

    @property
    def site(self) -> Site:
        return self.evidence.spectra.smallest.functions[self.number].site

    @property
    def failure(self) -> Failure:
        return self.evidence.failure

    @property
    def name(self) -> str:
        return self.site.function.rpartition(".")[2]

    @property
    def size(self) -> int:
        return len(self.evidence.lines[self.number])

    @cached_property
    def frame(self) -> Site | None:
        own = self.site.file, self.site.function
        return next((x for x in self.evidence.frames if (x.file, x.function) == own), None)

    @cached_property
    def callers(self) -> list["Candidate"]:
        functions = self.evidence.spectra.smallest.functions
        return [
            Candidate(x, self.evidence) for x in functions[self.number].callers if x in functions
        ]

    @cached_property
    def line(self) -> int:
        """The first of its lines that best tell the failing programs from the passing."""
        ochiai = self.evidence.spectra.ochiai
        return max(self.evidence.lines[self.number], key=lambda line: ochiai(self.number, line))

    def is_under(self, pattern: str) -> bool:
        return any(re.search(pattern, each.name) for each in (self, *self.callers))


def ochiai(it: Candidate) -> float:
    return math.log(it.evidence.spectra.ochiai(it.number, it.line))


def size(it: Candidate) -> float:
    return math.log(it.size)


def is_in_every_call(it: Candidate) -> bool:
    return is_plumbing(it.site) or bool(
        re.search("/(common|utils|tree|dtype_policies)/|config.py", it.site.file)
    )


def is_in_the_traceback(it: Candidate) -> bool:
    return it.frame is not None


def raised_it(it: Candidate) -> bool:
    """A plain op, such as `reshape`, mostly raises for its caller's mistake."""

    def is_a_plain_op(site: Site) -> bool:
        is_public = site.file.startswith("keras/src/ops/") and site.function in ops
        return bool(backend_of(site) or is_public) and not _is_named_like_target(site, it.failure)

    ops = {each.function for each in it.evidence.frames if backend_of(each)}
    frames = (each for each in it.evidence.frames if not is_a_plain_op(each))
    return it.frame is not None and it.frame == next(frames, None)


def _is_named_like_target(site: Site, failure: Failure) -> bool:
    return stem(f"keras.{site.owner}") == stem(failure.target)


def implements_the_target(it: Candidate) -> bool:
    is_owners = it.site.owner in {x.owner for x in it.failure.call.api.own_sites()}
    return is_owners or _is_named_like_target(it.site, it.failure) or not it.site.is_in_keras


def helps_the_target(it: Candidate) -> bool:
    return not implements_the_target(it) and any(map(implements_the_target, it.callers[:1]))


def only_dispatches(it: Candidate) -> bool:
    """A public op mostly hands its arguments to the backend's function of the same name."""
    ran = (each.site for each in it.evidence.spectra.smallest.functions.values())
    is_public = it.site.file.startswith("keras/src/ops/") and it.failure.label.validity != "invalid"
    return is_public and any(backend_of(x) and x.function == it.site.function for x in ran)


def is_the_wrong_backends(it: Candidate) -> float:
    """A backend's own code is likelier the fewer backends are at fault."""
    at_fault = len(it.failure.backends) / max(len(it.failure.results), 2)
    return 1 - 2 * at_fault if backend_of(it.site) else 0


def runs_alike_where_it_is_right(it: Candidate) -> bool:
    right, lines = it.evidence.spectra.elsewhere, it.evidence.lines[it.number]
    return right is not None and all((it.number, line) in right.lines for line in lines)


def states_the_wrong_spec(it: Candidate) -> bool:
    is_of_the_spec = it.failure.kind.startswith("static") or it.failure.oracle == "late_refusal"
    return is_of_the_spec and it.is_under("compute_output_")


def writes_the_lost_config(it: Candidate) -> bool:
    return it.failure.kind == "roundtrip" and it.name == "get_config"


def could_have_refused(it: Candidate) -> bool:
    is_early = it.is_under("^(__init__|build|compute_output_.*)$")
    return it.failure.label.validity == "invalid" and is_early


def computes_no_value(it: Candidate) -> bool:
    is_computed = it.failure.kind in ("wrong-value", "wrong-gradient", "compiled", "batch")
    is_early = re.fullmatch(r"__init__|build|compute_\w*output_.*", it.name)
    return bool(
        is_early and it.frame is None and (is_computed or it.failure.kind == "backend-error")
    )


def is_a_general_op(it: Candidate) -> bool:
    is_op = bool(re.search(r"/(ops|backend/.*)/numpy\.py", it.site.file))
    return is_op and not implements_the_target(it) and not it.name.startswith("_")


def stands_out(it: Candidate) -> bool:
    """Say whether anything speaks against it, beside that it ran."""
    spectra = it.evidence.spectra
    only_fails = len(spectra.passing) > 1 and spectra.ochiai(it.number, it.line) == 1
    is_symbolic = it.is_under("^compute_output_")
    if is_symbolic and not (states_the_wrong_spec(it) or could_have_refused(it)):
        return is_in_the_traceback(it)
    if it.name.startswith("compute_output_"):
        return True
    if writes_the_lost_config(it) or raised_it(it):
        return True
    if is_in_every_call(it):
        return only_fails and it.name != "__new__" and not _BOOKKEEPING.search(it.site.file)
    is_near = implements_the_target(it) or helps_the_target(it) or states_the_wrong_spec(it)
    return is_near or only_fails or is_in_the_traceback(it) or is_the_wrong_backends(it) > 0


def is_shared(it: Candidate) -> bool:
    """Say whether it ran in each sibling that fails alike, and could be why they do."""
    evidence = it.evidence
    siblings = evidence.spectra.siblings.values()
    if not (siblings and all(it.number in each.functions for each in siblings)):
        return False
    if evidence.frames:
        return is_in_the_traceback(it)
    # Where each op has code of its own on the one wrong backend, each can have the same slip there.
    ran = (Candidate(number, evidence) for number in evidence.lines)
    is_the_backends = any(implements_the_target(x) and is_the_wrong_backends(x) > 0 for x in ran)
    return bool(backend_of(it.site)) or not is_the_backends


# Each adds its weight to a function's log-odds. The weights are rounded from a conditional logit,
# fitted to the commits that fixed what a campaign found in Keras 3.5.0. That of `raised_it` is
# higher, or a long method that only passes the error on would come first.
WEIGHTS: dict[Callable[[Candidate], float], float] = {
    ochiai: 2.5,
    size: 1.25,
    is_in_every_call: -1.75,
    is_in_the_traceback: 3,
    raised_it: 4.5,
    implements_the_target: 3,
    helps_the_target: 1,
    only_dispatches: -2.5,
    is_the_wrong_backends: 2.5,
    runs_alike_where_it_is_right: -1.25,
    states_the_wrong_spec: 3.5,
    writes_the_lost_config: 3.5,
    could_have_refused: 1.25,
    computes_no_value: -2.75,
    is_a_general_op: -2,
}
