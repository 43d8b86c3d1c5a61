"""Image preprocessing and augmentation layers."""

from functools import partial

from kerasfuzz.corpus.failure import Validity
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import (
    Context,
    Custom,
    Domain,
    Either,
    Family,
    Int,
    OneOf,
    Real,
    Seq,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.layers.image_inputs import Images
from kerasfuzz.fuzz.targets.vocabulary import LAYER_DTYPE

family = Family("keras.layers")


def Factor(low: float = 0.0, high: float = 1.0, outside: Validity = "invalid") -> Domain:
    """A number that is not negative, or an ordered pair of bounds."""
    pair = Seq(Real(low, high, below=outside, above=outside), 2)

    def holds(value: Value, c: Context) -> bool | None:
        validity = pair.judge(value, c).validity
        return (
            False
            if validity == "invalid"
            else (validity == "valid" and value[0] <= value[1]) or None
        )

    ordered = Custom(
        lambda rng, c: tuple(sorted(pair.draw(c))), holds, lambda c: pair.invalidate(None, c)
    )
    return Either(Real(max(low, 0.0), high, above=outside), ordered).given(0.7)


FRACTION = Factor()
SIGNED = Factor(-1.0)
# The documentation gives these no bounds.
LOOSE = Factor(outside="unknown")
LOOSE_SIGNED = Factor(-0.9, 0.9, outside="unknown")
PROBABILITY = Real(0.0, 1.0, below="invalid", above="invalid").given(0.7)
SIDE = Int(1, 7)
RGB = Images(channels="3")
BOX_FORMATS = "xyxy yxyx xywh center_xywh center_yxhw rel_xyxy rel_yxyx rel_xywh rel_center_xywh"

layers = partial(
    family,
    data=Images(),
    # Its name in older releases, whose layers take only images.
    inputs=Images(may_be_a_dict=False),
    dtype=Either(LAYER_DTYPE, Unsure(OneOf("uint8", "int32"))).given(0.2),
    value_range=OneOf((0, 255), (0, 1), [0.0, 1.0], (-1, 1), wrong=[(0, 1, 2), 255]),
    bounding_box_format=OneOf("xyxy", "xyxy", *BOX_FORMATS.split()),
    interpolation=OneOf("nearest", "bilinear", wrong=["linear"]),
    fill_mode=OneOf("constant", "nearest", "wrap", "reflect", wrong=["edge"]).given(0.5),
    fill_value=Real(0.0, 1.0),
)

layers(
    "Resizing",
    height=SIDE,
    width=SIDE,
    interpolation=OneOf("bilinear", "nearest", "bicubic", "lanczos3", "lanczos5", wrong=["linear"]),
    fill_mode=When(lambda c: OneOf("constant", wrong=["wrap"] * c.pad_to_aspect_ratio), 0.1),
    rules={
        "crop or pad, not both": lambda c: not (c.crop_to_aspect_ratio and c.pad_to_aspect_ratio)
    },
)
layers(
    "CenterCrop RandomCrop",
    data=Images(sides="D"),
    inputs=Images(sides="D", may_be_a_dict=False),
    height=SIDE,
    width=SIDE,
)
layers(
    "MaxNumBoundingBoxes",
    bounding_box_format=OneOf("xyxy", "rel_xywh").given(0.9),
    max_number=Int(1, 4, below="unknown"),
    fill_value=OneOf(-1, 0),
)

layers(
    "RandomFlip",
    mode=OneOf("horizontal", "vertical", "horizontal_and_vertical", wrong=["diagonal"]),
)
layers("RandomRotation", factor=LOOSE_SIGNED)
layers("RandomTranslation RandomZoom", height_factor=LOOSE_SIGNED, width_factor=LOOSE_SIGNED)
layers("RandomShear", x_factor=LOOSE, y_factor=LOOSE)
layers(
    "RandomPerspective",
    factor=FRACTION,
    scale=PROBABILITY,
    unsure={"corners may coincide": lambda c: min(c.S) < 3},
)
layers("RandomElasticTransform", factor=FRACTION, scale=LOOSE)
layers("RandomErasing", factor=FRACTION, scale=LOOSE)

layers("AutoContrast")
layers("Equalization", bins=OneOf(2, 16, 256, 300, wrong=[-1]))
layers(
    "ContrastLimitedAdaptiveHistogramEqualization",
    clip_limit=Real(0.5, 8.0),
    tile_grid_size=Seq(Int(1, 3), 2).given(0.9),
    unsure={"a dict": lambda c: isinstance(c.data, dict)},
)
layers("RandomBrightness", factor=SIGNED)
layers("RandomContrast", factor=LOOSE)
layers("RandomInvert RandomSharpness", factor=FRACTION)
layers("RandomHue RandomSaturation RandomColorDegeneration", data=RGB, factor=FRACTION)
layers("RandomGrayscale", data=RGB, factor=PROBABILITY)
layers("RandomPosterization", factor=Int(1, 8, above="invalid"))
layers("Solarization", addition_factor=FRACTION, threshold_factor=LOOSE)
layers(
    "RandomColorJitter",
    data=RGB,
    brightness_factor=SIGNED,
    contrast_factor=LOOSE,
    saturation_factor=FRACTION,
    hue_factor=FRACTION,
)
layers(
    "RandomGaussianBlur",
    factor=FRACTION,
    kernel_size=OneOf(1, 3, 5, (3, 5), wrong=[2, (3, 4), (3, 3, 3)]),
    sigma=Factor(0.1, outside="unknown"),
)

layers("CutMix", factor=FRACTION, unsure={"boxes": lambda c: c.bounding_box_format})
layers("MixUp", alpha=Real(0.1, 1.0))
layers("Mosaic", offset=FRACTION)
layers(
    "RandAugment AugMix",
    data=RGB,
    factor=PROBABILITY,
    num_ops=Int(1, 3, below="unknown"),
    num_chains=Int(1, 2, below="unknown").given(0.9),
    chain_depth=Int(1, 2, below="unknown").given(0.9),
    alpha=Real(0.2, 2.0),
)

family.note(
    """RandomBrightness RandomContrast RandomErasing RandomFlip RandomRotation RandomTranslation
    RandomZoom""",
    acts_only_in_training=True,
)
