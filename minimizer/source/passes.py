"""The steps that know Keras scripts. Each yields edits, which change a tree in place."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from kerasfuzz.minimizer.source import slicing
from kerasfuzz.minimizer.source.syntax import DEFINITIONS, blocks, bound, callee, calls, skeleton

Edit: TypeAlias = Callable[[ast.Module], None]

# The keywords that say how long a model trains.
_REPEATS = ("epochs", "steps_per_epoch", "validation_steps")
# In the order in which `compile` takes them.
_PLAINEST = {"optimizer": "sgd", "loss": "mse"}
# These numbers are no sizes.
_NOT_SIZES = ("axis", "seed", "verbose", "default_rng", "set_random_seed", "manual_seed")
# A reader takes in a size up to this at a glance. A size of 1 would broadcast, and so slip.
_SMALL, _SMALLEST = 4, 2
# The size to try where the smallest fails, and the rows of a fill.
_MIDDLING = 8
_FILL = "np.random.default_rng(1)"


@dataclass(frozen=True)
class Held:
    """An array that a variable held when the script failed."""

    # "<module>" at the top level.
    function: str
    name: str
    shape: tuple[int, ...]
    dtype: str
    # For whole numbers, one more than the largest.
    limit: int | None


@dataclass(frozen=True)
class Symptom:
    """What is known of a script's failure."""

    # The skeleton of the script's statement that fails.
    statement: str
    # Whether that is the script's own check of a result.
    is_a_check: bool
    # Whether the predicate also holds that the script passes somewhere.
    has_witness: bool
    # Empty unless the script has read a file of the user's.
    loaded: Sequence[Held] = ()
    # Whether Keras raises it on purpose.
    is_a_refusal: bool = False

    def find(self, tree: ast.AST) -> ast.stmt | None:
        statements = (each for block in blocks(tree) for each in block)
        return next((each for each in statements if skeleton(each) == self.statement), None)


def _remove(statements: Iterable[str], tree: ast.Module) -> None:
    doomed = set(statements)
    for block in list(blocks(tree)):
        block[:] = [x for x in block if _identity(x) not in doomed] or [ast.Pass()]


def _identity(statement: ast.stmt) -> str:
    return ast.dump(statement, include_attributes=True)


def cut_what_follows(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    if failing := symptom.find(tree):
        yield partial(_remove, list(map(_identity, slicing.after(tree, failing.lineno))))


def cut_dead_code(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    if failing := symptom.find(tree):
        dead = list(map(_identity, slicing.unneeded(tree, failing.lineno)))
        yield from (partial(_remove, part) for part in (dead, *([each] for each in dead)))


def _repeat(times: int, tree: ast.Module) -> None:
    for keyword in (x for call in calls(tree) for x in call.keywords if x.arg in _REPEATS):
        value = getattr(keyword.value, "value", None)
        keyword.value = ast.Constant(min(value, times) if type(value) is int else times)


def train_less(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    yield from (partial(_repeat, times) for times in (1, 2))


def _compile_with(name: str, tree: ast.Module) -> None:
    position, plain = list(_PLAINEST).index(name), ast.Constant(_PLAINEST[name])
    for call in (each for each in calls(tree) if callee(each) == "compile"):
        call.args[position : position + 1] = [plain] if call.args[position:] else []
        for keyword in (each for each in call.keywords if each.arg == name):
            keyword.value = plain


def compile_plainly(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    """An optimizer or a loss that stays is then one that the failure needs."""
    yield from (partial(_compile_with, name) for name in _PLAINEST)


def whole_numbers(node: ast.AST) -> list[ast.Constant]:
    """Return those that may be sizes."""
    excepted = [x for x in ast.walk(node) if isinstance(x, ast.keyword) and x.arg in _NOT_SIZES]
    others = [*excepted, *(each for each in calls(node) if callee(each) in _NOT_SIZES)]
    within = {part for each in others for part in ast.walk(each)}
    constants = (x for x in ast.walk(node) if isinstance(x, ast.Constant) and x not in within)
    return [x for x in constants if type(x.value) is int and x.value >= _SMALLEST]


def _resize(old: int, new: int, tree: ast.Module) -> None:
    for each in whole_numbers(tree):
        each.value = new if each.value == old else each.value


def shrink_sizes_together(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    """Equal numbers stay equal. The largest, which counts the samples, goes first."""
    sizes = {size for each in whole_numbers(tree) if isinstance(size := each.value, int)}
    for old in sorted((size for size in sizes if size > _SMALL), reverse=True):
        smaller = (new for new in (_SMALLEST, _SMALL, _MIDDLING) if new < old)
        yield from (partial(_resize, old, new) for new in smaller)


def _fill(array: Held, is_small: bool) -> str:
    shape = (min(array.shape[0], _MIDDLING), *array.shape[1:]) if is_small else array.shape
    limit = array.limit and (min(array.limit, _SMALLEST) if is_small else array.limit)
    draw = f"integers(0, {limit}, {shape})" if limit else f"random({shape})"
    return f"{array.name} = {_FILL}.{draw}.astype({array.dtype!r})"


def _overwrite(arrays: Sequence[Held], is_small: bool, tree: ast.Module) -> None:
    if _FILL in ast.unparse(tree) and not is_small:  # The small ones have been accepted.
        return
    scopes = {x.name: x.body for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)}
    for array in arrays:
        body = scopes.get(array.function, tree.body)
        binding = (x for x in body if not isinstance(x, ast.FunctionDef | ast.ClassDef))
        if places := [body.index(each) for each in binding if array.name in bound(each)]:
            body.insert(places[-1] + 1, ast.parse(_fill(array, is_small)).body[0])
    if "np" not in bound(tree):
        tree.body.insert(0, ast.parse("import numpy as np").body[0])


def fill_loaded_data(tree: ast.Module, symptom: Symptom) -> Iterator[Edit]:
    for is_small in (True, False) if symptom.loaded else ():
        yield partial(_overwrite, symptom.loaded, is_small)
    # Pruning could as well take out the fill, and leave the loading.
    names = {array.name for array in symptom.loaded}
    statements = [x for block in blocks(tree) for x in block if not isinstance(x, DEFINITIONS)]
    for loading in (each for each in reversed(statements) if names & bound(each)):
        yield partial(_remove, [_identity(loading)])
