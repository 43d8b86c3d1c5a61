"""Makes the report of a minimized failure: its id, its title and its likely place in the source."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from corpus.calls import Call
from corpus.failure import Failure
from corpus.formats import canonical, to_data
from corpus.program import Program
from corpus.script import expression
from corpus.values import tensors
from triage.report import Report, Result
from triage.signatures import family, shared_frame, signatures, telling_frames

_SYMPTOMS = {
    "crash": "crashes the process",
    "hang": "hangs",
    "wrong-value": "returns wrong values",
    "wrong-value shape": "returns the wrong shape",
    "wrong-value dtype": "returns another dtype than other backends",
    "wrong-value structure": "returns the wrong number of outputs",
    "wrong-value not finite": "is wrong about NaN or infinity",
    "wrong-value overflow": "overflows where the true result is finite",
    "wrong-value input overwritten": "overwrites its input",
    "wrong-value mask dropped": "drops the mask",
    "wrong-gradient": "has a wrong gradient",
    "wrong-gradient not finite": "has a gradient that is not finite",
    "wrong-gradient error": "fails in the backward pass",
    "roundtrip": "changes after {how}",
    "roundtrip error": "does not survive {how}",
    "backend-error": "raises {error} on valid input",
    "compiled": "gives another result {how}",
    "compiled error": "fails {how}",
    "batch": "depends on the batch size",
    "batch error": "fails on a batch of another size",
    "static-shape": "has a wrong symbolic output shape",
    "static-dtype": "has a wrong symbolic output dtype",
    "accepted-invalid": "accepts invalid input ({rule})",
    "leak": "dies in a raw {error} on invalid input ({rule})",
}
_HOW = {
    "config": "get_config and from_config",
    "saved_model": "saving and loading",
    "functional_model": "in a Functional model",
    "graph": "in a graph",
    "jit": "under jit",
}
_CIRCUMSTANCES = {
    "tensor: unknown size": "a size of None",
    "keras_mask: given": "a carried mask",
    "then: given": "a second call",
    "data: nan": "NaN input",
    "data: infinite": "infinite input",
}
_MAX_CIRCUMSTANCES = 3


def _circumstances(call: Call, trigger: set[str]) -> list[str]:
    words = [
        f"`{name}`" if tensors(value) else f"`{name}={expression(value)[:40]}`"
        for name, value in (call.settings | call.arguments).items()
        if any(
            trait.startswith(f"{name}: ")
            for trait in trigger
            if trait != f"{name}: sequence" or not tensors(value)
        )
        and (name != "dtype" or "dtype: given" in trigger)
    ]
    if any(trait.startswith("dtype: ") for trait in trigger) and "dtype: given" not in trigger:
        # Whole numbers after the first tensor are indices or labels, and nothing unusual.
        dtypes = [x.dtype for at, x in tensors(call).items() if "mask" not in str(at)]
        odd = [d for i, d in enumerate(dtypes) if d != "float32" and (d != "int32" or not i)]
        odd.sort(key=lambda dtype: "float" not in dtype)
        words += [f"{dtype} input" for dtype in odd[:1]]
    return words + [text for trait, text in _CIRCUMSTANCES.items() if trait in trigger]


def title(failure: Failure, trigger: Iterable[str] = ()) -> str:
    template = _SYMPTOMS.get(f"{failure.kind} {failure.symptom}") or _SYMPTOMS[failure.kind]
    error = next((e.type for e in failure.errors if e.headline == failure.actual), "error")
    symptom = template.format(
        how=_HOW.get(failure.oracle, "in a model"), error=error, rule=failure.label.in_words
    )
    words = _circumstances(failure.call, set(trigger))[:_MAX_CIRCUMSTANCES]
    detail = f" with {' and '.join(words)}" if words and failure.label.validity != "invalid" else ""
    return f"`{failure.target}` {symptom}{detail}"


def _identifier(failure: Failure) -> str:
    name = family(failure) or failure.target.removeprefix("keras.").removeprefix("layers.")
    slug = re.sub(r"[^a-z0-9_]+", "-", name.lower().removeprefix("a ").removeprefix("an ")).strip(
        "-"
    )
    mark = hashlib.sha256(f"{canonical(failure.program)}{failure.backends}".encode()).hexdigest()[
        :4
    ]
    return f"{slug[:60]}-{failure.kind}-{mark}"


def _site(failure: Failure) -> str | None:
    errors = [error for error in failure.errors if error.frames]
    site = failure.site
    if errors:
        site = (shared_frame(errors) if len(errors) > 1 else None) or telling_frames(errors[0])[-1]
    return str(failure.place or site or "") or None


def report_of(
    failure: Failure,
    original: Program,
    trigger: Iterable[str],
    notes: Iterable[str],
    environment: dict[str, str],
) -> Report:
    trigger = sorted(trigger)
    is_everywhere = len(failure.backends) == len(failure.results) > 1
    where = "all backends" if is_everywhere else ", ".join(failure.backends)
    folded = f"; one of a family: {name}" if (name := family(failure)) else ""
    return Report(
        id=_identifier(failure),
        title=f"[{where}] {title(failure, trigger)}{folded}",
        kind=failure.kind,
        target=failure.target,
        targets=[failure.target],
        backends=list(failure.backends),
        validity=failure.label.validity,
        rule=failure.label.rule,
        found=datetime.now(UTC).isoformat(timespec="seconds"),
        actual=failure.actual,
        expected=failure.expected,
        notes=[*failure.notes, *notes],
        site=_site(failure),
        case=to_data(failure.program),
        original=to_data(original),
        results={backend: Result.of(result) for backend, result in failure.results.items()},
        oracle=failure.oracle,
        symptom=failure.symptom,
        witnesses=list(failure.witnesses),
        signatures=signatures(failure),
        category=failure.category or None,
        trigger=trigger,
        environment=environment,
    )
