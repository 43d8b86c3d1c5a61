"""Makes the report of a minimized failure: its id and its likely place in the source."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.formats import canonical, to_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.traits import Trait
from kerasfuzz.triage.clues import Spectra
from kerasfuzz.triage.locating import sharing_apis, suspects
from kerasfuzz.triage.privacy import anonymous
from kerasfuzz.triage.regression_test import file_for_tests
from kerasfuzz.triage.report import Report, Result, Suspect
from kerasfuzz.triage.signatures import family, family_signature, signatures
from kerasfuzz.triage.titles import title


def _identifier(failure: Failure) -> str:
    name = failure.target.removeprefix("keras.").removeprefix("layers.")
    if signatures(failure) == [family_signature(failure)]:  # It stands for the whole family.
        name = family(failure) or name
    slug = re.sub(r"[^a-z0-9_]+", "-", re.sub("^an? ", "", name.lower())).strip("-")
    mark = hashlib.sha256(f"{canonical(failure.program)}{failure.backends}".encode()).hexdigest()
    return f"{slug[:60]}-{failure.kind}-{mark[:4]}"


def report_of(
    failure: Failure,
    original: Program,
    trigger: Iterable[Trait],
    notes: Iterable[str],
    environment: dict[str, str],
    spectra: Spectra | None = None,
) -> Report:
    trigger, spectra = sorted(trigger), spectra or Spectra(failure.backends[0])
    places = suspects(failure, spectra)
    report = Report(
        id=_identifier(failure),
        title=title(failure, trigger),
        kind=failure.kind,
        target=failure.target,
        targets=[failure.target, *sharing_apis(failure, spectra)],
        backends=list(failure.backends),
        undecided=failure.is_undecided or None,
        validity=failure.label.validity,
        rule=failure.label.rule,
        found=datetime.now(UTC).isoformat(timespec="seconds"),
        actual=failure.actual,
        expected=failure.expected,
        notes=[*failure.notes, *notes],
        site=str(places[0]) if places else None,
        suspects=[Suspect(file=x.file, function=x.function, line=x.line) for x in places],
        test_file=file_for_tests(failure.call.api),
        case=to_data(failure.program),
        original=to_data(original),
        results={backend: Result.of(result) for backend, result in failure.results.items()},
        oracle=failure.oracle,
        symptom=failure.symptom_in_words,
        witnesses=list(failure.witnesses),
        signatures=signatures(failure),
        category=failure.category or None,
        trigger=trigger,
        trigger_tested=True,
        environment=environment,
    )
    return anonymous(report)
