"""What Keras does with a result decides its shape."""

from kerasfuzz.corpus.failure import Leaf, Symptom
from kerasfuzz.corpus.values import Shape, Tensor, tensors
from kerasfuzz.fuzz.oracles.oracle import Relations, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain, shown
from kerasfuzz.fuzz.oracles.trial import Trial


@oracle(
    "shapes",
    fix="A schedule or a regularizer returns one number. A constraint keeps the weight's shape.",
)
def shape_for_its_role(trial: Trial) -> Relations:
    given = [x.shape for x in tensors(trial.call.args).values()]
    by_role: dict[str, list[Shape]] = {
        "schedule": [()],
        "regularizer": [()],
        "constraint": given[:1],
    }
    for shape in by_role.get(trial.api.role, []) if trial.is_one_call else []:
        wanted, evidence = [Leaf(shape, "float32")], f"Keras needs of a {trial.api.role}"
        yield Equal(plain(trial), wanted, evidence=evidence, repro=shown(trial))


def _samples(trial: Trial) -> int:
    """Return how many there are, or 0 unless each may have a weight of its own."""
    given = list(trial.call.args.values())[:2]
    if not all(isinstance(x, Tensor) and x.rank for x in given) or given[-1].rank < 2:
        return 0
    size = given[-1].shape[0]
    if trial.target.is_guessed:
        return size if given[0].shape[0] == size else 0
    weighted = trial.call.giving("sample_weight", Tensor((size,)))
    return size if trial.target.label(weighted).validity == "valid" else 0


@oracle("sample weights", chance=0.1, spoils=False)
def loss_of_each_sample(trial: Trial) -> Relations:
    if not (trial.api.role == "loss" and trial.is_one_call and (size := _samples(trial)) > 1):
        return
    writer = trial.built()
    writer.run("y")
    if trial.api.kind == "loss":
        given = ", ".join(x.code for x in list(writer.program.calls[0].args.values())[:2])
        writer.add("unreduced", f"y = {writer.subject}.call({given})")

    def test(losses: Leaves, _: Look) -> Breach | None:
        if (shape := losses[0].shape)[:1] == (size,):
            return None
        actual = f"For {size} samples it gives the shape {shape}."
        expected = "A value for each sample: `sample_weight` and masks are applied to those."
        return Breach(Symptom.SHAPE, actual, expected, f"assert np.shape(y)[:1] == ({size},), y")

    headline = "gives no value for each sample"
    yield Holds(Side(writer.script("y")), test, must_run=False, headline=headline)
