"""Pooling layers: windowed, adaptive and global."""

from kerasfuzz.fuzz.declaration import Data, Family, Int, Ints, Mask, When
from kerasfuzz.fuzz.targets.layers.convolution import PADDING, Image, window_fits

layers = Family("keras.layers")

for rank in (1, 2, 3):
    layers(
        f"MaxPooling{rank}D AveragePooling{rank}D",
        inputs=Image(rank),
        pool_size=Ints(1, 4 if rank < 3 else 3, rank).given(0.8),
        strides=Ints(1, 3, rank).given(0.55),
        padding=PADDING,
        rules={"window fits the input": window_fits},
    )
    layers(
        f"AdaptiveMaxPooling{rank}D AdaptiveAveragePooling{rank}D",
        inputs=Image(rank),
        output_size=Int(1, 5) if rank == 1 else Ints(1, lambda c: min(c.S) + 1, rank),
    )
    layers(f"GlobalMaxPooling{rank}D", inputs=Image(rank))

layers(
    "GlobalAveragePooling1D",
    # A carried mask leaves out the last axis, so it covers the steps only if channels come last.
    inputs=When(lambda c: Data("B S @C", masked=not c.channels_first)),
    mask=Mask("B S"),
)
layers("GlobalAveragePooling2D", inputs=Image(2))
layers("GlobalAveragePooling3D", inputs=Image(3))
