"""The HTML page, of made-up findings, in a real headless browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from kerasfuzz.fuzz.cli.report import report
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.page import page
from kerasfuzz.triage.stats import Stats
from tests.triage.samples import HOSTILE, folder_with, hostile, made_up

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--allow-file-access-from-files",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # Chromium will not start as root without it.
)
# Drives the page from outside its frame, so that the page under test is not changed.
DRIVER = """<meta charset="utf-8"><pre id="seen"></pre>
<script>
function drive(page) {
  const $ = (selector) => page.querySelector(selector);
  const all = (selector) => [...page.querySelectorAll(selector)];
  const ids = () => all("#list details").map((row) => row.id.replace("finding-", ""));
  const click = (selector) => ($(selector).click(), ids());
  const enter = (selector, value) => {
    $(selector).value = value;
    $(selector).dispatchEvent(new Event("input", { bubbles: true }));
    return ids();
  };
  document.getElementById("seen").textContent = JSON.stringify({ STEPS });
}
</script>
<iframe width="1300" height="900" src="ADDRESS" onload="drive(this.contentDocument)"></iframe>"""


@pytest.fixture
def browse(tmp_path):
    """Evaluates JavaScript expressions on report.html, in order, and returns them by name."""
    if not BROWSER:
        pytest.skip("Chromium is not on PATH")

    def run(address="report.html", **steps):
        fields = ", ".join(f"{name}: {code}" for name, code in steps.items())
        driver = tmp_path / "driver.html"
        driver.write_text(DRIVER.replace("STEPS", fields).replace("ADDRESS", address))
        profile = f"--user-data-dir={tmp_path / 'profile'}"
        command = [BROWSER, *FLAGS, profile, "--dump-dom", driver.as_uri()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        seen = re.search(r'<pre id="seen">(.+?)</pre>', done.stdout, re.DOTALL)
        assert seen, done.stderr[-2000:]
        return json.loads(html.unescape(seen[1]))

    return run


def test_findings_sort_and_filter(tmp_path, browse):
    folder_with(
        tmp_path,
        made_up("crash", kind="crash", hits=9),
        made_up("value", backends=["torch"], hits=10, aliases=["renamed"]),
        made_up("leak", kind="leak", backends=["jax", "torch"], hits=2),
        made_up("done", status="filed", url="https://example.org/1"),
    )
    tally = Tally(new={"renamed": 3.0}, edges=1234)
    tally.started -= 60
    tally.conformance.update({("keras.ops.value", "torch", "wrong"): 2})
    tally.conformance.update({("keras.ops.value", "torch", "pass"): 5})
    tally.save(tmp_path, {})
    report(out=tmp_path)
    assert browse(
        at_first="ids()",
        everything="click('[name=recent]')",
        most_hits="click('[data-key=hits]')",
        fewest_hits="click('[data-key=hits]')",
        by_rank="click('[data-key=rank]')",
        torch="enter('[name=backend]', 'torch')",
        torch_leaks="enter('[name=kind]', 'leak')",
        count="$('#shown').value",
        open="(page.defaultView.clearFilters(), enter('[name=status]', 'regressed new'))",
        recent="click('[name=recent]')",
        no_match="[enter('[name=words]', 'zzz'), $('#none').hidden]",
        words="(page.defaultView.clearFilters(), enter('[name=words]', 'OPS.leak wrong'))",
        from_targets="click('a[data-target=\"keras.ops.value\"]')",
        opened="(click('summary'), $('details pre').checkVisibility())",
        cells="all('details td').map((cell) => cell.textContent)",
        verdict="$('#targets [data-verdict]').textContent",
        targets="(enter('#target-words', 'crash'), all('#targets tbody tr:not([hidden])').length)",
        charts="all('polyline').map((line) => line.getBBox().height >= 50)",
        loaded="page.defaultView.performance.getEntriesByType('resource').length",
    ) == {
        "at_first": ["value"],
        "everything": ["crash", "value", "leak", "done"],
        "most_hits": ["value", "crash", "leak", "done"],
        "fewest_hits": ["done", "leak", "crash", "value"],
        "by_rank": ["crash", "value", "leak", "done"],
        "torch": ["value", "leak"],
        "torch_leaks": ["leak"],
        "count": "1 of 4",
        "open": ["crash", "value", "leak"],
        "recent": ["value"],
        "no_match": [[], False],
        "words": ["leak"],
        "from_targets": ["value"],
        "opened": True,
        "cells": ["jax", "no", "[1.0]", "torch", "yes", "[2.0]"],
        "verdict": "wrong 2/7",
        "targets": 1,
        "charts": [True, True],
        "loaded": 0,
    }


def test_hostile_text_stays_text(tmp_path, browse):
    findings = Findings(tmp_path)
    findings.add(hostile().model_copy(update={"target": HOSTILE, "kind": HOSTILE}), HOSTILE)
    stats = Stats(started=HOSTILE, conformance={HOSTILE: {HOSTILE: {"pass": 1}}})
    (tmp_path / "report.html").write_text(page(findings, stats))
    seen = browse(
        added="all('img, [onerror], [href^=javascript]').length",
        scripts="page.scripts.length",
        title="page.title",
        script="$('details pre').textContent",
        found="enter('[name=words]', '<b>bold</b>')",
    )
    assert (seen["added"], seen["scripts"], seen["found"]) == (0, 1, ["hostile"])
    assert seen["title"].startswith("kerasfuzz")
    assert seen["script"].startswith(HOSTILE.partition("\x00")[0])


def test_2000_findings_are_shown_in_batches_and_all_can_be_reached(tmp_path, browse):
    findings = Findings(tmp_path)
    findings.reports = {f"f{n:04}": made_up(f"f{n:04}", hits=n) for n in range(2000)}
    (tmp_path / "report.html").write_text(page(findings, Stats()))
    assert browse(
        "report.html#finding-f0150",
        linked="$('[open]').id",
        batch="enter('[name=words]', '').length",
        more="click('#more').length",
        most_hits="click('[data-key=hits]')[0]",
        searched="enter('[name=words]', 'f1234')",
    ) == {
        "linked": "finding-f0150",
        "batch": 100,
        "more": 200,
        "most_hits": "f1999",
        "searched": ["f1234"],
    }


@pytest.mark.parametrize("stats", [None, "{", '{"timeline": 7}'])
def test_a_folder_without_usable_stats_still_gets_its_page(tmp_path, capsys, stats):
    folder_with(tmp_path, made_up("alone"))
    if stats:
        (tmp_path / "stats.json").write_text(stats)
    report(out=tmp_path)
    text = (tmp_path / "report.html").read_text()
    assert "finding-alone" in text and "no record of a run" in text
    assert ("stats.json" in capsys.readouterr().err) == bool(stats)
