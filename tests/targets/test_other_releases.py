"""One set of declarations serves many releases. The catalogs here are simulated ones."""

import random
from dataclasses import replace

from kerasfuzz.corpus.api import Api, Catalog, Parameter
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.targets.registry import Registry

NEW_LAYER = Api(
    "keras.layers.NotYetWritten",
    "layer",
    init=(
        Parameter("width", required=True),
        Parameter("axis", default=-1),
        Parameter("scale", default=0.5),
        Parameter("centered", default=False),
        Parameter("mode", default="fast"),
    ),
    call=(Parameter("inputs", required=True), Parameter("mask")),
)


def release_with(api):
    return Registry(Catalog({api.name: api}))


def generated(target):
    rng = random.Random(0)
    return [target.generate(rng) for _ in range(50)]


def test_an_undeclared_api_gets_a_declaration_from_its_signature():
    registry = release_with(NEW_LAYER)
    target = registry[NEW_LAYER.name]
    assert target.is_guessed
    calls = generated(target)
    assert all(validated(call.alone(), registry.catalog) for call in calls)
    varied = {name for call in calls for name in call.arguments}
    assert varied == {"inputs", "mask", "width", "axis", "scale", "centered"}
    for call in calls:
        inputs = call.args["inputs"]
        assert -inputs.rank <= call.init.get("axis", -1) < inputs.rank
        assert call.args.get("mask", Tensor(inputs.shape[:-1])).shape == inputs.shape[:-1]
        assert target.label(call) == Label("unknown", relation="undeclared")


def test_an_api_that_a_release_lacks_is_left_out_quietly():
    registry = release_with(NEW_LAYER)
    assert registry.select() == [NEW_LAYER.name]
    assert registry.is_declared("keras.layers.Dense")


def test_a_parameter_that_a_release_lacks_is_never_given(registry):
    api = registry.catalog["keras.ops.sum"]
    older = replace(api, call=tuple(p for p in api.call if p.name != "axis"))
    target = release_with(older)[api.name]
    assert not target.is_guessed
    assert {name for call in generated(target) for name in call.args} == {"x", "keepdims"}


def test_a_renamed_parameter_falls_back_to_guessing():
    api = Api("keras.ops.sum", "function", call=(Parameter("renamed", required=True),))
    assert release_with(api)[api.name].is_guessed


def test_an_image_layer_of_a_release_without_dicts_has_valid_cases(registry):
    api = registry.catalog["keras.layers.RandomFlip"]
    older = replace(api, call=(replace(api.call[0], name="inputs"), *api.call[1:]))
    target = release_with(older)[api.name]
    valid = [call for call in generated(target) if target.label(call).validity == "valid"]
    assert {type(call.args["inputs"]) for call in valid} == {Tensor}
