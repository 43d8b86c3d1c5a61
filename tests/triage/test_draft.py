import re
import sys
import tempfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from kerasfuzz.corpus.failure import Error
from kerasfuzz.corpus.files import cache_folder
from kerasfuzz.corpus.script import tensor_definition
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.executor.deaths import post_mortem
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.draft import draft
from kerasfuzz.triage.findings import read_report
from kerasfuzz.triage.report import Suspect
from tests.triage.samples import (
    HOSTILE,
    SCRIPT,
    STORED,
    folder_with,
    hostile,
    made_up,
    made_up_call,
    made_up_failure,
)

HEADINGS = ["Description", "Script", "Actual", "Expected", "By backend", "Likely place", "Versions"]
_GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def structure(text):
    """Return the elements that Markdown makes of `text`, apart from words and code spans."""
    tokens = [each for block in _GITHUB.parse(text) for each in (block, *(block.children or ()))]
    return [each.type for each in tokens if each.type not in ("text", "code_inline")]


def test_a_real_draft_has_the_maintainers_order_and_the_scripts_own_error():
    suspect = Suspect(file="keras/src/ops/numpy.py", function="concatenate", line=1)
    report = read_report(STORED / "format-1/report.yaml")
    text = draft(report.model_copy(update={"suspects": [suspect]}), SCRIPT)
    assert re.findall(r"(?m)^## (.*)", text) == HEADINGS
    actual = text.partition("## Actual")[2].partition("## Expected")[0]
    assert 'Traceback (abridged):\n  File "keras/src/layers/merging/concatenate.py"' in actual
    assert "backend/jax/" in actual and "traceback_utils" not in actual
    assert "| tensorflow | no |" in text and "| torch | **yes** |" in text
    assert SCRIPT in text and "kerasfuzz" in text.splitlines()[-1]


def test_hostile_text_adds_no_element_to_the_markdown():
    suspect = Suspect(file=HOSTILE, function=HOSTILE, line=1)
    report = hostile().model_copy(update={"suspects": [suspect]})
    harmless = made_up(
        "harmless",
        validity="invalid",
        **dict.fromkeys(("expected", "rule"), "words"),
        suspects=[Suspect(file="a.py", function="f", line=1)],
        notes=["one", "two"],
        targets=["one", "two"],
    )
    text = draft(report, f"x = {HOSTILE!a}\n# ```\n")
    assert structure(text) == structure(draft(harmless, SCRIPT))
    assert all(character.isprintable() for character in text.replace("\n", ""))
    assert "&lt;b&gt;bold&lt;/b&gt;" in _GITHUB.render(text)


def test_a_draft_does_not_give_away_local_folders():
    report = made_up("a", actual=f"cannot open {Path.home()}/model.keras")
    text = draft(report, f'{SCRIPT}sys.path.append("/srv/private")\n')
    assert "cannot open model.keras" in text and "/srv/private" not in text


def reported(error):
    failure = made_up_failure(made_up_call(x=1), {"jax": error})
    return report_of(failure, failure.program, [], [], {})


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("at /home/alice", "at ~"),
        ("in '/Users/alice/.keras/keras.json'", "in 'keras.json'"),
        (r"C:\Users\alice\env\Lib\site-packages\jax\core.py:7", "jax/core.py:7"),
        ("/opt/alice/venv/lib/python3.12/site-packages/torch/lib/c10.so", "torch/lib/c10.so"),
        ("file:///srv/alice/data.npy or PATH=a:/srv/alice/bin", "data.npy or PATH=a:bin"),
        ("/data/alice smith/x/model.h5", "model.h5"),
        (f"{tempfile.gettempdir()}/tmp1x/m.keras {sys.prefix}/a {cache_folder()}/b", "m.keras a b"),
    ],
)
def test_no_path_is_left_in_a_report_or_its_draft(tmp_path, monkeypatch, said, kept):
    monkeypatch.setenv("HOME", "/data/alice smith")
    report = reported(Error("OSError", said, "call", traceback=f"OSError: {said}"))
    error = report.results["jax"].error
    assert report.actual == error.traceback == f"OSError: {kept}" and error.message == kept
    assert kept in draft(made_up("a", actual=said), SCRIPT).partition("## Actual")[2]
    folder_with(tmp_path, made_up("a", actual=said, notes=[said], environment={"keras": said}))
    assert not any("alice" in x.read_text() for x in tmp_path.glob("findings/a/*"))


def test_a_users_name_goes_only_where_it_stands_for_the_user(monkeypatch):
    monkeypatch.setenv("HOME", "/root")
    said = "square root: user 'root' (root@host) cannot write /var/cache/inductor_root"
    assert reported(Error("OSError", said, "call")).actual == (
        "OSError: square root: user 'USER' (USER@host) cannot write inductor_USER"
    )


def test_what_only_looks_like_a_path_is_kept():
    said = "https://keras.io/api/ops, 1/2/3, (a)/b/c on /job:localhost/replica:0/task:0"
    assert reported(Error("OSError", said, "call")).actual == f"OSError: {said}"


@pytest.mark.parametrize("filler", [0, *range(270, 290, 3)])
def test_a_dead_process_leaves_no_path_wherever_its_last_words_are_cut(filler):
    log = f"F /srv/alice/build/op.cc:7] {'x' * filler}\nFatal Python error: Aborted"
    report = reported(post_mortem(-6, log, None))
    assert "op.cc:7]" in report.actual and "ice" not in str(report.to_data())


def test_a_draft_fits_an_issue_whatever_the_case_holds():
    values = tuple(n / 7 for n in range(96 * 96 * 3))
    script = f"{SCRIPT}{tensor_definition(Tensor((96, 96, 3), values=values), 'x')}\nlayer(x)\n"
    long = "*`" * 35_000
    error = {"type": "E", "message": long, "traceback": long}
    texts = {"actual": long, "expected": long, "notes": [long[:2000]] * 99}
    texts["suspects"] = [{"file": long, "function": long, "line": 1}] * 5
    text = draft(made_up("a", results={"jax": {"error": error}}, **texts), script)
    assert len(text) <= 65_536 and re.findall(r"(?m)^## (.*)", text) == HEADINGS
    assert 'np.array([...], "float32"))\nlayer(x)' in text and "`repro.py`" in text


def test_a_program_of_several_steps_is_not_called_a_call():
    case = {"format": 1, "target": "keras.layers.Dense", "call": {"inputs": {"tensor": [1, 1]}}}
    chained = case | {"chain": [{"object": "keras.layers.ReLU"}]}
    assert "a minimal call of" in draft(made_up("a", target=case["target"], case=case), SCRIPT)
    text = draft(made_up("a", target="keras.layers.ReLU", case=chained), SCRIPT)
    assert "a minimal call" not in text and "It also needs `keras.layers.Dense`." in text


def test_an_even_split_blames_nobody():
    text = draft(made_up("a", backends=["jax", "torch"], undecided=True), SCRIPT)
    assert "**yes**" not in text and "| jax | unknown |" in text
    assert "nothing here says which is right" in text
