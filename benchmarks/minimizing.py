"""Blows up real findings with larger shapes and extra arguments, and minimizes them again.

python -m benchmarks.minimizing [--count 30] [--seed 0]
"""

import random
import statistics
import time
from pathlib import Path

import typer

from corpus.calls import Call, with_call_changed
from corpus.failure import Failure
from corpus.formats import canonical
from corpus.store import case_files
from corpus.validation import validated
from corpus.values import tensors
from corpus.yaml_form import read_case
from fuzz.declaration.target import Target
from fuzz.engine.investigation import investigate
from fuzz.engine.judge import Judge
from fuzz.engine.reproducer import Reproducer
from fuzz.executor.backends import installed_built_ins
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial
from triage.grouping import same_cause

REGRESSIONS = Path(__file__).parents[1] / "corpus" / "regressions"
_TRIES, _CHANGES = 40, 6


def _bulk(case: Call) -> int:
    return len(case.arguments) + sum(tensor.size for tensor in tensors(case).values())


def _larger(case: Call, target: Target, rng: random.Random) -> Call | None:
    absent = [
        n for n, domain in target.domains.items() if domain.chance and n not in case.arguments
    ]
    if absent and rng.random() < 0.5:
        return target.repair(case, rng, fresh=[rng.choice(absent)], pinned=case.arguments)
    sizes = target.context(case).sizes
    for name in rng.sample(sorted(sizes), min(len(sizes), 2)):
        old = sizes[name]
        is_run = isinstance(old, tuple)
        sizes[name] = (
            tuple(n + rng.randint(1, 3) for n in old) if is_run else old + rng.randint(1, 3)
        )
    return target.repair(case, rng, sizes=sizes)


def blown_up(workers: Workers, failure: Failure, rng: random.Random) -> Failure:
    """Keep each enlargement under which the same backends fail in the same way."""
    reproducer, changes = Reproducer(Judge(workers), failure), 0
    for _ in range(_TRIES if failure.program.is_one_api else 0):
        call, program = (
            _larger(failure.call, workers.registry[failure.target], rng),
            failure.program,
        )
        if changes < _CHANGES and call and _bulk(call) > _bulk(failure.call):
            larger = with_call_changed(program, program.calls[0], call)
            found = reproducer.find(larger, workers.backends)
            if found and found.backends == failure.backends:
                failure, changes = found, changes + 1
    return failure


def main(count: int = 30, seed: int = 0) -> None:
    rng, rows = random.Random(seed), list[tuple[bool, bool, float]]()
    paths = [path for path in case_files(REGRESSIONS) if not path.name.startswith("public-")]
    with Workers(Setup(preloads=True), installed_built_ins()) as workers:
        for path in rng.sample(paths, len(paths)):
            program = validated(read_case(path), workers.registry.catalog)
            failures = check(Trial(workers, program, workers.backends))
            if len(rows) == count or not failures:
                continue
            before = investigate(Judge(workers), min(failures, key=lambda each: each.rank))
            large = blown_up(workers, before.failure, rng)
            if large is before.failure:  # Nothing could be added to it.
                continue
            started = time.monotonic()
            after = investigate(Judge(workers), large)
            is_same = canonical(after.failure.program) == canonical(before.failure.program)
            rows.append(
                (is_same, same_cause(before.report, after.report), time.monotonic() - started)
            )
            sizes = " > ".join(str(_bulk(x.call)) for x in (before.failure, large, after.failure))
            print(f"{path.stem:50} {large.kind:16} {sizes:14} same: {is_same}, {rows[-1][2]:.1f} s")
    same_minimum, same_bug, seconds = zip(*rows, strict=True)
    print(f"\nOf {len(rows)}: {sum(same_minimum)} same minima, {sum(same_bug)} same bugs.")
    print(f"The median takes {statistics.median(seconds):.1f} s.")


if __name__ == "__main__":
    typer.run(main)
