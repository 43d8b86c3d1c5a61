"""Fuzzes the case reader with atheris. It may refuse a file in one line, and fail in no other way.

    python -m benchmarks.fuzz_reader -max_total_time=45

The options are libFuzzer's. A failing input is saved as crash-HASH; pass that file to run it again.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kerasfuzz", "yaml"]):
    from kerasfuzz.corpus.errors import InputError
    from kerasfuzz.corpus.formats import canonical
    from kerasfuzz.corpus.models import render_models
    from kerasfuzz.corpus.rendering import render_forward
    from kerasfuzz.corpus.validation import validated
    from kerasfuzz.corpus.yaml_form import case_text, parse_case

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers

SEED_FOLDERS = [Path(__file__).parents[1] / "tests" / each for each in ("cases", "corpus/samples")]
# The parser is compiled code and gives no coverage, so libFuzzer could not find its syntax alone.
WORDS = (
    *("tensor: ", "tuple: ", "dict: ", "function: ", "object: ", "init: ", "values: ", "fill: "),
    *("static: ", "keras_mask: ", "dtype: ", "case: ", "then: ", "chain: ", "train: ", "<<: "),
    *("steps: ", "let: ", "new: ", "call: ", "model: ", "value: ", "args: ", "ref: ", "file: "),
    *("&a ", "*a", "!!int ", "? ", "|", "---", "```", "[]", "{}", "()", "(2, 3)", "None", "true"),
    *(".nan", "-.inf", "1e400", "-1", "9" * 20, "string", "complex64", "uint8", r"\ud800", r"\n"),
)


def read(content: bytes, catalog: Catalog) -> None:
    try:
        case = validated(parse_case(content), catalog)
    except InputError as error:
        if len(str(error).splitlines()) != 1:
            raise AssertionError("the refusal is not one line") from error
        return
    if canonical(parse_case(case_text(case).encode())) != canonical(case):
        raise AssertionError("the case changes when it is written and read again")
    for render in (render_forward, render_models) if case.model_steps else (render_forward,):
        compile(render(case, catalog).script().text, "script", "exec")


def main() -> None:
    with Workers(Setup(), chosen_or_installed([])) as workers:
        catalog = workers.registry.catalog
    # libFuzzer ends the process itself, so nothing of ours could delete this folder.
    scratch = Path(tempfile.mkdtemp(prefix="kerasfuzz-reader-"))
    words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (scratch / "words").write_text("".join(f'"{word}"\n' for word in words))
    (scratch / "inputs").mkdir()
    is_replay = any(not word.startswith("-") for word in sys.argv[1:])
    folders = [] if is_replay else map(str, [scratch / "inputs", *SEED_FOLDERS])
    options = [f"-dict={scratch / 'words'}", "-timeout=5", *sys.argv[1:], *folders]
    atheris.Setup([sys.argv[0], *options], lambda content: read(content, catalog))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
