"""report.yaml: everything known about one finding."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError

from corpus.errors import InputError
from corpus.failure import KINDS, Error, Validity
from corpus.formats import from_data
from corpus.program import Program

FORMAT = 1
# A result must fit a cell of a table. The whole of it is in the report.
_LINE_LENGTH = 200

Status: TypeAlias = Literal["new", "filed", "ignored", "flaky", "fixed", "regressed"]
# A finding with one of these statuses wants the user's attention.
OPEN: tuple[Status, ...] = ("regressed", "new")


class _Model(BaseModel):
    # Keys that a person, or a later release, has added are kept.
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class ErrorRecord(_Model):
    type: str
    message: str
    traceback: str


class Result(_Model):
    """What one backend gave: an error, or else a line about its result."""

    error: ErrorRecord | None = None
    stage: str | None = None
    result: str | None = None

    @classmethod
    def of(cls, result: Error | str) -> Self:
        if isinstance(result, str):
            return cls(result=result)
        record = ErrorRecord(type=result.type, message=result.message, traceback=result.traceback)
        return cls(error=record, stage=result.stage)

    @property
    def line(self) -> str:
        text = f"{self.error.type}: {self.error.message}" if self.error else self.result or ""
        words = " ".join(text.split())
        return words if len(words) <= _LINE_LENGTH else f"{words[:_LINE_LENGTH]}..."


class Report(_Model):
    format: int = FORMAT
    id: str
    aliases: list[str] = []
    title: str
    kind: str
    target: str
    targets: list[str]
    backends: list[str]
    # True if the backends only disagree, and nothing says which of them is right.
    undecided: bool | None = None
    validity: Validity
    # The rule that an invalid case breaks.
    rule: str = ""
    status: Status = "new"
    url: str | None = None
    reason: str | None = None
    # For a flaky finding: the share of runs that showed it.
    rate: float | None = None
    hits: int = 1
    found: str = ""
    actual: str = ""
    expected: str = ""
    notes: list[str] = []
    site: str | None = None
    case: dict[str, Any]
    original: dict[str, Any]
    results: dict[str, Result]
    oracle: str = ""
    symptom: str = ""
    # The backends that must run beside those at fault to show it.
    witnesses: list[str] = []
    signatures: list[str]
    # The heading under which `check` or `diff` lists it.
    category: str | None = None
    # The traits that every failing variant of the case had.
    trigger: list[str] = []
    environment: dict[str, str]
    # The digest of issue.md as kerasfuzz wrote it. If the file differs, a person has edited it.
    draft: str = ""

    @classmethod
    def from_data(cls, data: Any) -> Self:
        if isinstance(data, dict) and data.get("format") != FORMAT:
            raise InputError(
                f"format: this kerasfuzz reads format {FORMAT}, not {data.get('format')!r}"
            )
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(
                f"{'.'.join(map(str, first['loc'])) or 'report'}: {first['msg']}"
            ) from None

    def to_data(self) -> dict[str, Any]:
        data = self.model_dump(exclude_none=True)
        return data | {"case": self.case, "original": self.original}  # Their nulls are values.

    @property
    def minimized(self) -> Program:
        return from_data(self.case)

    @property
    def family(self) -> str:
        """The name of the low-value family that it stands for, if any."""
        return next((x.split(" | ")[1] for x in self.signatures if x.startswith("family | ")), "")

    @property
    def is_family(self) -> bool:
        return bool(self.family)

    @property
    def merit(self) -> tuple[int, ...]:
        """By kind. Within a kind, plain input outranks odd dtypes and data."""
        kind = KINDS.index(self.kind) if self.kind in KINDS else len(KINDS)
        is_odd = any(x.startswith(("dtype", "data: nan", "data: infinite")) for x in self.trigger)
        return self.is_family, kind, is_odd, len(self.trigger)

    @property
    def rank(self) -> tuple[Any, ...]:
        return self.status not in OPEN, *self.merit, self.id

    def outranks(self, other: "Report") -> bool:
        """Say whether its case shows their one cause better. It must fail, and do so every time."""
        return self.status != "fixed" and self.rate is None and self.merit < other.merit
