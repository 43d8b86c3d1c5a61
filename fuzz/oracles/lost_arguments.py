"""An argument that a config loses, whether or not that changes the result of this call.

A config may rename an argument or put it in another form, so objects are compared, not configs.
An argument is lost if it sets an attribute, and the copy has what it would have without it.
"""

from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.values import drop
from kerasfuzz.fuzz.oracles.trial import Trial

_PLAIN = """\
def plain(x):
    if isinstance(x, (bool, str, type(None))):
        return x
    if isinstance(x, (int, float)):
        return float(f"{x:.6g}") if isinstance(x, float) else x
    if isinstance(x, (list, tuple)):
        return [plain(each) for each in x]
    if isinstance(x, dict):  # Names are made up anew.
        return {key: plain(each) for key, each in x.items() if key != "name"}
    if isinstance(x, keras.DTypePolicy):
        return x.name
    if hasattr(x, "get_config") and not isinstance(x, type):
        return [type(x).__name__, plain(x.get_config())]
    if isinstance(x, (np.ndarray, keras.Variable)) or keras.ops.is_tensor(x):
        return plain(keras.ops.convert_to_numpy(x).tolist())
    return getattr(x, "__name__", None)"""
_ATTRIBUTES = "attributes = {{name: repr(plain(x)) for name, x in vars({}).items()}}"
# Of an attribute's value, in a report.
_MOST_CHARACTERS = 120


def _belongs_in_the_config(call: Call, name: str) -> bool:
    """A required argument cannot be lost quietly, and `weights` are saved apart."""
    parameter = call.api.parameters[name]
    is_idle = name == "lora_alpha" and not call.init.get("lora_rank")
    is_of_keras = parameter.inherited and call.api.family == "user"
    is_state = name == "weights" or name in call.api.set_up
    return not (parameter.required or is_idle or is_of_keras or is_state)


def _attributes(trial: Trial, backend: str, made: Script, variable: str) -> dict[str, str]:
    own = Statement(OWN_STAGE, f"{_PLAIN}\n{_ATTRIBUTES.format(variable)}")
    script = Script((*made.statements, own), ("attributes",), traceable=False)
    leaves = trial.run(script, backend).values.get("attributes", [])
    return {leaf.path[2:-2]: str(leaf.data) for leaf in leaves}


def _without(trial: Trial, backend: str, argument: str) -> dict[str, str]:
    writer = trial.variant(drop(trial.call, ("init", argument)).alone()).writer()
    writer.construct(is_set_up=False)
    variable = writer.variable(writer.program.calls[0].receiver)
    return _attributes(trial, backend, writer.script(), variable)


def lost_argument(
    trial: Trial, backend: str, made: Script, original: str, clone: str
) -> Failure | None:
    """The script `made` makes the variable `original`, and `clone` from its config."""
    optional = [name for name in trial.call.init if _belongs_in_the_config(trial.call, name)]
    if not optional:
        return None
    before, after = (_attributes(trial, backend, made, each) for each in (original, clone))
    changed = [name for name in before if after.get(name, before[name]) != before[name]]
    for argument in optional if changed else ():
        default = _without(trial, backend, argument)
        if lost := [name for name in changed if after[name] == default.get(name)]:
            name = min(lost, key=lambda each: (each.lstrip("_") != argument, each))
            was, now = before[name][:_MOST_CHARACTERS], after[name][:_MOST_CHARACTERS]
            failure = trial.failure(
                "roundtrip",
                backend,
                "lost argument",
                actual=f"Rebuilt from its config, `{name}` is {now}, as without `{argument}`.",
                expected=f"{was}, as in the original.",
                script=Script((*made.statements, Statement(OWN_STAGE, _PLAIN)), (), False),
                assertion=f"assert plain({clone}.{name}) == plain({original}.{name}), "
                f"{clone}.{name}",
            )
            return replace(failure, headline=f"loses `{argument}` in its config")
    return None
