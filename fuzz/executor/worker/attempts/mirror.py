"""A copy of the whole file system that costs nothing until it is written to.

It starts as one link to the root. Before a write, each link on the way becomes a folder of links,
and the last a copy of its file.
"""

import ast
import contextlib
import os
import shutil
from pathlib import Path

# Their files hold nothing, and cannot be copied.
_SPECIAL = ("dev", "proc", "sys")


def _expand(link: Path) -> None:
    real = link.resolve()
    link.unlink()
    link.mkdir()
    with contextlib.suppress(OSError):  # The user may be allowed to pass, but not to look.
        for name in os.listdir(real):  # noqa: PTH208  (a Path for each would double the time)
            (link / name).symlink_to(real / name)


class Mirror:
    def __init__(self, root: Path) -> None:
        self.root = root

    def image(self, real: Path) -> Path:
        """Return its place in the mirror, and make that and all above it our own."""
        if not self.root.exists():
            self.root.symlink_to(real.anchor, target_is_directory=True)
        self.detach(image := self.root / real.relative_to(real.anchor), keeps_content=False)
        return image

    def original(self, image: Path) -> Path:
        return Path(self.root.anchor) / image.relative_to(self.root)

    def detach(self, image: Path, keeps_content: bool) -> None:
        """See to it that no change of `image` reaches the original."""
        for each in (*reversed(image.parents), image):
            if not (each.is_relative_to(self.root) and each.is_symlink()):
                continue
            if each.is_dir():
                _expand(each)
                continue
            real = each.resolve()
            each.unlink()
            if real.is_file():
                shutil.copyfile(real, each) if keeps_content or each != image else each.touch()

    def redirected(self, text: str) -> str:
        """Return an absolute path as it is in the mirror, and any other text as it is."""
        parts = Path(text).parts if "\0" not in text and Path(text).is_absolute() else ()
        is_a_path = parts[1:] and parts[1] not in _SPECIAL and os.path.exists(Path(*parts[:2]))  # noqa: PTH110
        return f"{self.root}{text.removeprefix(Path(text).drive)}" if is_a_path else text

    def redirect_literals(self, tree: ast.AST) -> None:
        """In `folder + "/tmp"` and f"{folder}/tmp", the text is only the end of a path."""
        ends: set[ast.AST] = {x.right for x in ast.walk(tree) if isinstance(x, ast.BinOp)}
        ends |= {y for x in ast.walk(tree) if isinstance(x, ast.JoinedStr) for y in x.values[1:]}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in ends:
                node.value = self.redirected(node.value)
