import pytest

from tests.triage.samples import folder_with, made_up, stored_failures
from triage.describe import report_of
from triage.findings import Findings
from triage.grouping import same_cause


def real(name):
    failure = stored_failures()[name][0]
    return report_of(failure, failure.program, [], [], {"keras": "3.16.0"})


def silent(name, target, trigger, **fields):
    return made_up(name, target=target, signatures=["~shared"], trigger=trigger, **fields)


def test_six_real_failures_make_four_findings(tmp_path):
    findings = Findings(tmp_path)
    for report in map(real, stored_failures()):
        findings.add_to_known(report) or findings.add(report, "")
    assert sorted(report.targets for report in Findings(tmp_path).ranked()) == [
        ["keras.layers.BatchNormalization"],
        ["keras.layers.Conv1DTranspose", "keras.layers.Conv2DTranspose"],
        ["keras.ops.imag"],
        ["keras.ops.kron"],
    ]


def test_a_repeat_is_counted_without_being_minimized(tmp_path):
    report = real("conv-transpose-dilation")
    findings = folder_with(tmp_path, report)
    assert findings.count_hit(stored_failures()["conv-2d-transpose-dilation"][0]).id == report.id
    assert findings.count_hit(stored_failures()["kron-rank-3"][0]) is None
    findings.save_hits()
    assert Findings(tmp_path)[report.id].hits == 2


def test_a_repeat_of_a_fixed_finding_is_not_just_counted(tmp_path):
    findings = folder_with(tmp_path, real("kron-rank-3").model_copy(update={"status": "fixed"}))
    assert findings.count_hit(stored_failures()["kron-rank-3"][0]) is None


def test_two_silent_bugs_in_one_api_stay_apart():
    one = silent("one", "keras.ops.take", ["indices: negative"])
    assert not same_cause(one, silent("other", "keras.ops.take", ["axis: negative"]))


@pytest.mark.parametrize(
    "other",
    [
        silent("shape", "keras.layers.MaxPooling1D", ["padding: same", "shape: rank>=3"]),
        silent("sibling", "keras.layers.MaxPooling2D", ["padding: same"]),
        made_up(
            "kind", target="keras.ops.max_pool", trigger=["padding: same"], kind="static-shape"
        ),
    ],
    ids=lambda report: report.id,
)
def test_one_silent_bug_is_one_finding(other, tmp_path):
    findings = folder_with(tmp_path, silent("one", "keras.layers.MaxPooling1D", ["padding: same"]))
    assert findings.add_to_known(other).id == "one"


def test_votes_that_blame_overlapping_backends_are_one_finding():
    def voted(name, *backends):
        return silent(name, "keras.ops.take", [], backends=backends, witnesses=["torch"])

    assert same_cause(voted("one", "numpy"), voted("other", "tensorflow", "numpy"))
    assert not same_cause(voted("one", "numpy"), voted("other", "tensorflow"))


def test_a_carried_mask_and_a_given_one_are_one_trigger():
    given = silent("given", "keras.layers.Softmax", ["mask: given"], backends=["torch", "numpy"])
    assert same_cause(given, silent("carried", "keras.layers.Softmax", ["keras_mask: given"]))


def test_a_case_on_which_one_backend_raises_and_another_is_wrong_is_one_finding():
    wrong = silent("wrong", "keras.layers.GRU", ["mask: given"], backends=["numpy"])
    raised = {"jax": {"error": {"type": "TypeError", "message": "shapes", "traceback": ""}}}
    fields = {"target": wrong.target, "trigger": wrong.trigger, "case": wrong.case}
    assert same_cause(wrong, made_up("raises", kind="backend-error", results=raised, **fields))
    assert not same_cause(wrong, made_up("silent", oracle="finite", symptom="not finite", **fields))


def test_one_symptom_reached_by_either_of_two_arguments_is_one_finding():
    def reached(argument, actual):
        trigger = ["mode: count", f"{argument}: given"]
        return silent(argument, "keras.layers.Hashing", trigger, actual=actual)

    assert same_cause(reached("bins", "shape (1, 1)"), reached("salt", "shape (1, 1)"))
    assert not same_cause(reached("bins", "shape (1, 1)"), reached("salt", "shape (1,)"))


def test_an_api_has_one_finding_for_its_symbolic_dtype():
    def misstated(dtype):
        fields = {"kind": "static-dtype", "symptom": f"{dtype} for float"}
        return silent(dtype, "keras.ops.histogram", [f"dtype: {dtype}"], **fields)

    assert same_cause(misstated("bool"), misstated("integer"))


def test_errors_that_an_unknown_size_causes_in_one_api_are_one_finding():
    def both(trigger):
        return (raising(name, name, trigger=[trigger, name]) for name in ("wrap", "mirror"))

    assert same_cause(*both("tensor: unknown size"))
    assert not same_cause(*both("dtype: half"))


def raising(name, message, backends=("jax",), stage="call", **fields):
    error = {"error": {"type": "ValueError", "message": message, "traceback": ""}, "stage": stage}
    results = dict.fromkeys(backends, error)
    fields |= {"kind": "backend-error", "actual": message, "backends": list(backends)}
    return made_up(name, target="keras.ops.inv", results=results, **fields)


def test_sizes_that_do_not_fit_at_one_line_or_another_are_one_finding():
    one = raising("one", "cannot be broadcast together", ["jax", "numpy"])
    assert same_cause(one, raising("later", "mismatch in its core dimension", ["numpy"]))
    assert not same_cause(one, raising("apart", "mismatch in its core dimension", ["torch"]))
    assert not same_cause(one, raising("dtype", "no such dtype", ["numpy"]))
    assert not same_cause(one, raising("axis", "mismatch", trigger=["axis: given"]))


def test_an_argument_that_only_changes_the_message_makes_no_second_finding():
    def called(name, stage="call", size=2, **arguments):
        call = {"x": {"tensor": [size]}, **arguments}
        case = {"format": 1, "target": "keras.ops.inv", "call": call}
        return raising(name, name, stage=stage, case=case, trigger=list(arguments))

    assert same_cause(called("plain"), called("padded", padding="same"))
    assert not same_cause(called("plain"), called("sooner", "symbolic", padding="same"))
    assert not same_cause(called("plain"), called("larger", size=3, padding="same"))
    with_a_setting = called("set").model_copy(update={"trigger": ["floatx: given"]})
    assert not same_cause(with_a_setting, called("padded", padding="same"))


def test_a_wrong_symbolic_shape_is_one_finding_whichever_required_argument_shows_it():
    def misstated(name, *trigger):
        return silent(name, "keras.layers.RandomCrop", trigger, kind="static-shape", actual=name)

    tall = misstated("tall", "training: given", "height: above 1")
    assert same_cause(tall, misstated("wide", "training: given", "width: above 1"))
    assert not same_cause(tall, misstated("seeded", "seed: given", "width: above 1"))
