"""JAX compiles the scripts of one message together, and each still gets its own outcome."""

import numpy as np
import pytest

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.oracles.trial import Trial, run_together
from tests.programs import single

COUNTING = Statement("call", "keras.traces = getattr(keras, 'traces', 0) + 1")


@pytest.fixture(autouse=True)
def child(workers):
    workers.run(Script((Statement("setup", "keras.traces = 0"),)), "jax")


def trial(workers, name, **arguments):
    return Trial(workers, single(workers.registry, f"keras.ops.{name}", **arguments), ["jax"])


def together(workers, scripts):
    workers.send_ahead(scripts, "jax")
    return [workers.run(each, "jax") for each in scripts]


def test_each_script_gets_the_values_of_its_own_data(workers):
    cases = [("sin", (2, 3), None), ("cos", (4,), "signed"), ("sin", (2, 3), "large")]
    cases += [("sin", (3, 2), None), ("sin", (2, 3), "zeros"), ("cos", (40,), "ties")]
    trials = [trial(workers, name, x=Tensor(shape, fill=fill)) for name, shape, fill in cases]
    run_together(trials)
    for each, (name, _, _) in zip(trials, cases, strict=True):
        expected = getattr(np, name)(array(each.call.args["x"]))
        np.testing.assert_allclose(each.result("jax")[0].data, expected, atol=1e-4)
        assert each.plain("jax").edges == trials[name == "cos"].plain("jax").edges


def test_scripts_that_differ_only_in_their_data_are_traced_once(workers):
    tensors = [Tensor((2,)), Tensor((2,), fill="nan"), Tensor((2,), fill="ties"), Tensor((3,))]
    scripts = [trial(workers, "sin", x=x).script for x in tensors]
    together(workers, [Script((*each.statements, COUNTING), ("y",)) for each in scripts])
    asking = Script((Statement("call", "y = keras.traces"),), ("y",))
    assert workers.run(asking, "jax").values["y"][0].data == 2


def test_one_that_raises_or_cannot_be_traced_leaves_the_others_alone(workers):
    x = Tensor((3,), values=(0.0, 2.0, 3.0))
    trials = [trial(workers, "sum", x=x, axis=4), trial(workers, "nonzero", x=x)]
    raising, eager, plain = together(
        workers, [each.script for each in (*trials, trial(workers, "sum", x=x))]
    )
    assert raising.error and not eager.error
    assert (eager.values["y"][0].data.ravel().tolist(), plain.values["y"][0].data) == ([1, 2], 5)
