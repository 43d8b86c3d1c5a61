"""Hypothesis strategies for programs. Their APIs are made up, so they need no Keras."""

from hypothesis import strategies as st

from kerasfuzz.corpus.program import MODEL, Program, Step
from kerasfuzz.corpus.values import Object, Ref, placed


@st.composite
def programs(draw, tensors, arguments, most_calls=3):
    """Calls of new layers, earlier layers and a function, on tensors or on earlier results."""
    steps = [Step("value", "x", {"value": draw(tensors)})]
    sources, layers = [Ref("x")], []
    for index in range(draw(st.integers(1, most_calls))):
        receiver = draw(st.sampled_from([f"layer{index}", *layers, ""]))
        if receiver and receiver not in layers:
            steps.append(Step("new", receiver, draw(arguments), "keras.layers.F"))
            layers.append(receiver)
        inputs = st.sampled_from(sources[::-1]) | tensors
        # Format 1 does not name the argument of a chain's link, so "0" stands for it.
        args = {"0": draw(inputs | st.lists(inputs, min_size=1, max_size=2))}
        args |= draw(st.just({}) | arguments)
        steps.append(Step("call", f"y{index}", args, "" if receiver else "keras.ops.f", receiver))
        sources.append(Ref(f"y{index}"))
    if draw(st.booleans()):
        steps += [
            Step("model", "model", {"inputs": sources[0], "outputs": sources[-1]}, MODEL),
            Step("call", "compile", {"loss": Object("keras.losses.L")}, "", "model", "compile"),
            Step("call", "fit", {"x": sources[0], "y": draw(tensors)}, "", "model", "fit"),
        ]
    return Program(tuple(placed(step, "anywhere", step.name) for step in steps))
