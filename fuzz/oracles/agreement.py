"""The relation between backends: they agree with a reference, and else with each other."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TypeAlias

from kerasfuzz.corpus.backends import quickest
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.fuzz.oracles.comparison import Difference, difference
from kerasfuzz.fuzz.oracles.references import Reference
from kerasfuzz.fuzz.oracles.relations import Breach, Breaches, Relation
from kerasfuzz.fuzz.oracles.rounding import beyond_rounding
from kerasfuzz.fuzz.oracles.sides import Leaves, Look

Results: TypeAlias = dict[str, Leaves]
Differ: TypeAlias = Callable[[Sequence[Leaf], Sequence[Leaf]], Difference | None]


def camps(results: Results, differ: Differ) -> list[list[str]]:
    """Group the backends that agree, the largest group first."""
    groups: list[list[str]] = []
    for backend, result in results.items():
        camp = next((each for each in groups if not differ(result, results[each[0]])), None)
        groups.append([backend]) if camp is None else camp.append(backend)
    return sorted(groups, key=len, reverse=True)


@dataclass(frozen=True)
class Agree(Relation):
    _: KW_ONLY
    # Ways to compute one answer. The first that all backends follow counts, or else the likeliest.
    references: Sequence[Reference] = ()
    values: bool = True
    # Whether the side is the same whatever is drawn.
    despite_chance: bool = False
    dtypes: bool = False
    # Shapes that Keras itself declares. They outweigh any vote.
    declared: Sequence[Leaf] = ()
    says: str = ""

    def breaches(self, looks: Sequence[Look]) -> Breaches:
        if not (looks := [look for look in looks if not look.outcome(self.side).error]):
            return {}
        results: Results = {look.backend: look(self.side) for look in looks}
        reference, truth = self._likeliest(results, looks[0])
        found = self._against(reference, truth, results, looks) if reference else {}
        # A formula says nothing of dtypes, so backends that follow it must still agree on those.
        is_settled = found or (reference and not reference.is_a_formula)
        return found if is_settled else self._outvoted(results, looks)

    def _likeliest(self, results: Results, look: Look) -> tuple[Reference | None, Leaves]:
        best: tuple[int, Reference | None, Leaves] = (-1, None, [])
        for reference in self.references:
            if answer := reference.answer(list(results.values()), look):
                votes = sum(not difference(each, answer) for each in results.values())
                best = (votes, reference, answer) if votes > best[0] else best
            if best[0] == len(results):
                break
        return best[1:]

    def _differ(self, truth: Leaves, results: Results, looks: Sequence[Look]) -> Differ | None:
        """Return the comparison that allows for rounding, or None if it finds no difference."""
        dtype, first = looks[0].trial.precision, truth or next(iter(results.values()))
        drew = any(look.outcome(self.side).drew_random_numbers for look in looks)
        options = {
            "values": self.values and (self.despite_chance or not drew),
            "dtypes": self.dtypes and not truth,
        }
        slack = 0.0

        def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
            return difference(actual, expected, dtype, slack, **options)

        def first_difference(noise: float) -> Difference | None:
            nonlocal slack
            slack = noise
            return next(filter(None, (differ(each, first) for each in results.values())), None)

        leaders = {camp[0] for camp in camps(results, differ)}
        apart = (look for look in looks if look.backend in leaders)
        return differ if beyond_rounding(first_difference, self.side, *apart) else None

    def _against(
        self, reference: Reference, truth: Leaves, results: Results, looks: Sequence[Look]
    ) -> Breaches:
        differ, found = self._differ(truth, results, looks), {}
        variables = ["y", "expected"] if reference.statements else ["y"]
        script = self.repro or self.side.script
        repro = replace(script, statements=script.statements + reference.statements)
        # `truth` overflows as most backends do. One with wider numbers is right not to.
        exact = looks[0](reference.side)
        for backend, result in results.items():
            if apart := differ and difference(result, exact) and differ(result, truth):
                breach = Breach.of(
                    replace(apart, is_numpy=True), self.says, reference.evidence, *variables
                )
                found[backend] = replace(breach, repro=repro, headline=reference.headline)
        return found

    def _outvoted(self, results: Results, looks: Sequence[Look]) -> Breaches:
        """Blame the backends outside a majority. Without one, nobody is blamed."""
        if not (differ := self._differ([], results, looks)):
            return {}
        groups, found = camps(results, differ), {}
        is_even = 2 * len(groups[0]) <= len(results)
        as_declared = [camp for camp in groups if _fits(self.declared, results[camp[0]])]
        if len(as_declared) == 1:
            groups, is_even = sorted(groups, key=lambda camp: camp not in as_declared), False
        for camp in groups if is_even else groups[1:]:
            other = groups[1] if camp is groups[0] else groups[0]
            for backend in camp:
                if apart := differ(results[backend], results[other[0]]):
                    breach = Breach.of(apart, self.says, f"on {', '.join(other)}", "y")
                    breach = replace(breach, witnesses=(quickest(other),))
                    found[backend] = _undecided(breach, apart, camp, other) if is_even else breach
        return found


def _fits(declared: Sequence[Leaf], result: Leaves) -> bool:
    return len(declared) == len(result) and all(map(Leaf.fits, declared, result))


def _undecided(breach: Breach, found: Difference, camp: list[str], other: list[str]) -> Breach:
    here, there = " and ".join(camp), " and ".join(other)
    return replace(
        breach,
        is_undecided=True,
        actual=f"{breach.actual} on {here}, but {found.side(found.expected)} on {there}.",
        expected="The same result on every backend. Nothing here says which is right.",
        assertion=f"# Either side may be right. This compares with {there}.\n{breach.assertion}",
    )
