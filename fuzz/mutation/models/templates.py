"""A template for each API that needs a model: the steps that bring out what that API does."""

from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import TypeAlias

from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.program import CLONE, FROM_CONFIG, LOAD_MODEL, PICKLE, Program
from kerasfuzz.corpus.sources import ITERATED
from kerasfuzz.corpus.training import ENTRY_POINTS, ON_ONE_BATCH
from kerasfuzz.corpus.values import Object, Ref, find, map_tensors, put, tensors
from kerasfuzz.fuzz.mutation.models import graphs
from kerasfuzz.fuzz.mutation.models.builder import PLAIN_OPTIMIZER, Builder, Unfit
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.targets.model_labels import is_needed
from kerasfuzz.fuzz.targets.models.declaring import MODEL_METHODS

# Takes the name of the API that the program is for.
Template: TypeAlias = Callable[[Editor, str], Builder]

_INFERRING = ("call", "call", "call", "predict_on_batch", "predict")
_LEARNING = ("fit", "fit", "train_on_batch")


def _method(api: str) -> str:
    return api.rpartition(".")[2]


def _model(editor: Editor, *choices: graphs.Graph) -> Builder:
    return Builder.around(editor.rng.choice(choices)(editor), editor)


def _infer(b: Builder) -> None:
    b.feed(b.editor.rng.choice(_INFERRING))


def _learn(b: Builder) -> None:
    """With few options, since learning is not what the program is about."""
    plain = dict.fromkeys(("source", "validation_split", "validation_data", "steps_per_epoch"))
    b.feed(b.editor.rng.choice(_LEARNING), **plain)


def _compile_plainly(b: Builder, optimizer: Object | None = None) -> None:
    b.compile(optimizer, jit_compile=None, run_eagerly=None, steps_per_execution=None)


def a_graph(editor: Editor, api: str) -> Builder:
    b = _model(editor, graphs.any_graph, graphs.dense_layers)
    b.rewriting = 0.8
    b.maybe_mix_precision(0.08)
    _maybe_leave_an_input_out(b)
    if _method(api) == "summary" or b.chance(0.5):
        b.do("summary")
    if _method(api) == "stateless_call":
        b.feed("stateless_call")
    elif b.chance(0.04):
        b.do("compile", jit_compile=True, steps_per_execution=None)
        b.feed("predict_on_batch")
    else:
        _infer(b)
    return b


def _maybe_leave_an_input_out(b: Builder) -> None:
    """Make an input optional. If its layer can do without it, the model gets None for it."""
    if not isinstance(b.x, list | dict):
        return
    key = list(b.x)[-1] if isinstance(b.x, dict) else len(b.x) - 1
    must_stay = is_needed(b.program, ref := b.x[key], b.editor.registry)
    if b.chance(0.1 if must_stay else 0.5):
        b.change_the_model(optional=ref)
        b.rewriting, b.x = 0, b.x if must_stay else put(b.x, (key,), None)


def a_copy(editor: Editor, api: str) -> Builder:
    b = _model(editor, graphs.any_graph, graphs.dense_layers, graphs.any_layer)
    b.rewriting = 0.75
    weights = Ref(b.do("get_weights").name)
    b.copy(api)
    b.do("set_weights", weights=weights)
    _infer(b)
    return b


def entry_points(editor: Editor, api: str, optimizer: Object | None = None) -> Builder:
    """The API's own entry point, among others in any order."""
    b, rng = _model(editor, *[graphs.dense_layers] * 4, graphs.any_graph), editor.rng
    if not optimizer and _method(api) in ON_ONE_BATCH and b.chance(0.1):
        return _in_buckets(editor, _method(api))
    b.rewriting = 0.5
    _maybe_leave_an_input_out(b)
    if b.chance(0.4):
        b.name_the_outputs()
    if b.chance(0.4):
        b.classify()
    b.maybe_mix_precision(0.08)
    if b.chance(0.1):
        b.compile()
        b.feed("evaluate")
    b.compile(optimizer)
    methods = [_method(api) if _method(api) in ENTRY_POINTS else rng.choice(_LEARNING)]
    methods += rng.choices(ENTRY_POINTS, k=rng.choice((0, 0, 1, 2)))
    for method in rng.sample(methods, len(methods)):
        b.feed(method)
    if set(methods) & set(_LEARNING):
        b.feed("call", training=None)
        b.do("get_weights")
    if b.chance(0.08):
        b.program = _without_samples(b.program)
    return b


