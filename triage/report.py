"""report.yaml: everything known about one finding."""

import hashlib
import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, ValidationError

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import DEADLY, Error, Validity
from kerasfuzz.corpus.formats import from_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.traits import Trait

FORMAT = 1
# The oracle of a finding whose repro is a reduced script, and the one key of its case.
SCRIPT = "script"
# A result must fit a cell of a table. The whole of it is in the report.
_LINE_LENGTH = 200

Status: TypeAlias = Literal["new", "filed", "ignored", "flaky", "fixed", "regressed"]
# A finding with one of these statuses wants the user's attention.
OPEN: tuple[Status, ...] = ("regressed", "new")
# Only a person gives it one of these.
MARKED: tuple[Status, ...] = ("filed", "ignored")
# These are of a whole finding. Every other field is of one case.
OF_THE_FINDING = (
    *("aliases", "hits", "status", "url", "reason", "marked", "merged"),
    *("test", "draft", "broken_by", "other_cases"),
)


def _trait(stored: object) -> object:
    return str(stored).partition(": ")[::2] if not isinstance(stored, Trait) else stored


# A report holds it as text, such as "data: nan".
_StoredTrait: TypeAlias = Annotated[Trait, BeforeValidator(_trait), PlainSerializer(str)]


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
    def text(self) -> str:
        return f"{self.error.type}: {self.error.message}" if self.error else self.result or ""

    @property
    def line(self) -> str:
        words = " ".join(self.text.split())
        return words if len(words) <= _LINE_LENGTH else f"{words[:_LINE_LENGTH]}..."


class Suspect(_Model):
    """A function that may hold the fault, and the line to look at first."""

    file: str
    function: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line} in {self.function}"


class Cause(_Model):
    """What tells a finding from others, and its mark. A baseline keeps only this much."""

    id: str
    title: str
    kind: str
    target: str
    backends: list[str]
    # True if the backends only disagree, and nothing says which of them is right.
    undecided: bool | None = None
    validity: Validity
    status: Status = "new"
    url: str | None = None
    reason: str | None = None
    # When `mark` was last used on it. Of two marks, the later holds.
    marked: str | None = None
    oracle: str = ""
    symptom: str = ""
    signatures: list[str]
    # The heading under which `check` or `diff` lists it.
    category: str | None = None
    # The traits that every failing variant of the case had.
    trigger: list[_StoredTrait] = []
    # True if the case was also seen to pass without each of them.
    trigger_tested: bool | None = None
    # The likeliest first.
    suspects: list[Suspect] = []
    # The finding's further cases. The other fields describe the one that leads.
    other_cases: Sequence[Self] = []

    @classmethod
    def checked(cls, data: Any, where: str = "") -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            first = error.errors()[0]
            key = f"{where}{'.'.join(map(str, first['loc']))}".strip(".")
            raise InputError(f"{key or 'report'}: {first['msg']}") from None

    @property
    def cases(self) -> list[Self]:
        return [self, *self.other_cases]

    def as_a_case(self) -> Self:
        """Return its leading case, less all that is said of the finding."""
        own = type(self).model_fields.keys() - set(OF_THE_FINDING)
        return self.model_construct(**{name: getattr(self, name) for name in own})

    def has_later_mark(self, other: "Cause") -> bool:
        """A mark that was typed into a file has no time, and counts as the earliest."""
        if self.marked or other.marked:
            return (self.marked or "") > (other.marked or "")
        return self.status in MARKED

    @property
    def family(self) -> str:
        """The name of the low-value family that it stands for, if any."""
        return next((x.split(" | ")[1] for x in self.signatures if x.startswith("family | ")), "")

    @property
    def is_death(self) -> bool:
        return self.kind in DEADLY

    @property
    def is_a_script(self) -> bool:
        return self.oracle == SCRIPT

    @property
    def is_family(self) -> bool:
        return bool(self.family)


class Report(Cause):
    format: int = FORMAT
    aliases: list[str] = []
    targets: list[str]
    # The rule that an invalid case breaks.
    rule: str = ""
    # For a flaky finding: the share of runs that showed it.
    rate: float | None = None
    hits: int = 1
    found: str = ""
    # The commit that `bisect` has found to break what worked before it.
    broken_by: str | None = None
    actual: str = ""
    expected: str = ""
    notes: list[str] = []
    # True until `issue` has found out what triggers it, and watched it run.
    unexplained: bool | None = None
    # The op that this case calls on its way, and that fails alone as the finding's cause.
    through: str | None = None
    site: str | None = None
    # Where Keras keeps the tests of `target`.
    test_file: str | None = None
    case: dict[str, Any]
    original: dict[str, Any]
    results: dict[str, Result]
    # The backends that must run beside those at fault to show it.
    witnesses: list[str] = []
    environment: dict[str, str]
    # The digest of issue.md as kerasfuzz wrote it. If the file differs, a person has edited it.
    draft: str = ""
    # The same for the regression test, once one is written.
    test: str | None = None
    # By the id of a finding that was merged into this one: what it said otherwise than this does.
    merged: dict[str, dict[str, Any]] | None = None

    @classmethod
    def from_data(cls, data: Any) -> Self:
        if isinstance(data, dict) and data.get("format") != FORMAT:
            raise InputError(
                f"format: this kerasfuzz reads format {FORMAT}, not {data.get('format')!r}"
            )
        return cls.checked(data)

    def to_data(self) -> dict[str, Any]:
        data = {"format": self.format} | self.model_dump(exclude_none=True, exclude={"other_cases"})
        data |= {"case": self.case, "original": self.original}  # Their nulls are values.
        others = [each.to_data() for each in self.other_cases]
        of_cases = [{k: v for k, v in each.items() if k not in OF_THE_FINDING} for each in others]
        return data | ({"other_cases": of_cases} if others else {})

    @property
    def minimized(self) -> Program:
        return from_data(self.case)

    def affects(self, backend: str) -> str:
        """Return the word for a table. One that is not at fault may still raise."""
        if backend in self.backends:
            return "unknown" if self.undecided else "yes"
        if not (error := self.results[backend].error):
            return "no"
        is_a_refusal = self.validity == "invalid" and error.type.lower() not in DEADLY
        return "refuses it" if is_a_refusal else "fails otherwise"

    @property
    def script_name(self) -> str:
        """The file that holds its script while another case leads."""
        own = self.actual if self.is_a_script else self.case
        text = json.dumps([own, self.kind, self.oracle, sorted(self.backends)], default=str)
        return f"case-{hashlib.sha256(text.encode()).hexdigest()[:8]}.py"

    @property
    def cause(self) -> Cause:
        fields = {name: getattr(self, name) for name in Cause.model_fields}
        others = [each.cause for each in self.other_cases]
        return Cause.checked(fields | {"suspects": self.suspects[:1], "other_cases": others})
