"""Optimizers. `build` holds the variables' first values, and a call applies one list of `grads`."""

from kerasfuzz.corpus.backends import JAX
from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.values import Object
from kerasfuzz.fuzz.declaration import (
    EXTENDED,
    FLAG,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Formula,
    Instance,
    Int,
    Many,
    Maybe,
    OneOf,
    Range,
    Real,
    Rule,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE, Values
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.fuzz.targets.optimizers import update_rules
from kerasfuzz.fuzz.targets.optimizers.schedules import RATE, SCHEDULE

optimizers = Family("keras.optimizers")
optimizers.skip("Optimizer", "abstract")
optimizers.skip("OptimizerMap", "it is only an argument, of MultiOptimizer")

# Nothing says that variables may be float16, in which the default epsilons underflow. Even under
# mixed precision they are float32.
_DTYPES = ("float32", "float32", "bfloat16")


class _AnyShape(Data):
    """Nothing says that a gradient may not broadcast to its variable."""

    undocumented = ("dtype", "rank", "shape")


def _one_for_each_variable(values: Values) -> Domain:
    """The item at index 0 of a list has the shape `*V0`, and so on."""
    return When(
        lambda c: _AnyShape(f"*V{c.address[-1]}", rank=(0, 4), dtypes=_DTYPES, values=values)
    )


def _variables_and_gradients(values: Values = FINITE) -> dict[str, Domain]:
    variables = Many(_one_for_each_variable(FINITE), count=(1, 3))
    return {
        "build": When(lambda c: variables, chance=1, needed=True),
        "grads": Many(_one_for_each_variable(values), count=lambda c: len(c.build)),
    }


_LEARNING_RATE = Either(RATE, RATE, RATE, SCHEDULE).given(0.95)
_DECAY = Real(0.0, 0.5)
_CLIP = Real(0.1, 2.0, above="valid").given(0.12)
_SCALE = Real(0.5, 8.0, above="valid")
_EPSILON = Real(1e-7, 0.1).given(0.25)
_FRACTION = Real(0.0, 0.99)
_BETA = Real(0.1, 0.99)
_BETA_OR_TENSOR = Either(*[_BETA] * 5, Data("", dtypes=("float32",), values=Range(0.1, 0.99)))
_STRENGTH = Real(0.0, 0.5, below="invalid", above="valid")

_CLIPS = ("clipnorm", "clipvalue", "global_clipnorm")
# What an optimizer takes also inside another, where no rule can see its arguments.
_COMMON = {
    "weight_decay": _DECAY.given(0.25),
    "clipnorm": _CLIP,
    "use_ema": OneOf(True, True, True, False).given(0.25),
    "gradient_accumulation_steps": Int(2, 3, below="unknown").given(0.25),
}
_OUTERMOST = {
    **dict.fromkeys(_CLIPS, _CLIP),
    "ema_momentum": Real(0.0, 1.0).given(0.4),
    "ema_overwrite_frequency": Int(1, 3, below="unknown").given(0.4),
    "loss_scale_factor": _SCALE.given(0.15),
}

_MOMENTS = {"beta_1": _BETA_OR_TENSOR, "beta_2": _BETA_OR_TENSOR, "epsilon": _EPSILON}
_OWN: dict[str, dict[str, Domain]] = {
    "SGD": {"momentum": Real(0.0, 1.0, below="invalid").given(0.6), "nesterov": FLAG},
    "Adam": {**_MOMENTS, "amsgrad": FLAG},
    "AdamW": {**_MOMENTS, "amsgrad": FLAG},
    "Adamax": _MOMENTS,
    "Nadam": _MOMENTS,
    "Lamb": _MOMENTS,
    "ScheduleFreeAdamW": {**_MOMENTS, "warmup_steps": Int(0, 4, below="unknown")},
    "Lion": {"beta_1": _BETA_OR_TENSOR, "beta_2": _BETA_OR_TENSOR},
    "Adadelta": {"rho": _FRACTION, "epsilon": _EPSILON},
    "Adagrad": {"initial_accumulator_value": _STRENGTH, "epsilon": _EPSILON},
    "RMSprop": {"rho": _BETA, "momentum": _FRACTION, "epsilon": _EPSILON, "centered": FLAG},
    "Adafactor": {
        "beta_2_decay": Real(-1.0, -0.1),
        "epsilon_1": Real(1e-30, 0.1),
        "epsilon_2": Real(1e-3, 1.0),
        "clip_threshold": Real(0.2, 2.0),
        "relative_step": FLAG,
    },
    "Ftrl": {
        "learning_rate_power": Real(-1.0, 0.0, above="invalid"),
        "initial_accumulator_value": _STRENGTH,
        "l1_regularization_strength": _STRENGTH,
        "l2_regularization_strength": _STRENGTH,
        "l2_shrinkage_regularization_strength": _STRENGTH,
        "beta": Real(0.0, 1.0),
    },
    "Muon": {
        "adam_beta_1": _BETA_OR_TENSOR,
        "adam_beta_2": _BETA_OR_TENSOR,
        "adam_weight_decay": Maybe(_DECAY),
        "adam_lr_ratio": Real(0.1, 2.0),
        "epsilon": _EPSILON,
        # A variable without a name has the path "variable" and a number.
        "exclude_layers": OneOf(["variable"], ["output_dense"], []).given(0.15),
        "exclude_embeddings": FLAG.given(0.1),
        # With coefficients far from the defaults, the iteration diverges.
        "muon_a": Real(3.0, 3.4445).given(0.1),
        "muon_b": Real(-4.775, -4.7).given(0.1),
        "muon_c": Real(2.0, 2.0315).given(0.1),
        "momentum": _FRACTION,
        "ns_steps": Int(1, 5, below="unknown"),
        "nesterov": FLAG,
        "rms_rate": Maybe(Real(0.1, 1.0)),
    },
}


def _clips_in_one_way(c: Context) -> bool:
    return sum(c[name] is not None for name in _CLIPS) <= 1


for name, own in _OWN.items():
    optimizers(
        name,
        **_variables_and_gradients(),
        learning_rate=_LEARNING_RATE,
        **_COMMON | _OUTERMOST | own,
        rules={"one kind of clipping": _clips_in_one_way},
    )


def _inner(**more: Domain) -> Domain:
    common = {"learning_rate": _LEARNING_RATE, **_COMMON, **more}
    return Either(*(Instance(f"{optimizers.namespace}.{x}", **common | _OWN[x]) for x in _OWN))


# Its docstring lists the common arguments too, but it refuses them: they go to the inner one.
optimizers(
    "LossScaleOptimizer",
    **_variables_and_gradients(EXTENDED),
    inner_optimizer=_inner(loss_scale_factor=_SCALE.given(0.3)),
    initial_scale=_SCALE.given(0.9),
    dynamic_growth_steps=Int(1, 3, below="unknown").given(0.7),
)
_SGD = Object("keras.optimizers.SGD", {"learning_rate": 0.5, "momentum": 0.5})
optimizers(
    "MultiOptimizer",
    **_variables_and_gradients(),
    optimizer_map=Instance(
        "keras.optimizers.OptimizerMap",
        default_optimizer=_inner(),
        optimizer_map=OneOf({"variable.*": _SGD}, {"encoder/.*": _SGD}),
    ),
    loss_scale_factor=_SCALE,
)

_STATELESS_ONLY = Rule(
    "stateless-only",
    "On JAX, loss scaling branches inside a trace, so Keras supports only `stateless_apply`.",
).covers(Symptom.ERROR, oracles=["errors", "accidents"], backends=[JAX], says="UnexpectedTracer")

optimizers.note("LossScaleOptimizer", _STATELESS_ONLY)
_RULES: dict[str, Computation] = {
    "SGD": update_rules.sgd,
    "Adam AdamW": update_rules.adam,
    "Adamax": update_rules.adamax,
    "Nadam": update_rules.nadam,
    "Lamb": update_rules.lamb,
    "ScheduleFreeAdamW": update_rules.schedule_free,
    "Lion": update_rules.lion,
    "Adadelta": update_rules.adadelta,
    "Adagrad": update_rules.adagrad,
    "RMSprop": update_rules.rmsprop,
    "Ftrl": update_rules.ftrl,
}
for names, rule in _RULES.items():
    formula = Formula(update_rules.clipped, total=(update_rules.stepping, rule))
    optimizers.note(names, reference=formula)
