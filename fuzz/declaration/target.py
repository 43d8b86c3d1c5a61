"""A record joined to a real signature: it labels, generates and repairs calls."""

import math
import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Arguments, Tensor, map_tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE, Context, Sizes, worst
from kerasfuzz.fuzz.declaration.domains import Domain
from kerasfuzz.fuzz.declaration.record import Declaration, Record
from kerasfuzz.fuzz.declaration.resolution import Resolution
from kerasfuzz.fuzz.declaration.shapes import is_free

# Rules are met by drawing again, so a rule should hold for one draw in five or better.
_ATTEMPTS = 40
# How often a drawn call of unknown validity is kept. Few oracles apply to those.
_UNKNOWN_CHANCE = 0.3

# Nothing is declared of the user's code, so a call of it is valid if it runs somewhere.
USER_CODE = Label("unknown", relation="user code")


@dataclass(frozen=True)
class Target:
    api: Api
    record: Record
    # The declared domains, then the shared vocabulary's for the other parameters.
    domains: Mapping[str, Domain]
    # Nobody declared it: its domains come from its signature, so no call is surely valid.
    is_guessed: bool = False
    # The mutator asks about one call several times in a row.
    _last_judged: list[tuple[Call | None, list[Label]]] = field(
        default_factory=lambda: [(None, [])], init=False, repr=False, compare=False
    )

    @property
    def name(self) -> str:
        return self.api.name

    @property
    def declaration(self) -> Declaration:
        return self.record.declaration

    @property
    def has_several_answers(self) -> bool:
        """Whether even two calls that draw nothing may rightly differ, as `argsort` on ties."""
        return bool(self.record.invariant) and self.api.family == "ops"

    @property
    def breadth(self) -> float:
        """How much there is to try: 1 for an op of one argument, about 3 for a recurrent layer."""
        parameters = self.api.parameters
        given = (1 if parameters[n].required else min(d.chance, 1) for n, d in self.domains.items())
        return math.sqrt(max(sum(given), 1))

    def context(self, call: Call, **options: Any) -> Resolution:
        return Resolution(call, self.domains, **options)

    def label(self, call: Call, *later: Call) -> Label:
        """Label a call, and any `later` ones on the same object."""
        if self.is_guessed:
            return (
                USER_CODE if self.api.family == "user" else Label("unknown", relation="undeclared")
            )
        found = self.objections(call, *later)
        return replace(worst(found), objections=sum(x.objections or 1 for x in found))

    def objections(self, call: Call, *later: Call) -> list[Label]:
        """Return a label for each rule that the calls break, or may break."""
        judged, labels = self._last_judged[0]
        if judged is not call:
            labels = self._objections(self.context(call))
            self._last_judged[0] = call, labels
        return labels or [x for each in later for x in self._later_objections(call, each)]

    def _later_objections(self, call: Call, later: Call) -> list[Label]:
        first = self.context(call)
        second = self.context(later, sizes=self.kept_sizes(first))
        found = self._objections(second)
        # What has no state need not refuse the call, yet could not be compiled for both.
        is_open = found and self.api.kind in ("function", "loss")
        is_alike = _same_ranks(first.sizes, second.sizes) and _same_structure(call.args, later.args)
        if is_open or not is_alike:
            found = [Label("unknown", relation="structure")]
        return [replace(label, is_later=True) for label in found]

    def _objections(self, c: Resolution) -> list[Label]:
        labels = list(c.labels.values())
        for name, value in c.arguments.items():
            if name not in self.domains and value != self.api.parameters[name].default:
                labels.append(Label("unknown", argument=name))
        if labels:
            return labels
        try:
            if unsure := [name for name, holds in self.declaration.unsure.items() if holds(c)]:
                return [Label("unknown", relation=name) for name in unsure]
            broken = (name for name, holds in self.declaration.rules.items() if not holds(c))
            return [Label("invalid", relation=name) for name in broken]
        except NONSENSE:
            return [Label("unknown", relation="rules")]

    def batch_size(self, call: Call) -> int:
        """Return 0 if no one axis is declared to be the batch."""
        size = self.context(call).sizes.get("B")
        return size if isinstance(size, int) else 0

    def fixes_its_batch(self, call: Call) -> bool:
        return "B" in self.context(call).get(self.declaration.fixed)

    def kept_sizes(self, first: Context) -> Sizes:
        """Return the sizes that a later call must share with the first."""
        try:
            fixed = first.get(self.declaration.fixed)
        except NONSENSE:  # An argument has another form altogether, so no size is known to be free.
            fixed = first.sizes
        return {n: size for n, size in first.sizes.items() if not is_free(n) or n in fixed}

    def generate(
        self, rng: random.Random, given: Arguments | None = None, attempts: int = _ATTEMPTS
    ) -> Call | None:
        """Return a new valid call that keeps the `given` arguments, or None if none turns up."""
        given = given or {}
        blank = Call.of(self.api, given)
        for _ in range(attempts):
            # Mostly few arguments, so that one cause shows at a time; sometimes many.
            boldness = rng.choice((0.5, 1.0, 1.0, 1.6))
            fresh = [
                name
                for name, domain in self.domains.items()
                if domain.chance >= 1 or rng.random() < domain.chance * boldness
            ]
            if call := self.repair(blank, rng, fresh=fresh, pinned=given, attempts=1):
                return call
        return None

    def repair(
        self,
        call: Call,
        rng: random.Random,
        *,
        fresh: Collection[str] = (),
        attempts: int = 6,
        **options: Any,
    ) -> Call | None:
        """Return `call` made valid, with `fresh` arguments drawn anew and `pinned` ones kept."""
        names = sorted(call.arguments.keys() & self.domains.keys())
        declared = Call.of(self.api, {n: call.arguments[n] for n in names}, call.settings)
        for attempt in range(attempts):
            # A rule between arguments is met only by changing one that is valid by itself.
            again = rng.sample(names, min(attempt // 2, len(names)))
            c = self.context(declared, rng=rng, fresh={*fresh, *again}, **options)
            repaired = Call.of(self.api, c.arguments, call.settings)
            validity = worst(self.objections(repaired)).validity
            if validity == "valid" or (validity == "unknown" and rng.random() < _UNKNOWN_CHANCE):
                return repaired
        return None

    def later_call(self, call: Call, rng: random.Random, sizes: Sizes | None = None) -> Call | None:
        """Return a further call on the same object: at `sizes`, or else at other free sizes."""
        if sizes is None:
            first = self.context(call)
            sizes = {name: another_size(size, rng) for name, size in first.sizes.items()}
            sizes |= self.kept_sizes(first)
        fresh = [name for name in self.domains if name == "training" and rng.random() < 0.5]
        pinned = [name for name in self.domains if self.api.section_of(name) == "init"]
        later = self.repair(call, rng, fresh=fresh, pinned=pinned, sizes=sizes, attempts=1)
        # The later call's unknown sizes would have to match the first's, tensor by tensor.
        return later and map_tensors(later, lambda _, x: replace(x, static=None))


def another_size(size: Any, rng: random.Random) -> Any:
    if isinstance(size, tuple):
        return tuple(another_size(each, rng) for each in size)
    return max(1, size + rng.choice((-2, -1, 0, 1, 2)))


def _same_ranks(first: Sizes, later: Sizes) -> bool:
    runs = [name for name, size in first.items() if isinstance(size, tuple) and name in later]
    return all(len(first[name]) == len(later[name]) for name in runs)


def _same_structure(first: Arguments, later: Arguments) -> bool:
    """An instance is built for the ranks and list lengths of its first call."""

    def structure(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [structure(item) for item in value]
        return value.rank if isinstance(value, Tensor) else None

    return all(structure(first[name]) == structure(later[name]) for name in first if name in later)
