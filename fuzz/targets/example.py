"""Infers a declaration for the user's own class from one example call."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from kerasfuzz.corpus.api import Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import INTEGERS, array
from kerasfuzz.corpus.failure import Error, Failure, Label
from kerasfuzz.corpus.scaling import rebatched
from kerasfuzz.corpus.values import Address, Tensor, Value, map_tensors, tensors, walk
from kerasfuzz.fuzz.declaration import (
    BOOL,
    Anything,
    Axis,
    Domain,
    Either,
    Indices,
    Many,
    OneOf,
    Range,
    T,
)
from kerasfuzz.fuzz.declaration.record import Record
from kerasfuzz.fuzz.declaration.target import USER_CODE, Target
from kerasfuzz.fuzz.targets.guessing import any_text, hinted, like
from kerasfuzz.fuzz.targets.registry import Registry
from kerasfuzz.fuzz.targets.vocabulary import shared_domain

# None of these is a free size, since the user's code may need to know any size but the batch's.
_LETTERS = "CDEFGHIJKLMNOPQ"
# Changing one of these changes what the input means, or what is asked of the code.
_NEVER_VARIED = ("name", "dtype", "data_format", "trainable")
_BATCHED = ("layer", "loss", "metric", "activation")
# By the function that raises: Keras refuses the class there, whatever its input, and the fix.
REFUSALS_OF_A_CLASS = {
    "Tracker.add_to_store": "Make weights and sublayers in `__init__` or `build`, not in `call`.",
    "Layer._check_super_called": "Call `super().__init__(**kwargs)` first.",
}
# A schedule must take any step that a training reaches.
LAST_STEP = 1_000_000


def is_of_the_class(error: Error | None) -> bool:
    return bool(error and error.frames and error.frames[-1].function in REFUSALS_OF_A_CLASS)


def batch_size(call: Call) -> int:
    return next((x.shape[0] for x in tensors(call.args).values() if x.rank), 0)


def with_batch_size(call: Call, size: int) -> Call:
    return replace(call, args=rebatched(call.args, batch_size(call), size))


def numbers(call: Call) -> dict[Address, int]:
    """Return the whole-number arguments, and the sizes other than the batch's."""
    found: dict[Address, int] = {(n,): x for n, x in call.init.items() if type(x) is int}
    for address, tensor in tensors(call.args).items():
        found |= {(*address, axis): tensor.shape[axis] for axis in range(1, tensor.rank)}
    return found


def _states_its_shape(call: Call) -> bool:
    """Say whether the constructor is told the whole shape of an input, batch size and all."""
    stated = [tuple(value) for _, value in walk(call.init) if isinstance(value, list | tuple)]
    return any(x.rank > 1 and x.shape in stated for x in tensors(call.args).values())


@dataclass(frozen=True)
class ExampleTarget(Target):
    example: Call = field(kw_only=True)
    # By the backends: how the example itself fails, once a check has asked.
    failures: dict[tuple[str, ...], list[Failure]] = field(default_factory=dict, compare=False)

    def label(self, call: Call, *later: Call) -> Label:
        if call == self.example and not later:
            return USER_CODE
        is_rebatched = batch_size(call) != batch_size(self.example)
        if is_rebatched and not later and self.is_at_another_batch_size(call):
            return Label("valid")
        is_unlike = call.settings or _states_its_shape(call) < _states_its_shape(self.example)
        if is_unlike or self.objections(call, *later) or self._runs_by_accident(call):
            return Label("unknown", relation="unlike the example")
        return USER_CODE

    @property
    def has_a_batch(self) -> bool:
        """A loss or a metric may take one sample whose two parts differ in length."""
        if _states_its_shape(self.example) or self.api.role not in _BATCHED:
            return False
        leading = {x.shape[:1] for x in list(tensors(self.example.args).values())[:2]}
        return self.api.kind == "layer" or len(leading) == 1

    def is_at_another_batch_size(self, call: Call) -> bool:
        """Say whether `call` is the example but for its batch size, which may be unknown."""
        if not self.has_a_batch:
            return False
        other = with_batch_size(call, batch_size(self.example))
        known, wanted = (map_tensors(each, lambda _, x: _bare(x)) for each in (other, self.example))
        return call != self.example and known == wanted and not self.objections(call)

    def _runs_by_accident(self, call: Call) -> bool:
        """A 1 broadcasts against any size, and on JAX an index past it raises nothing."""
        if self.api.role == "schedule":
            return False
        now, once_equal = numbers(call), defaultdict(set)
        for address, number in numbers(self.example).items():
            if number > 1 and address in now:
                once_equal[number].add(now[address])
        least, now_least = (_rows_indexed(each) for each in (self.example, call))
        return any(
            (1 in group and len(group) > 1) or (number >= least and min(group) < now_least)
            for number, group in once_equal.items()
        )


