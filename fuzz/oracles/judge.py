"""Runs the sides of the oracles' relations, applies intended differences, and words the rest."""

import random
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from kerasfuzz.corpus.api import SHAPE_METHODS
from kerasfuzz.corpus.backends import JAX, Backend, by_cost
from kerasfuzz.corpus.failure import Error, Failure, Repro
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles.comparison import summary
from kerasfuzz.fuzz.oracles.expected import excuse
from kerasfuzz.fuzz.oracles.oracle import Skip
from kerasfuzz.fuzz.oracles.relations import Breach, Relation
from kerasfuzz.fuzz.oracles.sides import Look
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES, EVERY_ORACLE, ORACLES, spoils
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.signatures import fingerprint

# The method in which a fault of each kind most likely lies.
_METHODS = {
    "static-shape": SHAPE_METHODS,
    "static-dtype": ("compute_output_spec",),
    "roundtrip": ("get_config",),
}


def failure_of(
    trial: Trial, oracle: str, relation: Relation, backend: str, breach: Breach
) -> Failure:
    error, call = breach.error, relation.call or trial.call
    kind = (error and relation.error_kind) or relation.kind
    kind = error.type.lower() if error and error.is_death else kind
    script = breach.repro or relation.repro or relation.side.script
    script = script.through(error.stage) if error else script
    script = script if trial.plain(backend).has_weights else script.without("weights")
    methods = (
        [relation.method] if relation.method else [*_METHODS.get(kind, ()), "call", "update_state"]
    )
    may_refuse = trial.label.validity == "invalid" or kind == "leak"
    return Failure(
        program=trial.program,
        call=call,
        kind=kind,
        oracle=oracle,
        backends=(backend,),
        label=trial.label,
        symptom=breach.symptom,
        actual=breach.actual,
        expected=breach.expected,
        repro=Repro(backend, script, breach.assertion, may_refuse),
        results={backend: error or breach.actual},
        witnesses=breach.witnesses or relation.witnesses,
        is_undecided=breach.is_undecided,
        notes=relation.notes,
        way=relation.way,
        option=relation.option,
        headline=breach.headline or relation.headline,
        site=next(filter(None, map(call.api.sites.get, methods)), None),
        traits=trial.traits,
        detail=breach.detail,
        leaves=breach.leaves,
        causes=relation.causes,
    )


# Relations, each with the backends on which it is to be tried.
_Docket = list[tuple[Relation, list[Backend]]]


@dataclass
class _Hearing:
    """One oracle on one trial."""

    trial: Trial
    oracle: str
    rng: random.Random | None

    @contextmanager
    def in_session(self) -> Iterator[None]:
        """What is run in here, and the time that it takes, is put down to the oracle."""
        started, before = time.monotonic(), self.trial.runner.oracle
        self.trial.runner.oracle = self.oracle
        try:
            yield
        finally:
            self.trial.runner.oracle = before
            self.trial.log.seconds[self.oracle] += time.monotonic() - started

    def docket(self, blamed: Collection[str]) -> _Docket:
        docket = []
        for each in EVERY_ORACLE[self.oracle].relations(self.trial):
            if isinstance(each, Skip):
                self.trial.log.skipped.add((self.oracle, each.reason))
            elif not (each.way and self.trial.only_way) or each.way == self.trial.only_way:
                docket.append((each, by_cost(self.trial.answering if each.on is None else each.on)))
        return _without(blamed, docket)

    def sample(self, docket: _Docket) -> _Docket:
        """Where a relation needs only one backend, a campaign first tries it on one."""
        costly = [x for x in docket if x[0].is_sampled and any(self.scripts([x]).values())]
        if not (self.rng and costly):
            return docket
        backends = by_cost({backend for _, each in costly for backend in each})
        [chosen] = self.rng.choices(backends, [each.sampling_weight for each in backends])
        own = [(relation, [chosen]) for relation, each in costly if chosen in each]
        count = min(EVERY_ORACLE[self.oracle].sampled or len(own), len(own))
        kept = [own[index] for index in sorted(self.rng.sample(range(len(own)), count))]
        return kept + [x for x in docket if not any(x is each for each in costly)]

    def scripts(self, docket: _Docket) -> dict[Backend, list[Script]]:
        """Return by backend those that have yet to be run."""
        found, known = defaultdict[Backend, list[Script]](list), self.trial.runner.outcomes
        for relation, backend in ((x, backend) for x, backends in docket for backend in backends):
            scripts = (side.run for side in relation.sides(backend))
            found[backend] += [each for each in scripts if (each, backend) not in known]
        return found

    def failures(self, docket: _Docket) -> list[Failure]:
        trial, failing, excused = self.trial, dict[str, Failure](), dict[str, str]()
        for relation, backends in docket:
            looks = {x: Look(trial, x, self.rng) for x in backends if x not in failing}
            for backend, breach in relation.breaches(list(looks.values())).items():
                failure = failure_of(trial, self.oracle, relation, backend, breach)
                if relation.provided and relation.provided.breach(look := looks[Backend(backend)]):
                    look.skip("it fails without what is tested too")
                elif rule := excuse(failure, trial.registry):
                    trial.log.excused.add((rule.name, backend))
                    excused[backend] = rule.reason
                else:
                    failing[backend] = failure
            for look in looks.values():
                own = (
                    side for side in relation.sides(look.backend) if side.script is not trial.script
                )
                if any(not look.outcome(side).error for side in own):
                    trial.log.exercised.add((self.oracle, look.backend))
        tried = by_cost({backend for _, backends in docket for backend in backends})
        results = (
            {each: self._describe(each, excused.get(each)) for each in tried} if failing else {}
        )
        return _merged([failing[each] for each in tried if each in failing], results)

    def _describe(self, backend: str, reason: str | None) -> Error | str:
        """Say what a backend gave. One that shows the symptom by design is not simply sound."""
        if error := self.trial.plain(backend).error:
            return error
        shown = summary(self.trial.result(backend)) if self.oracle in ("errors", "values") else ""
        return f"{shown} (by design: {reason})".strip() if reason else shown or "as expected"


