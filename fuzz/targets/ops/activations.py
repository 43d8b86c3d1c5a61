"""Activation functions, most of which are both in `keras.activations` and in `keras.ops`."""

import math

from kerasfuzz.corpus.traits import ZERO, Trait
from kerasfuzz.fuzz.declaration import Axis, Bounds, Data, Either, Family, Int, Real
from kerasfuzz.fuzz.declaration.ranges import Logits
from kerasfuzz.fuzz.targets.arithmetic import PROBABILITY
from kerasfuzz.fuzz.targets.differences import BRANCH_AT_ZERO, has, of_gradients
from kerasfuzz.fuzz.targets.ops import activation_formulas

activations = Family("keras.activations")
ops = Family("keras.ops")


X = Data("*S")
VECTORS = Data("*S", rank=(1, 5))
NUMBER = Either(Real(-2.0, 2.0), Int(-2, 2, below="valid"))

for family in (activations, ops):
    family("hard_sigmoid hard_silu hard_tanh log_sigmoid relu6 selu sigmoid silu", x=X)
    family("softplus softsign sparse_plus sparse_sigmoid tanh_shrink gelu", x=X)
    family("celu elu", x=X, alpha=Real(0.1, 3.0))
    family("hard_shrink soft_shrink", x=X, threshold=Real(0.0, 2.0))
    family("leaky_relu", x=X, negative_slope=Real(0.0, 2.0))
    family("squareplus", x=X, b=Either(Int(1, 6, below="unknown"), Real(0.1, 6.0)))
    family("threshold", x=X, threshold=NUMBER, default_value=NUMBER)
    family("sparsemax", x=VECTORS, axis=Axis())
    family(
        "softmax log_softmax",
        x=Data("*S", rank=(1, 5), values=Logits()),
        axis=Axis(many=True, none=True),
    )
    family(
        "glu",
        x=Data("*S", rank=(1, 5), largest=6),
        axis=Axis(),
        rules={"axis splits in half": lambda c: c.x.shape[c.axis] % 2 == 0},
    )

ops("relu", x=X)
activations("exponential linear mish tanh", x=X)
activations(
    "relu",
    x=X,
    negative_slope=Real(0.0, 2.0),
    max_value=Either(Real(0.0, 6.0), Int(0, 6, below="unknown")),
    threshold=Either(Real(0.0, 2.0), Int(0, 2, below="unknown")),
    unsure={"cap below threshold": lambda c: c.max_value is not None and c.max_value < c.threshold},
)


_AT_ZERO = of_gradients(BRANCH_AT_ZERO, when=has(ZERO, Trait("threshold", "zero")))

for family in (activations, ops):
    for name in (each.rpartition(".")[2] for each in list(family.records)):
        family.note(name, reference=getattr(activation_formulas, name))
    family.note("sigmoid hard_sigmoid sparse_sigmoid softmax", bounds=PROBABILITY)
    family.note("log_sigmoid log_softmax", bounds=Bounds("A log-probability", -math.inf, 0))
    family.note("hard_shrink", _AT_ZERO)
ops.note("sigmoid", reference="scipy.special.expit")
