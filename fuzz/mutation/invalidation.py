"""Makes a valid case invalid on purpose, by one rule."""

import contextlib
import random
from dataclasses import replace

from corpus.values import Case
from fuzz.declaration.context import NONSENSE, VALID
from fuzz.declaration.target import Target, another_size

# How often a invalid case breaks a rule between arguments, where there is one, and not a domain.
_RELATION_CHANCE = 0.25
# How often a layer or a metric is given a sound first call, and then one that does not fit it.
_LATER_CHANCE = 0.15


def invalidate(target: Target, case: Case, rng: random.Random) -> Case | None:
    """Return the valid `case` with exactly one rule broken."""
    breaks_a_relation = target.declaration.rules and rng.random() < _RELATION_CHANCE
    is_late = target.api.kind in ("layer", "metric") and rng.random() < _LATER_CHANCE
    ways = [_against_a_rule] * 4 * bool(breaks_a_relation)
    ways += [_resize_later] * 2 * is_late + [_slip] * 14
    for way in ways:
        candidate = way(target, case, rng)
        found = target.objections(candidate) if candidate else [VALID]
        if [label.validity for label in found if label.validity != "unknown"] == ["invalid"]:
            return candidate
    return None


def _against_a_rule(target: Target, case: Case, rng: random.Random) -> Case | None:
    """Draw anew the arguments that a rule between arguments reads, until it fails."""
    holds = rng.choice(list(target.declaration.rules.values()))
    with contextlib.suppress(*NONSENSE):
        for _ in range(4):
            c = target.context(case)
            c.read.clear()
            if not holds(c):
                return case if target.label(case).rule in target.declaration.rules else None
            c.rng, arguments = rng, case.arguments
            for name in sorted(c.read & target.domains.keys()):
                c.focus(name)
                arguments[name] = target.domains[name].draw(c)
            case = replace(target.api.case(arguments), settings=case.settings)
    return None


def _resize_later(target: Target, case: Case, rng: random.Random) -> Case | None:
    """Change a size that the first call has fixed. Checks made in `build` miss this."""
    first = target.context(case)
    if not (kept := target.kept_sizes(first)):
        return None
    name = rng.choice(sorted(kept))
    # A size of 1 broadcasts, and so is the likeliest to go unnoticed.
    size = (
        1 if isinstance(kept[name], int) and rng.random() < 0.5 else another_size(kept[name], rng)
    )
    return target.with_later_call(case, rng, first.sizes | {name: size})


def _slip(target: Target, case: Case, rng: random.Random) -> Case | None:
    arguments = case.arguments
    names = [name for name, domain in target.domains.items() if name in arguments or domain.chance]
    if not names:
        return None
    # A constructor's number can be wrong in one or two ways, and a call's tensor in many.
    weights = [
        (3 if name in arguments else target.domains[name].chance)
        * (4 if target.api.section_of(name) == "call" else 1)
        for name in names
    ]
    [name] = rng.choices(names, weights)
    c, domain = target.context(case), target.domains[name]
    c.rng = rng
    c.focus(name)
    try:
        value = arguments[name] if name in arguments else domain.draw(c)
        values = domain.invalidate(value, c)
    except NONSENSE:
        return None
    if not values:
        return None
    if case.then and name in case.then[-1] and rng.random() < 0.5:
        return replace(case, then=[*case.then[:-1], {**case.then[-1], name: rng.choice(values)}])
    invalid = target.api.case({**arguments, name: rng.choice(values)})
    return replace(invalid, settings=case.settings)
