"""The symbolic output must describe the real one."""

from functools import partial

from kerasfuzz.corpus.api import SHAPE_METHODS
from kerasfuzz.corpus.data import dtype_class
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf, Symptom, is_refused_late
from kerasfuzz.corpus.script import Named, expression
from kerasfuzz.corpus.traits import UNKNOWN_SIZE
from kerasfuzz.corpus.values import Tensor, map_each, tensors
from kerasfuzz.fuzz.oracles.oracle import ANY, NOT_INVALID, Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial


def _real(symbolic: Leaves, look: Look) -> Leaves | None:
    """`ops.shape` and the like answer with plain Python values, symbolic or not."""
    return look(plain(look.trial)) if any(leaf.data is None for leaf in symbolic) else None


def _fits(source: str, symbolic: Leaves, look: Look) -> Breach | None:
    if (real := _real(symbolic, look)) is None:
        return None
    if len(symbolic) != len(real):
        symptom, said, got = Symptom.STRUCTURE, f"{len(symbolic)} output(s)", f"{len(real)}"
        assertion = "assert len(keras.tree.flatten(symbolic)) == len(keras.tree.flatten(y))"
    elif pair := next((p for p in zip(symbolic, real, strict=True) if not Leaf.fits(*p)), None):
        symptom, said, got = Symptom.SHAPE, f"shape {pair[0].shape}", f"{pair[1].shape}"
        a, b = f"symbolic{pair[0].path}.shape", f"tuple(np.shape(y{pair[1].path}))"
        assertion = f"assert {a} == {b}, ({a}, {b})"
        if None in pair[0].shape and len(pair[0].shape) == len(pair[1].shape):
            assertion = f"assert all(n in (None, m) for n, m in zip({a}, {b}, strict=True))"
        elif None in pair[0].shape:
            assertion = f"assert len({a}) == len({b}), ({a}, {b})"
    else:
        return None
    expected = "The same from both: later layers are built from the symbolic shape."
    return Breach(symptom, f"{source} gives {said}, the real call {got}.", expected, assertion)


@oracle("shapes", ANY)
def static_shape(trial: Trial) -> Relations:
    if trial.label.validity == "invalid" and trial.answering != trial.backends:
        yield Skip("not every backend takes the invalid input")
        return
    test, repro = partial(_fits, "The symbolic call"), trial.script.without("weights")
    yield Holds(plain(trial, "symbolic"), test, kind="static-shape", repro=repro)


@oracle("shapes", ("invalid",))
def late_refusal(trial: Trial) -> Relations:
    """What Keras refuses for its shapes or options, it must refuse while a model is being built."""
    if not trial.is_one_call or UNKNOWN_SIZE in trial.traits:
        return
    late = [each for each in trial.backends if is_refused_late(trial.plain(each), trial.label)]
    if not (error := late == trial.backends and trial.plain(late[0]).error):
        return

    def test(symbolic: Leaves, _: Look) -> Breach:
        return Breach(
            Symptom.ACCEPTED,
            "The symbolic call accepts it, so a model can be built that cannot run.",
            f"The refusal that a real call gives: {error.headline}",
            'raise AssertionError(f"the symbolic call gives {symbolic}")',
            headline="raises no error in a symbolic call",
        )

    side = Side(trial.script.through("symbolic").returning("symbolic"), "symbolic")
    own = (name for name in SHAPE_METHODS if trial.api.own_sites(name))
    yield Holds(side, test, kind="accepted-invalid", on=late, method=next(own, "call"))


def _has_its_dtype(symbolic: Leaves, look: Look) -> Breach | None:
    for said, got in zip(symbolic, _real(symbolic, look) or [], strict=False):
        if not said.has_dtype_of(got):
            real = f"keras.backend.standardize_dtype(y{got.path}.dtype)"
            return Breach(
                Symptom.DTYPE,
                f"The symbolic call gives {said.dtype}, the real call {got.dtype}.",
                "The same dtype from both.",
                f"dtype = {real}\nassert symbolic{said.path}.dtype == dtype, dtype",
                detail=(dtype_class(said.dtype), dtype_class(got.dtype)),
            )
    return None


@oracle("shapes", NOT_INVALID)
def static_dtype(trial: Trial) -> Relations:
    repro = trial.script.without("weights")
    yield Holds(plain(trial, "symbolic"), _has_its_dtype, kind="static-dtype", repro=repro)


@oracle("masks")
def mask_is_passed_on(trial: Trial) -> Relations:
    """A layer that handles masks, and keeps the masked axes, must hand the mask to the next."""
    first = tensors(next(iter(trial.call.args.values()), None))
    inputs = [x for address, x in first.items() if "keras_mask" not in address]
    # With a single step, a layer that pools over the steps would seem to keep them. A merging
    # layer rightly ends the mask if one of its inputs has none.
    given = trial.call.args.get("mask")
    is_given = isinstance(given, Tensor) and [given.shape] == [x.shape[:-1] for x in inputs]
    all_carry_one = all(
        (x.keras_mask or is_given) and x.rank > 2 and x.shape[1] > 1 for x in inputs
    )
    if not (trial.api.kind == "layer" and trial.is_one_call and inputs and all_carry_one):
        return
    if [leaf.shape[:-1] for leaf in trial.outputs] != [inputs[0].shape[:-1]]:
        return
    writer = trial.writer()
    writer.construct()
    writer.add("symbolic", writer.body("y", "symbolic"))
    repro, layer = writer.script(), writer.subject
    has_a_mask = 'getattr(y, "_keras_mask", None) is not None'
    writer.add(OWN_STAGE, f"actual = [{layer}.supports_masking, {has_a_mask}]")
    # Those of Keras's own layers that consume a mask mean to end it.
    takes_one = "mask" in trial.api.parameters and trial.api.family == "user"

    def test(facts: Leaves, _: Look) -> Breach | None:
        actual = "The input has a mask and the output does not."
        expected = "The mask on the output: without it, later layers compute on padding."
        is_dropped = (facts[0].data or takes_one) and not facts[1].data
        breach = Breach(Symptom.MASK_DROPPED, actual, expected, f"assert {has_a_mask}")
        return breach if is_dropped else None

    yield Holds(Side(writer.script(), "actual"), test, repro=repro)


@oracle()
def output_shape(trial: Trial) -> Relations:
    """Wrappers, and a `build` that makes sublayers, call `compute_output_shape` directly."""
    is_plain = trial.api.kind == "layer" and trial.is_one_call and not trial.program.model_steps
    # A symbolic call goes through that method, unless the layer has its own way.
    if not is_plain or len(trial.api.own_sites(*SHAPE_METHODS)) < len(SHAPE_METHODS):
        return
    required = [parameter.name for parameter in trial.api.call if parameter.required]
    if trial.call.args.keys() - {*required, "training", "mask"}:
        yield Skip("the method is not told of every argument")
        return
    writer = trial.writer()
    writer.construct()
    writer.run("y")
    step = writer.program.calls[0]
    shapes = map_each(Named, [step.args[name] for name in required], lambda _, x: x.shape)
    method = f"{writer.variable(step.receiver)}.compute_output_shape"
    writer.add("shape", f"symbolic = {method}({', '.join(map(expression, shapes))})")
    writer.add(OWN_STAGE, "symbolic = keras.tree.map_shape_structure(keras.KerasTensor, symbolic)")
    source = "`compute_output_shape`"
    yield Holds(
        Side(writer.script("symbolic"), "symbolic"),
        partial(_fits, source),
        kind="static-shape",
        may_refuse=True,
        way=f"in {source}",
        wanted="The output's shape.",
        headline=f"has a wrong {source}",
    )
