"""The order of the steps, and which of them a symptom can bear."""

import ast
import copy
from collections.abc import Callable, Iterator
from typing import TypeAlias

from kerasfuzz.minimizer.source import passes
from kerasfuzz.minimizer.source.passes import Edit, Symptom, whole_numbers
from kerasfuzz.minimizer.source.pruning import prune
from kerasfuzz.minimizer.source.syntax import callee, calls

_Pass: TypeAlias = Callable[[ast.Module, Symptom], Iterator[Edit]]

_CUTTING: list[_Pass] = [passes.cut_what_follows, passes.cut_dead_code]
_SHRINKING: list[_Pass] = [passes.train_less, passes.shrink_sizes_together]
# What makes each try quicker goes first.
_ALL: list[_Pass] = [
    passes.train_less,
    passes.fill_loaded_data,
    *_CUTTING,
    *_SHRINKING,
    passes.compile_plainly,
]
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def _may_fail_at_any_size(tree: ast.Module, symptom: Symptom) -> bool:
    """`loss[-1] < loss[0]` fails after one epoch, and `count == 12` at any other size."""
    check = symptom.find(tree) or tree
    is_ordering = any(isinstance(each, _ORDERINGS) for each in ast.walk(check)) or any(
        word in callee(call).lower() for call in calls(check) for word in ("less", "greater")
    )
    arguments = {each for call in calls(tree) for each in whole_numbers(call)}
    return is_ordering or bool(whole_numbers(check)) or not set(whole_numbers(tree)) <= arguments


class Reduction:
    """`history` has each script that was accepted, so any exception leaves the best so far."""

    def __init__(self, source: str, symptom: Symptom, fails: Callable[[str], bool]) -> None:
        self._symptom, self._fails = symptom, fails
        self.history = [ast.unparse(ast.parse(source))]
        self._verdicts = {self.history[0]: True}

    def _accept(self, source: str) -> bool:
        if source not in self._verdicts:
            self._verdicts[source] = self._fails(source)
        if self._verdicts[source] and source != self.history[-1]:
            self.history.append(source)
        return self._verdicts[source]

    def _apply(self, steps: list[_Pass]) -> None:
        for step in steps:
            tree = ast.parse(self.history[-1])
            for edit in step(tree, self._symptom):
                edit(edited := copy.deepcopy(tree))
                if self._accept(ast.unparse(edited)):
                    tree = edited

    def run(self) -> None:
        if self._symptom.is_a_check and not self._symptom.has_witness:
            # Nearly any change can make a check fail, so what it depends on stays.
            self._apply(_CUTTING)
            if not _may_fail_at_any_size(ast.parse(self.history[-1]), self._symptom):
                self._apply(_SHRINKING)
            return
        self._apply(_ALL)
        if self._symptom.is_a_refusal and not self._symptom.has_witness:
            return  # With less, the script would earn the refusal that it may not deserve.
        prune(self.history[-1], self._symptom, self._accept)
        self._apply(_SHRINKING)
