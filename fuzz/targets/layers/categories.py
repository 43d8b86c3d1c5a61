"""Preprocessing layers that turn numbers, tokens and text into indices or counts."""

from collections.abc import Sequence
from typing import Any

from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import (
    FLAG,
    FLOAT,
    INT,
    Context,
    Custom,
    Domain,
    Either,
    Family,
    Indices,
    Int,
    Many,
    OneOf,
    Range,
    Real,
    Rule,
    Seq,
    Structured,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE, Values

layers = Family("keras.layers")

STRING = ("string",)
WIDE_INT = ("int64", "int32")
BAGS = ("multi_hot", "count", "tf_idf")
# Only some backends have sparse and ragged tensors.
BACKEND_FLAG = Unsure(OneOf(True), chance=0.05)
SALT = Either(Int(1, 99, below="unknown"), Seq(Int(1, 99, below="unknown"), 2, list)).given(0.2)


def Modes(*modes: str) -> Domain:
    return OneOf(*modes, wrong=["two_hot"]).given(0.7)


def Subset(pool: Sequence[Value], wrong: Sequence[Value] = ()) -> Domain:
    """A list of some of `pool`, in its order."""
    return Custom(
        lambda rng, c: [pool[i] for i in sorted(rng.sample(range(len(pool)), rng.randint(1, 4)))],
        lambda value, c: (
            False
            if value in wrong
            else (value and value == [x for x in pool if x in value]) or None
        ),
        lambda c: list(wrong),
    )


def Tokens(dtypes: Sequence[str], values: Values = FINITE) -> Domain:
    """One-hot output depends on whether the last size is 1, so that size must be known."""

    def choose(c: Context) -> Domain:
        patterns = {"int": ("B *S",), "one_hot": ("B *D", "B 1")}.get(c.output_mode)
        return T(*patterns or ("B T", "B T", "T", "B T T2"), "", dtypes=dtypes, values=values)

    return When(choose)


UNSURE_OF_RANK = {
    "scalar": lambda c: c.inputs.rank == 0,
    "bags of a rank above 2": lambda c: c.output_mode in BAGS and c.inputs.rank > 2,
}
UNSURE_OF_OUTPUT_RANK = {
    **UNSURE_OF_RANK,
    "one-hot output of a rank above 2": lambda c: (
        c.output_mode == "one_hot" and c.inputs.shape[1:] not in ((), (1,))
    ),
}
INDEX_DTYPE = When(
    lambda c: OneOf(*WIDE_INT) if c.output_mode == "int" else OneOf("float32", "float16"), 0.1
)

layers(
    "CategoryEncoding",
    num_tokens=When(lambda c: Int(1, 6), chance=1, needed=True),
    output_mode=Modes("one_hot", "multi_hot", "count"),
    inputs=Tokens(INT, Indices(lambda c: c.num_tokens)),
    count_weights=When(
        lambda c: T(lambda c: c.inputs.shape) if c.output_mode == "count" else OneOf(None), 0.6
    ),
    sparse=BACKEND_FLAG,
    unsure=UNSURE_OF_OUTPUT_RANK,
)
layers(
    "Discretization",
    output_mode=Modes("int", "one_hot", "multi_hot", "count"),
    inputs=Tokens(FLOAT + INT),
    adapt=T("6 _"),
    num_bins=When(
        lambda c: Int(2, 5, below="unknown") if c.adapt else OneOf(None, wrong=[3]),
        needed=lambda c: c.adapt,
    ),
    bin_boundaries=When(
        lambda c: (
            OneOf(None, wrong=[[0.5]]) if c.adapt else Subset([-1.0, 0.0, 0.3, 0.5, 1.0, 2.5])
        ),
        needed=lambda c: not c.adapt,
    ),
    epsilon=Real(0.001, 0.1),
    sparse=BACKEND_FLAG,
    unsure={**UNSURE_OF_RANK, "rank 1": lambda c: c.inputs.rank == 1},
)
layers(
    "Hashing",
    num_bins=Int(1, 6),
    output_mode=Modes("int", "one_hot", "multi_hot", "count"),
    inputs=Tokens((*WIDE_INT, *STRING * 4)),
    mask_value=When(lambda c: OneOf("", "ant") if c.inputs.dtype == "string" else OneOf(0, 1)),
    salt=SALT,
    sparse=BACKEND_FLAG,
    dtype=INDEX_DTYPE,
    unsure=UNSURE_OF_RANK,
)

FEATURES = [
    T(x, dtypes=dtypes)
    for x in ("B", "B", "B 1", "")
    for dtypes in (WIDE_INT + STRING, STRING + WIDE_INT)
]

layers(
    "HashedCrossing",
    inputs=Either(*(Many(feature, count) for feature in FEATURES for count in (2, 2, (2, 3)))),
    num_bins=Int(1, 6),
    output_mode=Modes("int", "one_hot"),
    sparse=BACKEND_FLAG,
    dtype=INDEX_DTYPE,
    # Only TensorFlow holds both as tensors, and a layer refuses a list that is partly tensors.
    unsure={"strings and numbers": lambda c: len({x.dtype in STRING for x in c.inputs}) > 1},
)


def _max_tokens(c: Context) -> Domain:
    if c.vocabulary and not c.pad_to_max_tokens:
        return OneOf(None, wrong=[1])
    fewest = len(c.vocabulary or "a") + (c.num_oov_indices or 1) + 1
    return Int(fewest, fewest + 3, below="unknown")


def vocabulary_of(pool: Sequence[Value], corpus: Domain) -> dict[str, Any]:
    """Return the parts of a layer whose vocabulary is either given or learnt from a `corpus`."""
    listed = Subset(pool, wrong=[[pool[0], pool[0]], []])
    return {
        "adapt": corpus,
        "vocabulary": When(
            lambda c: OneOf(None) if c.adapt else listed, needed=lambda c: not c.adapt
        ),
        "idf_weights": When(
            lambda c: (
                Seq(Real(0.1, 2.0), len(c.vocabulary), list) if _needs_idf(c) else OneOf(None)
            ),
            chance=0.05,
            needed=_needs_idf,
        ),
        "pad_to_max_tokens": When(lambda c: FLAG if c.output_mode in BAGS else OneOf(False)),
        "max_tokens": When(_max_tokens, needed=lambda c: c.pad_to_max_tokens),
        "sparse": BACKEND_FLAG,
        "encoding": OneOf("utf-8").given(0.05),
    }


def _needs_idf(c: Context) -> bool:
    return bool(c.vocabulary) and c.output_mode == "tf_idf"


IDS = Range(-1, 7, whole=True)
POSITIONS = Tokens(WIDE_INT, Range(0, 6, whole=True))
LOOKUP = {
    "output_mode": Modes("int", "int", "one_hot", *BAGS),
    "invert": When(lambda c: FLAG if c.output_mode == "int" else OneOf(False, wrong=[True])),
    "num_oov_indices": Int(0, 3),
    # Lookup layers take only some of the keywords of the base class.
    "activity_regularizer": Unsure(OneOf("l1"), chance=0),
    "autocast": Unsure(FLAG, chance=0),
}
NO_OOV = {"unknown tokens are refused": lambda c: c.num_oov_indices == 0}

layers(
    "IntegerLookup",
    **LOOKUP,
    inputs=When(lambda c: POSITIONS if c.invert else Tokens(WIDE_INT, IDS)),
    **vocabulary_of([4, 1, 40, 2, 5], T("3 _", dtypes=WIDE_INT, values=Range(1, 7, whole=True))),
    mask_token=OneOf(0, 3),
    oov_token=OneOf(-1, -7),
    oov_method=OneOf("floormod", "farmhash", wrong=["md5"]),
    salt=When(lambda c: SALT if c.oov_method == "farmhash" else OneOf(None, wrong=[7])),
    vocabulary_dtype=OneOf("int64", wrong=["int32"]).given(0.05),
    unsure=UNSURE_OF_RANK | NO_OOV,
)
layers(
    "StringLookup",
    **LOOKUP,
    inputs=When(lambda c: POSITIONS if c.invert else Tokens(STRING)),
    **vocabulary_of(
        ["dog", "ant", "yak", "two\nlines", "bee", " ", "caf\xe9", "cat", ""],
        T("3 _", dtypes=STRING),
    ),
    mask_token=OneOf("", "eel"),
    oov_token=OneOf("[UNK]", "?"),
    salt=When(lambda c: SALT if c.num_oov_indices > 1 else OneOf(None)),
    unsure=UNSURE_OF_OUTPUT_RANK
    | NO_OOV
    | {"the mask is a word": lambda c: c.mask_token in (c.vocabulary or ())},
)

SENTENCES = ("ant", "The ant, the bee!", "a cat  and a Dog", "bee cat ant", "caf\xe9 ant", "")
TEXT = Structured(lambda rng, shape, c: rng.choice(SENTENCES, shape), lambda data, c: True)
PROSE = Structured(lambda rng, shape, c: rng.choice(SENTENCES[:4], shape), lambda x, c: all(x.flat))

layers(
    "TextVectorization",
    output_mode=Modes("int", "int", *BAGS),
    split=OneOf("whitespace", "character", None, wrong=["comma"]),
    inputs=When(
        lambda c: T(
            *("B", "B 1", "B *S 1") if c.split else ("B T", "B *S"), dtypes=STRING, values=TEXT
        )
    ),
    **vocabulary_of(
        ["the", "ant", "a", "bee cat", "bee", "t"], T("3", "3 1", dtypes=STRING, values=PROSE)
    ),
    standardize=OneOf(None, "lower", "strip_punctuation", wrong=["upper"]),
    ngrams=Either(Int(1, 3, below="unknown"), OneOf((1, 2), (2,), (1, 3), wrong=["two"])),
    output_sequence_length=When(
        lambda c: Int(1, 6, below="unknown") if c.output_mode == "int" else OneOf(None, wrong=[4])
    ),
    ragged=BACKEND_FLAG,
    unsure={
        "bags from a rank above 1": lambda c: (
            c.output_mode in BAGS and c.inputs.shape[1:] not in ((), (1,))
        ),
        "no token axis": lambda c: not c.split and c.inputs.rank == 1,
    },
)


def _pads_to_the_longest(failure: Failure) -> bool:
    init = failure.call.init
    return init.get("output_mode", "int") == "int" and not init.get("output_sequence_length")


_PADDED = Rule(
    "padded-to-the-longest",
    "Without `output_sequence_length`, texts are padded to the longest in their batch.",
).covers(Symptom.SHAPE, oracles=["batch_size"], when=_pads_to_the_longest)

layers.note("IntegerLookup StringLookup", takes="ragged")
layers.note("TextVectorization", _PADDED)
