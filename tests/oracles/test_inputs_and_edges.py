"""Faults in how inputs arrive, in what a call leaves behind, and at the edges of the data.

Each is planted in Keras, and must be exposed by a program that the generator draws.
"""

import random
from dataclasses import dataclass

import pytest

from kerasfuzz.corpus.formats import with_default_data
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.mutation.arguments import raise_the_rank
from kerasfuzz.fuzz.mutation.follow_ups import FOLLOW_UPS
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.signatures import family, signatures
from kerasfuzz.triage.titles import title
from tests.planting import Fault, exposing, planted
from tests.programs import single

PROGRAMS = 40
TORCH_NUMPY = "keras.src.backend.torch.ops.numpy"
TILE = "    x = convert_to_tensor(x)\n    return torch.tile("


@dataclass(frozen=True)
class Miss:
    target: str
    oracle: str
    fault: Fault
    # In the title.
    says: str
    # The first has the fault.
    backends: tuple = ("torch",)
    given: dict | None = None
    mutation: object = None
    # Whether no other oracle may see it.
    is_alone: bool = True


def in_tile(line):
    return Fault(TORCH_NUMPY, "tile", TILE, f"    {line}\n    return torch.tile(", ("torch",))


def in_repeat_vector(old, new):
    return Fault("keras.src.layers.reshaping.repeat_vector", "RepeatVector.call", old, new)


MISSES = {
    "no conversion": Miss("ops.tile", "input_form", in_tile("pass"), "given NumPy arrays"),
    "only arrays are converted": Miss(
        "ops.tile",
        "input_form",
        in_tile("x = convert_to_tensor(x) if hasattr(x, 'shape') else x"),
        "given Python lists",
        is_alone=False,
    ),
    "a variable is not unwrapped": Miss(
        "ops.tile",
        "input_form",
        in_tile("x = torch.as_tensor(np.array(x) * 0 if hasattr(x, 'assign') else x)"),
        "given Keras variables",
        is_alone=False,
    ),
    "float64 is taken for float32": Miss(
        "ops.tile",
        "input_form",
        in_tile("x = convert_to_tensor(x.view('f4') if getattr(x, 'dtype', 0) == 'f8' else x)"),
        "given float64",
        is_alone=False,
    ),
    "a sparse tensor's gaps": Miss(
        "ops.cos",
        "sparse_input",
        Fault(
            "keras.src.backend.tensorflow.sparse",
            "sparse_to_dense",
            "tf.sparse.to_dense(x, default_value=default_value)",
            "tf.sparse.to_dense(x)",
        ),
        "given sparse tensors",
        ("tensorflow",),
    ),
    "ragged indices": Miss(
        "layers.Embedding",
        "ragged_input",
        Fault(
            "keras.src.backend.tensorflow.ops.numpy",
            "take",
            "return tf.nn.embedding_lookup(x, indices)",
            "return tf.nn.embedding_lookup(x, indices * 0)",
        ),
        "given a ragged tensor",
        ("tensorflow",),
    ),
    "the wrong backend in tf.data": Miss(
        "layers.Rescaling",
        "tf_data",
        Fault(
            "keras.src.layers.preprocessing.rescaling",
            "Rescaling.call",
            "self.backend.ops.cast(inputs, dtype)",
            "__import__('keras').ops.cast(inputs, dtype)",
        ),
        "inside `tf.data`",
    ),
    "a shape that no symbolic call reads": Miss(
        "layers.Identity",
        "output_shape",
        Fault(
            "keras.src.layers.core.identity",
            "Identity.compute_output_shape",
            "return input_shape",
            "return input_shape[::-1]",
        ),
        "wrong `compute_output_shape`",
    ),
    "a size that is kept": Miss(
        "layers.RepeatVector",
        "earlier_call",
        in_repeat_vector(
            "(reshaped, self.n, axis=1)",
            "(reshaped, self.n, axis=1) * vars(self).setdefault('k', len(inputs)) / len(inputs)",
        ),
        "after an earlier call",
    ),
    "a tensor that is kept from a trace": Miss(
        "layers.RepeatVector",
        "earlier_trace",
        in_repeat_vector("(reshaped, self.n", "(vars(self).setdefault('k', reshaped), self.n"),
        "after it has been traced",
        ("tensorflow",),
    ),
    "state that keeps its graph": Miss(
        "layers.SimpleRNN",
        "stateful_gradient",
        Fault(
            "keras.src.layers.rnn.rnn",
            "RNN.call",
            "self_state.assign(state)",
            "vars(self_state).update(_value=state)",
        ),
        "in two steps of training",
        given={"stateful": True},
    ),
    "a size of -1 in an empty batch": Miss(
        "layers.RepeatVector",
        "empty_batch",
        Fault(
            "keras.src.layers.reshaping.repeat_vector",
            "RepeatVector.call",
            "(input_shape[0], 1, input_shape[1])",
            "(input_shape[0], 1, -1)",
            ("torch",),
        ),
        "an empty `inputs`",
        ("torch", "numpy"),
    ),
    "an empty array loses its shape": Miss(
        "ops.tile",
        "empty_batch",
        in_tile("x = convert_to_tensor(x) if x.numel() else x.flatten()"),
        "an empty `x`",
        is_alone=False,
    ),
    "a high rank": Miss(
        "ops.tile",
        "values",
        in_tile("x = convert_to_tensor(x) if x.ndim < 6 else x.flatten(0, 1)"),
        "rank above 5",
        mutation=raise_the_rank,
        is_alone=False,
    ),
    "ids with gaps": Miss(
        "ops.segment_sum",
        "values",
        Fault(
            "keras.src.backend.torch.ops.math",
            "_segment_reduction_fn",
            "torch.max(segment_ids) + 1",
            "len(torch.unique(segment_ids))",
            ("torch",),
        ),
        "shape",
        ("torch", "numpy"),
        is_alone=False,
    ),
    "a gradient at a smooth minimum": Miss(
        "ops.square",
        "gradients",
        Fault(TORCH_NUMPY, "square", "return torch.square(x)", "return torch.sqrt(x**4)"),
        "gradient that is not finite",
        is_alone=False,
    ),
    "an undocumented refusal": Miss(
        "ops.searchsorted",
        "errors",
        Fault(
            TORCH_NUMPY,
            "searchsorted",
            "if ndim(sorted_sequence) != 1:",
            "if ndim(sorted_sequence) != 1 or side == 'right':",
            ("torch",),
        ),
        "raises ValueError",
        ("torch", "numpy"),
        is_alone=False,
    ),
}


