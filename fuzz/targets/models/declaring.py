"""One entry says all that is known of a method of a model."""

from typing import Any

from kerasfuzz.corpus.api import Method, Parameter
from kerasfuzz.corpus.program import MODEL
from kerasfuzz.fuzz.declaration import Domain, Family

model = Family(MODEL)
MODEL_METHODS: dict[str, Method] = {}


def method(name: str, /, *, required: str = "", **parts: Any) -> None:
    """The entry is also the signature, since Keras's own allows more than a case may give.

    A parameter has a domain, or None if it is never drawn. `own` holds those that are not Keras's,
    with any choices. The other keywords are those of a `Method`.
    """
    own = parts.pop("own", {})
    fields = {key: parts.pop(key) for key in list(parts) if key in vars(Method())}
    parameters = tuple(
        Parameter(key, required=key in required.split(), choices=own.get(key))
        for key, domain in parts.items()
        if isinstance(domain, Domain | None)
    )
    MODEL_METHODS[name] = Method(parameters, **fields)
    model(name, **{key: part for key, part in parts.items() if part is not None})
