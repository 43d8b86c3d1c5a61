"""How many generated cases that are labelled valid really run on some backend.

python -m benchmarks.validity [--cases 10] [--keras VERSION]
"""

import random
from concurrent.futures import ThreadPoolExecutor

import typer

from corpus.failure import Error
from fuzz.backends import installed_built_ins
from fuzz.cli.options import cores
from fuzz.lab.lab import Lab
from fuzz.oracles.trial import Trial
from fuzz.protocol import Setup


def outcomes(lab: Lab, name: str, count: int) -> list[Error | None]:
    """Return, for each of `count` valid cases, the first backend's error if all of them fail."""
    target, rng = lab.registry[name], random.Random(name)
    drawn = (target.generate(rng) for _ in range(4 * count))
    valid = [case for case in drawn if case and target.label(case).validity == "valid"][:count]
    trials = [Trial(lab, case, lab.backends) for case in valid]
    return [
        trial.plain(lab.backends[0]).error
        if all(trial.plain(each).error for each in lab.backends)
        else None
        for trial in trials
    ]


def main(cases: int = 10, keras: str | None = None) -> None:
    setup = Setup(keras, preloads=True)
    with Lab(setup, installed_built_ins()) as lab, ThreadPoolExecutor(cores()) as threads:
        names = lab.registry.select()
        results = list(threads.map(lambda name: outcomes(lab, name, cases), names))
    for name, each in zip(names, results, strict=True):
        if errors := list(filter(None, each)):
            print(f"{name}: {len(errors)} of {len(each)} fail, as with {errors[0].headline[:150]}")
    ran, total = sum(each.count(None) for each in results), sum(map(len, results))
    print(f"\n{ran} of {total} valid cases ({ran / total:.1%}) ran, from {len(names)} targets.")


if __name__ == "__main__":
    typer.run(main)
