"""What a comparison leaves: a case file for each difference, the lines reached, and a verdict."""

import shutil
from pathlib import Path

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.corpus.formats import digest
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.yaml_form import case_text
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.ownership import refuse_to_overwrite
from kerasfuzz.fuzz.modes.diff.changes import Change
from kerasfuzz.fuzz.modes.diff.lines import by_file
from kerasfuzz.fuzz.modes.run import why_inconclusive
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.rendering import printable
from kerasfuzz.triage.report import Report

# The engine's own output folder, within that of the comparison.
SEARCH = ".search"
_LINES = "lines.txt"


def headline(report: Report) -> str:
    return f"{report.target}: {report.symptom}, on {', '.join(report.backends)}"


def details(report: Report) -> list[str]:
    base, head = (" ".join(text.split())[:200] for text in (report.expected, report.actual))
    cut_short = (note for note in report.notes if note.startswith("Minimizing"))
    return [f"base: {base}", f"head: {head}", *cut_short]


def _case_file(folder: Path, report: Report) -> tuple[Path, str]:
    name = f"{report.target.removeprefix('keras.')}-{digest(report.minimized)[:6]}.yaml"
    comments = [f"{report.category}: {headline(report)}", *details(report)]
    text = "".join(f"# {printable(line)}\n" for line in comments) + case_text(report.minimized)
    return folder / str(report.category).replace(" ", "-") / name, text


def save_case(folder: Path, report: Report) -> Path:
    path, text = _case_file(folder, report)
    if not path.exists():  # What `clear` has left, a person has edited.
        write_whole(path, text)
    return path


def clear(folder: Path) -> None:
    """Delete what the last comparison wrote, unless a person has edited it since."""
    search = folder / SEARCH
    refuse_to_overwrite(folder / _LINES, is_ours=search.is_dir())
    for report in Findings(search, read_only=True).reports.values():
        path, text = _case_file(folder, report)
        if path.is_file() and path.read_bytes() == text.encode(errors="replace"):
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    (folder / _LINES).unlink(missing_ok=True)
    shutil.rmtree(search, ignore_errors=True)


class Listing:
    """Writes the results of an engine that has ended into `folder`."""

    def __init__(self, engine: Engine, changes: list[Change], folder: Path) -> None:
        self.tally, self.lines_path = engine.tally, folder / _LINES
        reports = sorted(engine.findings.ranked(), key=lambda report: report.target)
        self.entries = {save_case(folder, r): r for r in reports if r.status != "flaky"}
        # Differences that were seen, but not minimized or confirmed.
        self.pending = Store(engine.state.pending.store.folder)
        files = by_file(changes, self.tally.observations)
        self.rows = [f"{file}: {lines}" for file, lines in files.items()]
        write_whole(self.lines_path, "".join(f"{row}\n" for row in self.rows))
        self.reached = sum(len(lines.reached) for lines in files.values())
        self.changed = self.reached + sum(len(lines.missed) for lines in files.values())
        # A change outside any function is examined by running a function that it affects.
        is_reached = self.reached if self.changed else self.tally.observations
        self._is_unreached = not is_reached and any(change.functions for change in changes)

    def has_news(self) -> bool:
        """Raise if there is none only because the comparison did not get far enough."""
        if any(report.category != "fixed" for report in self.entries.values()):
            return True
        if why := why_inconclusive(self.tally):
            raise ToolError(why)
        if len(self.pending):
            raise ToolError("the time was up before every difference was judged; give more --time")
        if self._is_unreached and not self.entries:
            raise ToolError(
                "no compared case reached the changed code; try more --time, or another"
                " --backend or --target"
            )
        return False
