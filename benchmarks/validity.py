"""How many generated cases that are labelled valid really run on some backend.

python -m benchmarks.validity [--cases 10] [--keras VERSION]
"""

import random
from concurrent.futures import ThreadPoolExecutor

import typer

from corpus.failure import Error
from fuzz.executor.backends import installed_built_ins
from fuzz.executor.protocol import Setup
from fuzz.executor.resources import default_jobs
from fuzz.executor.workers import Workers
from fuzz.oracles.trial import Trial


def outcomes(workers: Workers, name: str, count: int) -> list[Error | None]:
    """Return, for each of `count` valid cases, the first backend's error if all of them fail."""
    target, rng = workers.registry[name], random.Random(name)
    drawn = (target.generate(rng) for _ in range(4 * count))
    valid = [case for case in drawn if case and target.label(case).validity == "valid"][:count]
    trials = [Trial(workers, case.alone(), workers.backends) for case in valid]
    return [
        trial.plain(workers.backends[0]).error
        if all(trial.plain(each).error for each in workers.backends)
        else None
        for trial in trials
    ]


def main(cases: int = 10, keras: str | None = None) -> None:
    setup = Setup(keras, preloads=True)
    with (
        Workers(setup, installed_built_ins()) as workers,
        ThreadPoolExecutor(default_jobs()) as threads,
    ):
        names = workers.registry.select()
        results = list(threads.map(lambda name: outcomes(workers, name, cases), names))
    for name, each in zip(names, results, strict=True):
        if errors := list(filter(None, each)):
            print(f"{name}: {len(errors)} of {len(each)} fail, as with {errors[0].headline[:150]}")
    ran, total = sum(each.count(None) for each in results), sum(map(len, results))
    print(f"\n{ran} of {total} valid cases ({ran / total:.1%}) ran, from {len(names)} targets.")


if __name__ == "__main__":
    typer.run(main)
