"""The declarations against what the installed Keras exports, so that a new API shows as a gap."""

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.script import Script, Statement

FAMILIES = (
    *("layers", "losses", "metrics", "activations", "ops", "ops.image", "ops.linalg"),
    *("initializers", "regularizers", "constraints"),
)
HELPERS = ("get", "serialize", "deserialize")
REQUIRED_SHARE = 0.95

# Asks Keras itself, not the catalog, which could have missed something. Results travel as tensors.
LIST_EXPORTS = """\
names = [name for name, x in vars(keras.{family}).items() if callable(x) and name[0] != "_"]
text = np.array(list(" ".join(names).encode()))"""


def exports(workers, family):
    script = Script(
        (Statement("call", LIST_EXPORTS.format(family=family)),), ("text",), traceable=False
    )
    (text,) = workers.run(script, "numpy").values["text"]
    names = bytes(text.data.astype(int).tolist()).decode().split()
    return [f"keras.{family}.{name}" for name in names if name not in HELPERS]


@pytest.mark.parametrize("family", FAMILIES)
def test_nearly_all_of_a_family_is_declared(workers, registry, family):
    catalog = registry.catalog
    names = {catalog[name].name if name in catalog else name for name in exports(workers, family)}
    names = {name for name in names if "abstract" not in registry.skipped.get(name, "")}
    declared = {name for name in registry.select() if not registry[name].is_guessed}
    assert len(names & declared) / len(names) >= REQUIRED_SHARE, sorted(names - declared)


def test_each_random_and_array_function_is_declared(registry):
    names = registry.select(["keras.random.*", "keras.utils.*"])
    assert {"keras.random.beta", "keras.utils.pad_sequences"} <= set(names)
    assert [name for name in names if registry[name].is_guessed] == []


def test_what_is_not_fuzzed_is_listed_with_a_reason(registry):
    reasons = {api.name: reason for api, reason in registry.listing()}
    assert "abstract" in reasons["keras.layers.Layer"]
    assert {name for name, reason in reasons.items() if not reason} == set(registry.select())


def test_a_glob_matches_full_names_and_aliases(registry):
    pools = [f"keras.layers.MaxPooling{rank}D" for rank in (1, 2, 3)]
    assert registry.select(["keras.layers.MaxPool?D", pools[0]]) == pools


@pytest.mark.parametrize(
    ("glob", "cause"),
    [
        ("keras.layers.Dence", "did you mean keras.layers.Dense"),
        ("LSTM", "did you mean keras.layers.LSTM"),
        ("keras.layers.Layer", "not fuzzed: abstract"),
    ],
)
def test_a_glob_without_a_match_says_why(registry, glob, cause):
    with pytest.raises(InputError, match=cause):
        registry.select([glob])
