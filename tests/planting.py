"""Plants a one-line fault in the Keras that a worker has loaded, for one script at a time.

An edited copy of Keras on disk would do the same, at the price of starting every backend anew.
"""

from dataclasses import dataclass, replace

from kerasfuzz.corpus.script import Statement
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial

_PLANT = """\
import functools, importlib, inspect, sys
def _plant(module, name, old, new):
    module = importlib.import_module(module)
    source = inspect.getsource(module)
    assert source.count(old) == 1, f"{{old!r}} stands {{source.count(old)}} times"
    member = functools.reduce(getattr, name.split("."), module)
    function = inspect.unwrap(getattr(member, "fget", None) or getattr(member, "__func__", member))
    code = compile(source.replace(old, new), module.__file__, "exec")
    for part in name.split("."):
        code = next(c for c in code.co_consts if getattr(c, "co_name", "") == part)
    sys.planted, function.__code__ = (function, function.__code__), code
_plant({0.module!r}, {0.function!r}, {0.old!r}, {0.new!r})"""
_REMOVE = """\
import sys
if planted := vars(sys).pop("planted", None):
    planted[0].__code__ = planted[1]"""


@dataclass(frozen=True)
class Fault:
    """In `function` of `module`, the text `old` becomes `new`."""

    module: str
    function: str
    old: str
    new: str
    # None for every backend.
    backends: tuple | None = None


class planted:
    """A handle on `workers` whose scripts run with `fault`."""

    def __init__(self, workers, fault):
        self._workers, self._fault = workers, fault

    def __getattr__(self, name):
        return getattr(self._workers, name)

    def send_ahead(self, *arguments):
        """Each script needs its own planting."""

    def run(self, script, backend, *options):
        if backend not in (self._fault.backends or [backend]):
            return self._workers.run(script, backend, *options)
        planting = Statement("planting", _PLANT.format(self._fault))
        outcome = self._workers.run(
            replace(script, statements=(planting, *script.statements)), backend, *options
        )
        self._workers.run(replace(script, statements=(Statement("setup", _REMOVE),)), backend)
        assert not outcome.error or outcome.error.stage != "planting", outcome.error.message
        return outcome


def error_of_repro(workers, failure):
    repro = failure.repro
    statements = (*repro.script.statements, Statement("assertion", repro.assertion))
    script = replace(repro.script, statements=statements, returns=(), traceable=False)
    return (error := workers.run(script, repro.backend).error) and error.type


def exposing(workers, fault, programs, backends, oracle, is_alone=True):
    """Yield the oracle's failures that need the fault, where no other oracle sees that."""
    faulty, others = planted(workers, fault), [name for name in ORACLES if name != oracle]

    def seen_by_others(side, program):
        return {each.oracle for each in judge(Trial(side, program, backends), others)}

    for program in programs:
        found = check(Trial(faulty, program, backends), [oracle])
        if found and not check(Trial(workers, program, backends), [oracle]):
            seeing = is_alone and seen_by_others(faulty, program)
            if not seeing or seeing <= seen_by_others(workers, program):
                yield from found
