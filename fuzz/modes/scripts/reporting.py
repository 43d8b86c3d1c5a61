"""Makes the report and the repro of a reduced script."""

import ast
import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.script import listed
from kerasfuzz.corpus.training import ENTRY_POINTS
from kerasfuzz.fuzz.engine.investigation import environment
from kerasfuzz.fuzz.executor.attempts import Result as Tried
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts.bench import Side
from kerasfuzz.fuzz.modes.scripts.examination import ScriptFinding, named
from kerasfuzz.fuzz.modes.scripts.reducing import Reduced
from kerasfuzz.fuzz.modes.scripts.survey import Sighting, could_not_run, is_alike, is_foreign
from kerasfuzz.minimizer.source.syntax import callee, calls, full_names, imported, statement_at
from kerasfuzz.triage.privacy import anonymous
from kerasfuzz.triage.regression_test import file_for_tests
from kerasfuzz.triage.report import SCRIPT, Report, Result, Suspect
from kerasfuzz.triage.repro import framed
from kerasfuzz.triage.signatures import fingerprint, place, telling_frames
from kerasfuzz.triage.titles import MAX_LENGTH
from kerasfuzz.triage.wrapping import wrapped

# Nearly every script has these, so they say nothing of what it is about.
_COMMONPLACE = re.compile(
    r"keras\.(Model|Sequential|Input|Layer|models\.(Model|Sequential)|layers\.(Dense|Input|Layer)"
    r"|Model\.(compile|fit|predict|evaluate|summary|build)|utils\.set_random_seed|ops\.convert.*"
    r"|optimizers\.(Adam|SGD|Optimizer)|losses\.Loss|metrics\.Metric|callbacks\.Callback)"
)
_COPYING = re.compile(r"\.(load|clone)_")
_WIDTH = 100


def apis_in(source: str, catalog: Catalog) -> list[str]:
    """Return the APIs that a script names, in order. A method is taken for a model's."""
    tree, methods = ast.parse(source), catalog["keras.Model"].methods
    by_line = [(x.lineno, f"keras.Model.{callee(x)}") for x in calls(tree) if callee(x) in methods]
    imports = "\n".join(ast.unparse(x) for x in tree.body if imported(x))
    for statement in (x for x in tree.body if not imported(x)):
        names = full_names(ast.parse(f"{imports}\n{ast.unparse(statement)}"))
        by_line += [(statement.lineno, name.removeprefix("tensorflow.")) for name in names]
    names = [name for _, name in sorted(by_line, key=lambda x: x[0]) if name.startswith("keras.")]
    return list(dict.fromkeys(catalog[x].name if x in catalog else x for x in names))


def _targets(finding: ScriptFinding, sighting: Sighting) -> list[str]:
    """The likeliest comes first: a call that is wrong, one that ran, the last to be used."""
    catalog, ending = sighting.bench.workers.registry.catalog, sighting.ending
    apis, way = apis_in(sighting.source, catalog), sighting.witness and sighting.witness.way
    telling = [name for name in reversed(apis) if not _COMMONPLACE.fullmatch(name)]
    promising = [x for x in telling if way not in (None, "plain") and _COPYING.search(x)]
    named = {name.rpartition(".")[2]: name for name in apis}
    of_a_namespace = (
        api.name for api in catalog.barred if api.family in ("layers", "utils", "callbacks")
    )
    public = {name.rpartition(".")[2]: name for name in (*of_a_namespace, *catalog.apis)} | named
    classes = [public[kind] for kind in ending.classes if kind in public]
    raising = [name for name in classes if not _COMMONPLACE.fullmatch(name)]
    functions = (each.function.rpartition(".")[2] for each in reversed(ending.error.frames))
    running = [*filter(None, map(named.get, functions)), *(x for x in classes[:1] if x in apis)]
    found = [finding.target, *promising, *raising, *running[:1], *telling, *running]
    entry_points = [name for name in apis if name.rpartition(".")[2] in ENTRY_POINTS][::-1]
    return list(dict.fromkeys(filter(None, found))) or entry_points or apis[-1:] or ["keras.Model"]


def _cannot_run(sighting: Sighting, side: Side) -> bool:
    result = sighting.results[side]
    is_elsewhere = is_foreign(sighting, side) and not is_alike(result.ending, sighting.ending)
    return side != sighting.side and (could_not_run(result) or is_elsewhere)


def _affected(sighting: Sighting) -> list[str]:
    def is_affected(side: Side, result: Tried) -> bool:
        is_there = result.ending and result.ending.line.line == sighting.ending.line.line
        return bool(is_there) and not _cannot_run(sighting, side)

    own = sighting.side
    sides = (x for x, y in sighting.results.items() if x.keras == own.keras and is_affected(x, y))
    return list(dict.fromkeys([own.backend, *(side.backend for side in sides)]))


def table(sighting: Sighting) -> dict[str, Result]:
    def row(side: Side, result: Tried) -> Result:
        if not result.ending:
            return Result(
                result="Its loss is not finite." if result.diverged else "The script passes."
            )
        if _cannot_run(sighting, side):
            return Result(result=f"It cannot run there: {result.ending.error.headline}")
        return Result.of(result.ending.error)

    plain = {x: y for x, y in sighting.results.items() if x.way == "plain"}
    return {named(side, sighting.side): row(side, result) for side, result in plain.items()}


def kind_of(sighting: Sighting) -> str:
    if sighting.ending.error.type == "Crash":
        return "crash"
    if sighting.witness and sighting.witness.way != "plain":
        return "roundtrip"
    return "wrong-value" if sighting.is_a_check else "backend-error"