def _rows_indexed(call: Call) -> int:
    """Return the fewest rows that a table needs, if the call's whole numbers are indices."""
    return max((_indices(x) for x in tensors(call.args).values() if x.dtype in INTEGERS), default=0)


def _bare(tensor: Tensor) -> Tensor:
    """Indices are spelt out, so their values change with the batch size."""
    return replace(tensor, static=None, values=None if tensor.dtype in INTEGERS else tensor.values)


def _indices(tensor: Tensor) -> int:
    """Whole numbers may be indices, which are valid as far as those of the example go."""
    return max(int(array(tensor).max(initial=0)) + 1, 2)


class _Inference:
    def __init__(self, example: Call) -> None:
        self.example, self.api = example, example.api
        self.first = next(iter(tensors(example.args).values()), Tensor(()))
        self._letters: dict[int, str] = {}

    def _pattern(self, shape: tuple[int, ...]) -> str:
        """The first size is the batch's, and other sizes that are equal are taken to be tied."""
        words = ["B"] if shape and shape[0] == batch_size(self.example) else []
        for size in shape[len(words) :]:
            unused = _LETTERS[len(self._letters) % len(_LETTERS)]
            words.append(self._letters.setdefault(size, unused))
        return " ".join(words)

    def _tensor(self, tensor: Tensor) -> Domain:
        if self.api.role == "schedule":
            return T("", dtypes=(tensor.dtype,), values=Range(0, LAST_STEP, whole=True))
        return T(
            self._pattern(tensor.shape),
            dtypes=(tensor.dtype,),
            values=Indices(_indices(tensor)) if tensor.dtype in INTEGERS else Range(),
            masked=self.api.kind == "layer" and tensor.is_float and tensor.rank > 2,
            largest=7,
        )

    def _others(self, parameter: Parameter, value: Value) -> Domain | None:
        """Return what else to try for an argument that is `value` in the example."""
        name = parameter.name
        if name == "dtype" and self.api.role == "initializer":
            return OneOf("float16")
        if name in _NEVER_VARIED or parameter.inherited:
            return None
        if name == "mask" and value is None and self.first.rank > 2:
            return T(self._pattern(self.first.shape[:-1]), dtypes=BOOL)
        if name == "sample_weight":
            return T("B", values=Range(0))
        if name == "axis" and type(value) is int:
            return Axis(lambda c: self.first.rank, first=1)
        known = like(value) or hinted(parameter) or shared_domain(self.api, parameter)
        return known or any_text(value)

    def domain(self, parameter: Parameter) -> Domain | None:
        is_given = parameter.name in self.example.arguments
        value = self.example.arguments.get(parameter.name, parameter.default)
        if isinstance(value, Tensor):
            return self._tensor(value)
        if isinstance(value, list) and value and all(isinstance(x, Tensor) for x in value):
            return Many([self._tensor(item) for item in value])
        if tensors(value):  # Of another structure, which only the close variations change.
            return Anything(value).given(1.0)
        others = self._others(parameter, value)
        if is_given:
            return (Either(OneOf(value), others) if others else OneOf(value)).given(1.0)
        return Either(OneOf(value), others, others) if others and value is not None else others


def learn(registry: Registry, example: Call) -> ExampleTarget:
    """Declare the example's target in `registry`, in place of whatever was known of it."""
    api, inference = example.api, _Inference(example)
    domains = {name: d for name, p in api.parameters.items() if (d := inference.domain(p))}
    target = ExampleTarget(api, Record(), domains, is_guessed=True, example=example)
    registry.targets[api.name] = target
    return target
