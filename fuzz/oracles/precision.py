"""Under a mixed policy a layer runs, and gives its compute dtype."""

from dataclasses import replace

from kerasfuzz.corpus.failure import OWN_STAGE, Error, Symptom
from kerasfuzz.fuzz.oracles.oracle import Relations, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side
from kerasfuzz.fuzz.oracles.trial import Trial

_POLICIES = ("mixed_float16", "mixed_bfloat16")
# A layer that does not cast its input has no dtype to keep. A model may well end in float32.
_WANTED = """\
is_cast = {layer}.autocast and not isinstance({layer}, keras.Model)
expected = [{layer}.compute_dtype] if is_cast else []
outputs = [t for t in keras.tree.flatten(y) if hasattr(t, "dtype")]
actual = [keras.backend.standardize_dtype(t.dtype) for t in outputs]"""
# A layer may give more beside its result, such as a loss or an index.
_ASSERTION = "assert expected[0] in actual, actual"


class _Runs(Holds):
    """The layer's own call is what is tested, in whichever stage it raises."""

    def minds(self, error: Error) -> bool:
        return True


def _under(trial: Trial, policy: str) -> _Runs:
    writer = trial.variant(replace(trial.program, settings={"dtype_policy": policy})).built()
    writer.run("y")
    writer.add(OWN_STAGE, _WANTED.format(layer=writer.subject))
    script, way = writer.script(), f"under `{policy}`"

    def test(dtypes: Leaves, look: Look) -> Breach | None:
        wanted = [str(leaf.data) for leaf in look(Side(script, "expected"))]
        floats = [str(leaf.data) for leaf in dtypes if "float" in str(leaf.data)]
        if not (wanted and floats) or wanted[0] in floats:
            return None
        odd = floats[0]
        expected, headline = f"{wanted[0]}, its compute dtype.", f"returns {odd} {way}"
        return Breach(Symptom.DTYPE, f"A result of {odd}.", expected, _ASSERTION, headline=headline)

    return _Runs(Side(script, "actual"), test, error_kind="backend-error", way=way)


@oracle("mixed precision", chance=0.1, sampled=1, spoils=False)
def mixed_precision(trial: Trial) -> Relations:
    is_plain = trial.api.kind == "layer" and trial.is_one_call and not trial.program.model_steps
    has_its_own = trial.program.settings or trial.call.init.keys() & {"dtype", *trial.api.set_up}
    is_plain &= trial.call.init.get("autocast") is not False  # Or else the caller casts.
    if is_plain and trial.precision == "float32" and not (has_its_own or trial.api.file):
        yield from (_under(trial, policy) for policy in _POLICIES)
