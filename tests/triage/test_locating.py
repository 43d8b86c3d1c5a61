"""A fault planted in a copy of Keras is the first suspect, though nothing raises there."""

import math

import pytest

from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.investigation import investigate, investigate_cause
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.draft import draft
from tests.programs import single

WRONG_ROLL = ("backend/numpy/ops/numpy.py", "np.roll(x, shift,", "np.roll(x, np.abs(shift),")
WRONG_SHAPE = ("layers/reshaping/repeat_vector.py", "self.n, input_shape[1])", "1, input_shape[1])")
_SPEC = 'numpy.isnan\n    output_dtype = "bool"'
WRONG_DTYPE = ("ops/numpy.py", _SPEC, _SPEC.replace("bool", "float32"))
UNCHECKED = ("ops/nn.py", "if block_size < 2:", "if False:")
REFUSAL = ("layers/activations/elu.py", "self.alpha = alpha", "self.alpha = alpha / (alpha < 2)")


@pytest.fixture(scope="module")
def edited_workers(edited_keras):
    with Workers(
        Setup(edited_keras(WRONG_ROLL, WRONG_SHAPE, WRONG_DTYPE, UNCHECKED, REFUSAL)), ["numpy"]
    ) as workers:
        yield workers


def report_on(workers, name, arguments):
    trial = Trial(workers, single(workers.registry, f"keras.{name}", **arguments), ["numpy"])
    return investigate(Judge(workers), check(trial, ["errors", "values", "static_shape"])[0]).report


@pytest.mark.parametrize(
    ("name", "arguments", "edit", "function"),
    [
        ("ops.roll", {"x": Tensor((3,)), "shift": -1}, WRONG_ROLL, "roll"),
        (
            "layers.RepeatVector",
            {"n": 2, "inputs": Tensor((2, 3))},
            WRONG_SHAPE,
            "RepeatVector.compute_output_shape",
        ),
    ],
)
def test_a_silent_fault_is_located(edited_workers, name, arguments, edit, function):
    first = report_on(edited_workers, name, arguments).suspects[0]
    assert (first.file, first.function) == (f"keras/src/{edit[0]}", function)


def test_with_no_backend_to_point_to_a_draft_quotes_the_docstring(edited_workers):
    report = report_on(edited_workers, "layers.ELU", {"alpha": 2.0, "inputs": Tensor((2, 3))})
    assert 'says of `alpha`: "float, slope of negative section.' in draft(report, "")
    assert report.suspects[0].function == "ELU.__init__"
    assert report.test_file == "keras/src/layers/activations/elu_test.py"


def minor_report(workers, name, **arguments):
    """As a campaign makes it, which spends little on invalid input and symbolic dtypes."""
    trial = Trial(workers, single(workers.registry, f"keras.{name}", **arguments), ["numpy"])
    return investigate_cause(Judge(workers), check(trial, CHEAP_ORACLES)[0], math.inf).report


def test_a_wrong_symbolic_dtype_is_put_down_to_the_code_that_states_it(edited_workers):
    report = minor_report(edited_workers, "ops.isnan", x=Tensor((2,)))
    assert report.suspects[0].function.endswith(".compute_output_spec")


def test_an_unchecked_option_is_put_down_to_the_function_that_takes_it(edited_workers):
    x = Tensor((1, 2, 2, 1))
    report = minor_report(edited_workers, "ops.space_to_depth", x=x, block_size=0)
    assert (report.kind, report.suspects[0].function) == ("leak", "space_to_depth")
