"""The functions of `keras.quantizers`."""

import numpy as np

from kerasfuzz.fuzz.declaration import (
    AnyRank,
    Axis,
    Context,
    Data,
    Domain,
    Family,
    Int,
    Numbers,
    OneOf,
    Range,
    Real,
    When,
)

quantizers = Family("keras.quantizers")

_FLOAT32 = ("float32",)
_POSITIVE = AnyRank("", dtypes=_FLOAT32, values=Range(0.1, 4))
_WEIGHTS = AnyRank("*S", rank=(1, 3), dtypes=_FLOAT32, values=Range(-200, 200))


def _bound(low: float, high: float) -> Domain:
    def choose(c: Context) -> Domain:
        shape = () if c.axis is None else (c.inputs.shape[c.axis],)
        return Data(lambda _: shape, dtypes=_FLOAT32, values=Range(low, high))

    return When(choose)


def _unpacked_length(in_a_byte: int) -> Domain:
    def most(c: Context) -> int:
        return int(in_a_byte * c.packed.shape[c.axis])

    return Int(lambda c: most(c) - in_a_byte + 1, most, below="unknown", above="unknown")


quantizers(
    "abs_max_quantize",
    inputs=_WEIGHTS,
    axis=Axis("inputs", many=True),
    value_range=OneOf((-127, 127), (-7, 7)),
    dtype=OneOf("int8", "int16"),
)
quantizers(
    "abs_max_quantize_grouped_with_zero_point",
    inputs=Data("T N", dtypes=_FLOAT32, values=Range(-200, 200)),
    block_size=Int(1, 4, below="unknown"),
    value_range=OneOf((-8, 7), (-128, 127)),
    dtype=OneOf("int8", "int16"),
)
quantizers(
    "fake_quant_with_min_max_vars",
    inputs=_WEIGHTS,
    axis=Axis("inputs", none=True),
    min_vals=_bound(-3, -0.2),
    max_vals=_bound(0.2, 3),
    num_bits=Int(2, 8, below="unknown", above="unknown"),
)
quantizers("compute_float8_amax_history", x=_WEIGHTS, amax_history=AnyRank("N", dtypes=_FLOAT32))
quantizers(
    "compute_float8_scale",
    amax=AnyRank("", dtypes=_FLOAT32, values=Range(0, 4)),
    scale=_POSITIVE,
    dtype_max=Real(1.0, 448.0),
    margin=Int(0, 2, below="unknown"),
)
quantizers(
    "quantize_and_dequantize",
    inputs=_WEIGHTS,
    scale=_POSITIVE,
    quantized_dtype=OneOf("float8_e4m3fn", "float8_e5m2"),
    compute_dtype=OneOf("float32", "float16", "bfloat16"),
)
for name, low, high in (("int4", -8, 7), ("int2", -2, 1), ("ternary", -1, 1)):
    quantizers(
        f"pack_{name}",
        arr=AnyRank("*S", rank=(1, 3), dtypes=("int8",), values=Range(low, high, whole=True)),
        axis=Axis("arr"),
        dtype=OneOf("int8", wrong=["int32"]),
    )
for name, in_a_byte in (("int4", 2), ("int2", 4)):
    quantizers(
        f"unpack_{name}",
        packed=AnyRank("*S", rank=(1, 3), dtypes=("int8",), values=Range(-128, 127, whole=True)),
        axis=Axis("packed"),
        dtype=OneOf("int8", wrong=["int32"]),
        orig_len=_unpacked_length(in_a_byte),
    )
quantizers.skip(
    "unpack_ternary", "it takes only what `pack_ternary` gives, which is not documented"
)
quantizers.skip("Quantizer QuantizationConfig", "abstract")
quantizers.skip(
    "AbsMaxQuantizer Float8QuantizationConfig Int4QuantizationConfig Int8QuantizationConfig "
    "TernaryQuantizationConfig QuantizationReport",
    "fuzzed as a part of quantizing a layer",
)
quantizers.skip("AWQConfig GPTQConfig", "it needs a tokenizer and texts")


def unpack_int4(packed: Numbers, orig_len: int, axis: int) -> Numbers:
    byte = np.moveaxis(packed.astype(int) % 256, axis, -1)
    nibbles = np.stack([byte % 16, byte // 16], -1).reshape(*byte.shape[:-1], -1)
    return np.moveaxis((nibbles[..., :orig_len] + 8) % 16 - 8, -1, axis)


quantizers.note("unpack_int4", reference=unpack_int4)
