"""Short ways to write a program in a test."""

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import case_text, parse_case


def read(text, registry):
    """Return the validated program of a case file's text, in either format."""
    return validated(parse_case(text.encode()), registry.catalog)


def single(registry, target, **arguments):
    """Return the program of one call. Arguments of the constructor and of the call are mixed."""
    return Call.of(registry.catalog[target], arguments).alone()


def assert_sound(program, registry):
    """It is within the limits, validates, survives its YAML form, and renders."""
    assert canonical(read(case_text(program), registry)) == canonical(program)
    for render in (render_forward, render_models) if program.model_steps else (render_forward,):
        compile(render(program, registry.catalog).script().text, program.target, "exec")
