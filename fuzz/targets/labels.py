"""Labels a whole program. Each call is judged by its own declaration, on what it really gets."""

from collections import defaultdict
from dataclasses import replace

from kerasfuzz.corpus.calls import Call, set_up_steps
from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.results import Results, ResultsOf, resolved
from kerasfuzz.corpus.training import Training, captured, is_one_fit
from kerasfuzz.corpus.values import Ref, Tensor, find, map_tensors, tensors
from kerasfuzz.fuzz.declaration.context import worst
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.targets.model_labels import (
    DECLARED_STEPS,
    UNDECLARED_STEPS,
    is_scored_without_a_loss,
    label_model_steps,
)
from kerasfuzz.fuzz.targets.registry import Registry

# A program with one of these labels is valid if it runs somewhere.
UNEQUAL_BATCHES = Label("unknown", relation="unequal leading sizes")
_IF_IT_RUNS = (UNDECLARED_STEPS, UNEQUAL_BATCHES, USER_CODE, DECLARED_STEPS)

# What a later step refuses is its own API's business, and no fault of the program as a whole.
_UNFIT_RESULT = Label("unknown", relation="unfit result")
_UNFIT_DATA = Label("unknown", relation="training data")
_NO_LOSS = Label("unknown", relation="no loss")


def label(program: Program, registry: Registry, results_of: ResultsOf) -> Label:
    training = Training.of(program) if is_one_fit(program) else None
    is_unequal = training and len(training.leading_sizes) > 1
    if training and is_unequal:
        program = _with_batch_size(program, max(training.leading_sizes))
    results = results_of(program) if program.has_data_flow or program.model_steps else {}
    labels = _of_calls(program, registry, results)
    if training:
        labels += [*_of_training(program, training, registry, results)]
        labels += [UNEQUAL_BATCHES] if is_unequal else []
    elif program.model_steps:
        labels.append(label_model_steps(program, registry, results))
    if is_scored_without_a_loss(program):
        labels.append(_NO_LOSS)
    if _has_undeclared_steps(program, registry):
        labels.append(UNDECLARED_STEPS)
    found = worst(sorted(labels, key=lambda each: (each in _IF_IT_RUNS, each == DECLARED_STEPS)))
    return replace(found, objections=sum(each.objections for each in labels))


def _with_batch_size(program: Program, size: int) -> Program:
    def rebatched(step: Step) -> Step:
        return map_tensors(step, lambda _, x: resized(x, (size, *x.shape[1:])) if x.rank else x)

    return program.with_steps(rebatched(s) if s.is_literal else s for s in program.steps)


def _of_calls(program: Program, registry: Registry, results: Results) -> list[Label]:
    """Calls on one object are judged together, and so are those of a program's one function."""
    groups: dict[str, list[Step]] = defaultdict(list)
    for step in program.calls:
        groups[step.receiver or ("" if program.is_one_api else step.name)].append(step)
    labels = []
    for steps in groups.values():
        calls = [resolved(program, step, results, registry.catalog) for step in steps]
        is_fed = any(program.by_name[r.name] in program.calls for s in steps for r in s.refs)
        if left := find(Ref, calls).values():
            is_unknown = any(program.by_name[ref.name] in program.calls for ref in left)
            labels.append(_UNFIT_RESULT if is_unknown else UNDECLARED_STEPS)
        else:
            labels.append(_labelled(calls, registry, is_fed))
    return labels


def _labelled(calls: list[Call], registry: Registry, is_fed: bool) -> Label:
    found = registry[calls[0].target].label(*calls)
    return _UNFIT_RESULT if is_fed and found.validity == "invalid" else found


def _of_training(
    program: Program, training: Training, registry: Registry, results: Results
) -> list[Label]:
    """A model of layers takes batches of any size, with a label and a weight for each sample."""
    inputs, data = tensors(training.model.args["inputs"]).values(), training.entry.args
    batch, outputs = max(training.leading_sizes, default=0), training.model.args["outputs"]
    output = results.get(outputs) if isinstance(outputs, Ref) else None
    objectives = output and training.objectives(output, registry.catalog)
    taken = {ref.name for step in program.steps for ref in step.refs}
    is_one_graph = all(
        step.name in taken for step in program.steps if step.is_literal or step in program.calls
    )
    if not objectives or not is_one_graph or not is_made_of_layers(program, registry):
        return [UNDECLARED_STEPS]
    per_sample = [data[name] for name in ("y", "sample_weight") if name in data]
    is_fit = (
        training.leading_sizes <= {1, batch}
        and data["x"] == training.model.args["inputs"]
        and all(isinstance(x, Tensor) and x.shape[:1] == (batch,) for x in per_sample)
        and all(x.symbolic_shape == (None, *x.shape[1:]) and x.dtype != "string" for x in inputs)
        and not any(x.keras_mask for x in tensors(program).values())
        and not any("training" in step.args for step in program.calls)
        and type(size := data.get("batch_size", 1)) is int
        and size > 0
    )
    return [_labelled([call], registry, True) for call in objectives] if is_fit else [_UNFIT_DATA]


def is_made_of_layers(program: Program, registry: Registry) -> bool:
    """Off axis 0, a layer keeps samples apart. A tensor that is no input has one batch size."""
    kinds = {registry.catalog[program.api_of(step)].kind for step in program.calls}
    is_across = any(step.args.get("axis") == 0 for step in program.steps if step.verb == "new")
    return (
        kinds == {"layer"}
        and not is_across
        and not (program.model_steps and (tensors(program.calls) or captured(program)))
    )


def _has_undeclared_steps(program: Program, registry: Registry) -> bool:
    """Declarations cover calls, the set-up of their objects, and what is done with a model."""
    declared = [*program.calls, *program.model_steps]
    for made in (step for step in program.steps if step.verb == "new"):
        declared += set_up_steps(program, made.name, registry.catalog[made.api])
    if program.model_steps:
        declared += [s for s in program.steps if s.method in ("quantize", "enable_lora")]
    names = {step.name for step in declared}
    return any(not (s.name in names or s.verb == "new" or s.is_literal) for s in program.steps)
