"""Keras's master moves. A private name that is gone costs only its short cut."""

import re
import shutil
from pathlib import Path

import pytest

from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.worker.private import Private
from kerasfuzz.fuzz.executor.workers import Workers
from tests.executor.jobs import script, value

RENAMED = re.compile(
    r"\b(_initialize_with_initializer|draw_seed|GLOBAL_STATE_TRACKER|Functional"
    r"|(?<=backend\.common\.)masking)\b"
)


@pytest.fixture(scope="module")
def renamed_workers(edited_keras):
    folder = Path(edited_keras())
    for file in folder.rglob("*.py"):
        if RENAMED.search(text := file.read_text("utf-8")):
            file.write_text(RENAMED.sub(r"\1_2", text), "utf-8")
    common = folder / "keras/src/backend/common"
    (common / "masking.py").rename(common / "masking_2.py")
    with Workers(Setup(str(folder)), ["numpy"]) as workers:
        with pytest.warns(UserWarning):
            workers.warm_up()
        yield workers


def with_weights(making, *returns):
    return Script((Statement("init", making), Statement("weights", "pass")), returns)


def test_each_lost_short_cut_is_named_and_masks_are_still_carried(renamed_workers):
    handshake = renamed_workers.handshake("numpy")
    assert handshake.carries_masks
    assert all(x.path in said for x, said in zip(Private, handshake.warnings, strict=True))


def test_weights_and_randomness_are_still_told_apart(renamed_workers):
    built = renamed_workers.run(with_weights("keras.layers.Dense(2).build((1, 2))"), "numpy")
    assert (built.error, built.has_weights, built.drew_random_numbers) == (None, True, False)
    for code in (
        "keras.initializers.HeNormal(seed=1)((2, 2))",
        "keras.layers.Dropout(0.5)(np.ones(2), training=True)",
    ):
        assert renamed_workers.run(script(code), "numpy").drew_random_numbers


def test_a_weight_that_is_frozen_once_made_is_still_random(renamed_workers):
    making = "layer = keras.layers.Dense(2); layer.build((1, 2)); layer.enable_lora(1)"
    assert renamed_workers.run(with_weights(making), "numpy").drew_random_numbers


def test_a_script_still_starts_afresh(renamed_workers):
    renamed_workers.run(script("keras.config.set_dtype_policy('float16')"), "numpy")
    assert value(renamed_workers, "keras.config.dtype_policy().name") == "float32"


def test_the_catalog_still_knows_how_a_model_is_called(renamed_workers):
    site = renamed_workers.registry.catalog["keras.Model.call"].sites["call"]
    assert site.function == "Functional_2.call"


def test_the_user_is_warned_once(kerasfuzz, stand_in, tmp_path):
    shutil.copytree(stand_in, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "keras/__init__.py"
    file.write_text(file.read_text().replace("_initialize_with_initializer", "__init__"))
    done = kerasfuzz("doctor", "--keras", ".", "--backend", "numpy", "--backend", "numpy:cpu")
    assert done.stderr.count(f"warning: this Keras has no {Private.INITIALIZE.path}, so") == 1


def test_under_a_distribution_the_backend_sees_the_real_initializer(workers):
    making = """
mesh = keras.distribution.DeviceMesh((2, 2), ("batch", "model"))
layouts = keras.distribution.LayoutMap(mesh)
layouts["kernel"] = (None, "model")
keras.distribution.set_distribution(keras.distribution.ModelParallel(layout_map=layouts))
layer = keras.layers.Dense(2)
layer.build((1, 2))
y = layer.kernel.numpy()
"""
    statements = with_weights(making).statements
    assert workers.run(Script(statements, ("y",), False), "jax").values["y"][0].data.all()
