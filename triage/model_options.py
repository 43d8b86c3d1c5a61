"""Words for what is left of the options of a minimized program's models."""

import re
from collections.abc import Iterator

from kerasfuzz.corpus.blocks import KINDS, blocks_of, habits_of
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.training import ESSENTIALS, by_position
from kerasfuzz.corpus.traits import has_empty_data
from kerasfuzz.corpus.values import Arguments, File, Object, Ref, Value, find

# The rest of a title names these in its own way, or they only go with another.
_UNSAID = (
    *ESSENTIALS,
    *("optimizer", "learning_rate", "callbacks", "batch_size", "validation_data"),
    *("habits", "blocks"),
)
# These are no arguments of Keras's.
_OURS = {
    "source": "{} data",
    "style": "a {} model",
    "optional": "an optional input",
    "written": "{} of the user's own",
    "lengths": "batches of different lengths",
    "twice": "a config that is used twice",
}
_KINDS = {
    "layer": "a subclassed layer",
    "model": "a nested subclassed model",
    "sequential": "a nested Sequential model",
    "functional": "a nested Functional model",
    **dict.fromkeys(("lambda", "function"), "a `Lambda`"),
}
_HABITS = {
    "made": {"build": "members made in `build`", "outside": "a sublayer as an argument"},
    "kept": "sublayers in a container",
    "name": "an attribute named `{}`",
    "shapes": "a `build` of several shapes",
    "output_shape": "`compute_output_shape`",
    "training": "a `training` argument",
    "mask": {
        "computed": "`compute_mask`",
        **dict.fromkeys(("unused", "named", "given"), "a `*_mask` argument"),
        "passed": "a `mask` argument",
    },
    "kwargs": "`**kwargs` in `call`",
    "gives": "a {} result",
    "config": "a constructor's argument in its config",
    "weights": "`add_weight`",
    "penalty": "`add_loss`",
    "counter": "a weight that `call` updates",
    "metric": "a metric inside",
    "gradient": "`custom_gradient`",
    "cut": "a model cut from another",
    "bare": "a `keras.Function`",
    "compute_loss": "its own `compute_loss`",
    "train_step": "its own `train_step`",
    "late": "a model that is not built yet",
}


def _how_it_is_written(program: Program, said: str) -> Iterator[str]:
    """Minimizing has dropped the habits that play no part."""
    for name, value in habits_of(program):
        if name != said and (words := _HABITS.get(name)):
            yield words[value] if isinstance(words, dict) else str(words).format(value)
    for model in program.models:  # The innermost block is the nearest to the fault.
        blocks = (block for block in reversed(blocks_of(model)) if "bare" not in block)
        yield from (_KINDS[block.get("as", KINDS[0])] for block in blocks)
    layers = [call.receiver for call in program.calls if call.receiver]
    if len(set(layers)) < len(layers):
        yield "a shared layer"
    pairs = zip(program.steps, by_position(program).steps, strict=True) if program.models else ()
    keyed = [
        name for own, plain in pairs for name in own.args if own.args[name] != plain.args[name]
    ]
    yield from (f"`{name}` keyed by output" for name in keyed)
    if any(len(at) > 1 for model in program.models for at in find(Ref, model.args["outputs"])):
        yield "nested outputs"


def _in_words(name: str, value: Value) -> str:
    if name in _OURS:
        return _OURS[name].format(value)
    return f"`{name}={expression(value)}`" if isinstance(value, str | bool) else f"`{name}`"


def model_options(failure: Failure) -> list[str]:
    given: Arguments = {}
    for step in failure.program.model_steps:
        if step.verb != "new" or step.api != failure.target:
            given |= step.args
    if isinstance(optimizer := given.get("optimizer"), Object) and optimizer.name != failure.target:
        given |= optimizer.init
    said = {*_UNSAID, failure.option}
    files = (file.name for file in find(File, failure.program).values())
    is_legacy = any(re.fullmatch(r"\w+\.h5", name) for name in files)
    words = [_in_words(name, value) for name, value in given.items() if name not in said]
    written = dict.fromkeys(_how_it_is_written(failure.program, failure.option))
    own = [
        _in_words(name, given[name]) for name in failure.call.args if name in given.keys() - said
    ]
    words = list(dict.fromkeys([*own, *(x for x in written if x not in failure.way), *words]))
    words = ["empty data", *words] if has_empty_data(failure.program) else words
    return ["a legacy H5 file", *words] if is_legacy else words
