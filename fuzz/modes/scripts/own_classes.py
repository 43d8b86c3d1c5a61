"""Runs `check` on the classes that a script defines, with the script's own calls as examples."""

import ast
import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tape import SCRIPT_MODULE
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.judge import ExampleJudge
from kerasfuzz.fuzz.modes.scripts.rules import Violation
from kerasfuzz.fuzz.modes.scripts.survey import Sighting
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.recording.cases import CaseMaker
from kerasfuzz.fuzz.recording.running import Recording
from kerasfuzz.minimizer.source.syntax import DEFINITIONS, IMPORTS, calls, without_statement

_CONFIG_METHODS = ("get_config", "from_config")
_REBUILDING = ("load_model", "clone_model", "from_config", "deserialize", "pickle", "deepcopy")
_INFERRING = ("compute_output_shape", "compute_output_spec")
# The properties in which a class's own line can raise, beside the round trip.
_OF_RUNNING = ("runs", "shapes", "compiled", "short batch", "gradients")


def _definitions(source: str) -> str:
    """Return what can be imported without training anything, each line in its place."""
    for statement in ast.parse(source).body:
        is_constant = isinstance(statement, ast.Assign) and not calls(statement)
        if not (is_constant or isinstance(statement, (*IMPORTS, *DEFINITIONS))):
            source = without_statement(source, statement.lineno)
    return source


def _properties(sighting: Sighting, recording: Recording) -> set[str]:
    """Return those whose failure could be the script's. A class may have other faults too."""
    methods = {
        name
        for api in recording.apis.values()
        for name, at in api.sites.items()
        if not at.file.startswith("keras/")
    }
    wanted = set(_OF_RUNNING) if sighting.ending.origin == "script" else set()
    wanted = set() if sighting.is_after_keras else wanted
    wanted |= {"shapes"} if methods.intersection(_INFERRING) else set()
    is_rebuilt = any(word in sighting.source for word in _REBUILDING)
    return wanted | ({"save and load"} if is_rebuilt and methods & {*_CONFIG_METHODS} else set())


def _failures(
    workers: Workers, program: Program, module: UserModule, wanted: set[str]
) -> list[Failure]:
    catalog = workers.registry.catalog
    for form, _ in CaseMaker(workers.registry, catalog).forms(program):
        example = Call.at(form, form.calls[0], catalog)
        judge = ExampleJudge(workers, {example.target: example}, module)
        trial = judge.trial(example.alone(), workers.backends)
        if trial and trial.label.validity == "valid":
            return judge.failures(trial, [n for n, x in ORACLES.items() if x.property in wanted])
    return []


def _violation(failure: Failure, sighting: Sighting, module: UserModule) -> Violation | None:
    """Return one only if the failure is on a line of the class, and is what the script suffers."""
    sites, ending = failure.call.api.sites, sighting.ending
    if failure.oracle == "config":
        own = [failure.site, *map(sites.get, _CONFIG_METHODS)]
        own = [x for x in own if x and x.function.endswith(_CONFIG_METHODS)]
    elif failure.kind == "static-shape":
        own = list(map(sites.get, _INFERRING))
    else:
        frames = (x.frames[-1] for x in failure.errors if x.frames and x.type == ending.error.type)
        own = [frame for frame in frames if frame.line == ending.line.line]
    if not (site := next((x for x in own if x and x.file == f"{module.name}.py"), None)):
        return None
    is_main = module.name == SCRIPT_MODULE
    line = (
        sighting.bench.script.line(site.line) if is_main else replace(site, file=str(module.file))
    )
    found = f"{' '.join(failure.actual.split())[:200]}; expected: {failure.expected}"
    return Violation(
        line, f"{site.function} fails `{failure.category}` in `kerasfuzz check`: {found}"
    )


def _examples(recording: Recording) -> dict[str, Program]:
    programs = (entry.program for entry in reversed(recording.histories))
    return {x.target: x for x in programs if x and x.calls and x.target in recording.apis}


def _files(sighting: Sighting, names: list[str], folder: Path) -> Iterator[Path]:
    """Yield the script's definitions, and the modules beside it that it takes classes from."""
    (own := folder / f"{SCRIPT_MODULE}.py").write_text(_definitions(sighting.source), "utf-8")
    beside = sighting.bench.script.path.resolve().parent
    modules = (beside / f"{name.partition('.')[0]}.py" for name in names)
    yield from dict.fromkeys([*filter(Path.exists, modules), own])


def fault_of_own_class(sighting: Sighting, recording: Recording) -> Violation | None:
    if not ((examples := _examples(recording)) and (wanted := _properties(sighting, recording))):
        return None
    with tempfile.TemporaryDirectory(prefix="kerasfuzz-") as folder:
        files = list(map(str, _files(sighting, list(examples), Path(folder))))
        modules = {module.name: module for module in map(UserModule.parse, files)}
        setup = Setup(sighting.side.keras, tuple(files), preloads=True)
        with Workers(setup, [sighting.side.backend]) as workers, contextlib.suppress(InputError):
            for name, program in examples.items():
                if module := modules.get(name.partition(".")[0]):
                    failures = _failures(workers, program, module, wanted)
                    if violation := next(
                        filter(None, (_violation(x, sighting, module) for x in failures)), None
                    ):
                        return violation
    return None
