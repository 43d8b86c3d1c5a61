"""Writes a finding as a test in the style of Keras's own, and says where that belongs."""

import re
from pathlib import PurePosixPath

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.program import snake_case
from kerasfuzz.triage.grouping import needed
from kerasfuzz.triage.rendering import render
from kerasfuzz.triage.report import Report
from kerasfuzz.triage.repro import parts_of, with_refusal_as

# By the file that holds an API's code, where its tests are not beside that under the same name.
_TEST_FILES = {
    r"layers/merging/.*": "layers/merging/merging",
    r"layers/(convolutional|pooling)/.*": r"layers/\1/{rankless}",
    r"(.*)/base_\w+": r"\1/{own}",
    r"layers/layer|saving/keras_saveable": "models/model",
}


def file_for_tests(api: Api) -> str | None:
    if api.family == "user":
        return None
    if not (site := api.sites.get("call") or api.sites.get("update_state")):
        return "keras/src/trainers/trainer_test.py"  # Each backend has its own code for these.
    module, name = site.file.removeprefix("keras/src/").removesuffix(".py"), snake_case(api.name)
    rankless = re.sub(r"[123]d_?", "_", name).strip("_")
    if name.startswith("adaptive"):
        rankless = f"adaptive_pooling{name[-2:]}"
    # A subclass that inherits `call` still writes its config in its own file.
    config = PurePosixPath(api.sites.get("get_config", site).file).stem
    own = name if config.startswith("base_") or config == "layer" else config
    for pattern, replacement in _TEST_FILES.items():
        if match := re.fullmatch(pattern, module):
            module = match.expand(replacement).format(own=own, rankless=rankless)
            break
    return f"keras/src/{module}_test.py"


def _name(report: Report) -> str:
    """Such as test_take_negative, or test_dense_invalid_units."""
    needs = [x.aspect if x.is_of_an_argument else x.value for x in sorted(needed(report))]
    flaw = ["invalid", report.rule.partition(":")[0]] if report.validity == "invalid" else []
    words = dict.fromkeys([snake_case(report.target), *(flaw or needs[:2] or [report.kind])])
    return re.sub(r"[^0-9a-z]+", "_", " ".join(["test", *words]).lower()).strip("_")


def as_pytest(report: Report, repro: str) -> tuple[str, str]:
    """Return the file name and the text of a test that fails while the symptom is there.

    Like Keras's own tests, it obeys KERAS_BACKEND. The test of a script that would kill pytest or
    change global settings, or that a person has rewritten, runs repro.py instead.
    """
    modules, settings, body = parts_of(repro)
    needs_own_process = report.is_death or "settings" in report.case
    needs_own_process |= report.is_a_script
    body = body.replace("np.testing.assert_allclose(", "self.assertAllClose(")
    words = re.findall(r"[A-Za-z0-9]+", report.target.rpartition(".")[2])
    is_a_value_error = any(
        x.error and x.error.type == "ValueError" for x in report.results.values()
    )
    if report.kind == "accepted-invalid" or not is_a_value_error:  # Else it would pass already.
        body = with_refusal_as(body, "with self.assertRaises(ValueError):")
    return f"test_{re.sub(r'[^0-9A-Za-z]', '_', report.id)}.py", render(
        "regression_test.py.jinja",
        name=_name(report),
        subject="".join(word[0].upper() + word[1:] for word in words),
        home=re.sub(r"[^\w/.]", "", report.test_file or ""),
        modules=[each for each in modules if each == "os" or f"{each}." in body],
        settings=re.sub(r"os\.environ\[(.*?)\] = (.*)", r"os.environ.setdefault(\1, \2)", settings),
        backends=sorted({backend.partition(":")[0] for backend in report.backends}),
        body="" if needs_own_process else body,
    )
