"""Finds, for each class to be checked, one call of it that runs."""

import itertools
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.formats import with_default_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.scaling import shrunk
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.validation import usable, validated
from kerasfuzz.corpus.values import Arguments, Ref, find, map_tensors, tensors
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.guesses import guessed_calls, required_value
from kerasfuzz.fuzz.modes.check.places import own_line
from kerasfuzz.fuzz.modes.check.request import Request
from kerasfuzz.fuzz.modes.docstrings import documented_cases
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import batch_size, learn

# The most recorded calls of one class that are tried, and the unit to which they are shrunk.
_MOST_TRIED, _SMALL = 8, 8
_HOW = "record a use of it, or check it alone with --init and --input"


def _check_init(init: Arguments, api: Api) -> None:
    known = [parameter.name for parameter in api.init]
    for key in init:
        if key not in known:
            hint = did_you_mean(key, known) or f"; it takes {', '.join(known) or 'none'}"
            raise InputError(f"--init {key}: {api.short_name} has no such parameter{hint}")
    if missing := [p.name for p in api.init if p.required and p.name not in init]:
        raise InputError(f"{api.short_name} needs {' '.join(f'--init {n}=VALUE' for n in missing)}")


def _plainness(call: Call) -> tuple[int, ...]:
    """A test's call may have no batch, or sizes that are equal by chance."""
    found = list(tensors(call.args).values())
    first, is_odd = found[0], any(x.fill in ("nan", "infinite", "zeros") for x in found)
    repeats = first.rank - len(set(first.shape))
    is_single = batch_size(call) < 2 and call.api.kind != "optimizer"
    sizes = sum(x.size for x in found)
    return is_odd, "dtype" in call.init, len(call.args), -first.rank, is_single, repeats, sizes


@dataclass(frozen=True)
class Finder:
    workers: Workers
    request: Request

    def _first_running(self, candidates: Iterable[Call], reasons: list[str]) -> Call | None:
        return next((example for example, _ in self._running(candidates, reasons)), None)

    def _soundest(self, candidates: Iterable[Call]) -> Call | None:
        """One that some backend refuses may be a test's mistake, or have been shrunk too far."""
        best, most = None, 0
        for example, trial in self._running(candidates, []):
            if trial.answering == trial.backends:
                return example
            if len(trial.answering) > most:
                best, most = example, len(trial.answering)
        return best

    def _running(
        self, candidates: Iterable[Call], reasons: list[str]
    ) -> Iterator[tuple[Call, Trial]]:
        """Add to `reasons` why each of the others does not run."""
        catalog = self.workers.registry.catalog
        for candidate in candidates:
            program = validated(candidate.alone(), catalog)
            example = Call.at(program, program.calls[0], catalog)
            if not tensors(example.args) and example.api.role != "initializer":
                name = candidate.api.short_name
                raise InputError(f"{name} takes no tensor, so nothing can be checked")
            learn(self.workers.registry, example)
            trial = Trial(self.workers, program, self.workers.backends)
            if trial.label.validity == "valid":
                yield example, trial
                continue
            error = trial.eager_error(trial.backends[0])
            assert error
            place = own_line(self.request.module, error.frames)
            reasons.append(f"{in_brief(program)}: {error.headline}{f' ({place})' if place else ''}")

    def _calls_in(self, cases: Iterable[Program], api: Api) -> Iterator[Call]:
        """Yield the plainest calls of `api` among them, each small and then as it was."""
        catalog, calls = self.workers.registry.catalog, []
        for case in usable(cases, catalog):
            if case.is_one_api and case.target == api.name and not case.settings:
                found = (Call.at(case.inlined(), step, catalog) for step in case.inlined().calls)
                calls += [x for x in found if tensors(x.args) and not find(Ref, x)]
        for call in sorted(calls, key=_plainness)[:_MOST_TRIED]:
            whole = map_tensors(call, lambda _, x: replace(x, static=None)).alone()
            forms = usable(map(with_default_data, (shrunk(whole, _SMALL), whole)), catalog)
            yield from (Call.at(form, form.calls[0], catalog) for form in forms)

    def recorded(self, api: Api, store: Store) -> Call | None:
        cases = [x for name in (api.name, *api.aliases) for x in store.entries(name).values()]
        return self._soundest(self._calls_in(cases, api))

    def asked_for(self, store: Store) -> Call:
        """Return the first reading of the request that runs somewhere, or say why none does."""
        request, reasons = self.request, list[str]()
        api = request.api(self.workers.registry.catalog)
        if not (request.init or request.inputs) and (example := self.recorded(api, store)):
            return example
        _check_init(request.init, api)
        candidates = guessed_calls(api, request.init, request.inputs, self.workers)
        if example := self._first_running(candidates, reasons):
            return example
        if request.inputs:
            raise InputError(f"the example runs on no backend: {reasons[0]}")
        raise InputError(f"give an --input, since no usual shape runs; the first was {reasons[0]}")

    def _of_related_classes(self, api: Api, known: Iterable[Call]) -> Iterator[Call]:
        """A subclass that keeps its base's `call` can often be made as the base is."""
        required = {p.name for p in api.init if p.required}
        for other in known:
            is_related = (
                other.api.sites.get("call") == api.sites.get("call") and other.api.kind == api.kind
            )
            if is_related and required <= other.init.keys() <= api.parameters.keys():
                yield replace(other, api=api)

    def _guessed(self, api: Api, documented: list[Program], known: list[Call]) -> Call | str:
        """Return why there is none, if there is none."""
        related = itertools.islice(self._of_related_classes(api, known), 2)
        if example := self._soundest(itertools.chain(self._calls_in(documented, api), related)):
            return example
        init, reasons = {p.name: required_value(p) for p in api.init if p.required}, list[str]()
        if missing := [name for name, value in init.items() if value is None]:
            return f"it needs {', '.join(missing)}: {_HOW}"
        example = self._first_running(guessed_calls(api, init, [], self.workers), reasons)
        return example or f"no guess runs, such as {reasons[0]}: {_HOW}"

    def of_each(self, apis: list[Api], store: Store, jobs: int) -> dict[str, Call | str]:
        """By name: an example, or the reason why none was found."""

        def guessed(api: Api) -> Call | str:
            try:
                return self._guessed(api, documented, known)
            except InputError as error:
                return str(error)

        with ThreadPoolExecutor(jobs) as threads:
            known = list(filter(None, threads.map(lambda api: self.recorded(api, store), apis)))
            found: dict[str, Call | str] = {example.target: example for example in known}
            left = [api for api in apis if api.name not in found]
            documented = documented_cases(left, self.workers, [self.request.module.folder])
            found |= zip((api.name for api in left), threads.map(guessed, left), strict=True)
        return found
