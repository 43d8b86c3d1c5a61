"""What the commands show while a script is examined and reduced."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from kerasfuzz.fuzz.cli.terminal import counted, warn
from kerasfuzz.fuzz.modes.scripts.reducing import ReductionProgress

# Where there is no terminal for a bar, a line comes this often.
_LINE_SECONDS = 20


class ReducingBar:
    """It goes to standard error, since `minimize` prints the script."""

    def __init__(self, seconds: float) -> None:
        console = Console(stderr=True)
        columns = TextColumn("Reducing"), BarColumn(), TextColumn("{task.description}")
        self._bar = Progress(*columns, console=console, transient=True)
        self._task, self._next_line = self._bar.add_task("", total=seconds), _LINE_SECONDS

    def __call__(self, progress: ReductionProgress | None) -> None:
        """None says that it is over."""
        if not progress:
            self._next_line = _LINE_SECONDS
            if self._bar.live.is_started:
                self._bar.stop()
            return
        words = (
            f"{counted(progress.lines, 'line')} after try {progress.tries}; Ctrl-C keeps the best"
        )
        if self._bar.console.is_terminal:
            self._bar.start()
            self._bar.update(self._task, completed=progress.seconds, description=words)
        elif progress.seconds > self._next_line:
            self._next_line += _LINE_SECONDS
            warn(words, "reducing")
