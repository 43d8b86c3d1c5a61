"""Where a program fits a model once, every entry point must take that data, and all agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import MODEL, Program
from kerasfuzz.corpus.training import ENTRY_POINTS, LEARNING, ON_ONE_BATCH, is_one_fit
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.oracles.agreement import Agree
from kerasfuzz.fuzz.oracles.compiled import can_be_a_model, repeats_on_its_objects
from kerasfuzz.fuzz.oracles.oracle import Relations, oracle
from kerasfuzz.fuzz.oracles.relations import Breaches, Relation
from kerasfuzz.fuzz.oracles.sides import Look, Side, with_models
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.labels import UNEQUAL_BATCHES
from kerasfuzz.fuzz.targets.model_labels import UNDECLARED_STEPS


@dataclass(frozen=True)
class _AcceptedAlike(Relation):
    """The side runs on every backend, or on none."""

    def breaches(self, looks: Sequence[Look]) -> Breaches:
        accepting = tuple(look.backend for look in looks if not look.outcome(self.side).error)
        wanted = f"{self.wanted}, as on {''.join(accepting[:1])}."
        found = super().breaches(looks) if accepting else {}
        return {b: replace(x, expected=wanted, witnesses=accepting[:1]) for b, x in found.items()}


def _with_entry(trial: Trial, program: Program, entry: str) -> Program:
    """Return `program` with its `fit` changed to `entry`."""
    steps, index = list(program.steps), program.index(program.model_steps[-1])
    names = [parameter.name for parameter in trial.catalog[MODEL].methods[entry].parameters]
    args = {name: value for name, value in steps[index].args.items() if name in names}
    steps[index] = replace(steps[index], method=entry, args=args)
    if entry.startswith("predict") and trial.declared_label != UNDECLARED_STEPS:
        steps = [step for step in steps if step.method != "compile"]
    return program.with_steps(steps)


def through(trial: Trial, entry: str) -> Side:
    side = with_models(trial, _with_entry(trial, trial.program, entry))
    return replace(side, way=lambda x: with_models(trial, _with_entry(trial, x, entry)).script)


def accepted(trial: Trial) -> dict[str, dict[str, bool]]:
    """Return by backend whether each entry point that `training` has tried takes the data."""
    found: dict[str, dict[str, bool]] = {}
    is_tried = is_one_fit(trial.program) and "training" in trial.runner.runs.values()
    for entry in ENTRY_POINTS if is_tried else ():
        for backend in trial.backends:
            if outcome := trial.runner.outcomes.get((through(trial, entry).run, backend)):
                found.setdefault(backend, {"call": True})[entry] = not outcome.error
    return found


def _runs(trial: Trial, entry: str, on: list[str]) -> Relations:
    side, label = through(trial, entry), trial.declared_label
    if label == UNEQUAL_BATCHES:
        yield _AcceptedAlike(
            side, kind="backend-error", on=on, wanted=f"`{entry}` accepts these inputs"
        )
    kind, wanted = "compiled", f"`{entry}` works, as a direct call does."
    if entry in ON_ONE_BATCH and label != UNEQUAL_BATCHES:
        kind, wanted = "batch", f"`{entry}` works in batches, as it does on the data taken whole."
    elif entry == "train_on_batch" and label != UNEQUAL_BATCHES:
        kind = "wrong-gradient"
    # The user's loss may not take this data at all.
    is_in_doubt = label == USER_CODE and not entry.startswith("predict")
    scoring = Relation(through(trial, "test_on_batch")) if is_in_doubt else None
    yield Relation(side, kind=kind, on=on, wanted=wanted, provided=scoring)


@oracle("training", is_of_models=True)
def training(trial: Trial) -> Relations:
    if not (is_one_fit(trial.program) and trial.answering):
        return
    if trial.declared_label != UNDECLARED_STEPS and not can_be_a_model(trial):
        return
    learning = [x for x in trial.answering if x.has_gradients and trial.plain(x).has_weights]
    on = {x: list[str](learning if x in LEARNING else trial.answering) for x in ENTRY_POINTS}
    for entry in ENTRY_POINTS:
        yield from _runs(trial, entry, on[entry])
    if trial.declared_label not in (UNDECLARED_STEPS, UNEQUAL_BATCHES):
        writer = render_models(
            _with_entry(trial, trial.program, "predict"), trial.catalog, "actual"
        )
        writer.over(writer.program.forward).run("expected", stage="expected")
        repro, way = writer.script(traceable=False), "from `predict` in batches"
        relation = repeats_on_its_objects(trial, repro, way, kind="batch", must_run=False)
        side, variables = through(trial, "predict"), ("actual", "expected")
        yield replace(relation, side=side, repro=repro, variables=variables)
    yield from (Agree(through(trial, entry)) for entry in ("predict", "evaluate"))