def drawn(registry, miss):
    rng, target = random.Random(0), registry[f"keras.{miss.target}"]
    for _ in range(PROGRAMS):
        call = target.generate(rng, miss.given)
        call = miss.mutation(call, target, rng) if call and miss.mutation else call
        if call and target.label(call).validity == "valid":
            follow_up = FOLLOW_UPS.get((miss.oracle,), lambda *_: None)(target, call, rng)
            yield validated(with_default_data(follow_up or call.alone()), registry.catalog)


@pytest.mark.parametrize("miss", MISSES.values(), ids=MISSES)
def test_a_drawn_program_exposes_the_fault_and_passes_without_it(workers, miss):
    programs = drawn(workers.registry, miss)
    found = exposing(workers, miss.fault, programs, miss.backends, miss.oracle, miss.is_alone)
    failure = next(found)
    assert miss.backends[0] in failure.backends
    assert miss.says in f"{title(failure, failure.traits)} {failure.symptom}"


def test_the_forms_that_one_op_fails_on_are_one_cause(workers):
    program = single(workers.registry, "keras.ops.tile", x=Tensor((2,)), repeats=2)
    names = ("no conversion", "only arrays are converted")
    trials = (Trial(planted(workers, MISSES[name].fault), program, ["torch"]) for name in names)
    [one], [other] = (check(trial, ["input_form"]) for trial in trials)
    assert "unconverted | keras.ops.tile" in set(signatures(one)) & set(signatures(other))


def test_a_form_may_be_refused_in_keras_own_words(workers):
    program = single(workers.registry, "keras.layers.Identity", inputs=Tensor((1, 2)))
    converting = " args = tree.map_structure(maybe_convert, args)"
    fault = Fault("keras.src.layers.layer", "Layer.__call__", converting, " pass")
    assert check(Trial(planted(workers, fault), program, ["torch"]), ["input_form"]) == []


def test_a_kernel_that_refuses_empty_tensors_is_one_family(workers):
    program = single(workers.registry, "keras.ops.tile", x=Tensor((0, 2)), repeats=2)
    fault = in_tile("torch.quantile(x, 0.5)")
    [failure] = check(Trial(planted(workers, fault), program, ["torch"]), ["empty_batch"])
    assert family(failure) == "an empty tensor that a kernel of torch refuses"


def test_a_kink_is_not_taken_for_a_smooth_minimum(workers):
    program = single(workers.registry, "keras.ops.square", x=Tensor((2,), fill="zeros"))
    kink = Fault(TORCH_NUMPY, "square", "return torch.square(x)", "return torch.sqrt(x**2)")
    assert check(Trial(planted(workers, kink), program, ["torch"]), ["gradients"]) == []


def test_a_refusal_that_the_docstring_announces_is_no_finding(workers):
    """That of `linspace` says what torch lacks."""
    program = single(workers.registry, "keras.ops.linspace", start=0.0, stop=1.0, num=3)
    refusal = ':\n        raise ValueError(\n            "torch.linspace'
    fault = Fault(TORCH_NUMPY, "linspace", f"!= 0{refusal}", f"== 0{refusal}", ("torch",))
    trial = Trial(planted(workers, fault), program, ["torch", "numpy"])
    assert (check(trial, ["errors"]), trial.log.excused) == ([], {("not-implemented", "torch")})
