"""Makes a valid call invalid on purpose, by one rule."""

import contextlib
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from kerasfuzz.corpus.calls import Call, with_call_added
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import map_each
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.declaration.target import Target, another_size

_Way: TypeAlias = Callable[[Target, Call, random.Random], list[Call]]

# How often an invalid call breaks a rule between arguments, where there is one, and not a domain.
_RELATION_CHANCE = 0.25
# How often a layer or a metric is given a sound first call, and then one that does not fit it.
_LATER_CHANCE = 0.15
_OVERSTEPPING_CHANCE = 0.3

Flaws: TypeAlias = Callable[[Target, Call, random.Random], Iterator[Program]]


def invalidated(target: Target, call: Call, rng: random.Random) -> Program | None:
    """Return a program of the valid `call`, with exactly one rule broken."""
    breaks_a_relation = target.declaration.rules and rng.random() < _RELATION_CHANCE
    is_late = target.api.kind in ("layer", "metric") and rng.random() < _LATER_CHANCE
    ways: list[_Way] = [_break_a_relation] * 4 if breaks_a_relation else []
    ways += [_resize_later] * 2 if is_late else []
    ways += [_leave_a_domain] * 14
    return _first_flawed(target, call, rng, ways)


def with_each_flaw(target: Target, call: Call, rng: random.Random) -> Iterator[Program]:
    """Yield the valid `call` with each argument wrong in turn, and then with each rule broken."""
    ways = [[partial(_with_wrong, name)] * 2 for name, x in target.domains.items() if x.chance]
    ways += [[partial(_breaking, rule)] * 4 for rule in target.declaration.rules]
    return filter(None, (_first_flawed(target, call, rng, each) for each in ways))


def with_each_odd_value(target: Target, call: Call, rng: random.Random) -> Iterator[Program]:
    """Yield `call` with every value that a domain offers as wrong, even if it is only in doubt."""
    for name in (name for name, domain in target.domains.items() if domain.chance):
        with contextlib.suppress(*NONSENSE):
            yield from (each.alone() for each in _with_each_wrong(name, target, call, rng))


def _first_flawed(
    target: Target, call: Call, rng: random.Random, ways: Iterable[_Way]
) -> Program | None:
    for way in ways:
        with contextlib.suppress(*NONSENSE):
            calls = way(target, call, rng)
            found = target.objections(*calls) if calls else []
            if [label.validity for label in found if label.validity != "unknown"] == ["invalid"]:
                first = calls[0].alone()
                receiver = first.calls[0].receiver
                return with_call_added(first, calls[1], receiver) if calls[1:] else first
    return None


def _break_a_relation(target: Target, call: Call, rng: random.Random) -> list[Call]:
    return _breaking(rng.choice(list(target.declaration.rules)), target, call, rng)


def _larger(_: object, number: int) -> int:
    return number + 2 if type(number) is int else number


def _breaking(rule: str, target: Target, call: Call, rng: random.Random) -> list[Call]:
    """Draw anew the arguments that a rule between arguments reads, until it fails."""
    holds = target.declaration.rules[rule]
    for attempt in range(4):
        c = target.context(call)
        c.read.clear()
        if not holds(c):
            return [call] if target.label(call).relation in target.declaration.rules else []
        c.rng, arguments = rng, call.arguments
        for name in sorted(c.read & target.domains.keys()):
            c.focus(name)
            arguments[name] = target.domains[name].draw(c)
        # A domain may keep a number within the rule, so later rounds go beyond what it draws.
        for name in sorted(c.read & target.domains.keys()) if attempt else ():
            if rng.random() < _OVERSTEPPING_CHANCE:
                arguments[name] = map_each(int, arguments[name], _larger)
        call = Call.of(target.api, arguments, call.settings)
    return []


def _resize_later(target: Target, call: Call, rng: random.Random) -> list[Call]:
    """Change a size that the first call has fixed. Checks made in `build` miss this."""
    first = target.context(call)
    if not (kept := target.kept_sizes(first)):
        return []
    name = rng.choice(sorted(kept))
    # A size of 1 broadcasts, and so is the likeliest to go unnoticed.
    is_one = isinstance(kept[name], int) and rng.random() < 0.5
    size = 1 if is_one else another_size(kept[name], rng)
    later = target.later_call(call, rng, first.sizes | {name: size})
    return [call, later] if later else []


def _leave_a_domain(target: Target, call: Call, rng: random.Random) -> list[Call]:
    arguments = call.arguments
    # A constructor's number can be wrong in one or two ways, and a call's tensor in many.
    weights = {
        name: (3 if name in arguments else domain.chance)
        * (4 if target.api.section_of(name) == "args" else 1)
        for name, domain in target.domains.items()
    }
    if not any(weights.values()):
        return []
    [name] = rng.choices(list(weights), list(weights.values()))
    return _with_wrong(name, target, call, rng)


def _with_each_wrong(name: str, target: Target, call: Call, rng: random.Random) -> list[Call]:
    c, domain, arguments = target.context(call), target.domains[name], call.arguments
    c.rng = rng
    c.focus(name)
    values = domain.invalidate(arguments[name] if name in arguments else domain.draw(c), c)
    return [Call.of(target.api, {**arguments, name: x}, call.settings) for x in values]


def _with_wrong(name: str, target: Target, call: Call, rng: random.Random) -> list[Call]:
    calls = _with_each_wrong(name, target, call, rng)
    return [rng.choice(calls)] if calls else []
