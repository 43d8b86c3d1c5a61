"""The examples in Keras's docstrings become entries of the corpus."""

from kerasfuzz.corpus.store import Store, case_files
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.run import seed_with_examples
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import read

# A made-up op, whose arguments no guess from its signature would get right.
NEW_OP = '''
from keras.src.ops.numpy import tile as _tile


def stutter(x, times):
    """Repeat `x`.

    >>> x = keras.ops.ones((2, 3))
    >>> keras.ops.stutter(x, times=(1, 7))
    """
    return _tile(x, times)


stutter.__module__ = "keras.src.ops.numpy"
'''


def test_an_api_with_no_declaration_gets_its_examples_once(edited_keras, tmp_path):
    last = "from keras.src.ops.numpy import zeros_like as zeros_like\n"
    keras = edited_keras(("../ops/__init__.py", last, last + NEW_OP))
    with Workers(Setup(keras), ["numpy"]) as workers:
        globs = ["keras.ops.stutter", "keras.ops.sin"]
        counts = [seed_with_examples(workers, globs, tmp_path, of_all=False) for _ in range(2)]
        [path] = Store(tmp_path / "corpus").paths("keras.ops.stutter")
        case = read(path.read_text(), workers.registry)
        assert counts[0] > counts[1] == 0
        assert Trial(workers, case, ["numpy"]).outputs[0].shape == (2, 21)


def test_a_declared_api_gets_them_on_request(workers, tmp_path):
    assert not seed_with_examples(workers, ["keras.ops.cumsum", "keras.ops.top_k"], tmp_path, False)
    assert seed_with_examples(workers, ["keras.ops.top_k"], tmp_path, True)
    assert "keras.ops.top_k" in {read_case(x).target for x in case_files(tmp_path / "corpus")}
