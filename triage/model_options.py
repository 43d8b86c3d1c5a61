"""Words for what is left of the options of a minimized program's models."""

import re

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.training import ESSENTIALS
from kerasfuzz.corpus.traits import has_empty_data
from kerasfuzz.corpus.values import Arguments, File, Object, Value, find

# The rest of a title names these in its own way, or they only go with another.
_UNSAID = (
    *ESSENTIALS,
    *("optimizer", "learning_rate", "callbacks", "batch_size", "validation_data", "wrapper"),
)
# These are no arguments of Keras's.
_OURS = {
    "source": "{} data",
    "style": "a {} model",
    "nested": "a nested layer",
    "optional": "an optional input",
}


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
    words = ["empty data", *words] if has_empty_data(failure.program) else words
    return ["a legacy H5 file", *words] if is_legacy else words
