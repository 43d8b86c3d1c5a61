"""The manual's lists are current, its links lead somewhere, and its cases are cases."""

import re
import runpy
from pathlib import Path

import pytest

from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import parse_case

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_generated_lists_are_current():
    pages = runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()
    assert [path.name for path, text in pages.items() if path.read_text() != text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


def test_the_cases_of_the_reference_are_valid(registry):
    cases = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/reference.md").read_text())
    programs = [validated(parse_case(each.encode()), registry.catalog) for each in cases]
    assert [each.target for each in programs] == [
        "keras.layers.BatchNormalization",
        "keras.layers.Dense",
    ]
