"""Saving, loading and exporting. A file's ending chooses its format."""

from importlib.util import find_spec

from kerasfuzz.corpus.values import File
from kerasfuzz.fuzz.declaration import FLAG, Anything, Custom, Family, OneOf, When
from kerasfuzz.fuzz.targets.models.data import Samples

model, saving = Family("keras.Model"), Family("keras.saving")

_WHOLE, _LEGACY, _FOLDER = File("model.keras"), File("model.h5"), File("model")
_WEIGHTS, _SHARDED = File("model.weights.h5"), File("model.weights.json")
_ARTIFACTS = {"tf_saved_model": File("exported"), "onnx": File("m.onnx"), "torch": File("m.pt2")}
_DRAWN_FORMATS = [name for name in _ARTIFACTS if name != "onnx" or find_spec("onnxruntime")]

model(
    "save",
    filepath=OneOf(_WHOLE, _WHOLE, _WHOLE, _LEGACY, _LEGACY, _FOLDER),
    zipped=OneOf(False).given(0.2),
    unsure={"a folder is not zipped": lambda c: (c.filepath == _FOLDER) != (c.zipped is False)},
)
model(
    "save_weights",
    filepath=OneOf(_WEIGHTS, _SHARDED),
    # In gigabytes. The smaller hold a few hundred numbers, so a small model has several shards.
    max_shard_size=OneOf(1e-6, 2e-6, 0.5).given(0.5),
    unsure={"shards have an index": lambda c: (c.filepath == _SHARDED) != bool(c.max_shard_size)},
)
model("load_weights", filepath=OneOf(_WHOLE, _LEGACY, _WEIGHTS, _SHARDED), skip_mismatch=FLAG)
saving("load_model", filepath=OneOf(_WHOLE, _LEGACY, _FOLDER), compile=FLAG.given(0.15))
model("__reduce__", model=Anything())
saving.skip("KerasFileEditor", "it is an interactive tool")
saving.skip("serialize_keras_object deserialize_keras_object", "fuzzed as a part of `load_model`")

model(
    "export",
    format=Custom(
        lambda rng, c: rng.choice(_DRAWN_FORMATS), lambda name, c: name in _ARTIFACTS
    ).given(0.8),
    filepath=When(lambda c: OneOf(_ARTIFACTS[c.format or "tf_saved_model"])),
    x=Samples(),
)
