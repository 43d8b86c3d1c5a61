"""Ranks the functions that a failure runs by how likely each is to hold the fault.

Coverage alone seldom decides, since a wrong line tends to run in passing programs too. So a
function's Ochiai score is multiplied by what each of several clues says of it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from corpus.api import Site
from corpus.failure import Failure
from corpus.traces import Entered, Trace
from triage.signatures import backend_of, is_plumbing, stem, telling_frames

MOST_SUSPECTS = 5


@dataclass(frozen=True)
class Spectra:
    """What ran on one backend at fault: in the smallest failing program, and in its neighbours."""

    backend: str
    smallest: Trace = field(default_factory=Trace)
    # The smallest program on a backend that is right.
    elsewhere: Trace | None = None
    passing: list[Trace] = field(default_factory=list)
    failing: list[Trace] = field(default_factory=list)

    def ochiai(self, line: tuple[int, int]) -> float:
        failing = [self.smallest, *self.failing]
        failed = sum(line in each.lines for each in failing)
        passed = sum(line in each.lines for each in self.passing)
        return failed / math.sqrt(len(failing) * (failed + passed) or 1)


@dataclass(frozen=True)
class Evidence:
    failure: Failure
    trigger: list[str]
    spectra: Spectra

    @cached_property
    def frames(self) -> list[Site]:
        """The traceback on the backend that was watched, the innermost frame first."""
        error = self.failure.results.get(self.spectra.backend)
        return [] if isinstance(error, str | None) else telling_frames(error)[::-1]

    @cached_property
    def lines(self) -> dict[int, list[int]]:
        lines = defaultdict(list)
        for function, line in sorted(self.spectra.smallest.lines):
            lines[function].append(line)
        return lines

    def frame_of(self, site: Site) -> Site | None:
        return next(
            (x for x in self.frames if (x.file, x.function) == (site.file, site.function)), None
        )

    def path_to(self, function: Entered) -> list[Site]:
        """Return it and its callers, the outermost last."""
        known = self.spectra.smallest.functions
        return [function.site, *(known[each].site for each in function.callers if each in known)]


def is_in_the_traceback(function: Entered, evidence: Evidence) -> float:
    return 6 if evidence.frame_of(function.site) else 1


def is_no_plumbing(function: Entered, evidence: Evidence) -> float:
    return 0.03 if is_plumbing(function.site) else 1


def is_on_the_wrong_side(function: Entered, evidence: Evidence) -> float:
    """If another backend is right, the fault is seldom in the code that the two share."""
    if not backend_of(function.site):
        return 1
    return 4 if evidence.spectra.elsewhere else 0.3


def implements_the_target(function: Entered, evidence: Evidence) -> float:
    failure, owner = evidence.failure, function.site.function.partition(".")[0]
    owners = {site.function.partition(".")[0] for site in failure.call.api.sites.values()}
    is_namesake = stem(f"keras.{owner}") == stem(failure.target)
    return 4 if is_namesake or owner in owners or not function.site.file.startswith("keras") else 1


_ROLES = {"static": "compute_output_", "roundtrip": "_config$"}


def has_the_role(function: Entered, evidence: Evidence) -> float:
    role = _ROLES.get(evidence.failure.kind.partition("-")[0])
    path = evidence.path_to(function)
    return 10 if role and any(re.search(role, each.function) for each in path) else 1


_CLUES: tuple[Callable[[Entered, Evidence], float], ...] = (
    is_in_the_traceback,
    is_no_plumbing,
    is_on_the_wrong_side,
    implements_the_target,
    has_the_role,
)


def suspects(failure: Failure, trigger: list[str], spectra: Spectra) -> list[Site]:
    evidence, scored = Evidence(failure, trigger, spectra), []
    for number, function in spectra.smallest.functions.items():
        lines = evidence.lines[number]
        line = max(lines, key=lambda each: spectra.ochiai((number, each)))
        score = spectra.ochiai((number, line)) * math.sqrt(len(lines))
        score *= math.prod(clue(function, evidence) for clue in _CLUES)
        scored.append(
            (score, evidence.frame_of(function.site) or replace(function.site, line=line))
        )
    ranked = [site for _, site in sorted(scored, key=lambda each: -each[0])]
    # A process that dies leaves only its stack.
    return (ranked or [*evidence.frames, *filter(None, [failure.site])])[:MOST_SUSPECTS]
