"""Failures rebuilt from the real errors in stored/, and made-up reports for the other tests."""

from functools import cache
from pathlib import Path

from kerasfuzz.corpus.api import Api, Catalog, Parameter, Site
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Failure, Label, Repro, Symptom
from kerasfuzz.corpus.formats import from_data
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.yaml_form import load
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report

STORED = Path(__file__).parent / "stored"
SCRIPT = 'import os\nos.environ["KERAS_BACKEND"] = "jax"\n'

# What HTML, Markdown, Python and a terminal would each act on.
HOSTILE = (
    "</script></pre><img src=x onerror=\"document.title='hit'\"> '\"><b>bold</b> [link](http://x) "
    "![i]\x00(y) **a** _b_ @someone #1 a|b \\| ` ``\x00` {{ 7*7 }} [red]red[/red] "
    "\x1b[2J\x1b]0;title\x07\u202e\n```\n# heading\n'''\"\"\"\nraise SystemExit(9)"
)


@cache
def stored_failures(version="3.16.0"):
    """Return the failures of each stored case, by its name."""
    stored = load((STORED / f"errors-{version}.yaml").read_text())
    return {name: [_failure(each) for each in records] for name, records in stored.items()}


def _failure(record):
    case, label = record["case"], record["label"]
    program = from_data(case)
    api = Api(program.target, "layer" if "init" in case else "function")
    errors = {
        backend: Error(**error | {"frames": tuple(Site(**frame) for frame in error["frames"])})
        for backend, error in record["errors"].items()
    }
    backend, first = next(iter(errors.items()))
    return Failure(
        program=program,
        call=Call.at(program, program.calls[0], Catalog({api.name: api})),
        kind=record["kind"],
        oracle="errors",
        backends=tuple(errors),
        label=Label.from_report(label["validity"], label["rule"]),
        symptom=Symptom(record["symptom"]),
        actual=first.headline,
        expected="No error.",
        repro=Repro(backend, Script(())),
        results=errors,
        site=record["site"] and Site(**record["site"]),
    )


def made_up_call(target="keras.ops.f", **arguments):
    """A call of a stand-in function, whose first argument is its only required one."""
    parameters = (Parameter(name, required=not i) for i, name in enumerate(arguments))
    return Call.of(Api(target, "function", call=tuple(parameters)), arguments)


def made_up_failure(call, raised=None, **fields):
    """A wrong value on jax, unless `raised` has an error for each backend at fault."""
    defaults = {
        "program": call.alone(),
        "call": call,
        "kind": "backend-error" if raised else "wrong-value",
        "oracle": "errors" if raised else "values",
        "backends": tuple(raised or ["jax"]),
        "label": Label("valid"),
        "symptom": Symptom.ERROR if raised else Symptom.VALUE,
        "actual": next(iter(raised.values())).headline if raised else "[1.0]",
        "expected": "[2.0]",
        "repro": Repro("jax", Script(())),
        "results": raised or {"jax": "[1.0]", "torch": "[2.0]"},
    }
    return Failure(**defaults | fields)


def made_up(name, **fields):
    """A made-up report. Unless `fields` say otherwise, it shares its cause with no other."""
    target = fields.get("target", f"keras.ops.{name.replace('-', '_')}")
    case = {"format": 1, "target": target, "call": {"x": {"tensor": [2]}, "name": name}}
    defaults = {
        "id": name,
        "title": f"[jax] `{target}` returns wrong values",
        "kind": "wrong-value",
        "target": target,
        "targets": [target],
        "backends": ["jax"],
        "validity": "valid",
        "case": case,
        "original": case,
        "results": {"jax": {"result": "[1.0]"}, "torch": {"result": "[2.0]"}},
        "signatures": [f"made up | {name}"],
        "environment": {"keras": "3.16.0"},
    }
    return Report(**defaults | fields)


def hostile():
    """A made-up report with HOSTILE wherever a case, an error or a user supplies the text."""
    error = {"type": "ValueError", "message": HOSTILE, "traceback": HOSTILE}
    texts = dict.fromkeys(("title", "actual", "rule", "site", "reason"), HOSTILE)
    return made_up(
        "hostile",
        validity="invalid",
        expected=f"> {HOSTILE}",
        notes=[HOSTILE, f"1. {HOSTILE}"],
        targets=["keras.ops.hostile", HOSTILE],
        results={"jax": {"error": error}, "torch": {"result": HOSTILE}},
        url="javascript:document.title='hit'",
        environment={"keras": HOSTILE},
        **texts,
    )


def folder_with(out, *reports):
    out.mkdir(exist_ok=True)
    findings = Findings(out)
    for report in reports:
        findings.add(report, SCRIPT)
    return findings


def snapshot(folder):
    """Every file's content and time of change. Locks hold nothing, and are left out."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
