"""`kerasfuzz check FILE.keras --input DATA`: the table by layer."""

from kerasfuzz.fuzz.cli.terminal import one_line, say
from kerasfuzz.fuzz.modes.check.porting import Column


def say_columns(base: str, columns: dict[str, Column]) -> bool:
    """Return whether the backends agree."""
    layers = list(dict.fromkeys(name for each in columns.values() for name in each.differences))
    width = max(map(len, ["layer", *layers]))
    say(
        f"The largest difference from {base} in each layer's output, relative to its largest value."
    )
    say()
    say(f"{'layer':<{width}}{''.join(f'{backend:>12}' for backend in columns)}", "bold")
    for name in layers:
        cells = (x.differences.get(name) for x in columns.values())
        row = "".join(f"{'-' if x is None else f'{x:.1e}':>12}" for x in cells)
        is_off = any(x.beyond_rounding.get(name) for x in columns.values())
        say(f"{name:<{width}}{row}", "red" if is_off else "")
    say()
    for backend, column in columns.items():
        if first := column.first_to_diverge:
            say(f"{backend}: the first layer to diverge is {first}.", "bold red")
        if column.error:
            say(f"{backend}: {one_line(column.error, 400)}", "bold red")
        elif not first:
            say(f"{backend}: every layer agrees within rounding.", "green")
    return not any(each.error or each.first_to_diverge for each in columns.values())
