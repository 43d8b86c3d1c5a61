"""A script is reduced and filed, and the other commands take its finding. On real Keras."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from kerasfuzz.fuzz.modes.replay import replay_source
from kerasfuzz.fuzz.modes.sources import Source, sources
from kerasfuzz.fuzz.modes.triage import Budget, file, shrunk
from kerasfuzz.triage.findings import Findings

# Keras 3.16 does not load a model that shares a layer with a model inside it.
SHARING = """
    import sys
    from blocks import encoder_of

    table = np.load("salaries.npy")
    shared = keras.layers.Dense(int(sys.argv[1]))
    inputs = keras.Input((6,))
    model = keras.Model(inputs, shared(encoder_of(shared)(inputs)))
    print(model(table))
    model.save("best.keras")
    keras.saving.load_model("best.keras")
"""
BLOCKS = """
    def encoder_of(layer):
        inputs = keras.Input((6,))
        return keras.Model(inputs, keras.layers.Dropout(0.1)(layer(inputs)))
"""
SECRET = 73914


def texts_in(folder):
    return "".join(path.read_text() for path in folder.rglob("*") if path.is_file())


def triaged(workers, source, out, listener=lambda progress: None):
    findings = Findings(out)
    [done] = shrunk(workers, source, Budget(600, listener))
    return done, file(workers, findings, done).report


@pytest.fixture
def sharing(written):
    written(BLOCKS, name="blocks.py")
    np.save("salaries.npy", np.full((50, 6), SECRET, "float32"))
    return Source(written(SHARING), is_script=True, arguments=("6",))


def test_a_script_becomes_a_finding_like_any_other(numpy_workers, sharing, tmp_path, kerasfuzz):
    done, report = triaged(numpy_workers, sharing, out := tmp_path / "out")
    repro = out / "findings" / report.id / "repro.py"
    assert (report.kind, report.validity, done.is_fixed_point) == ("roundtrip", "valid", True)
    assert not any(x in texts_in(out) for x in ("salaries", str(SECRET), "blocks", "Dropout"))
    ran = subprocess.run([sys.executable, repro], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 1 and report.actual.partition(":")[0] in ran.stderr

    def outcome(folder, trusts=False):
        [source] = sources([report.id], Findings(folder), trusts=trusts)
        return replay_source(numpy_workers, source).outcome

    shutil.copytree(out, theirs := tmp_path / "theirs")
    assert [outcome(out), outcome(theirs), outcome(theirs, True)] == [
        "finding",
        "skipped",
        "finding",
    ]
    assert kerasfuzz("merge", theirs, "--out", "merged").returncode == 0
    assert outcome(tmp_path / "merged") == "skipped"
    assert "load_model" in kerasfuzz("issue", report.id, "--pytest").stdout
    assert kerasfuzz("mark", report.id, "ignored", "known").returncode == 0
    assert kerasfuzz("report").returncode == 0 and report.id in (out / "report.html").read_text()


def test_ctrl_c_keeps_the_best_so_far(numpy_workers, sharing, tmp_path):
    def interrupt(progress):
        if progress and progress.tries == 4:
            raise KeyboardInterrupt

    done, report = triaged(numpy_workers, sharing, tmp_path / "out", interrupt)
    assert done.was_interrupted and "load_model" in done.repro
    assert any("cut short" in note for note in report.notes)


def test_no_file_holds_data_that_the_failure_does_not_need(numpy_workers, written, tmp_path):
    path = written(f"""
        x = np.full((2, 3, 1), {SECRET}, "float32")
        keras.layers.BatchNormalization()(x, mask=np.ones((2, 3), bool), training=True)
    """)
    done, report = triaged(numpy_workers, Source(path, is_script=True), tmp_path / "out")
    assert report.target == "keras.layers.BatchNormalization" and not done.data
    assert str(SECRET) not in texts_in(tmp_path / "out")
