"""A declaration joined to a real signature: it labels, generates and repairs cases."""

import math
import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from corpus.api import Api
from corpus.failure import Label
from corpus.values import Arguments, Case, Tensor, map_tensors, tensors
from fuzz.declaration.context import NONSENSE, Context, Sizes, worst
from fuzz.declaration.domains import Domain
from fuzz.declaration.family import Declaration
from fuzz.declaration.shapes import is_free

# Rules are met by drawing again, so a rule should hold for one draw in five or better.
_ATTEMPTS = 40
# How often a drawn case of unknown validity is kept. Few oracles apply to those.
_UNKNOWN_CHANCE = 0.3


@dataclass(frozen=True)
class Target:
    api: Api
    declaration: Declaration
    # The declared domains, then the shared vocabulary's for the other parameters.
    domains: Mapping[str, Domain]
    # Nobody declared it: its domains come from its signature, so no case is surely valid.
    is_guessed: bool = False
    # The mutator asks about one case several times in a row.
    _last_judged: list[tuple[Case | None, list[Label]]] = field(
        default_factory=lambda: [(None, [])], init=False, repr=False, compare=False
    )

    @property
    def name(self) -> str:
        return self.api.name

    @property
    def breadth(self) -> float:
        """How much there is to try: 1 for an op of one argument, about 3 for a recurrent layer."""
        parameters = self.api.parameters
        given = (1 if parameters[n].required else min(d.chance, 1) for n, d in self.domains.items())
        return math.sqrt(max(sum(given), 1))

    def context(self, case: Case, **options: Any) -> Context:
        return Context(
            self.api, self.domains, case.arguments, case.settings, **options
        ).resolve_all()

    def label(self, case: Case) -> Label:
        """Label the calls. `fuzz.mutation.models` labels a chain and training."""
        if self.is_guessed:
            return Label("unknown", "user code" if self.api.family == "user" else "undeclared")
        found = self.objections(case)
        return replace(worst(found), objections=len(found))

    def objections(self, case: Case) -> list[Label]:
        """Return a label for each rule that `case` breaks, or may break."""
        judged, labels = self._last_judged[0]
        if judged is not case:
            labels = self._judge(case)
            self._last_judged[0] = case, labels
        return labels

    def _judge(self, case: Case) -> list[Label]:
        first = self.context(case)
        labels = self._objections(first)
        for index, call in enumerate(case.then if not labels else ()):
            later = self.context(
                replace(case, call=call),
                sizes=self.kept_sizes(first),
                call_address=("then", index),
            )
            found = self._objections(later)
            # What has no state need not refuse the call, yet could not be compiled for both.
            is_open = found and self.api.kind in ("function", "loss")
            is_alike = _same_ranks(first.sizes, later.sizes) and _same_structure(case.call, call)
            if is_open or not is_alike:
                found = [Label("unknown", "structure")]
            labels += [Label(x.validity, f"later {x.rule}") for x in found]
        return labels

    def _objections(self, c: Context) -> list[Label]:
        labels = list(c.labels.values())
        for name, value in c.arguments.items():
            if name not in self.domains and value != self.api.parameters[name].default:
                labels.append(Label("unknown", name))
        if labels:
            return labels
        try:
            if unsure := [name for name, holds in self.declaration.unsure.items() if holds(c)]:
                return [Label("unknown", name) for name in unsure]
            return [
                Label("invalid", n) for n, holds in self.declaration.rules.items() if not holds(c)
            ]
        except NONSENSE:
            return [Label("unknown", "rules")]

    def kept_sizes(self, first: Context) -> Sizes:
        """Return the sizes that a later call must share with the first."""
        fixed = first.get(self.declaration.fixed)
        return {n: size for n, size in first.sizes.items() if not is_free(n) or n in fixed}

    def generate(
        self, rng: random.Random, given: Arguments | None = None, attempts: int = _ATTEMPTS
    ) -> Case | None:
        """Return a new valid case that keeps the `given` arguments, or None if none turns up."""
        given = given or {}
        blank = self.api.case(given)
        for _ in range(attempts):
            # Mostly few arguments, so that one cause shows at a time; sometimes many.
            boldness = rng.choice((0.5, 1.0, 1.0, 1.6))
            fresh = [
                name
                for name, domain in self.domains.items()
                if domain.chance >= 1 or rng.random() < domain.chance * boldness
            ]
            if case := self.repair(blank, rng, fresh=fresh, pinned=given, attempts=1):
                return case
        return None

    def repair(
        self,
        case: Case,
        rng: random.Random,
        *,
        fresh: Collection[str] = (),
        pinned: Collection[str] = (),
        attempts: int = 6,
        **options: Any,
    ) -> Case | None:
        """Return `case` made valid, with the `fresh` arguments drawn anew and `pinned` ones kept.

        Later calls, the chain and training are dropped, since they follow from the first call.
        """
        arguments = {n: value for n, value in case.arguments.items() if n in self.domains}
        for attempt in range(attempts):
            # A rule between arguments is met only by changing one that is valid by itself.
            again = rng.sample(sorted(arguments), min(attempt // 2, len(arguments)))
            c = Context(
                self.api, self.domains, arguments, case.settings,
                rng=rng, fresh={*fresh, *again}, pinned=pinned, **options,
            ).resolve_all()  # fmt: skip
            repaired = replace(self.api.case(c.arguments), settings=case.settings)
            validity = worst(self.objections(repaired)).validity
            if validity == "valid" or (validity == "unknown" and rng.random() < _UNKNOWN_CHANCE):
                return repaired
        return None

    def call_again(self, case: Case, rng: random.Random) -> Case | None:
        """Return `case` with one more call, in which the free sizes differ."""
        first = self.context(case)
        sizes = {name: another_size(size, rng) for name, size in first.sizes.items()}
        return self.with_later_call(case, rng, sizes | self.kept_sizes(first))

    def with_later_call(self, case: Case, rng: random.Random, sizes: Sizes) -> Case | None:
        fresh = [name for name in self.domains if name == "training" and rng.random() < 0.5]
        pinned = {*case.init, *case.prepare}
        later = self.repair(case, rng, fresh=fresh, pinned=pinned, sizes=sizes, attempts=1)
        if not later:
            return None
        # The later call's unknown sizes would have to match the first's, tensor by tensor.
        is_hiding = any(tensor.static for tensor in tensors(case.call).values())
        call = (
            map_tensors(later.call, lambda _, x: replace(x, static=None))
            if is_hiding
            else later.call
        )
        return replace(case, then=[*case.then, call])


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