def _in_buckets(editor: Editor, method: str) -> Builder:
    """Sequences of like length are batched together, and each batch is as long as its own."""
    b, rng = _model(editor, graphs.sequences), editor.rng
    [b.x] = find(Ref, b.x).values()
    b.change_the_model(inputs=b.x)
    x = b.program.by_name[b.x.name]
    any_length = replace(x.args["value"], static=(None, None, x.args["value"].shape[2]))
    b.program = put(b.program, (b.program.index(x), "value"), any_length)
    b.compile(jit_compile=None)
    buckets = rng.sample(range(1, graphs.LONGEST + 1), 2)
    lengths = [length for length in buckets for _ in range(rng.randint(1, 4))]
    plain = dict.fromkeys(("validation_split", "steps", "steps_per_epoch", "initial_epoch"))
    b.feed(method, source=rng.choice(ITERATED), lengths=lengths, batch_size=1, **plain)
    return b


def _without_samples(program: Program) -> Program:
    """Give the last entry point empty data."""
    step = [each for each in program.model_steps if each.method in ENTRY_POINTS][-1]
    written = program.inlined().by_name[step.name]
    empty = map_tensors(written, lambda _, x: resized(replace(x, static=None), (0, *x.shape[1:])))
    return put(program, (program.index(step),), empty)


def a_callback(editor: Editor, api: str) -> Builder:
    b = _model(editor, graphs.dense_layers)
    names = editor.registry.select(["keras.callbacks.*"])
    names = list(dict.fromkeys([api, *editor.rng.sample(names, k=1 if b.chance(0.25) else 0)]))
    callbacks = [Ref(b.make(name).name) for name in names]
    has_ema = "keras.callbacks.SwapEMAWeights" in names
    averaging = {"use_ema": True, "ema_momentum": 0.5} if has_ema else {}
    optimizer = replace(PLAIN_OPTIMIZER, init=PLAIN_OPTIMIZER.init | averaging)
    b.compile(optimizer, jit_compile=None, run_eagerly=None)
    held_out = b.literal((b.x, b.y)) if b.chance(0.6) else None
    given = {"validation_split": None, "validation_freq": None, "steps_per_epoch": None}
    for _ in range(1 + b.chance(0.25)):
        epochs = editor.rng.randint(2, 4)
        b.feed("fit", callbacks=callbacks, epochs=epochs, validation_data=held_out, **given)
    b.do("get_weights")
    return b


def _saved_and_loaded(b: Builder, api: str, will_learn: bool) -> None:
    if api == PICKLE:
        b.copy(PICKLE)
    elif _method(api) in ("save", "load_model"):
        file = b.do("save").args["filepath"]
        b.copy(LOAD_MODEL, filepath=file, **({"compile": None} if will_learn else {}))
    else:
        file = b.do("save_weights").args["filepath"]
        if will_learn:  # Move the weights and the optimizer on, so that there is something to undo.
            b.feed("train_on_batch")
        else:
            b.copy(b.editor.rng.choice((CLONE, FROM_CONFIG)))
        b.do("load_weights", filepath=file)


def saving(editor: Editor, api: str) -> Builder:
    """Either any model that infers after a load, or one that goes on learning."""
    will_learn = editor.rng.random() < 0.4
    dense = [graphs.dense_layers] * (5 if will_learn else 3)
    b = _model(editor, graphs.any_layer, graphs.any_layer, graphs.any_graph, *dense)
    b.rewriting = 0.7
    b.maybe_mix_precision(0.08)
    if will_learn:
        _compile_plainly(b, any_optimizer(b) if b.chance(0.5) else None)
        _learn(b)
    _saved_and_loaded(b, api, will_learn)
    if will_learn:
        _learn(b)
    _infer(b)
    return b


