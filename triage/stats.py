"""The parts of stats.json that the HTML page shows. A folder that had no run has none of them."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, ValidationError

from kerasfuzz.corpus.errors import InputError

# Of one valid call on one backend. The worst first.
VERDICTS = WRONG, ERROR, LACKING, PASS = "wrong", "error", "not implemented", "pass"


class Run(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    started: str = ""
    seconds: NonNegativeFloat = 0
    probes: int = 0
    checks: int = 0
    failures: int = 0
    edges: NonNegativeInt = 0
    corpus: int = 0


class Stats(Run):
    """The last run, and a line for each of all the runs."""

    # The findings that the last run added, with the second at which each was filed.
    new: dict[str, NonNegativeFloat] = {}
    # (second, edges, new findings)
    timeline: list[tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt]] = []
    # Valid cases, by target, backend and verdict.
    conformance: dict[str, dict[str, dict[str, int]]] = {}
    # How many APIs it was aimed at, and those of which it checked no case.
    targets: NonNegativeInt = 0
    untested: list[str] = []
    runs: list[Run] = []

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(": ".join(map(str, [path, *first["loc"], first["msg"]]))) from None
