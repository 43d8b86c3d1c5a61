"""Normalization layers."""

from fuzz.declaration import BOOL, Axis, Family, Real, T

layers = Family("keras.layers")

layers(
    "BatchNormalization",
    inputs=T("B *D", rank=(2, 5), masked=True),
    axis=Axis("inputs", first=1),
    mask=T(lambda c: c.inputs.shape[:-1], broadcast=True, dtypes=BOOL),
    momentum=Real(0.0, 0.99),
)
