import re
from pathlib import Path

from markdown_it import MarkdownIt

from tests.triage.samples import HOSTILE, SCRIPT, STORED, hostile, made_up
from triage.draft import draft
from triage.findings import read_report

HEADINGS = ["Description", "Script", "Actual", "Expected", "By backend", "Likely place", "Versions"]
_GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def structure(text):
    """Return the elements that Markdown makes of `text`, apart from words and code spans."""
    tokens = [each for block in _GITHUB.parse(text) for each in (block, *(block.children or ()))]
    return [each.type for each in tokens if each.type not in ("text", "code_inline")]


def test_a_real_draft_has_the_maintainers_order_and_the_scripts_own_error():
    text = draft(read_report(STORED / "format-1/report.yaml"), SCRIPT)
    assert re.findall(r"(?m)^## (.*)", text) == HEADINGS
    actual = text.partition("## Actual")[2].partition("## Expected")[0]
    assert 'Traceback (abridged):\n  File "keras/src/layers/merging/concatenate.py"' in actual
    assert "backend/jax/" in actual and "traceback_utils" not in actual
    assert "| tensorflow | no |" in text and "| torch | **yes** |" in text
    assert SCRIPT in text and "kerasfuzz" in text.splitlines()[-1]


def test_hostile_text_adds_no_element_to_the_markdown():
    report = hostile()
    harmless = made_up(
        "harmless",
        validity="invalid",
        **dict.fromkeys(("expected", "site", "rule"), "words"),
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
    assert "cannot open ~/model.keras" in text and "/srv/private" not in text


def test_the_title_does_not_speak_of_families():
    text = draft(made_up("a", title="[jax] `f` hangs; one of a family: slow ops"), SCRIPT)
    assert text.startswith("# [jax] `f` hangs\n")