def _check(sighting: Sighting) -> str:
    statement = statement_at(ast.parse(sighting.source), sighting.ending.line.line)
    return ast.unparse(getattr(statement, "test", statement or ast.Pass()))


def _title(sighting: Sighting, target: str, backends: list[str]) -> str:
    error = sighting.ending.error
    where = "all backends" if set(BUILT_IN) <= set(backends) else ", ".join(sorted(backends))
    # TensorFlow wraps the telling error in one that names a node of its graph.
    innermost = re.findall(r"(?m)^\w+Error: (.+)", error.message)[-1:] or [error.message]
    said = " ".join(re.sub(r"\{\{.*?\}\}", "", innermost[0]).split()).partition(". ")[0]
    inside = [f" in `{frame.function}`" for frame in telling_frames(error)[-1:]]
    verb, details = f"raises {error.type}", [f": {said.replace('`', '')}" if said else "", *inside]
    if sighting.is_a_check:
        is_a_sentence = re.fullmatch(r"[A-Za-z]+( [\w']+)+\.?", said)
        verb, details = "fails a check", [f": {said if is_a_sentence else _check(sighting)}"]
    elif error.type == "Crash":
        verb, details = "crashes the process", []
    forms = [f"[{where}] `{target}` {verb}{detail}" for detail in (*details, "")]
    return next((form for form in forms if len(form) <= MAX_LENGTH), forms[-1])


def _expected(sighting: Sighting) -> str:
    outcome = (
        f"That `{_check(sighting)}` holds" if sighting.is_a_check else "That the script ends well"
    )
    passing = [x for x, y in sighting.results.items() if x.way == "plain" and not y.ending]
    sides = [named(side, sighting.side) for side in passing]
    return f"{outcome}, as on {listed(sides)}." if sides else f"{outcome}."


def files_read(sighting: Sighting) -> list[str]:
    return sorted(Path(each).name for each in sighting.result.read)


def _notes(finding: ScriptFinding, done: Reduced) -> Iterator[str]:
    yield from (*finding.evidence, *finding.remarks)
    if done.needs_its_seed:
        yield "It fails under only some seeds, so the script sets one."
    if names := files_read(done.sighting):
        yield f"The failure needs these files, which the script reads: {listed(names)}."
    if not done.is_fixed_point:
        yield "Reducing was cut short, so a smaller script may exist."


def signature(sighting: Sighting, apis: list[str]) -> str:
    """A failed check says little by itself, so the APIs that it needs count too."""
    error = sighting.ending.error
    own = [sighting.statement, *sorted(apis)] if sighting.is_after_keras else []
    return " | ".join([SCRIPT, place(error), fingerprint(error), *own])


def repro_of(done: Reduced) -> str:
    sighting, folder = done.sighting, done.sighting.bench.script.path.resolve().parent
    tree, backend = ast.parse(sighting.source), Backend(sighting.side.backend)
    packages = {name.partition(".")[0] for name in imported(tree).values()}
    is_local = any(
        (folder / f"{x}{end}").exists() for x in packages for end in ("/__init__.py", ".py")
    )
    lines = [x for x in sighting.source.split("\n") if x not in ("import keras", "import os")]
    if done.needs_its_seed:
        seeding = ("import random", "import numpy", f"random.seed({sighting.seed})")
        lines = [*seeding, f"numpy.random.seed({sighting.seed})", *lines]
    body = "\n".join(lines)
    if ast.dump(ast.parse(tidy := wrapped(body, _WIDTH))) == ast.dump(ast.parse(body)):
        body = tidy  # A string of several lines may look like code that can be wrapped.
    folders, is_a_crash = [str(folder)] if is_local else [], kind_of(sighting) == "crash"
    return framed(body, backend.pinned_environment, folders, backend.device_check, is_a_crash)


def report_of(finding: ScriptFinding, done: Reduced, workers: Workers) -> Report:
    sighting = done.sighting
    error, kind, backends = sighting.ending.error, kind_of(sighting), _affected(sighting)
    targets, catalog = _targets(finding, sighting), workers.registry.catalog
    frames = [x for x in reversed(telling_frames(error)) if x.is_in_keras]
    suspects = {
        x.function: Suspect(file=x.file, function=x.function, line=x.line) for x in frames[::-1]
    }
    places = [suspects[name] for name in dict.fromkeys(x.function for x in frames)][:5]
    slug = re.sub(r"\W+", "-", re.sub(r"^keras\.(layers\.)?", "", targets[0]).lower())
    witness = sighting.witness
    report = Report(
        id=f"{slug[:60]}-{kind}-{hashlib.sha256(sighting.source.encode()).hexdigest()[:4]}",
        title=_title(sighting, targets[0], backends),
        kind=kind,
        target=targets[0],
        targets=targets,
        backends=backends,
        validity="valid" if finding.evidence else "unknown",
        found=datetime.now(UTC).isoformat(timespec="seconds"),
        actual=error.headline,
        expected=_expected(sighting),
        notes=list(_notes(finding, done)),
        site=str(places[0]) if places else None,
        suspects=places,
        test_file=file_for_tests(catalog[targets[0]]) if targets[0] in catalog else None,
        case={SCRIPT: "repro.py"},
        original={SCRIPT: sighting.bench.script.path.name},
        results=table(sighting),
        oracle=SCRIPT,
        symptom="value" if sighting.is_a_check else "error",
        witnesses=[witness.backend] if witness and witness.backend not in backends else [],
        signatures=[signature(sighting, targets)],
        environment=environment(workers, [sighting.side.backend]),
    )
    return anonymous(report)