def any_optimizer(b: Builder) -> Object:
    targets = b.editor.registry.targets
    names = b.editor.registry.select(["keras.optimizers.*"])
    name = b.editor.rng.choice([n for n in names if targets[n].api.kind == "optimizer"])
    arguments = b.drawn(name)
    return Object(
        name, {p.name: arguments[p.name] for p in targets[name].api.init if p.name in arguments}
    )


def a_smaller_layer(editor: Editor, api: str) -> Builder:
    """Quantize a layer or its whole model, or give it LoRA weights. That must survive saving."""
    methods = editor.rng.choice(
        (["quantize"],) * 3 + (["enable_lora"], ["enable_lora", "quantize"])
    )
    b = _model(editor, graphs.layer_with(methods[-1]))
    b.maybe_mix_precision(0.25)
    layer = b.program.calls[0].receiver
    for method in editor.rng.sample(methods, len(methods)):
        args = b.drawn("keras.Model.quantize") if method == "quantize" else {"rank": 2}
        receiver = b.model if method == "quantize" and (len(args) > 1 or b.chance(0.4)) else layer
        b.add("call", method, args, on=receiver, method=method)
    if "enable_lora" in methods and b.chance(0.5):
        _compile_plainly(b)
        _learn(b)
    if b.chance(0.5):
        _saved_and_loaded(b, editor.rng.choice((LOAD_MODEL, LOAD_MODEL, PICKLE)), will_learn=False)
    _infer(b)
    return b


def a_scope(editor: Editor, api: str) -> Builder:
    is_remat = api == "keras.RematScope"
    choices = [graphs.any_layer, graphs.any_graph] if is_remat else [graphs.divisible_layers]
    b = _model(editor, *choices)
    b.make(api)
    b.maybe_mix_precision(0.15 if is_remat else 0)
    whole = {} if is_remat else {"batch_size": 4, "validation_split": None}
    if b.chance(0.7):
        _compile_plainly(b)
        b.feed(editor.rng.choice((*_LEARNING, "evaluate")), **whole)
    b.feed("predict", **whole)
    return b


def an_export(editor: Editor, api: str) -> Builder:
    """The artifact serves another number of samples than the model has seen."""
    b = _model(editor, graphs.any_layer, graphs.any_layer, graphs.any_graph)
    b.rewriting = 0.4
    b.feed("call", training=None)
    samples = next(iter(tensors(b.literal(b.x)).values())).shape[0] - 1
    b.do("export", x=map_tensors(b.literal(b.x), lambda _, x: resized(x, (samples, *x.shape[1:]))))
    return b


def any_method(editor: Editor, api: str) -> Builder:
    """Call it on a model that has been used. If it gives no result, the next use shows its work."""
    b, method = _model(editor, graphs.dense_layers, graphs.any_graph), MODEL_METHODS[_method(api)]
    b.rewriting = 0.5
    use = _learn if method.needs_compile else _infer
    if method.needs_compile:
        _compile_plainly(b)
    use(b)
    b.feed(_method(api))
    if method.result is None:
        use(b)
    return b


# The first pattern that matches an API's name gives its template.
_TEMPLATES: list[tuple[str, Template]] = [
    ("keras.Model keras.Model.call keras.Model.stateless_call keras.Model.summary", a_graph),
    (f"{CLONE} {FROM_CONFIG}", a_copy),
    ("keras.Model.?et_weights", lambda editor, _: a_copy(editor, CLONE)),
    (f"keras.saving.* {PICKLE}", saving),
    ("keras.Model.save keras.Model.save_weights keras.Model.load_weights", saving),
    ("keras.Model.quantize", a_smaller_layer),
    ("keras.Model.export", an_export),
    (" ".join(f"keras.Model.{name}" for name in ("compile", *ENTRY_POINTS)), entry_points),
    ("keras.Model.*", any_method),
    ("keras.callbacks.*", a_callback),
    ("keras.RematScope keras.distribution.*", a_scope),
]


def from_template(api: str, editor: Editor) -> Program | None:
    matching = (t for globs, t in _TEMPLATES if any(fnmatchcase(api, g) for g in globs.split()))
    try:
        return next(matching)(editor, api).finished()
    except Unfit:
        return None


def trained_by(optimizer: Object, editor: Editor) -> Program | None:
    try:
        return entry_points(editor, optimizer.name, optimizer).finished()
    except Unfit:
        return None
