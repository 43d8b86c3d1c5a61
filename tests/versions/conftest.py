"""Stand-ins for other versions of Keras: copies of the installed one, with planted edits."""

import shutil

import pytest

from fuzz.lab.catalogs import keras_folder
from fuzz.protocol import Setup


@pytest.fixture(scope="session")
def edited_keras(tmp_path_factory):
    """Returns a folder for `--keras`. Each edit is (file below keras/src, old text, new text)."""

    def copy(*edits):
        folder = tmp_path_factory.mktemp("keras")
        shutil.copytree(keras_folder(Setup()), folder / "keras")
        for file, old, new in edits:
            path = folder / "keras" / "src" / file
            text = path.read_text()
            assert old in text
            path.write_text(text.replace(old, new))
        return str(folder)

    return copy
