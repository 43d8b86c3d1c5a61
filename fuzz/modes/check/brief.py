"""A case in one line."""

from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.values import Tensor, Value, tensors


def _briefly(value: Value) -> str:
    if isinstance(value, list) and tensors(value):
        return f"[{', '.join(map(_briefly, value))}]"
    if isinstance(value, dict) and tensors(value):
        return f"{{{', '.join(f'{key!r}: {_briefly(x)}' for key, x in value.items())}}}"
    if not isinstance(value, Tensor):
        return expression(value)
    sizes = ", ".join(map(str, value.symbolic_shape))
    notes = [value.fill, "masked" if value.keras_mask else None]
    return " ".join([*filter(None, notes), f"{value.dtype}[{sizes}]"])


def in_brief(program: Program) -> str:
    """Return the calls of one object in a line, such as `Gate(units=4)(x=float32[2, 5, 8])`."""
    steps = program.forward.calls
    calls = (", ".join(f"{n}={_briefly(x)}" for n, x in step.args.items()) for step in steps)
    init = program.by_name[steps[0].receiver].args
    given = ", ".join(f"{name}={_briefly(x)}" for name, x in init.items())
    instance = f"{program.target.rpartition('.')[2]}({given})"
    return instance + ", then ".join(f"({call})" for call in calls)
