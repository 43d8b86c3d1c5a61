"""What a program's own result must be."""

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import Leaf, Symptom
from kerasfuzz.corpus.script import Named
from kerasfuzz.corpus.traits import FAR_FROM_ONE, NEGATIVE, NOT_FINITE
from kerasfuzz.fuzz.oracles.agreement import Agree
from kerasfuzz.fuzz.oracles.comparison import scale, summary
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.references import comparable, references
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds
from kerasfuzz.fuzz.oracles.rounding import in_float64
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain, shown
from kerasfuzz.fuzz.oracles.trial import Trial

# A true result beyond this is about to overflow as well.
_HUGE = 1e30


@oracle("backends agree", is_of_the_data=True)
def values(trial: Trial) -> Relations:
    """An optimizer's reference is for `updates`, which looks closer."""
    if not trial.answering:
        return
    side, declared = comparable(trial), trial.symbolic_outputs
    is_an_invariant, record = side.script is not trial.script, trial.target.record
    found = [] if trial.api.kind == "optimizer" else list(references(trial))
    if record.reference and not found and trial.is_one_object and trial.api.kind != "optimizer":
        yield Skip("its reference does not cover the call")
    # In a longer program, a function of NumPy could overrule both the vote and what is declared.
    others = (trial.registry[call.target].record.reference for call in trial.calls)
    is_last_word = trial.is_one_call or not any(isinstance(each, str) for each in others)
    yield Agree(
        side,
        references=found,
        values=is_an_invariant or not (trial.is_random or record.invariant),
        despite_chance=is_an_invariant,
        # Where there is a symbolic dtype, `static_dtype` can tell which side is wrong. In a longer
        # program one call may have that and another not, so each is judged alone.
        dtypes=trial.program.is_one_api and not declared,
        declared=declared if is_last_word and not is_an_invariant else (),
        repro=side.script if is_an_invariant else shown(trial),
    )


def unchanged(side: Side, tensor: Named, **options: object) -> Equal:
    before = [Leaf(tensor.shape, tensor.dtype, array(tensor))]
    says, symptom = f"afterwards, `{tensor.code}` is", Symptom.INPUT_OVERWRITTEN
    after = Side(side.script, tensor.code)
    return Equal(after, before, says=says, evidence="it was before", symptom=symptom, **options)  # type: ignore[arg-type]


@oracle("backends agree")
def inputs_unchanged(trial: Trial) -> Relations:
    for tensor in (each for each in trial.inputs if each.dtype != "string"):
        yield unchanged(plain(trial), tensor, repro=shown(trial))


@oracle(
    "backends agree",
    is_of_the_data=True,
    fix="Use `ops.divide_no_nan`, or add an epsilon under each division, root and logarithm.",
)
def finite(trial: Trial) -> Relations:
    """Finite input gives finite output where float64 does, and from any layer, loss or metric."""

    def test(result: Leaves, look: Look) -> Breach | None:
        if not (leaf := next((x for x in result if not x.is_finite), None)):
            return None
        exact = in_float64(plain(trial), look)
        is_promised = trial.api.family in ("layers", "losses", "metrics")
        # The user's may be meant only for probabilities, but those include zero.
        is_scored = trial.api.role in ("loss", "metric", "schedule")
        is_promised |= is_scored and NEGATIVE not in trial.float_data_traits
        assertion = f"assert np.isfinite(keras.ops.convert_to_numpy(y{leaf.path})).all(), y"
        if exact and all(x.is_finite for x in exact):
            expected = f"{summary(exact)}, as the same call gives in float64."
            is_huge = any(scale(x.numbers) > _HUGE for x in exact if x.is_inexact)
            return (
                None if is_huge else Breach(Symptom.OVERFLOW, summary([leaf]), expected, assertion)
            )
        if is_promised and not trial.float_data_traits & FAR_FROM_ONE:
            expected = "Finite values, since the input is finite and valid."
            return Breach(Symptom.NOT_FINITE, summary([leaf]), expected, assertion)
        return None

    is_plain = not (trial.program.has_data_flow or trial.target.has_several_answers)
    is_single = trial.precision == "float32"
    if is_plain and is_single and not trial.float_data_traits & NOT_FINITE:
        yield Holds(plain(trial), test, repro=shown(trial))
