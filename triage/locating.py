"""Ranks the functions that a failure runs by how likely each is to hold the fault.

Coverage alone seldom decides, since a wrong line tends to run in passing programs too. So the
Ochiai score is one of several clues.
"""

import re
from dataclasses import replace

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.values import tensors
from kerasfuzz.triage.clues import WEIGHTS, Candidate, Evidence, Spectra, is_shared, stands_out
from kerasfuzz.triage.signatures import telling_frames

_MOST_SUSPECTS = 5
_EARLY = r"\.(__init__|build|compute_output_\w+)$"


def _score(candidate: Candidate) -> float:
    return sum(weight * clue(candidate) for clue, weight in WEIGHTS.items())


def _candidates(failure: Failure, spectra: Spectra) -> list[Candidate]:
    evidence = Evidence(failure, spectra)
    return list(filter(stands_out, (Candidate(x, evidence) for x in evidence.lines)))


def sharing_apis(failure: Failure, spectra: Spectra) -> list[str]:
    """Return the siblings that fail alike, unless no code that they share could be the cause."""
    return list(spectra.siblings) if any(map(is_shared, _candidates(failure, spectra))) else []


def _checking_places(failure: Failure, stack: list[Site]) -> list[Site]:
    """Return where invalid input is first at hand. A function has its options on every path."""
    api, argument = failure.call.api, failure.label.argument
    is_an_option = not (failure.label.aspect or tensors(failure.call.arguments.get(argument)))
    if api.kind == "function" and argument and is_an_option:
        return api.own_sites("call")
    is_of_the_object = api.section_of(argument) == "init"
    early = [i for i, x in enumerate(stack) if re.search(_EARLY, x.function)]
    # Several ops may leave their shapes to one helper.
    helpers = [x for x in stack[: early[-1]] if "output" in x.function] if early else []
    found = [*helpers[:1], *(stack[i] for i in early[-1:])]
    return found + ([api.constructor] if api.constructor and is_of_the_object else [])


def suspects(failure: Failure, spectra: Spectra) -> list[Site]:
    candidates = sorted(_candidates(failure, spectra), key=_score, reverse=True)
    candidates.sort(key=is_shared, reverse=True)
    ranked = [each.frame or replace(each.site, line=each.line) for each in candidates]
    # What kills its process cannot be watched, and leaves only a stack.
    stack = [frame for error in failure.errors[:1] for frame in telling_frames(error)[::-1]]
    first: dict[tuple[str, str], Site] = {}
    own = [x for x in [failure.site] if x and not x.is_of_a_root_class]
    is_invalid = failure.label.validity == "invalid"
    unwatched = (*_checking_places(failure, stack), *own, *stack) if is_invalid else (*stack, *own)
    for site in filter(None, (failure.place, *ranked, *unwatched)):
        outermost = site.function.partition(".<")[0]
        first.setdefault((site.file, outermost), replace(site, function=outermost))
    return list(first.values())[:_MOST_SUSPECTS]
