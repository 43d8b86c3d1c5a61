"""Short ways to write a program in a test."""

from corpus.calls import Call
from corpus.validation import validated
from corpus.yaml_form import parse_case


def read(text, registry):
    """Return the validated program of a case file's text, in either format."""
    return validated(parse_case(text.encode()), registry.catalog)


def single(registry, target, **arguments):
    """Return the program of one call. Arguments of the constructor and of the call are mixed."""
    return Call.of(registry.catalog[target], arguments).alone()
