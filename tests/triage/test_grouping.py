import pytest

from kerasfuzz.corpus.failure import Error, Label
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import same_cause
from tests.triage.samples import (
    folder_with,
    made_up,
    made_up_call,
    made_up_failure,
    stored_failures,
)


def real(name):
    failure = stored_failures()[name][0]
    return report_of(failure, failure.program, [], [], {"keras": "3.16.0"})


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


def at(function, name="one", target="keras.ops.conv", needs="padding", **fields):
    """A made-up finding whose first suspect is `function`, and that `needs` these arguments."""
    trigger = [f"{argument}: given" for argument in needs.split()] + [f"shape: of {name}"]
    suspects = [{"file": "keras/src/a.py", "function": function, "line": len(name)}]
    fields.setdefault("title", f"{target} fails with {needs}")
    return made_up(name, target=target, trigger=trigger, suspects=suspects, **fields)


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        (at("conv", "its-layer", "keras.layers.Dense"), True),
        (at("conv", "raises", kind="backend-error"), True),
        (at("conv", "one-more-argument", needs="padding strides"), True),
        (at("conv", "more-and-raises", needs="padding strides", kind="backend-error"), False),
        (at("conv", "another-argument", needs="strides"), False),
        (at("conv", "no-argument", needs=""), True),
        (at("conv", "no-argument-and-wider", needs="", backends=["jax", "torch"]), False),
        (at("pad", "another-place"), False),
        (at("pad", "another-backend", "keras.layers.Conv2D", backends=["torch"]), True),
        (at("pad", "another-api-too", "keras.ops.pad", backends=["torch"]), False),
        (at("conv", "invalid", validity="invalid"), False),
        (made_up("no-suspects", target="keras.layers.Conv1D", trigger=["padding: given"]), True),
    ],
    ids=lambda each: getattr(each, "id", each),
)
def test_findings_are_one_by_their_suspect_and_their_trigger(tmp_path, other, is_same):
    assert same_cause(at("conv"), other) == same_cause(other, at("conv")) == is_same
    joined = folder_with(tmp_path, at("conv")).add_to_known(other)
    assert (bool(joined) and other.target in joined.targets) == is_same


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("mask", "keras_mask", True),
        ("input_axes", "output_axes", True),
        ("", "reduction", True),
        ("return_state", "return_sequences", False),
    ],
)
def test_arguments_that_one_piece_of_code_reads_are_one_trigger(one, other, is_same):
    assert same_cause(at("call", needs=one), at("call", "other", needs=other)) == is_same


def test_an_error_that_needs_nothing_does_not_stand_for_every_error_of_its_function():
    assert not same_cause(*(at("conv", x, needs=x, symptom="error") for x in ("", "padding")))


@pytest.mark.parametrize(("needs", "is_same"), [("method", True), ("", False)])
def test_suspects_in_another_order_are_one_place_for_one_trigger(needs, is_same):
    one, other = at("call", needs="method"), at("quantile", "other", needs=needs)
    both = [*one.suspects, *other.suspects]
    swapped = (x.model_copy(update={"suspects": y}) for x, y in [(one, both), (other, both[::-1])])
    assert same_cause(*swapped) == is_same


def test_of_two_findings_that_it_is_like_a_failure_joins_that_of_its_oracle(tmp_path):
    known = at("a", "a", backends=["jax"], oracle="jit"), at("b", "b", backends=["jax"])
    assert folder_with(tmp_path, *known).add_to_known(at("c", backends=["torch"])).id == "b"


@pytest.mark.parametrize(("kind", "left"), [("crash", ["a"]), ("static-dtype", ["a", "b"])])
def test_a_finding_that_takes_a_better_case_is_joined_to_those_like_that(tmp_path, kind, left):
    findings = folder_with(tmp_path, *(at(name, name, backends=["jax"]) for name in "ab"))
    findings.add_to_known(at("c", backends=["torch"], kind=kind), "keras.ops.conv()")
    assert sorted(findings.reports) == left


def test_even_splits_are_one_finding_whichever_side_was_followed():
    assert same_cause(*(at(side, side, undecided=True) for side in ("on_jax", "on_torch")))


@pytest.mark.parametrize(("symptom", "is_same"), [("value", True), ("shape", False)])
def test_an_even_split_is_one_with_a_decided_one_of_its_api_and_symptom(symptom, is_same):
    split = at("on_jax", undecided=True, symptom="value", title="differs")
    assert same_cause(split, at("on_torch", "decided", symptom=symptom)) == is_same


@pytest.mark.parametrize(("needs", "is_same"), [("initial_state mask", True), ("", False)])
def test_even_splits_of_one_folders_layers_are_one_if_they_need_the_same(needs, is_same):
    fields = {"needs": needs, "undecided": True, "signatures": ["~rnn"]}
    splits = (at(name, name, f"keras.layers.{name}", **fields) for name in ("LSTM", "GRU"))
    assert same_cause(*splits) == is_same


def test_one_title_at_one_suspect_is_one_finding():
    assert same_cause(*(at("conv", needs=x, title="fails") for x in ("labels", "masks")))


def misfit(target):
    label = Label("invalid", aspect="shape", argument="x")
    raised = {"jax": Error("TypeError", "shapes", "call")}
    return made_up_failure(made_up_call(target, x=1), raised, kind="leak", label=label)


def test_unrelated_ops_whose_shapes_do_not_fit_are_findings_of_one_family():
    one, other = (report_of(x := misfit(f"keras.ops.{n}"), x.program, [], [], {}) for n in "fg")
    assert one.family == other.family != "" and not same_cause(one, other)


def test_a_stored_finding_of_a_whole_family_still_takes_its_hits(tmp_path):
    stored = made_up("old", signatures=["family | shapes that do not fit in an op"])
    assert folder_with(tmp_path, stored).count_hit(misfit("keras.ops.f")).id == "old"
