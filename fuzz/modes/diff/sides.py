"""The two versions, and how a case that was written for one is put to the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corpus.api import Api
from corpus.data import spelt_out
from corpus.errors import InputError
from corpus.failure import Label
from corpus.validation import validated
from corpus.values import Arguments, Case
from fuzz.executor.workers import Workers
from fuzz.oracles.trial import Trial


@dataclass(frozen=True)
class Labs:
    base: Workers
    head: Workers

    def trials(
        self, case: Case, backends: Sequence[str], clean: bool
    ) -> tuple[Trial | None, Trial | None]:
        """Return the base's and the head's. One is None if it lacks an API or a parameter."""

        def trial(workers: Workers, other: Workers, label: Label | None) -> Trial | None:
            own, others = workers.registry.catalog, other.registry.catalog
            is_shared = case.target in own and case.target in others
            fitted = _renamed(case, others[case.target], own[case.target]) if is_shared else case
            try:
                fitted = validated(fitted, own)
            except InputError:
                return None
            return Trial(workers, fitted, backends, label=label, clean=backends if clean else ())

        head = trial(self.head, self.base, None)
        # One label for both, or they would be held to different promises.
        return trial(self.base, self.head, head.declared_label if head else None), head


def _renamed(case: Case, source: Api, target: Api) -> Case:
    """Follow a required argument to its other name: callers pass it by position anyway."""
    names = {
        old.name: new.name
        for old, new in zip(source.call, target.call, strict=False)
        if old.required and old.name in case.call and old.name not in target.parameters
    }
    if not names:
        return case

    def renamed(call: Arguments) -> Arguments:
        return {names.get(name, name): value for name, value in call.items()}

    # Default data depends on the parameter's name, so it is written out first.
    case = spelt_out(case)
    return replace(case, call=renamed(case.call), then=list(map(renamed, case.then)))
