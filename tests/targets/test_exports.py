"""The declarations against what the installed Keras exports, so that a new API shows as a gap."""

import random
import re
from fnmatch import fnmatch

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.targets.registry import UNEXPLAINED
from kerasfuzz.triage.docstrings import entry_of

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


WALK_THE_API = """\
import importlib, inspect, pkgutil
def names(package):
    for name, x in vars(importlib.import_module(package)).items():
        if (inspect.isclass(x) or inspect.isfunction(x)) and name[0] != "_":
            yield f"{package}.{name}", x
    for each in pkgutil.iter_modules(importlib.import_module(package).__path__):
        if each.ispkg and each.name[0] != "_" and each.name not in ("src", "api"):
            yield from names(f"{package}.{each.name}")
aliases = {}
for name, x in names("keras"):
    aliases.setdefault(x, []).append(name)
text = np.array(list(" ".join(map(",".join, aliases.values())).encode()))"""
CHOICES = r'(?is)(one of|either|options are|values are|supported)[^.]*?"\w+"[^.]*'
NEVER_CHOSEN = {
    "export.format": {"xla_saved_model", "litert", "onnx", "openvino"},  # Each needs a package.
    "pad.mode": {"empty"},  # It leaves the values undefined.
    "quantize.mode": {"awq", "gptq"},  # They need a tokenizer and texts.
}
NEVER_DRAWN = {
    "*.activity_regularizer": "The output of a preprocessing layer is data, and often no float.",
    "*.args": "The class has no constructor of its own.",
    "LambdaCallback.on_*": "Its template gives it a function.",
    "Lambda.mask": "It takes a function of a tensor and a mask, and Keras exports none.",
    "Bidirectional.weights": "The constructor does not read it.",
}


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


def test_every_public_name_is_a_target_or_has_a_reason_of_its_own(workers, registry):
    script = Script((Statement("call", WALK_THE_API),), ("text",), traceable=False)
    (text,) = workers.run(script, "numpy").values["text"]
    public = [set(x.split(",")) for x in bytes(text.data.astype(int).tolist()).decode().split()]
    explained = (api for api, why in registry.listing() if why != UNEXPLAINED)
    listed = {name for api in explained for name in (api.name, *api.aliases)}
    assert {"keras.tree.flatten", "keras.datasets.mnist.load_data"} <= set().union(*public)
    assert [names for names in public if not names & listed] == []


def test_every_parameter_has_a_domain(registry):
    targets = map(registry.__getitem__, registry.select())
    lacking = {(x.api.short_name, p) for x in targets for p in x.api.parameters.keys() - x.domains}
    assert sorted(x for x in lacking if not any(fnmatch(".".join(x), g) for g in NEVER_DRAWN)) == []


def test_every_documented_choice_is_drawn(registry):
    """An entry such as `mode: one of "a", "b"` lists them."""
    rng, missed = random.Random(0), {}
    for target in map(registry.__getitem__, registry.select()):
        for name in target.domains:
            listing = re.search(CHOICES, entry_of(target.api.doc, name))
            documented = set(re.findall(r'"(\w+)"', listing[0])) if listing else set()
            documented -= NEVER_CHOSEN.get(f"{target.api.short_name}.{name}", set())
            for _ in range(600 if documented else 0):
                documented -= {
                    str((x := target.generate(rng, attempts=1)) and x.with_defaults[name])
                }
                if not documented:
                    break
            missed |= {f"{target.api.short_name}.{name}": documented} if documented else {}
    assert missed == {}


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
