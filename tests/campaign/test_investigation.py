"""Real failures of Keras 3.16 are traced to the case and the API that cause them."""

from dataclasses import replace

from corpus.values import Case, Object, Tensor
from fuzz.engine.confirmation import confirm
from fuzz.engine.investigation import investigate, investigate_cause
from fuzz.engine.predicate import Search
from fuzz.oracles.check import check
from fuzz.oracles.compiled import data, write_model
from fuzz.oracles.trial import Trial
from triage.signatures import family


def failure_of(workers, case, oracle):
    [failure] = check(Trial(workers, case, ["torch"]), [oracle]).failures
    return failure


def test_an_odd_argument_that_plays_no_part_does_not_make_the_finding_doubtful(workers):
    init = {"fft_length": 2, "sequence_stride": 1, "num_mel_bins": 2}
    case = Case("keras.layers.MelSpectrogram", init | {"top_db": 500.0}, {"inputs": Tensor((4,))})
    failure = failure_of(workers, case, "static_shape")
    assert investigate(workers, failure, ["torch"]).report.validity == "unknown"
    report = investigate_cause(workers, failure, ["torch"], seconds=300).report
    assert (report.kind, report.validity) == ("static-shape", "valid")
    assert "top_db" not in report.minimized.init


def test_minimizing_keeps_the_argument_that_is_wrong(workers):
    case = Case("keras.layers.BatchNormalization", {"axis": 3}, {"inputs": Tensor((2, 3, 4))})
    assert (
        "axis"
        in investigate(workers, failure_of(workers, case, "errors"), ["torch"]).failure.case.init
    )


def test_a_loss_that_fails_by_itself_is_blamed_for_the_model(workers):
    train = {
        "loss": Object("keras.losses.MeanSquaredError"),
        "y": Tensor((2, 3, 4)),
        "sample_weight": Tensor((2,)),
    }
    inputs = Tensor((2, 3, 5), static=(None, 3, 5))
    case = Case("keras.layers.Dense", {"units": 4}, {"inputs": inputs}, train=train)
    assert failure_of(workers, case, "training").target == "keras.losses.MeanSquaredError"


def test_a_carried_mask_reaches_the_layer_inside_a_model(workers):
    mask = Tensor((1, 2), "bool", values=(False, True))
    inputs = replace(Tensor((1, 2, 1), values=(1.0, 5.0)), keras_mask=mask)
    trial = Trial(
        workers, Case("keras.layers.GlobalAveragePooling1D", {}, {"inputs": inputs}), ["jax"]
    )
    writer = trial.writer()
    writer.construct()
    write_model(trial, writer)
    writer.add("call", f"y = model({data(writer.case.call)})")
    assert trial.run(writer.script("y"), "jax").values["y"][0].data.tolist() == [[5.0]]


def test_the_symbolic_shape_outweighs_a_vote(workers):
    case = Case("keras.layers.RMSNormalization", {"axis": 1}, {"x": Tensor((1, 2, 1))})
    [failure] = check(Trial(workers, case, ["torch", "tensorflow", "jax"]), ["values"]).failures
    assert failure.backends == ("tensorflow", "jax")


def test_a_bad_later_call_is_not_blamed_for_an_error_in_the_first(workers):
    first = {"y_true": Tensor((2, 3), fill="ones"), "y_pred": Tensor((2, 3))}
    later = first | {"y_true": Tensor((2, 4), fill="ones")}
    case = Case("keras.metrics.Recall", {"thresholds": (0.5,)}, first, then=[later])
    failure = failure_of(workers, case, "errors")
    assert failure.kind == "leak"
    report = investigate_cause(workers, failure, ["torch"], seconds=300).report
    assert (report.kind, report.validity) == ("backend-error", "valid")


def test_cells_that_fail_on_a_half_known_batch_size_are_one_family(workers):
    def family_of(name, states):
        call = {"inputs": Tensor((2, 1), static=(None, 1)), "states": [Tensor((2, 1))] * states}
        return family(
            failure_of(workers, Case(f"keras.layers.{name}", {"units": 1}, call), "errors")
        )

    assert family_of("LSTMCell", 2) == family_of("GRUCell", 1) is not None


def test_a_wrong_rank_beside_an_unknown_size_is_confirmed(workers):
    case = Case("keras.ops.squeeze", call={"x": Tensor((1,), static=(None,))})
    done = investigate(workers, failure_of(workers, case, "static_shape"), ["torch"])
    assert confirm(workers, done).repro


def test_what_only_the_compiler_refuses_is_not_an_eager_error(workers):
    x = Tensor((1, 1, 1, 1), "float16")
    case = Case("keras.ops.dot_product_attention", call={"query": x, "key": x, "value": x})
    failures = check(Trial(workers, case, ["jax"]), ["errors", "jit"]).failures
    assert [each.kind for each in failures] == ["compiled"]


def test_a_variant_that_gains_another_bugs_trigger_is_not_the_same_failure(planted_workers):
    def case(shape, dtype="float32"):
        return Case("planted_faults.HasTwoFaults", {"autocast": False}, {"x": Tensor(shape, dtype)})

    trial = Trial(planted_workers, case((2, 2, 2)), ["torch", "tensorflow"])
    [failure] = check(trial, ["errors"]).failures
    search = Search(planted_workers, failure)
    assert check(trial.variant(case((1, 1), "float16")), ["errors"]).failures
    assert search.find(case((1, 1, 1)))
    assert not search.find(case((1, 1), "float16"))


def test_a_fault_in_training_is_not_left_on_an_innocent_last_layer(workers):
    init = {"dtype": "bfloat16", "activity_regularizer": "l1"}
    train = {"loss": Object("keras.losses.MeanSquaredError"), "y": Tensor((1, 1))}
    call, chain = {"inputs": Tensor((1, 1), static=(None, 1))}, [Object("keras.layers.Flatten")]
    case = Case("keras.layers.Identity", init, call, chain=chain, train=train)
    [failure] = check(Trial(workers, case, ["tensorflow"]), ["training"]).failures
    assert failure.target == "keras.layers.Flatten"
    assert Search(workers, failure).find(replace(case, chain=[])).target == "keras.layers.Identity"


def test_a_carried_mask_that_is_dropped_is_gone_in_the_repro_too(workers):
    y_pred = Tensor((1, 2, 1), keras_mask=Tensor((1, 2), "bool", fill="ones"))
    call = {"y_true": Tensor((1, 2)), "y_pred": y_pred}
    case = Case("keras.losses.Huber", {"reduction": "sum"}, call)
    assert confirm(
        workers, investigate(workers, failure_of(workers, case, "all_true_mask_dropped"), ["torch"])
    ).repro
