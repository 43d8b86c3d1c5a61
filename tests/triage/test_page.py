"""The HTML page, of made-up findings, in a real headless browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.cli.report import report
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.page import page
from kerasfuzz.triage.stats import Stats
from tests.triage.samples import HOSTILE, SCRIPT, folder_with, hostile, made_up, made_up_call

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
  const address = () => page.location.search + page.location.hash;
  // Simulated: the page is dumped before a real step back would arrive.
  const backTo = (earlier) => {
    page.defaultView.history.replaceState(null, "", earlier);
    page.defaultView.dispatchEvent(new Event("popstate"));
  };
  document.getElementById("seen").textContent = JSON.stringify({ STEPS });
}
</script>
<iframe width="WIDTH" height="900" src="ADDRESS" onload="drive(this.contentDocument)"></iframe>"""


@pytest.fixture
def browse(tmp_path):
    """Evaluates JavaScript expressions on report.html, in order, and returns them by name."""
    if not BROWSER:
        pytest.skip("Chromium is not on PATH")

    def run(address="report.html", width=1300, **steps):
        fields = ", ".join(f"{name}: {code}" for name, code in steps.items())
        driver = tmp_path / "driver.html"
        driver.write_text(
            DRIVER.replace("WIDTH", str(width)).replace("ADDRESS", address).replace("STEPS", fields)
        )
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
        open="(click('#clear'), enter('[name=status]', 'regressed new'))",
        recent="click('[name=recent]')",
        no_match="[enter('[name=words]', 'zzz'), $('#none').hidden]",
        words="(click('#clear'), enter('[name=words]', 'OPS.leak wrong'))",
        from_targets="click('td a[data-api=\"keras.ops.value\"]')",
        opened="(click('#list summary'), $('details pre').checkVisibility())",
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
        script="$('.script').textContent",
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


@pytest.fixture
def morning(tmp_path):
    """The page of a made-up night."""
    raised = {"error": {"type": "KeyError", "message": f"{'long ' * 99}end", "traceback": ""}}
    findings = folder_with(
        tmp_path,
        made_up("sum", results={"jax": {"result": "1"}, "torch": raised}, actual="Not `2`."),
        made_up("nansum", backends=["torch"], aliases=["old"], targets=["keras.ops.nansum"]),
        made_up("summary", environment={"torch": "2"}, expected="As on torch.", status="filed"),
        made_up("noise", status="ignored"),
    )
    (tmp_path / "findings/sum/issue.md").write_text("My words.")
    Store(tmp_path / "pending").add(made_up_call("keras.ops.late", x=1).alone())
    conformance = {"keras.ops.sum": {"jax": {"pass": 3}, "torch": {"pass": 3}}}
    stats = Stats(started="then", targets=9, untested=["keras.ops.far"], conformance=conformance)
    (tmp_path / "report.html").write_text(page(findings, stats))
    return findings


def test_a_finding_has_its_draft_and_buttons_that_copy(morning, browse):
    spy = "page.defaultView.navigator.clipboard.writeText = (text) => copied.push(text)"
    seen = browse(
        "report.html#finding-sum",
        draft="$('[open] .draft').checkVisibility() && $('[open] .draft').textContent",
        copied=f"(copied = [], {spy}, all('[open] button').map((x) => x.click()), copied)",
        links="all('[open] .actions a').map((link) => link.pathname)",
    )
    mark = f"kerasfuzz mark --out {morning.out} sum"
    assert seen["draft"] == "My words."
    assert seen["copied"] == ["My words.", SCRIPT, f"{mark} filed URL", f"{mark} ignored REASON"]
    assert seen["links"] == ["/keras-team/keras/issues", "/keras-team/keras/issues/new"]


def test_the_address_follows_the_page_and_brings_it_back(morning, browse):
    state = "[$('[name=backend]').value, ids(), all('#list [open]').map((row) => row.id)]"
    seen = browse(
        link="(enter('[name=backend]', 'torch'), click('#list summary'), earlier = address())",
        cleared="click('#clear').length",
        back=f"(backTo(earlier), {state})",
    )
    there = ["torch", ["nansum"], ["finding-nansum"]]
    assert seen == {"link": "?backend=torch#finding-nansum", "cleared": 4, "back": there}
    assert browse(f"report.html{seen['link']}", reloaded=state) == {"reloaded": there}


@pytest.mark.parametrize(("name", "opened"), [("old", ["finding-nansum"]), ("gone", [])])
def test_a_link_opens_its_finding_by_an_alias_too_or_says_why_not(morning, browse, name, opened):
    assert browse(
        f"report.html?backend=jax#finding-{name}",
        opened="all('#list [open]').map((row) => row.id)",
        message="$('#missing').checkVisibility() && $('#missing').textContent",
    ) == {"opened": opened, "message": not opened and "No finding here has the id gone."}


def test_the_page_says_what_it_hides_and_what_was_not_tested(morning, browse):
    seen = browse(
        untested="$('#untested').innerText",
        torch="enter('[name=words]', 'torch')",
        hidden="$('#hiding output').value",
        of_an_api="click('th a[data-api=\"keras.ops.sum\"]')",
        row="[...$('[data-api=\"keras.ops.sum\"]').closest('tr').cells].map((x) => x.textContent)",
        cells="all('#list td').map((cell) => cell.textContent.split(' ').at(-1))",
        actual="$('#list dd.about code').textContent",
        legend="$('.legend').textContent.includes('Valid input raises.')",
    )
    untested = seen.pop("untested")
    assert all(x in untested for x in ("8 of 9 APIs", "ops.far", "1 failure still", "ops.late"))
    assert seen == {
        "torch": ["nansum"],
        "hidden": "3 hidden (1 filed, 1 ignored).",
        "of_an_api": ["sum"],
        "row": ["keras.ops.sum", "1 finding", "pass 3/3 "],
        "cells": ["jax", "yes", "1", "torch", "otherwise", "end"],
        "actual": "2",
        "legend": True,
    }


def test_on_a_phone_nothing_is_squeezed_or_runs_off_the_side(morning, browse):
    assert browse(
        "report.html#finding-sum",
        width=375,
        fits="page.documentElement.scrollWidth <= 375",
        cells="['[open] td:last-child', '[open] .title'].map((x) => $(x).offsetWidth > 250)",
        targets="$('#targets table').offsetWidth <= $('#targets .card').offsetWidth",
    ) == {"fits": True, "cells": [True, True], "targets": True}


@pytest.mark.parametrize("stats", [None, "{", '{"timeline": 7}'])
def test_a_folder_without_usable_stats_still_gets_its_page(tmp_path, capsys, stats):
    folder_with(tmp_path, made_up("alone"))
    if stats:
        (tmp_path / "stats.json").write_text(stats)
    report(out=tmp_path)
    text = (tmp_path / "report.html").read_text()
    assert "finding-alone" in text and "no record of a run" in text
    assert ("stats.json" in capsys.readouterr().err) == bool(stats)
