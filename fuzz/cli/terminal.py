"""Printing. Text from cases and errors is never read as markup or as terminal codes."""

import shlex
import shutil
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track
from rich.text import Text

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.cli.options import DEFAULT_OUT
from kerasfuzz.triage.harm import harm
from kerasfuzz.triage.rendering import printable
from kerasfuzz.triage.report import OPEN, Report

V = TypeVar("V")

console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
_errors = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)

_UNDECIDED = "Could not tell whether the fault is Keras's or the script's."
_KIND_STYLES = {
    "crash": "bold red",
    "hang": "bold red",
    "wrong-value": "red",
    "wrong-gradient": "red",
}


def say(text: str = "", style: str = "") -> None:
    console.print(Text(printable(text), style))


def warn(text: str, label: str = "warning") -> None:
    style = "red" if label == "error" else "yellow"
    _errors.print(Text.assemble((f"{label}: ", style), printable(text)))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def one_line(text: str, width: int = 200) -> str:
    words = " ".join(text.split())
    return words if len(words) <= width else f"{words[:width]}..."


def line_of(site: Site) -> str:
    """Name a line of the user's, from the working directory if it is below that."""
    path = Path(site.file)
    return (
        f"{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}:{site.line}"
    )


def kind_style(kind: str) -> str:
    return _KIND_STYLES.get(kind, "dim" if kind in ("leak", "accepted-invalid") else "yellow")


def say_finding(report: Report, prefix: str = "") -> None:
    status = "" if report.status == "new" else f" ({report.status})"
    kind = f"{report.kind:<16} ", kind_style(report.kind)
    console.print(Text.assemble(prefix, kind, (printable(report.id), "bold"), status))
    family = f"; one of a family: {report.family}" if report.is_family else ""
    title = report.title.removesuffix(family).replace("`", "")
    say(f"{' ' * len(prefix)}  {one_line(title + family)}")


def verdict(report: Report) -> list[str]:
    """Return what is known of whose fault a script's failure is."""
    words = "The evidence is against Keras." if report.validity == "valid" else _UNDECIDED
    return [words, *report.notes]


def say_ranked(
    reports: list[Report],
    recent: Collection[str] = (),
    limit: int | None = None,
    everything: bool = False,
) -> Report | None:
    """List what wants attention, the `recent` findings first. Return the first that is open."""
    shown = [report for report in reports if everything or report.status in OPEN]
    shown.sort(key=lambda report: report.id not in recent)
    family_sizes = Counter(report.family for report in shown if report.is_family and not everything)
    firsts = {report.family: report for report in reversed(shown)}
    shown = [
        each for each in shown if each.family not in family_sizes or firsts[each.family] is each
    ]
    count = sum(report.id in recent for report in shown)
    headings = {0: f"New in the last run: {count}", count: f"Earlier: {len(shown) - count}"}
    for index, report in enumerate(shown[:limit]):
        if 0 < count < len(shown) and index in headings:
            say(headings[index], "bold")
        say_finding(report, f"{index + 1:>3}. ")
        others = [each.removeprefix("keras.") for each in report.targets if each != report.target]
        also = f"; also in {one_line(', '.join(others), 60)}" if others else ""
        also += f"; {len(report.cases)} cases" if report.other_cases else ""
        if more := max(family_sizes[report.family] - 1, 0):
            also += f"; `--all` lists {more} more of its family"
        say(f"       {harm(report).reason}{also}", "dim")
    if limit and len(shown) > limit:
        say(f"     and {len(shown) - limit} more")
    if quiet := Counter(r.status for r in reports if not everything and r.status not in OPEN):
        counts = ", ".join(f"{count} {status}" for status, count in sorted(quiet.items()))
        say(f"Not listed: {counts}. `kerasfuzz triage --all` lists them.", "dim")
    return next((report for report in shown if report.status in OPEN), None)


def command(*words: str, out: Path) -> str:
    """Return a command line that the user can paste, in or out of the virtual environment."""
    program = "kerasfuzz"
    if not shutil.which(program) and (local := Path(".venv/bin", program)).exists():
        program = str(local)
    return shlex.join([program, *words, *(["--out", str(out)] if out != DEFAULT_OUT else [])])


def with_progress_bar(results: Iterable[V], total: int) -> Iterable[V]:
    say(f"Replaying {total} entries.")
    is_hidden = not console.is_terminal
    return track(results, "", total, console=console, transient=True, disable=is_hidden)
