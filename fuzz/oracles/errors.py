"""What the program's own script may raise, by the validity of its input."""

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Error, Symptom
from kerasfuzz.corpus.training import able
from kerasfuzz.corpus.traits import UNKNOWN_SIZE
from kerasfuzz.fuzz.oracles.comparison import summary
from kerasfuzz.fuzz.oracles.expected import is_undocumented_gap, is_unsupported
from kerasfuzz.fuzz.oracles.models.parts import culprit
from kerasfuzz.fuzz.oracles.oracle import ANY, Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Holds, Relation
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, plain, shown, with_models
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.docstrings import quoted
from kerasfuzz.triage.environment import is_an_obstacle


def is_refusal(error: Error) -> bool:
    return not (error.is_death or error.is_ours or is_an_obstacle(error) or is_unsupported(error))


def _answers(trial: Trial, backend: Backend, error: Error) -> Relation:
    working, first = trial.answering, trial.backends[0]
    wanted = (
        f"A result, as on {', '.join(working)}." if working else f"A result. {quoted(trial.call)}"
    ).strip()
    if is_a_gap := bool(working) and is_undocumented_gap(trial.api, backend, error):
        wanted += " The docstring mentions no limit of this backend."
    is_symbolic = error.stage == "symbolic"
    note = f"Only the symbolic call fails: on {first}, real tensors work."
    return Relation(
        plain(trial),
        kind="backend-error",
        on=[backend],
        wanted=wanted,
        repro=trial.script if is_symbolic else shown(trial),
        witnesses=tuple(working[:1])
        if is_a_gap or trial.declared_label.validity != "valid"
        else (),
        notes=(note,) if is_symbolic and not error.is_death and trial.runs_eagerly(first) else (),
    )


def _refuses_clearly(trial: Trial, backend: Backend, error: Error, wanted: str) -> Relation:
    was_let_through = error.stage == "call" and "symbolic" in trial.plain(backend).values
    unknown = ", if it is given a size of None" * (UNKNOWN_SIZE in trial.traits)
    return Relation(
        plain(trial),
        kind="leak",
        on=[backend],
        may_refuse=True,
        wanted=wanted,
        notes=(f"The symbolic call accepts this input{unknown}.",) if was_let_through else (),
    )


def _quotes_the_bad_value(trial: Trial, error: Error) -> bool:
    """Keras leaves some checks to NumPy and SciPy. A `KeyError` quotes too, and says nothing."""
    value = trial.call.arguments.get(trial.label.argument)
    is_a_complaint = error.type in ("ValueError", "TypeError") and not error.deliberate
    return is_a_complaint and isinstance(value, str) and repr(value) in error.message


@oracle("runs", ANY, is_of_the_data=True)
def errors(trial: Trial) -> Relations:
    """Valid input runs, invalid input is refused in words of Keras's own, and none kills."""
    raised = {each: error for each in trial.backends if (error := trial.plain(each).error)}
    validity = trial.label.validity
    wanted = f"An error raised by Keras that names the problem ({trial.label.in_words})."
    for backend, error in raised.items():
        if validity == "invalid" and _quotes_the_bad_value(trial, error):
            yield Skip("a library's error names the bad value")
        elif validity == "invalid":
            yield _refuses_clearly(trial, backend, error, wanted)
        elif validity == "valid" or error.is_death:
            yield _answers(trial, backend, error)
        else:
            yield Skip("its validity is unknown")

    def refuses(result: Leaves, _: Look) -> Breach:
        actual, assertion = summary(result), 'raise AssertionError("invalid input was accepted")'
        expected = f"{wanted} Not every backend accepts it."
        return Breach(Symptom.ACCEPTED, f"A result: {actual}", expected, assertion)

    refusing = tuple(each for each, error in raised.items() if is_refusal(error))
    if validity == "invalid" and refusing:
        yield Holds(plain(trial), refuses, kind="accepted-invalid", witnesses=refusing[:1])
    elif raised:  # So that the report has what the others give.
        yield Relation(plain(trial))


def _first_errors(trial: Trial) -> dict[Backend, Error | None]:
    """A backend is not asked to run a model if Keras does not offer all its steps there."""
    running = able(trial.program, trial.backends)
    judged = (each for each in trial.backends if each in running or trial.plain(each).error)
    return {backend: trial.first_error(backend) for backend in judged}


def accidental_errors(trial: Trial) -> dict[Backend, Error]:
    return {b: e for b, e in _first_errors(trial).items() if e and not (e.deliberate or e.is_ours)}


@oracle("runs", ANY, is_searched=False)
def accidents(trial: Trial) -> Relations:
    """A case that a user brings passes only if it runs, or if Keras refuses it on purpose.

    Most programs of doubtful validity that a campaign draws die so, and tell nothing of Keras.
    """
    for backend, error in _first_errors(trial).items():
        is_in_a_model = error is not None and not trial.plain(backend).error
        # What fails before any model is for `errors` to judge, once the validity is known.
        if is_in_a_model or not error or trial.label.validity == "unknown":
            yield Relation(
                with_models(trial, trial.program) if is_in_a_model else plain(trial),
                kind="leak",
                on=[backend],
                may_refuse=True,
                wanted="A result, or an error raised by Keras that names the problem.",
                call=culprit(trial, error) if error and is_in_a_model else None,
            )
