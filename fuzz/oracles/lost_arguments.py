"""An argument that a config loses, whether or not that changes the result of this call.

A config may rename an argument or put it in another form, so objects are compared, not configs.
An argument is lost if it sets an attribute, and the copy has what it would have without it.
"""

import re

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.values import drop
from kerasfuzz.fuzz.oracles.oracle import Relations
from kerasfuzz.fuzz.oracles.relations import Breach, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side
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
_ATTRIBUTES = "{} = {{name: repr(plain(x)) for name, x in vars({}).items()}}"
# Of an attribute's value, in a report.
_MOST_CHARACTERS = 120


def _belongs_in_the_config(call: Call, name: str) -> bool:
    """A required argument cannot be lost quietly, and `weights` are saved apart."""
    parameter = call.api.parameters[name]
    is_idle = name == "lora_alpha" and not call.init.get("lora_rank")
    is_of_keras = parameter.inherited and call.api.family == "user"
    is_state = name == "weights" or name in call.api.set_up
    return not (parameter.required or is_idle or is_of_keras or is_state)


def _with_attributes(made: Script, **objects: str) -> Script:
    """Report those of each object under the name that it is given by."""
    lines = (_ATTRIBUTES.format(*each) for each in objects.items())
    own = Statement(OWN_STAGE, _PLAIN), Statement(OWN_STAGE, "\n".join(lines))
    return Script((*made.statements, *own), traceable=False)


def _by_name(leaves: Leaves) -> dict[str, str]:
    return {leaf.path[2:-2]: str(leaf.data) for leaf in leaves}


def _without(trial: Trial, argument: str) -> Side:
    writer = trial.variant(drop(trial.call, ("init", argument)).alone()).writer()
    writer.construct(is_set_up=False)
    variable = writer.subject
    return Side(_with_attributes(writer.script(), actual=variable), "actual")


def _assertion(copy: str, own: str, was: str, now: str) -> str:
    """Only objects need our helper to be compared."""
    if now == "None":
        return f"assert {copy} is not None"
    is_a_number = re.fullmatch(r"True|False|None|[-+.e\d]+", was)
    sides = f"{copy} == {own}" if is_a_number else f"plain({copy}) == plain({own})"
    return f"assert {sides}, {copy}"


def keeps_its_arguments(trial: Trial, made: Script, original: str, clone: str) -> Relations:
    """The script `made` makes the variable `original`, and `clone` from its config."""
    optional = [name for name in trial.call.init if _belongs_in_the_config(trial.call, name)]
    script = _with_attributes(made, actual=clone, expected=original)

    def test(leaves: Leaves, look: Look) -> Breach | None:
        before, after = _by_name(look(Side(script, "expected"))), _by_name(leaves)
        changed = [name for name in before if after.get(name, before[name]) != before[name]]
        for argument in optional if changed else ():
            default = _by_name(look(_without(trial, argument)))
            if lost := [name for name in changed if after[name] == default.get(name)]:
                name = min(lost, key=lambda each: (each.lstrip("_") != argument, each))
                was, now = before[name][:_MOST_CHARACTERS], after[name][:_MOST_CHARACTERS]
                assertion = _assertion(f"{clone}.{name}", f"{original}.{name}", was, now)
                return Breach(
                    Symptom.LOST_ARGUMENT,
                    f"Rebuilt from its config, `{name}` is {now}, as without `{argument}`.",
                    f"{was}, as in the original.",
                    assertion,
                    repro=_with_attributes(made) if "plain(" in assertion else made,
                    headline=f"loses `{argument}` in its config",
                )
        return None

    if optional:
        yield Holds(Side(script, "actual"), test, kind="roundtrip", must_run=False)
