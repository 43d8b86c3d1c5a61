"""Tells a plug-in's author, API by API, what is wrong apart from what is missing."""

from pathlib import Path

from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.triage.stats import VERDICTS


def write_conformance(tally: Tally, backend: str, path: Path) -> dict[str, list[list[str]]]:
    """Write the table as Markdown. Return its rows, under the worst verdict in each."""
    rows: dict[str, list[list[str]]] = {verdict: [] for verdict in VERDICTS}
    for target in sorted({target for target, each, _ in tally.conformance if each == backend}):
        counts = {verdict: tally.conformance[target, backend, verdict] for verdict in VERDICTS}
        rows[next(filter(counts.get, VERDICTS))].append([target, *map(str, counts.values())])
    head = [["API", *VERDICTS], ["---"] * (1 + len(VERDICTS))]
    lines = (line for group in (head, *rows.values()) for line in group)
    write_whole(path, "".join(f"| {' | '.join(line)} |\n" for line in lines))
    return rows
