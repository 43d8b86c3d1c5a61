"""What a running campaign shows: a live panel on a terminal, plain lines elsewhere."""

from collections import Counter
from datetime import timedelta

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from kerasfuzz.corpus.failure import KINDS
from kerasfuzz.fuzz.cli.terminal import console, kind_style, say, say_finding, warn
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.triage.report import Report

# Plain lines come this often at first, and then at a twentieth of the time run so far.
_LINE_SECONDS = 15
_FRAME_SECONDS = 0.25


class Quiet:
    """For a mode that says what it has found only at the end."""

    def tick(self, tally: Tally) -> None:
        pass

    def found(self, report: Report) -> None:
        pass

    def notice(self, message: str) -> None:
        warn(message)


class Progress(Quiet):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.kinds: Counter[str] = Counter()
        live = Live(console=console, transient=True, auto_refresh=False)
        self._live = live if console.is_terminal else None
        self._next = 0.0 if self._live else _LINE_SECONDS

    def __enter__(self) -> "Progress":
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._live:
            self._live.stop()

    def _figures(self, tally: Tally) -> str:
        left = timedelta(seconds=max(round(self.seconds - tally.elapsed), 0))
        rate = tally.counts["probes"] / max(tally.elapsed, 1)
        return (
            f"{left} left | {rate:.0f} cases/s | {tally.counts['checks']} checked"
            f" | {tally.edges} edges | corpus {tally.corpus} | {tally.waiting} to minimize"
        )

    def _findings(self) -> Text:
        counts = [Text(f"{self.kinds[k]} {k}", kind_style(k)) for k in KINDS if self.kinds[k]]
        return Text("new findings: ") + (Text(", ").join(counts) or Text("none yet"))

    def tick(self, tally: Tally) -> None:
        if tally.elapsed < self._next:
            return
        if self._live:
            self._next = tally.elapsed + _FRAME_SECONDS
            bar = ProgressBar(self.seconds, min(tally.elapsed, self.seconds), width=60)
            panel = Group(bar, Text(), Text(self._figures(tally)), self._findings())
            self._live.update(panel, refresh=True)
        else:
            self._next = tally.elapsed + max(_LINE_SECONDS, tally.elapsed / 20)
            say(f"{self._figures(tally)} | {self._findings().plain}")

    def found(self, report: Report) -> None:
        self.kinds[report.kind] += 1
        say_finding(report, "found ")
