"""Puts a failure of a model down to the layer that it needs, or else to what is done with it."""

from dataclasses import replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import SCOPES
from kerasfuzz.corpus.training import PLAIN_APIS
from kerasfuzz.corpus.values import Ref
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.models.parts import call_of
from kerasfuzz.fuzz.oracles.models.rewritings import rewritings_of
from kerasfuzz.fuzz.oracles.sides import Look, with_models
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.minimizer.models import use_one_dense_layer

# What raises with one layer may give a wrong result with another.
_OF_ANY_MODEL = ("model_errors", "rewritings")


def _blaming(failure: Failure, call: Call) -> Failure:
    return replace(failure, call=call, site=call.api.sites.get("call"))


def _by_what_is_done(trial: Trial, failure: Failure) -> Failure:
    """An error is the fault of the first thing without which the program runs."""
    look = Look(trial, Backend(failure.backends[0]))
    rewritings = rewritings_of(trial.program)
    cures = (x for x in rewritings if not look.outcome(with_models(trial, x.plain)).error)
    if not (cure := next(cures, None)):
        return failure
    # A scope changes how every layer runs, so the layer that raised is only the first to notice.
    is_a_parts = not failure.call.api.needs_a_model and cure.step.api not in SCOPES
    is_kept = not cure.cause and (is_a_parts or failure.call.api.family == "callbacks")
    call = failure.call if is_kept else call_of(trial, cure.step)
    expected = failure.expected if failure.witnesses else f"It works, as {cure.plain_way}."
    failure = replace(failure, causes=(cure.cause,)) if cure.cause else failure
    return replace(_blaming(failure, call), way=cure.way, option=cure.option, expected=expected)


def _by_its_layer(trial: Trial, failure: Failure) -> Failure:
    """If the model has one unusual layer, and a Dense in its place is sound, it is that layer's."""
    unusual = [call for call in trial.calls if call.target not in PLAIN_APIS]
    is_open = failure.call.api.needs_a_model and not (failure.target in SCOPES or failure.causes)
    # The Dense would stand in a model of one input and one output.
    is_open &= all(isinstance(trial.program.models[0].args[x], Ref) for x in ("inputs", "outputs"))
    if not (is_open and len(unusual) == len(trial.calls) == 1):
        return failure
    backends, oracles = failure.backends[:1] + failure.witnesses, {failure.oracle, *_OF_ANY_MODEL}
    variants = [trial.variant(plain, backends) for plain in use_one_dense_layer(trial.program)]
    are_sound = (x.label.validity == "valid" and not judge(x, oracles) for x in variants)
    return _blaming(failure, unusual[0]) if variants and all(are_sound) else failure


def _by_a_third_way(trial: Trial, failure: Failure) -> Failure:
    """Of two ways that disagree, the plainer is at fault if its loss is not as computed by hand."""
    plainer = (x.plain for x in rewritings_of(trial.program) if x.way == failure.way)
    variants = (trial.variant(each, failure.backends) for each in plainer)
    return next((x for each in variants for x in judge(each, ["logged_loss"])), failure)


def blamed_closely(trial: Trial, failure: Failure) -> Failure:
    if not trial.program.models:
        return failure
    if failure.oracle == "model_errors":
        failure = _by_what_is_done(trial, failure)
    if failure.oracle == "rewritings" and (other := _by_a_third_way(trial, failure)) is not failure:
        return other
    return _by_its_layer(trial, failure)
