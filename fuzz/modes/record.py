"""`kerasfuzz record`: stores the calls of a recording as cases."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.validation import NotInThisKeras
from kerasfuzz.corpus.values import Shape, tensors
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tape import Entry
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.recording.cases import CaseMaker
from kerasfuzz.fuzz.recording.fills import with_own_data
from kerasfuzz.fuzz.recording.running import Recording


@dataclass
class Stored:
    new: int = 0
    known: int = 0
    targets: set[str] = field(default_factory=set)
    # Those of the new ones that hold the user's own numbers.
    with_data: list[Path] = field(default_factory=list)
    # By API and reason: the entries that no case holds, or holds whole.
    unexpressed: dict[tuple[str, str], list[Entry]] = field(
        default_factory=lambda: defaultdict(list)
    )


def _raises(workers: Workers, case: Program, entry: Entry) -> bool:
    error = Trial(workers, case, [entry.backend]).first_error(entry.backend)
    return bool(error and error.type == entry.raised)


def _sizes(program: Program) -> set[Shape]:
    return {each.shape for each in tensors(program).values()}


class _Writer:
    def __init__(self, workers: Workers, recording: Recording, store: Store) -> None:
        self.workers, self.store, self.stored = workers, store, Stored()
        known = workers.registry.catalog
        self.maker = CaseMaker(workers.registry, replace(known, apis=known.apis | recording.apis))

    def _needs_data(self, entry: Entry, filled: Program, own: Program) -> bool:
        can_run = all(name in self.workers.registry.catalog for name in own.names)
        if filled == own or not can_run:
            return False
        return not _raises(self.workers, filled, entry) and _raises(self.workers, own, entry)

    def _add(self, entry: Entry, program: Program) -> None:
        case = self.maker.case(program)
        own = self.maker.case(program, with_own_data) if entry.raised else case
        case = own if (needs_data := self._needs_data(entry, case, own)) else case
        self.stored.targets.add(case.target)
        if _sizes(case) - _sizes(program) and case.target == program.target and program.calls:
            self.stored.unexpressed[entry.api, "its sizes are made smaller"].append(entry)
        if not self.store.add(case):
            self.stored.known += 1
            return
        self.stored.new += 1
        if needs_data:
            self.stored.with_data.append(self.store.path_of(case))

    def add(self, entry: Entry) -> None:
        obstacles = (*entry.obstacles, *entry.cuts)
        if entry.program and (entry.program.calls or entry.raised):
            try:
                self._add(entry, entry.program)
            except NotInThisKeras as error:
                obstacles = (f"no case may give it `{error.parameter or error.api}`",)
            except InputError as error:
                obstacles = (str(error).partition(";")[0].rpartition(": ")[2],)
        for obstacle in obstacles:
            self.stored.unexpressed[entry.api, obstacle].append(entry)


def store_cases(recording: Recording, keras: str | None, out: Path) -> Stored:
    entries = [entry for entry in recording.histories if entry.is_the_users]
    if not entries:
        return Stored()
    with Workers(Setup(keras), list(dict.fromkeys(x.backend for x in entries))) as workers:
        writer = _Writer(workers, recording, Store(out / "corpus"))
        for entry in entries:
            writer.add(entry)
    return writer.stored
