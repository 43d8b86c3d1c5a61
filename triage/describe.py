"""Makes the report of a minimized failure: its id and its likely place in the source."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from corpus.failure import Failure
from corpus.formats import canonical, to_data
from corpus.program import Program
from triage.locating import Spectra, suspects
from triage.privacy import anonymous
from triage.regression_test import file_for_tests
from triage.report import Report, Result, Suspect
from triage.signatures import family, shared_frame, signatures, telling_frames
from triage.titles import title


def _identifier(failure: Failure) -> str:
    name = family(failure) or failure.target.removeprefix("keras.").removeprefix("layers.")
    slug = re.sub(r"[^a-z0-9_]+", "-", re.sub("^an? ", "", name.lower())).strip("-")
    mark = hashlib.sha256(f"{canonical(failure.program)}{failure.backends}".encode()).hexdigest()
    return f"{slug[:60]}-{failure.kind}-{mark[:4]}"


def _site(failure: Failure) -> str | None:
    errors = [error for error in failure.errors if error.frames]
    site = failure.site
    if errors:
        site = (shared_frame(errors) if len(errors) > 1 else None) or telling_frames(errors[0])[-1]
    return str(failure.place or site or "") or None


def report_of(
    failure: Failure,
    original: Program,
    trigger: Iterable[str],
    notes: Iterable[str],
    environment: dict[str, str],
    spectra: Spectra | None = None,
) -> Report:
    trigger = sorted(trigger)
    places = suspects(failure, trigger, spectra or Spectra(failure.backends[0]))
    report = Report(
        id=_identifier(failure),
        title=title(failure, trigger),
        kind=failure.kind,
        target=failure.target,
        targets=[failure.target],
        backends=list(failure.backends),
        undecided=failure.is_undecided or None,
        validity=failure.label.validity,
        rule=failure.label.rule,
        found=datetime.now(UTC).isoformat(timespec="seconds"),
        actual=failure.actual,
        expected=failure.expected,
        notes=[*failure.notes, *notes],
        site=_site(failure),
        suspects=[Suspect(file=x.file, function=x.function, line=x.line) for x in places],
        test_file=file_for_tests(failure.call.api),
        case=to_data(failure.program),
        original=to_data(original),
        results={backend: Result.of(result) for backend, result in failure.results.items()},
        oracle=failure.oracle,
        symptom=failure.symptom,
        witnesses=list(failure.witnesses),
        signatures=signatures(failure),
        category=failure.category or None,
        trigger=trigger,
        environment=environment,
    )
    return anonymous(report)
