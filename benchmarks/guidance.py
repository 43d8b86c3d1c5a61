"""What coverage is worth on models: campaigns with it and with `--no-guidance`, all else equal.

python -m benchmarks.guidance [--executions 10000] [--seeds 3]
"""

import tempfile
from pathlib import Path

import typer

from benchmarks.campaigns import repeated, run_campaign, stats

_TARGETS = ("keras.Model.fit", "keras.Model.evaluate", "keras.saving.load_model")
_ARMS = {"guided": [], "blind": ["--no-guidance"]}


def main(executions: int = 10_000, seeds: int = 3) -> None:
    options = ["--backend", "torch", "--against", "numpy", "--jobs", "1", "--no-seeds"]
    options += ["--executions", str(executions), *repeated("--target", _TARGETS)]
    print("| seed | search | edges | probes | checks | CPU-seconds |\n|---|---|---|---|---|---|")
    for seed in range(1, seeds + 1):
        for arm, own in _ARMS.items():
            with tempfile.TemporaryDirectory(prefix="kerasfuzz-bench-") as folder:
                run_campaign(out := Path(folder, "out"), *options, "--seed", str(seed), *own)
                row = (
                    seed,
                    arm,
                    *(stats(out)[key] for key in ("edges", "probes", "checks", "cpu_seconds")),
                )
                print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
