"""The symbolic output must describe the real one."""

from dataclasses import replace

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.data import dtype_class, narrowed
from kerasfuzz.corpus.failure import OWN_STAGE, Failure, Leaf
from kerasfuzz.corpus.script import Named, Script, expression
from kerasfuzz.corpus.values import map_each, tensors
from kerasfuzz.fuzz.oracles.trial import Trial


def _script(trial: Trial) -> Script:
    return trial.script.without("weights")


def _outputs(trial: Trial, backend: str) -> tuple[list[Leaf], list[Leaf]]:
    values = trial.plain(backend).values
    symbolic = values.get("symbolic", [])
    # `ops.shape` and the like answer with plain Python values, symbolic or not.
    is_symbolic = any(leaf.data is None for leaf in symbolic)
    return (symbolic, values["y"]) if is_symbolic else ([], [])


def _shape_failure(
    trial: Trial, backend: str, symbolic: list[Leaf], real: list[Leaf], script: Script, source: str
) -> Failure | None:
    if len(symbolic) != len(real):
        symptom, said, got = "structure", f"{len(symbolic)} output(s)", f"{len(real)}"
        assertion = "assert len(keras.tree.flatten(symbolic)) == len(keras.tree.flatten(y))"
    elif pair := next((p for p in zip(symbolic, real, strict=True) if not Leaf.fits(*p)), None):
        symptom, said, got = "shape", f"shape {pair[0].shape}", f"{pair[1].shape}"
        a, b = f"symbolic{pair[0].path}.shape", f"tuple(np.shape(y{pair[1].path}))"
        assertion = f"assert {a} == {b}, ({a}, {b})"
        if None in pair[0].shape and len(pair[0].shape) == len(pair[1].shape):
            assertion = f"assert all(n in (None, m) for n, m in zip({a}, {b}, strict=True))"
        elif None in pair[0].shape:
            assertion = f"assert len({a}) == len({b}), ({a}, {b})"
    else:
        return None
    return trial.failure(
        "static-shape",
        backend,
        symptom,
        actual=f"{source} gives {said}, the real call {got}.",
        expected="The same from both: later layers are built from the symbolic shape.",
        script=script,
        assertion=assertion,
    )


def static_shape(trial: Trial) -> list[Failure]:
    if trial.label.validity == "invalid" and trial.answering != trial.backends:
        return []
    failures = (
        _shape_failure(trial, each, *_outputs(trial, each), _script(trial), "The symbolic call")
        for each in trial.sound
    )
    return trial.merged(failures, trial.sound)


def _bypasses_its_output_shape(api: Api) -> bool:
    """A symbolic call goes through `compute_output_shape`, unless the layer has its own way."""
    sites = [api.sites.get(f"compute_output_{each}") for each in ("shape", "spec")]
    return all(site and not site.function.startswith(("Layer.", "Operation.")) for site in sites)


def output_shape(trial: Trial) -> list[Failure]:
    """Wrappers, and a `build` that makes sublayers, call `compute_output_shape` directly."""
    if trial.api.kind != "layer" or not trial.is_one_call or trial.program.model_steps:
        return []
    required = [parameter.name for parameter in trial.api.call if parameter.required]
    # The method is not told of any other argument.
    is_told_all = trial.call.args.keys() <= {*required, "training", "mask"}
    if not is_told_all or not _bypasses_its_output_shape(trial.api):
        return []
    writer = trial.writer()
    writer.construct()
    writer.run("y")
    step = writer.program.calls[0]
    shapes = map_each(Named, [step.args[name] for name in required], lambda _, x: x.shape)
    method = f"{writer.variable(step.receiver)}.compute_output_shape"
    writer.add("shape", f"symbolic = {method}({', '.join(map(expression, shapes))})")
    writer.add(OWN_STAGE, "symbolic = keras.tree.map_shape_structure(keras.KerasTensor, symbolic)")
    script, source = writer.script("symbolic"), "`compute_output_shape`"

    def inspect(backend: str) -> Failure | None:
        outcome, real = trial.run(script, backend), trial.result(backend)
        if error := outcome.error:
            failure = trial.raised("static-shape", backend, error, script, "The output's shape.")
            is_apt = error.stage == "shape" and not error.deliberate
            return replace(failure, way=f"in {source}") if is_apt else None
        found = _shape_failure(trial, backend, outcome.values["symbolic"], real, script, source)
        return found and replace(found, headline=f"has a wrong {source}")

    return trial.on_each(inspect)


def _dtype_failure(trial: Trial, backend: str) -> Failure | None:
    for said, got in zip(*_outputs(trial, backend), strict=False):
        if "python" not in (said.dtype, got.dtype) and narrowed(said.dtype) != narrowed(got.dtype):
            real = f"keras.backend.standardize_dtype(y{got.path}.dtype)"
            return trial.failure(
                "static-dtype",
                backend,
                f"{dtype_class(said.dtype)} for {dtype_class(got.dtype)}",
                actual=f"The symbolic call gives {said.dtype}, the real call {got.dtype}.",
                expected="The same dtype from both.",
                script=_script(trial),
                assertion=f"dtype = {real}\nassert symbolic{said.path}.dtype == dtype, dtype",
            )
    return None


def static_dtype(trial: Trial) -> list[Failure]:
    return trial.merged((_dtype_failure(trial, backend) for backend in trial.sound), trial.sound)


def mask_is_passed_on(trial: Trial) -> list[Failure]:
    """A layer that handles masks, and keeps the masked axes, must hand the mask to the next."""
    # With a single step, a layer that pools over the steps would seem to keep them.
    first = list(tensors(next(iter(trial.call.args.values()), None)).items())
    inputs = [x for address, x in first if "keras_mask" not in address]
    carriers = [x for x in inputs if x.keras_mask and x.rank > 2 and x.shape[1] > 1]
    if carriers != inputs:  # A merging layer rightly ends the mask if one of its inputs has none.
        return []
    if trial.api.kind != "layer" or not carriers or not trial.is_one_call:
        return []
    writer = trial.writer()
    writer.construct()
    writer.add("symbolic", writer.body("y", "symbolic"))
    script, layer = writer.script(), writer.variable(writer.program.calls[0].receiver)
    writer.add(
        "mask", f'facts = [{layer}.supports_masking, getattr(y, "_keras_mask", None) is None]'
    )

    def inspect(backend: str) -> Failure | None:
        if [leaf.shape[:-1] for leaf in trial.result(backend)] != [carriers[0].shape[:-1]]:
            return None
        facts = trial.run(writer.script("facts"), backend).values.get("facts")
        # Those of Keras's own layers that consume a mask mean to end it.
        takes_mask = "mask" in trial.api.parameters and trial.api.family == "user"
        if not facts or not (facts[0].data or takes_mask) or not facts[1].data:
            return None
        return trial.failure(
            "wrong-value",
            backend,
            "mask dropped",
            actual="The input carries a mask and the output does not.",
            expected="The mask on the output: without it, later layers compute on padding.",
            script=script,
            assertion='assert getattr(y, "_keras_mask", None) is not None',
        )

    return trial.on_each(inspect)
