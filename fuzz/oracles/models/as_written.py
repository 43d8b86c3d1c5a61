"""A program's models must run, leave their data alone, and give what plainer programs give."""

from dataclasses import replace

from kerasfuzz.corpus.models import given_data, render_models
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.training import LEARNING, SAVING, SGD, able, is_one_fit, output_names
from kerasfuzz.corpus.traits import PENALIZED_ACTIVITY, STATEFUL
from kerasfuzz.fuzz.oracles.agreement import Agree
from kerasfuzz.fuzz.oracles.models.parts import call_of, culprit, least_ordinary
from kerasfuzz.fuzz.oracles.models.rewritings import Rewriting, rewritings_of
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal, Relation
from kerasfuzz.fuzz.oracles.sides import with_models
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.values import unchanged
from kerasfuzz.fuzz.targets.labels import is_made_of_layers
from kerasfuzz.triage.docstrings import quoted

# The stages that copy a model, by way of a file or not.
_LOADING = ("load", "load_weights", "set_weights")
_COPYING = (*SAVING, *_LOADING, "pickle", "export", "clone_model", "from_config")


def draws_in_models(trial: Trial) -> bool:
    """JAX also draws stand-ins for weights while it infers a shape, which changes no result."""
    return all(trial.whole(each).drew_random_numbers for each in trial.working)


@oracle("training", is_of_models=True)
def model_errors(trial: Trial) -> Relations:
    if is_one_fit(trial.program) and trial.declared_label.validity != "valid":
        return  # With unequal batches or the user's code, only `training` knows what may raise.
    for backend in able(trial.program, trial.answering) if trial.program.model_steps else ():
        relation = Relation(with_models(trial, trial.program), on=[backend])
        if error := trial.whole(backend).error:
            call, others = culprit(trial, error), trial.working
            wanted = f"It works: the model runs without this. {quoted(call)}"
            relation = replace(
                relation,
                kind="roundtrip" if error.stage in _COPYING else "backend-error",
                call=call,
                method="call",
                wanted=f"It works, as on {', '.join(others)}." if others else wanted,
                witnesses=tuple(others[:1]) if trial.needs_a_witness else (),
            )
        yield relation


@oracle("training", is_of_models=True)
def data_unchanged(trial: Trial) -> Relations:
    if trial.working:
        side, call = with_models(trial, trial.program), least_ordinary(trial)
        for tensor in given_data(render_models(trial.program, trial.catalog)).values():
            yield unchanged(side, tensor, on=trial.working, call=call)


def _in_turn(first: Script, second: Script) -> Script:
    """Join two scripts that each make their own objects. What they both set up is said once."""
    shared = {each for each in first.statements if each.stage == "setup"}
    own = [each for each in second.statements if each.stage == "setup" and each not in shared]
    # A variable that the two define otherwise must be defined anew, and so must all after it.
    names = {each.code.partition(" =")[0] for each in shared}
    is_apart = any(each.code.partition(" =")[0] in names for each in own)
    early = [each for each in own if each.code.startswith(("import", "jax."))]
    later = [x for x in second.statements if x not in early and (is_apart or x not in shared)]
    expected = [
        x if x.stage == "setup" else Statement("expected", x.code) for x in first.statements
    ]
    return replace(second, statements=(*early, *expected, *later))


def _logging_by_automatic_names(program: Program) -> set[str]:
    """Such names count the layers that have been made, so two models sort their logs otherwise."""
    outputs = program.models[0].args["outputs"]
    if not isinstance(outputs, list) or output_names(program):
        return set()
    return {x.name for x in program.model_steps if x.method == "fit" or x.args.get("return_dict")}


def _gives_the_same(trial: Trial, rewriting: Rewriting) -> Equal:
    programs = {"expected": rewriting.plain, "actual": trial.program}
    muted = rewriting.muted | _logging_by_automatic_names(trial.program)
    halves = (render_models(x, trial.catalog, name, muted) for name, x in programs.items())
    return Equal(
        own := with_models(trial, trial.program, muted),
        with_models(trial, rewriting.plain, muted),
        kind=rewriting.kind,
        on=trial.working,
        must_run=False,
        values=not draws_in_models(trial),
        bound=rewriting.bound,
        rounding=own,
        way=rewriting.way,
        option=rewriting.option,
        causes=(rewriting.cause,) if rewriting.cause else (),
        evidence=rewriting.plain_way,
        call=call_of(trial, rewriting.step),
        method="call",
        repro=_in_turn(*(each.script(traceable=False) for each in halves)),
        variables=("actual", "expected"),
    )


@oracle("training", is_of_models=True, sampled=2)
def rewritings(trial: Trial) -> Relations:
    if not (trial.working and trial.program.models):
        return
    # A penalty on activity and a stateful layer each depend on what is in a batch.
    is_coupled = trial.traits & {PENALIZED_ACTIVITY, STATEFUL}
    keeps_samples_apart = is_made_of_layers(trial.program, trial.registry) and not is_coupled
    for rewriting in rewritings_of(trial.program):
        is_apt = keeps_samples_apart or not rewriting.rebatches
        yield _gives_the_same(trial, rewriting) if is_apt else Skip("its samples are not apart")


@oracle("training", is_of_models=True)
def model_values(trial: Trial) -> Relations:
    if not trial.working:
        return
    methods = {step.method for step in trial.program.steps}
    has_learnt = bool(methods.intersection(LEARNING))
    # Adaptive optimizers blow rounding up into whole steps. Templates keep clear of that.
    optimizers = {name for name in trial.program.names if name.startswith("keras.optimizers.")}
    is_erratic = is_one_fit(trial.program) and optimizers != {SGD}
    yield Agree(
        with_models(trial, trial.program),
        kind="wrong-gradient" if has_learnt else "wrong-value",
        on=trial.working,
        # At a kink any slope is right, and a weight between two integers may be rounded to either.
        values=not (
            is_erratic or (has_learnt and trial.float_data_traits) or "quantize" in methods
        ),
        call=least_ordinary(trial),
        headline="gives another result than on other backends",
    )
