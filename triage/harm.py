"""How much a finding should worry a maintainer, and a few words on why."""

from collections.abc import Iterable
from dataclasses import dataclass

from kerasfuzz.corpus import traits
from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.triage.report import OPEN, Report

# Lower is worse. Silent before loud, since nobody reports what nobody notices. Only what
# no program can catch goes before it.
_DEADLY, _SILENT, _LOUD = -1, 0, 2
_LESSER = {
    "static-shape": (1, "wrong symbolic shape"),
    "static-dtype": (5, "wrong symbolic dtype"),
    "accepted-invalid": (7, "invalid input goes unnoticed"),
    "leak": (8, "raw error"),
}
# Each of these weighs a little more than the step from silent to loud.
_EXOTIC, _MINOR_BACKEND, _UNDECIDED, _FURTHER = 3, 3, 3, 3
_EXOTIC_TRAITS = {
    traits.NAN: "NaN",
    traits.INFINITE: "infinity",
    traits.LARGE: "large values",
    traits.TINY: "tiny values",
    traits.EMPTY: "an empty tensor",
    traits.HIGH_RANK: "a high rank",
    traits.SCALAR: "a scalar",
    traits.HALF: "half precision",
    traits.BOOLEAN: "booleans",
    traits.COMPLEX: "complex numbers",
}
# Few people give this many optional arguments at once.
_MANY_ARGUMENTS = 3


@dataclass(frozen=True)
class Harm:
    # The worst sorts first.
    order: tuple[float, ...]
    reason: str


def _symptom(report: Report) -> tuple[int, str]:
    if report.is_death:
        return _DEADLY, "kills the process" if report.kind == "crash" else "never returns"
    if report.kind in _LESSER:
        return _LESSER[report.kind]
    is_loud = report.symptom != Symptom.VALUE and any(
        report.results[b].error for b in report.backends if b in report.results
    )
    return (_LOUD, "raises") if is_loud else (_SILENT, "silent")


def _exotic_input(report: Report) -> str:
    if report.is_a_script and report.validity != "valid":
        return "could not tell whose fault"
    if report.validity != "valid":
        return f"{'invalid' if report.validity == 'invalid' else 'undocumented'} input"
    if sum(trait.is_given for trait in report.trigger) >= _MANY_ARGUMENTS:
        return "needs several options"
    return next((f"needs {x}" for t, x in _EXOTIC_TRAITS.items() if t in report.trigger), "")


def harm(report: Report) -> Harm:
    (score, symptom), exotic = _symptom(report), _exotic_input(report)
    is_minor = not any(Backend(each).is_major for each in report.backends)
    is_regression = report.status == "regressed" or bool(report.broken_by)
    score += _EXOTIC * bool(exotic) + _MINOR_BACKEND * is_minor
    score += _UNDECIDED * bool(report.undecided)
    words = [
        "a regression" if is_regression else "",
        f"{symptom}, undecided" if report.undecided else symptom,
        "" if "invalid" in symptom else exotic or "ordinary input",
        f"only on {', '.join(sorted(report.backends))}" if is_minor else "",
    ]
    # Of two alike, the one that more users meet: on more backends, with less to trigger it.
    order = (report.is_family, not is_regression, score, -len(report.backends), len(report.trigger))
    return Harm(order, ", ".join(filter(None, words)))


def ranked(reports: Iterable[Report]) -> list[Report]:
    """A further finding in one function, or in its like in that file, may share a fix."""

    def rank(report: Report, is_further: bool = False) -> tuple[object, ...]:
        *heads, score, backends, trigger = harm(report).order
        score += _FURTHER * is_further
        return report.status not in OPEN, *heads, score, backends, trigger, report.id

    places, ranks = set(), []
    for report in sorted(reports, key=rank):
        place = next(((x.file, x.function.split(".")[-1]) for x in report.suspects), report.id)
        ranks.append((rank(report, place in places), report))
        places.add(place)
    return [report for _, report in sorted(ranks, key=lambda each: each[0])]


def outranks(one: Report, other: Report) -> bool:
    """Say whether `one` shows their one cause better. It must fail, and do so every time."""
    mine, theirs = (
        harm(each.model_copy(update={"status": "new", "broken_by": None})) for each in (one, other)
    )
    is_better = (bool(one.through), mine.order) < (bool(other.through), theirs.order)
    return one.status != "fixed" and one.rate is None and is_better
