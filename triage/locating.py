"""Ranks the functions that a failure runs by how likely each is to hold the fault.

Coverage alone seldom decides, since a wrong line tends to run in passing programs too. So the
Ochiai score is one of several clues.
"""

from dataclasses import replace

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.triage.clues import WEIGHTS, Candidate, Evidence, Spectra
from kerasfuzz.triage.signatures import telling_frames

_MOST_SUSPECTS = 5


def _score(candidate: Candidate) -> float:
    return sum(weight * clue(candidate) for clue, weight in WEIGHTS.items())


def suspects(failure: Failure, spectra: Spectra) -> list[Site]:
    evidence = Evidence(failure, spectra)
    candidates = sorted((Candidate(x, evidence) for x in evidence.lines), key=_score, reverse=True)
    ranked = [each.frame or replace(each.site, line=each.line) for each in candidates]
    # What kills its process cannot be watched, and leaves only a stack.
    stack = [frame for error in failure.errors[:1] for frame in telling_frames(error)[::-1]]
    first: dict[tuple[str, str], Site] = {}
    for site in filter(None, (failure.place, *ranked, *stack, failure.site)):
        outermost = site.function.partition(".<")[0]
        first.setdefault((site.file, outermost), replace(site, function=outermost))
    return list(first.values())[:_MOST_SUSPECTS]
