"""Finds the user's own file and line in a failure."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.fuzz.executor.user_code import UserModule


def own_line(module: UserModule, sites: Sequence[Site]) -> Site | None:
    """Return the last of `sites` in the user's package, with a path that an editor can open."""
    for site in reversed(sites):
        if PurePosixPath(site.file).parts[0].removesuffix(".py") == module.package:
            path = module.folder / site.file
            if path.is_relative_to(Path.cwd()):
                path = path.relative_to(Path.cwd())
            return Site(str(path) if path.exists() else site.file, site.line, site.function)
    return None


def place_of(failure: Failure, module: UserModule) -> Site | None:
    """Prefer the line that raised, then the method most likely at fault, then the call."""
    api = failure.call.api
    calls = [api.sites[method] for method in ("call", "update_state") if method in api.sites]
    if api.file:  # All that is known of it is the loader.
        calls = []
    frames = [frame for error in failure.errors[:1] for frame in error.frames]
    method = failure.site
    if failure.symptom is Symptom.MASK_DROPPED:
        method = api.sites.get("compute_mask")
    elif failure.oracle == "saved_model" and failure.errors:  # `config` tells of a bad config.
        method = api.sites.get("build", method)
    return own_line(module, [*calls, *filter(None, [method]), *frames])
