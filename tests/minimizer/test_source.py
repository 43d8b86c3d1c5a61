"""Reducing source. The predicates are simulated: they run no Keras."""

import ast
import textwrap

import pytest

from kerasfuzz.minimizer.source import slicing
from kerasfuzz.minimizer.source.passes import Held, Symptom
from kerasfuzz.minimizer.source.reduction import Reduction
from kerasfuzz.minimizer.source.syntax import skeleton


def reduced(code, fails, is_a_check=False, has_witness=True, loaded=()):
    """The last statement is the one that fails."""
    source = textwrap.dedent(code)
    symptom = Symptom(skeleton(ast.parse(source).body[-1]), is_a_check, has_witness, loaded)
    (reduction := Reduction(source, symptom, fails)).run()
    return reduction.history[-1].split("\n")


TRAINING = """
    import keras
    import numpy as np
    x, y = np.ones((640, 48)), np.ones((640, 1))
    unused = np.zeros(7)
    inputs = keras.Input((48,))
    hidden = keras.layers.Dropout(0.5)(keras.layers.Dense(1)(inputs))
    model = keras.Model(inputs, hidden)
    model.compile(optimizer="sgd", loss="mse", metrics=["mae"])
    model.fit(x, y, epochs=30, verbose=0)
"""


def test_layers_are_bypassed_and_equal_sizes_stay_equal():
    needed = ("x, y =", "Input((", "Dropout(", "model = ", "compile(", "fit(", "(inputs)", "ones((")
    lines = reduced(TRAINING, lambda text: all(each in text for each in needed))
    text = "\n".join(lines)
    assert not any(word in text for word in ("unused", "Dense", "metrics", "640", "48", "30"))


def test_a_fit_keeps_its_labels_though_it_would_fail_without_them():
    assert reduced(TRAINING, lambda text: "model.fit(" in text)[-1] == "model.fit(x, y)"


def test_a_check_without_a_witness_keeps_all_that_it_depends_on():
    code = """
        import keras
        model = keras.Sequential([keras.layers.Dense(32), keras.layers.Dropout(0.5)])
        other = keras.layers.Dense(3)
        model.compile(loss="mse")
        model.summary()
        history = model.fit(*data(), epochs=30).history
        assert history["loss"][-1] < history["loss"][0]
    """
    assert reduced(code, lambda text: True, is_a_check=True, has_witness=False) == [
        "import keras",
        "model = keras.Sequential([keras.layers.Dense(32), keras.layers.Dropout(0.5)])",
        "model.compile(loss='mse')",
        "history = model.fit(*data(), epochs=30).history",
        "assert history['loss'][-1] < history['loss'][0]",
    ]


def test_loaded_data_gives_way_to_a_fill():
    code = "import numpy as np\nx = np.load('salaries.npy')\nrun(x)"
    loaded = [Held("<module>", "x", (900, 3), "float32", None)]

    def fails(text):
        return "run(x)" in text and ("x = np.load(" in text or "x = np.random." in text)

    text = "\n".join(reduced(code, fails, loaded=loaded))
    assert "salaries" not in text and "random" in text


@pytest.mark.parametrize(
    ("earlier", "is_needed"),
    [
        ("z = 1", False),
        ("print(model)", False),
        ("model.trainable = False", True),
        ("print(model.fit(x))", True),
        ("keras.config.set_floatx('float16')", True),
        ("other.save('m.keras')", True),
    ],
)
def test_in_doubt_a_line_depends_on_an_earlier_one(earlier, is_needed):
    tree = ast.parse(f"import keras\n{earlier}\nkeras.f(model, 'm.keras')")
    assert (tree.body[1] not in slicing.unneeded(tree, 3)) == is_needed


def test_an_optimizer_that_plays_no_part_becomes_the_plainest():
    code = "model.compile(keras.optimizers.Nadam(0.1), loss=keras.losses.Huber())\nmodel.fit(x)"
    lines = reduced(code, lambda text: "compile(" in text and "keras.losses.Huber" in text)
    assert lines[0] == "model.compile('sgd', loss=keras.losses.Huber())"


@pytest.mark.parametrize("is_a_refusal", [False, True])
def test_a_refusal_with_no_witness_keeps_what_may_make_it_undeserved(is_a_refusal):
    code = "x = keras.Input((2,), optional=True)\nrun(x)"
    symptom = Symptom(skeleton(ast.parse(code).body[-1]), False, False, (), is_a_refusal)
    (reduction := Reduction(code, symptom, lambda text: "Input(" in text and "run(" in text)).run()
    assert ("optional" in reduction.history[-1]) == is_a_refusal