def _without(backends: Collection[str], docket: _Docket) -> _Docket:
    left = ((x, [each for each in on if each not in backends]) for x, on in docket)
    return [(relation, on) for relation, on in left if on]


def _merged(failures: Sequence[Failure], results: dict[Backend, Error | str]) -> list[Failure]:
    """Join those that look like one fault."""
    groups: dict[object, list[Failure]] = defaultdict(list)
    for each in failures:
        is_general = len(failures) == len(results) or each.label.validity == "invalid"
        apart = () if is_general else tuple(map(fingerprint, each.errors))
        # Three camps can differ in two ways, and are still one split.
        groups[each.is_undecided or (each.kind, each.symptom, each.detail, apart)].append(each)
    known = {**results} | {b: result for each in failures for b, result in each.results.items()}
    return [_joined(group, known) for group in groups.values()]


def _joined(group: list[Failure], results: dict[str, Error | str]) -> Failure:
    """JAX's failure speaks for the group if it can, since its repro starts in half the time."""
    speaker = next((each for each in group if each.backends == (JAX,)), group[0])
    backends = tuple(each.backends[0] for each in group)
    return replace(speaker, backends=backends, results=results, witnesses=group[0].witnesses)


def _run_in_batches(planned: list[tuple[_Hearing, _Docket]]) -> None:
    """Each backend gets one message."""
    wanted: dict[Backend, list[tuple[_Hearing, Script]]] = defaultdict(list)
    for hearing, docket in planned:
        for backend, scripts in hearing.scripts(docket).items():
            wanted[backend] += [(hearing, script) for script in scripts]
    for backend, batch in wanted.items():
        for index, (hearing, script) in enumerate(batch):
            with hearing.in_session():
                if not index:
                    hearing.trial.runner.announce((each for _, each in batch), backend)
                hearing.trial.runner.run(script, backend)


def judge(
    trial: Trial,
    oracles: Collection[str] = ORACLES,
    one_kind_a_backend: bool = True,
    rng: random.Random | None = None,
) -> list[Failure]:
    """Without `one_kind_a_backend`, only a wrong result rules a backend out for later oracles.

    With `rng`, relations are sampled, and tried in full only once one is broken.
    """
    names = [
        n for n, x in EVERY_ORACLE.items() if n in oracles and trial.label.validity in x.validities
    ]
    failures, blamed = list[Failure](), set[str]()
    for is_cheap in (True, False):
        planned = []
        for hearing in (_Hearing(trial, n, rng) for n in names if (n in CHEAP_ORACLES) == is_cheap):
            with hearing.in_session():
                planned.append((hearing, docket := hearing.docket(blamed), hearing.sample(docket)))
        _run_in_batches([(hearing, sample) for hearing, _, sample in planned])
        for hearing, docket, sample in planned:
            with hearing.in_session():
                found = hearing.failures(_without(blamed, sample))
                if found and sample is not docket:
                    found = hearing.failures(_without(blamed, docket))
            failures += found
            spoilt = (x for x in found if one_kind_a_backend or spoils(x.kind, x.oracle))
            blamed.update(backend for each in spoilt for backend in each.backends)
    return failures
