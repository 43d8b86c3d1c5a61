"""The backward pass, for inputs and weights: it runs, and gives what finite differences measure."""

from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.traits import FAR_FROM_ONE, NOT_FINITE
from kerasfuzz.fuzz.oracles.finite_differences import HasItsSlopes
from kerasfuzz.fuzz.oracles.objective import ALL_FINITE, backward, has_an_objective, with_objective
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Holds, Relation
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, plain
from kerasfuzz.fuzz.oracles.trial import Trial


def is_differentiable(trial: Trial) -> bool:
    """A constraint is applied after a step, outside any gradient."""
    is_apt = (trial.is_one_call or trial.program.has_data_flow) and not any(
        call.api.role in ("metric", "constraint", "callback")
        or call.init.keys() & call.api.set_up
        or trial.registry[call.target].has_several_answers
        for call in trial.calls
    )
    is_tame = trial.precision == "float32" and not trial.float_data_traits & NOT_FINITE
    return is_apt and is_tame and trial.has_only_calls


def _is_finite(gradients: Leaves, look: Look) -> Breach | None:
    if all(x.is_finite for x in gradients) or not all(x.is_finite for x in look(plain(look.trial))):
        return None
    expected = "A finite gradient, since the input and the output are finite."
    return Breach(Symptom.NOT_FINITE, "The gradient holds NaN or infinity.", expected, ALL_FINITE)


@oracle("gradients", chance=0.35)
def gradients(trial: Trial) -> Relations:
    if not is_differentiable(trial):
        return
    able = [x for x in trial.answering if x.has_gradients and has_an_objective(trial, x)]
    sides, kind = {each: backward(trial, each) for each in able}, "wrong-gradient"
    for backend, side in sides.items():
        # The same statement runs the objective, which is our own.
        forward = Relation(with_objective(trial, backend, "y = f(*point)", "y", "forward"))
        wanted = "A gradient, since the forward pass works."
        yield Relation(side, kind=kind, on=[backend], provided=forward, wanted=wanted)
    # By the chain rule a composed gradient is right if each step's is, and those are judged alone.
    if not (able and trial.is_one_call):
        return
    if trial.traits & FAR_FROM_ONE:
        yield Skip("its data is too large or too small for finite differences")
        return
    # A layer's author wants to hear of this even at a kink: one such step ruins every weight.
    for backend, side in sides.items() if trial.api.family == "user" else ():
        yield Holds(side, _is_finite, kind=kind, on=[backend], must_run=False)
    if trial.is_random:
        yield Skip("it draws random numbers")
    else:
        yield HasItsSlopes(plain(trial), kind=kind, on=able)
