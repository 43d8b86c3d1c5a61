"""An object rebuilt from its config, or from a .keras file, must behave as before."""

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.values import Function, Object, walk
from kerasfuzz.fuzz.oracles import compiled
from kerasfuzz.fuzz.oracles.lost_arguments import keeps_its_arguments
from kerasfuzz.fuzz.oracles.oracle import NOT_INVALID, Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds
from kerasfuzz.fuzz.oracles.sampling import whole_seed
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial


def _custom_objects(program: Program, catalog: Catalog, of_classes: bool) -> str:
    """Functions and the user's classes are known to the loader only by name.

    A model that comes from a file has no name in the script, and was loaded without any.
    """
    made = [step for step in program.steps if step.verb == "new" and not catalog[step.api].file]
    names = {x.name for _, x in walk(made) if isinstance(x, Function | Object)}
    names |= {step.api for step in made if of_classes or names}
    foreign = sorted(n for n in names if not n.startswith("keras.") or n.startswith("keras.ops."))
    items = ", ".join(f'"{name.rpartition(".")[2]}": {name}' for name in foreign)
    return f"{{{items}}}" if foreign else ""


def _repeats_its_draws(call: Call) -> bool:
    """A seed is part of the config, so a seeded layer must. Weights are not."""
    has_random_state = any("initializer" in name or name == "trainable" for name in call.init)
    return whole_seed(call) is not None and not has_random_state


def _keeps_the_config(made: Script, original: str) -> Holds:
    """People make several copies from one config, so `from_config` must leave that as it is."""
    lines = [
        f"config = {original}.get_config()",
        "expected = repr(config)",
        f"type({original}).from_config(config)",
        "actual = repr(config) == expected",
    ]
    statements = (*made.without("config").statements, Statement(OWN_STAGE, "\n".join(lines)))

    def test(leaves: Leaves, _: Look) -> Breach | None:
        return (
            None
            if leaves[0].data
            else Breach(
                Symptom.INPUT_OVERWRITTEN,
                "`from_config` has changed the dict that it was given.",
                "The config as it was, so that it can make another copy.",
                "assert actual, config",
                headline="changes the config in `from_config`",
            )
        )

    side = Side(Script(statements, traceable=False), "actual")
    return Holds(side, test, kind="roundtrip", must_run=False, method="from_config")


@oracle("save and load", NOT_INVALID, chance=0.6)
def config(trial: Trial) -> Relations:
    receiver, init = trial.program.calls[0].receiver, trial.call.init
    # What a function or a file gives holds layers that only a saved model can find again.
    is_made_elsewhere = trial.api.is_model and "get_config" not in trial.api.sites
    if not (receiver and trial.is_one_object) or is_made_elsewhere or "quantize" in init:
        return
    writer = trial.writer()
    writer.construct(is_set_up=False)
    clone, original = writer.over(None, "clone"), writer.subject
    rebuild = f"{clone.subject} = type({original}).from_config({original}.get_config())"
    if known := _custom_objects(trial.program, trial.catalog, of_classes=False):
        rebuild = f"with keras.utils.custom_object_scope({known}):\n    {rebuild}"
    writer.add("config", rebuild)
    made = writer.script()
    with writer.as_stage("expected"):
        writer.set_up("init")
        writer.build()
        writer.run("expected")
    with writer.as_stage("clone"):
        clone.set_up("init")
    clone.build()
    clone.run("actual", stage="clone")
    is_frozen = "weights" in init and init.get("trainable") is False  # A script does not set those.
    values = not is_frozen and (not trial.is_random or _repeats_its_draws(trial.call))
    way = "when rebuilt from its config"
    yield Equal(
        Side(writer.script(), "actual"), plain(trial), kind="roundtrip", way=way, values=values
    )
    yield from keeps_its_arguments(trial, made, original, clone.subject)
    if trial.api.family != "user" and not known:
        yield _keeps_the_config(made, original)


@oracle(
    "save and load",
    NOT_INVALID,
    chance=0.1,
    fix="Build every sublayer in `build`, and let `get_config` return every argument.",
)
def saved_model(trial: Trial) -> Relations:
    if not compiled.can_be_a_model(trial):
        return
    if any(x.keras_mask for x in trial.inputs):
        yield Skip("its mask is attached by a lambda, which Keras refuses to load")
        return
    writer = compiled.with_a_model(trial)
    with writer.as_stage("call"):  # People save a model that they have used, and so fully built.
        compiled.write_calls(writer, "model")
    known = _custom_objects(trial.program.forward, trial.catalog, of_classes=True)
    options = f", custom_objects={known}, safe_mode=False" if known else ""
    writer.add(
        "save", 'import tempfile\npath = tempfile.mkdtemp() + "/model.keras"\nmodel.save(path)'
    )
    writer.add("save", f"loaded = keras.saving.load_model(path{options})")
    compiled.write_calls(writer, "loaded")
    script, way = writer.script(traceable=False), "when saved and loaded"
    yield compiled.repeats_on_its_objects(
        trial, script, way, kind="roundtrip", provided=compiled.in_a_model(trial)
    )
