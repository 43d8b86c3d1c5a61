"""Runs a script on every side, to learn where it fails and where it is known to pass."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.fuzz.executor.attempts import Result, Way
from kerasfuzz.fuzz.executor.tape import Ending
from kerasfuzz.fuzz.modes.scripts.bench import Bench, Side
from kerasfuzz.fuzz.oracles.expected import is_unsupported
from kerasfuzz.fuzz.recording.running import Recording
from kerasfuzz.minimizer.source.syntax import skeleton, statement_at, without_statement
from kerasfuzz.triage.environment import is_an_obstacle
from kerasfuzz.triage.signatures import fingerprint, place

# How many seeds may be tried for a failure that needs luck.
_SEEDS = 8
# A check can pass by luck too, so it must do so under each of these to have a witness.
OTHER_SEEDS = (101, 102, 103)
# The statements that a try may have to do without, such as one that starts a program.
_MOST_LEFT_OUT = 8
# The first run has made or removed the file.
_AFTER_THE_FIRST_RUN = ("FileExistsError", "FileNotFoundError")
_LOADING = ("load_model", "load_weights")


def is_alike(one: Ending | None, other: Ending | None) -> bool:
    """Compare the type, the place and the fingerprint of the message."""
    if not (one and other):
        return False
    mine, theirs = ((x.origin, place(x.error), fingerprint(x.error)) for x in (one, other))
    return mine == theirs


def statement_of(ending: Ending, source: str, bench: Bench) -> str:
    """Return the skeleton of the script's statement that failed."""
    line = ending.line.line if bench.script.holds(ending.line) else 0
    return skeleton(statement_at(ast.parse(source), line))


def could_not_run(result: Result) -> bool:
    error = result.ending and result.ending.error
    return bool(error and (is_unsupported(error) or is_an_obstacle(error) or error.type == "Hang"))


@dataclass(frozen=True)
class Sighting:
    """A failure of the script, and how the script ends elsewhere."""

    bench: Bench
    # As it is tried.
    source: str
    side: Side
    results: dict[Side, Result]
    seed: int = 0
    # False if only the first run has failed so.
    repeats: bool = True
    witness: Side | None = None

    @property
    def result(self) -> Result:
        return self.results[self.side]

    @property
    def ending(self) -> Ending:
        assert self.result.ending
        return self.result.ending

    @property
    def statement(self) -> str:
        return statement_of(self.ending, self.source, self.bench)

    @property
    def is_after_keras(self) -> bool:
        """Whether the script's own code fails on what Keras has returned."""
        return self.ending.origin == "script" and not self.ending.error.frames

    @property
    def is_a_check(self) -> bool:
        is_raised = self.ending.error.type in ("AssertionError", "SystemExit")
        return self.is_after_keras and (is_raised or self.statement.startswith("raise "))


def own_side(bench: Bench, recording: Recording) -> Side:
    backends = bench.workers.backends
    own = (each for each in backends if Backend(each).name == recording.backend)
    return Side(next(own, backends[0]), bench.workers.setup.keras)


def _fails_as_it_did(result: Result, recording: Recording) -> bool:
    if recording.ending:
        return is_alike(result.ending, recording.ending)
    kind = result.ending.error.type if result.ending else ""
    return kind == ("Crash" if recording.status < 0 else "SystemExit" if recording.status else "")


def _repeated(bench: Bench, side: Side, recording: Recording) -> Sighting:
    """Find a source and a seed with which a try ends as the first run did."""
    source, seed = bench.script.source, 0
    for _ in range(_SEEDS + _MOST_LEFT_OUT):
        result = bench.run(source, side, seed)
        if _fails_as_it_did(result, recording):
            return Sighting(bench, source, side, {side: result}, seed)
        ending = result.ending
        is_hindered = ending and (result.was_refused or ending.error.type in _AFTER_THE_FIRST_RUN)
        if is_hindered and ending and bench.script.holds(ending.line):
            source = without_statement(source, ending.line.line)
        elif (seed := seed + 1) == _SEEDS or not recording.status or could_not_run(result):
            break
    first = Result(recording.ending or (recording.status and recording.death) or None)
    return Sighting(bench, bench.script.source, side, {side: first}, repeats=False)


def other_sides(bench: Bench, side: Side) -> list[Side]:
    """With `--keras`, the installed release is one more."""
    sides = [replace(side, backend=each) for each in by_cost(bench.workers.backends)]
    sides += [replace(side, keras=each) for each in (None, bench.workers.setup.keras)]
    return [each for each in dict.fromkeys(sides) if each != side]


def is_foreign(sighting: Sighting, side: Side) -> bool:
    """Say whether the script uses a library of another backend than this side's."""
    return side.backend != sighting.side.backend and bool(sighting.bench.script.libraries)


def failing_elsewhere(sighting: Sighting) -> Iterator[Sighting]:
    """A script that is written for one backend, or is not portable, may well fail on another."""
    for side, result in sighting.results.items():
        is_telling = not (could_not_run(result) or is_foreign(sighting, side))
        if (result.ending or result.diverged) and is_telling:
            other = replace(sighting, side=side)
            if result.diverged or other.is_a_check or other.ending.origin != "script":
                yield other


def _is_a_witness(sighting: Sighting, side: Side) -> bool:
    bench, result = sighting.bench, sighting.results[side]
    # It passes there because it is written for that backend.
    is_at_home = side.backend != sighting.side.backend and side.backend in bench.script.libraries
    if result.ending or is_at_home or (result.diverged and not sighting.result.diverged):
        return False
    return not sighting.is_a_check or all(
        bench.run(sighting.source, sighting.side, seed).ending
        and not bench.run(sighting.source, side, seed).ending
        for seed in OTHER_SEEDS[:2]
    )


def _promises_in(sighting: Sighting) -> Iterator[Way]:
    if any(word in sighting.source for word in _LOADING):
        yield "perfect files"
    if "clone_model" in sighting.source and not sighting.is_after_keras:  # Its weights are new.
        yield "perfect clones"


def with_a_witness(sighting: Sighting) -> Sighting:
    if not sighting.repeats:
        return sighting
    witnesses = (side for side in sighting.results if _is_a_witness(sighting, side))
    if witness := next(witnesses, None):
        return replace(sighting, witness=witness)
    for side in (replace(sighting.side, way=way) for way in _promises_in(sighting)):
        result = sighting.bench.run(sighting.source, side, sighting.seed)
        tried = replace(sighting, results=sighting.results | {side: result})
        if _is_a_witness(tried, side):
            return replace(tried, witness=side)
    return sighting


def on_every_side(sighting: Sighting) -> Sighting:
    bench, own = sighting.bench, sighting.side
    others = bench.run_on_each(sighting.source, other_sides(bench, own), sighting.seed)
    return replace(sighting, results={own: sighting.result} | others)


def survey(bench: Bench, recording: Recording) -> Sighting:
    """Its side is one on which the script fails, if there is any: the script's own, if that is."""
    sighting = on_every_side(_repeated(bench, own_side(bench, recording), recording))
    if sighting.repeats and not (sighting.result.ending or sighting.result.diverged):
        sighting = next(failing_elsewhere(sighting), sighting)
    return with_a_witness(sighting) if sighting.result.ending else sighting
