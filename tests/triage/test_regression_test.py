"""The file that a regression test belongs in. The right answers are from Keras's repository."""

import pytest

from kerasfuzz.triage.regression_test import file_for_tests

IMAGES = "layers/preprocessing/image_preprocessing"


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("layers.Dense", "layers/core/dense"),
        ("layers.Add", "layers/merging/merging"),
        ("layers.Conv2DTranspose", "layers/convolutional/conv_transpose"),
        ("layers.RandomFlip", f"{IMAGES}/random_flip"),
        ("layers.ContrastLimitedAdaptiveHistogramEqualization", f"{IMAGES}/clahe"),
        ("layers.MaxNumBoundingBoxes", f"{IMAGES}/max_num_bounding_box"),
        ("optimizers.SGD", "optimizers/sgd"),
        ("ops.take", "ops/numpy"),
    ],
)
def test_a_test_goes_where_keras_keeps_those_of_its_api(registry, name, module):
    assert file_for_tests(registry[f"keras.{name}"].api) == f"keras/src/{module}_test.py"
