"""Whatever text a case holds stays text in its Python form."""

import ast

from hypothesis import example, given
from hypothesis import strategies as st

from kerasfuzz.corpus.api import Api, Catalog, Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.values import Tensor

# A stand-in signature: rendering needs no Keras.
API = Api("keras.ops.f", "function", call=(Parameter("x", required=True), Parameter("y")))


def render(api, arguments):
    return render_forward(Call.of(api, arguments).alone(), Catalog({api.name: api})).script()


def nodes(text):
    call = {
        "x": Tensor((1,), "string", (text,)),
        "y": [text, {text: (text,)}, {text: Tensor((1,))}],
    }
    return list(ast.walk(ast.parse(render(API, call).text)))


@given(st.text())
@example('"); print("out')
@example("'''\nprint(1)\n'''")
@example("ends in a backslash\\")
@example("{print(1)}\r\x00\x1b[31m\u2028")
def test_text_changes_only_the_constants_of_a_script(text):
    assert list(map(type, nodes(text))) == list(map(type, nodes("plain")))
    assert text in [node.value for node in nodes(text) if isinstance(node, ast.Constant)]


def test_a_tensor_never_takes_a_name_that_the_script_needs():
    names = ("keras", "np", "y", "lambda", "print")
    api = Api("keras.ops.f", "function", call=tuple(map(Parameter, names)))
    script = render(api, dict.fromkeys(names, Tensor((1,))))
    defined = [step.code.split()[0] for step in script.statements if step.stage == "setup"]
    assert defined == [f"{name}_2" for name in names]
