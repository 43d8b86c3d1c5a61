"""What people have written in a finding's folder or in a baseline survives every command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.corpus.comments import with_comments
from kerasfuzz.corpus.yaml_form import dump, load
from kerasfuzz.fuzz.cli.baseline import update_baseline
from kerasfuzz.fuzz.engine.filing import file_report
from kerasfuzz.fuzz.modes.issue import marked, write_test
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.merging import merge_finding
from tests.triage.samples import SCRIPT, folder_with, made_up, snapshot


def append(path, text):
    path.write_text(whole := path.read_text() + text)
    return whole


def merged(into, source):
    findings, theirs = Findings(into), Findings(source, read_only=True)
    for report in theirs.ranked():
        merge_finding(findings, theirs, report)
    return Findings(into)


def test_a_regression_test_is_rewritten_until_it_is_edited(tmp_path):
    findings = folder_with(tmp_path, made_up("one"))
    path = tmp_path / "findings/one/test_one.py"
    for text in ("# First.", "# Second."):
        assert findings.write_test(findings["one"], path.name, text) and path.read_text() == text
    text = append(path, "# Mine.\n")
    assert write_test(findings, findings["one"]) == (path, True) and path.read_text() == text


def test_a_join_leaves_an_edited_case_and_keeps_the_other_script(tmp_path):
    findings = folder_with(tmp_path, made_up("one", kind="leak"))
    text = append(case := tmp_path / "findings/one/case.yaml", "# Mine.\n")
    file_report(findings, made_up("better", signatures=findings["one"].signatures), "# Better.")
    assert (case.read_text(), findings.scripts(findings["one"])) == (text, [SCRIPT, "# Better."])


def test_a_reports_comments_outlast_a_mark(tmp_path):
    folder_with(tmp_path, made_up("one"))
    path = tmp_path / "findings/one/report.yaml"
    path.write_text(path.read_text().replace("kind: wrong-value", "# Why?\nkind: leak  # Mine."))
    Findings(tmp_path).change("one", **marked("ignored", "See #1."))
    assert "\n# Why?\nkind: leak  # Mine.\n" in path.read_text()


def test_a_baseline_keeps_its_comments_and_keys(tmp_path):
    findings, path = folder_with(tmp_path / "out", *map(made_up, "bcd")), tmp_path / "known.yaml"
    update_baseline(path, findings)
    text = path.read_text().replace("- id: c", "# Of c.\n- id: c")
    text = text.replace("- id: d", "# Of d.\n- id: d  # Here.")
    path.write_text(text := f"# The team's.\nowner: ml\n{text}# The end.\n")
    update_baseline(path, findings)
    assert path.read_text() == text
    findings.add(made_up("a"), SCRIPT)
    findings.change("c", status="fixed")
    update_baseline(path, findings)
    text = path.read_text()
    assert [each.id for each in Baseline.read(path).known] == list("abd")
    for part in ("# The team's.\nowner: ml", "# Of c.", "# Of d.\n- id: d  # Here.", "# The end."):
        assert part in text


_TEXT = st.text("a #:\n'-", max_size=6)
_DATA = st.dictionaries(
    st.sampled_from(["a", "b", "id"]),
    st.recursive(_TEXT, lambda x: st.lists(x, max_size=2) | st.dictionaries(_TEXT, x, max_size=2)),
    min_size=1,
)


@given(_DATA, _DATA, st.data())
def test_comments_are_all_carried_over_and_change_no_value(before, after, draw):
    lines = dump(before).splitlines(keepends=True)
    lines.insert(draw.draw(st.integers(0, len(lines))), "# Mine.\n")
    try:
        is_a_comment = load(earlier := "".join(lines)) == before
    except Exception:
        is_a_comment = False
    if is_a_comment:
        text = with_comments(dump(after), earlier)
        assert load(text) == after and text.count("# Mine.") == 1
        assert with_comments(text, earlier) == text


def test_the_later_mark_holds_in_a_baseline(tmp_path):
    ours, theirs = (folder_with(tmp_path / name, made_up("one")) for name in ("ours", "theirs"))
    baseline = Baseline()
    baseline.update([stale := theirs.change("one", **marked("ignored", "Never."))])
    baseline.update(ours.ranked())
    assert baseline.known[0].status == "ignored"
    baseline.update([ours.change("one", **marked("new", "")), stale])
    assert (baseline.known[0].status, baseline.known[0].reason) == ("new", None)


@pytest.mark.parametrize("is_known", [False, True])
def test_a_merge_brings_every_word_and_file(tmp_path, is_known):
    own = made_up("one", status="filed", url="https://example.org/1", owner="us")
    folder_with(out := tmp_path / "out", *([own] if is_known else []))
    words = {"url": "https://example.org/2", "owner": "them", "team": "ml"}
    folder_with(source := tmp_path / "source", own.model_copy(update=words))
    theirs, ours = source / "findings/one", out / "findings/one"
    append(theirs / "report.yaml", "# Their comment.\n")
    (theirs / "logs").mkdir()
    (theirs / "logs/gpu.txt").write_text("Their log.")
    (theirs / "secret").symlink_to(__file__)
    texts = ["Their log.", *(append(theirs / x, "# Theirs.\n") for x in ("case.yaml", "repro.py"))]
    report = merged(out, source)["one"]
    kept = report.to_data() | (report.merged["one"] if is_known else {})
    assert (
        words.items() <= kept.items() and "# Their comment." in (ours / "report.yaml").read_text()
    )
    assert {text.encode() for text in texts} <= {content for content, _ in snapshot(ours).values()}
    assert (report.url == own.url) == is_known and not (ours / "secret").exists()
    once = snapshot(out)
    merged(out, source)
    assert snapshot(out) == once


def test_a_merge_reopens_what_the_source_saw_come_back(tmp_path):
    folder_with(tmp_path / "out", made_up("one", status="fixed"))
    folder_with(tmp_path / "source", made_up("one", status="regressed"))
    assert merged(tmp_path / "out", tmp_path / "source")["one"].status == "regressed"
