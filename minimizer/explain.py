"""Varies each part of a minimal case, and says which parts the failure depends on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from corpus.data import resized
from corpus.script import expression
from corpus.values import (
    Address,
    Case,
    Tensor,
    Value,
    dotted,
    drop,
    map_tensors,
    put,
    tensors,
    walk,
)
from minimizer.passes import with_size_on_axis

# Whether a variant still fails, or None if it cannot be compared, being invalid for instance.
Fails: TypeAlias = Callable[[Case], bool | None]
# Other values worth trying for the argument at an address.
Alternatives: TypeAlias = Callable[[Address], Iterable[Value]]

_SIZES = (1, 2, 3, 4, 5)


@dataclass
class Explanation:
    notes: list[str] = field(default_factory=list)
    # The variants that failed too. What they all have in common is what triggers the failure.
    failing: list[Case] = field(default_factory=list)


def _listed(words: Iterable[object]) -> str:
    *rest, last = map(str, words)
    return f"{', '.join(rest)} and {last}" if rest else last


def _name(address: Address) -> str:
    return dotted(address[1:] if address[0] in ("init", "call") else address)


def _arguments(case: Case, fails: Fails, alternatives: Alternatives) -> Iterator[str]:
    for address, value in walk(case):
        if len(address) != 2 or address[0] in ("then", "chain"):
            continue
        shown = _name(address) if tensors(value) else f"{_name(address)}={expression(value)}"
        others = {} if tensors(value) else {expression(x): x for x in alternatives(address)}
        others.pop("" if tensors(value) else expression(value), None)
        verdicts = {text: fails(put(case, address, other)) for text, other in others.items()}
        failing = [f"`{text}`" for text, verdict in verdicts.items() if verdict]
        passing = [f"`{text}`" for text, verdict in verdicts.items() if verdict is False]
        if fails(drop(case, address)) is False:
            passing.insert(0, "the default")
        if passing:
            also = f" and with {_listed(failing)}" if failing else ""
            yield f"Fails with `{shown}`{also}, but not with {_listed(passing)}."


def _sizes(case: Case, fails: Fails) -> Iterator[str]:
    said = set()
    for address, tensor in tensors(case).items():
        for axis, size in enumerate(tensor.shape):
            verdicts: dict[int, bool | None] = {size: True}
            for new in (n for n in _SIZES if n != size):
                shape = (*tensor.shape[:axis], new, *tensor.shape[axis + 1 :])
                verdicts[new] = fails(put(case, address, resized(tensor, shape)))
                if verdicts[new] is None and (axis, size) not in said:
                    verdicts[new] = fails(with_size_on_axis(case, axis, size, new))
            said.add((axis, size))
            if passing := sorted(n for n, verdict in verdicts.items() if verdict is False):
                failing = sorted(n for n, verdict in verdicts.items() if verdict)
                yield (
                    f"Axis {axis} of `{_name(address)}` fails at size {_listed(failing)},"
                    f" but not at {_listed(passing)}."
                )


def _data(case: Case, fails: Fails) -> Iterator[str]:
    def plain(_: Address, tensor: Tensor) -> Tensor:
        return replace(tensor, values=None, fill=None) if tensor.is_float else tensor

    if fails(map_tensors(case, plain)) is False:
        yield "The values matter: distinct ones between 0.1 and 0.9 do not show it."
    for address, tensor in tensors(case).items():
        if tensor.dtype in ("float32", "bool", "string"):
            continue
        if fails(put(case, address, replace(tensor, dtype="float32"))) is False:
            yield f"Fails with `{_name(address)}` of dtype {tensor.dtype}, but not float32."
    if any(tensor.static for tensor in tensors(case).values()):
        yield "Fails only when the symbolic call has a size of None."


def explain(
    case: Case, fails: Fails, alternatives: Alternatives = lambda address: ()
) -> Explanation:
    explanation = Explanation()

    def recording(variant: Case) -> bool | None:
        if verdict := fails(variant):
            explanation.failing.append(variant)
        return verdict

    explanation.notes += _arguments(case, recording, alternatives)
    explanation.notes += _data(case, recording)
    explanation.notes += _sizes(case, recording)
    return explanation
