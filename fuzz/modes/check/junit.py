"""Writes verdicts as JUnit XML: a test case for each property of each class."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kerasfuzz.fuzz.modes.check.verdicts import Summary, Verdict

_OWN_LINE = re.compile(r"(?!keras/src/)(?P<file>.*):(?P<line>\d+) in ")
# XML 1.0 cannot hold these even when they are escaped.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _add_case(suite: Element, subject: str, verdict: Verdict) -> None:
    case = SubElement(suite, "testcase", classname=subject, name=verdict.name)
    if verdict.outcome == "not checked":
        SubElement(case, "skipped", message=verdict.why_unchecked)
    if faults := [fault for fault in verdict.faults if fault.fails_the_check]:
        first = faults[0]
        if place := _OWN_LINE.match(first.report.site or ""):
            case.attrib |= place.groupdict()
        failure = SubElement(case, "failure", message=first.headline, type=first.report.kind)
        failure.text = "\n\n".join(
            "\n".join([fault.headline, *fault.details, "", fault.script]) for fault in faults
        )


def junit_xml(subject: str, summaries: list[Summary], seconds: float) -> str:
    cases = [
        (each.name, verdict)
        for each in summaries
        for verdict in each.verdicts or [Verdict("runs", [], each.why_unchecked)]
    ]
    outcomes = [verdict.outcome for _, verdict in cases]
    totals = {
        "tests": str(len(outcomes)),
        "failures": str(outcomes.count("FAILED")),
        "errors": "0",
        "skipped": str(outcomes.count("not checked")),
        "time": f"{seconds:.1f}",
    }
    suites = Element("testsuites", totals)
    suite = SubElement(suites, "testsuite", totals, name=f"kerasfuzz check {subject}")
    for name, verdict in cases:
        _add_case(suite, name, verdict)
    indent(suites)
    text = _FORBIDDEN.sub("\ufffd", tostring(suites, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
