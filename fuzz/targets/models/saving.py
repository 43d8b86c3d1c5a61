"""Saving, loading and exporting. A file's ending chooses its format."""

from importlib.util import find_spec

from kerasfuzz.corpus.api import Spelling
from kerasfuzz.corpus.models import FORMATS
from kerasfuzz.corpus.script import Code, expression
from kerasfuzz.corpus.values import Arguments, File, Tensor, map_tensors
from kerasfuzz.fuzz.declaration import FLAG, Anything, Custom, Family, OneOf, When
from kerasfuzz.fuzz.targets.models.data import Samples
from kerasfuzz.fuzz.targets.models.declaring import method, model

saving = Family("keras.saving")

_WHOLE, _LEGACY, _FOLDER = File("model.keras"), File("model.h5"), File("model")
_WEIGHTS, _SHARDED = File("model.weights.h5"), File("model.weights.json")
_ARTIFACTS = {"tf_saved_model": File("exported"), "onnx": File("m.onnx"), "torch": File("m.pt2")}
_DRAWN_FORMATS = [name for name in _ARTIFACTS if name != "onnx" or find_spec("onnxruntime")]

method(
    "save",
    filepath=OneOf(_WHOLE, _WHOLE, _WHOLE, _LEGACY, _LEGACY, _FOLDER),
    zipped=OneOf(False).given(0.2),
    unsure={"a folder is not zipped": lambda c: (c.filepath == _FOLDER) != (c.zipped is False)},
    required="filepath",
    aliases=("keras.saving.save_model",),
)
method(
    "save_weights",
    filepath=OneOf(_WEIGHTS, _SHARDED),
    # In gigabytes. The smaller hold a few hundred numbers, so a small model has several shards.
    max_shard_size=OneOf(1e-6, 2e-6, 0.5).given(0.5),
    unsure={"shards have an index": lambda c: (c.filepath == _SHARDED) != bool(c.max_shard_size)},
    required="filepath",
    aliases=("keras.saving.save_weights",),
)
method(
    "load_weights",
    filepath=OneOf(_WHOLE, _LEGACY, _WEIGHTS, _SHARDED),
    skip_mismatch=FLAG,
    required="filepath",
    aliases=("keras.saving.load_weights",),
)
saving("load_model", filepath=OneOf(_WHOLE, _LEGACY, _FOLDER), compile=FLAG.given(0.15))
model("__reduce__", model=Anything())
saving.skip("KerasFileEditor", "it is an interactive tool")
saving.skip("serialize_keras_object deserialize_keras_object", "fuzzed as a part of `load_model`")


def _export(model: str, args: Arguments) -> Spelling:
    """Export, load the artifact as its users would, and serve `x`."""
    path, form = expression(args["filepath"]), args.get("format", FORMATS[0])
    x = f"keras.tree.map_structure(keras.ops.convert_to_numpy, {expression(args['x'])})"
    chosen = f", format={expression(form)}" if "format" in args else ""
    if form == "torch":
        batch = expression(
            map_tensors(args["x"], lambda _, __: Code("{0: torch.export.Dim.DYNAMIC}"))
        )
        batch = batch if isinstance(args["x"], Tensor) else f"(({batch},),)"
        lines = ["import torch", f"{model}.export({path}{chosen}, dynamic_shapes={batch})"]
        return lines, f"torch.export.load({path}).module()({expression(args['x'])})"
    lines = [f"{model}.export({path}{chosen})"]
    if form == "onnx":
        names = "[each.name for each in session.get_inputs()]"
        lines = ["import onnxruntime", *lines, f"session = onnxruntime.InferenceSession({path})"]
        return lines, f"session.run(None, dict(zip({names}, keras.tree.flatten({x}))))"
    lines = ["import tensorflow as tf", *lines, f"artifact = tf.saved_model.load({path})"]
    return lines, f"artifact.serve({x})"


method(
    "export",
    filepath=When(lambda c: OneOf(_ARTIFACTS[c.format or "tf_saved_model"])),
    x=Samples(),
    format=Custom(
        lambda rng, c: rng.choice(_DRAWN_FORMATS), lambda name, c: name in _ARTIFACTS
    ).given(0.8),
    required="filepath x",
    own={"x": (), "format": FORMATS},
    result="",
    spelling=_export,
)
