"""Each rule excuses its intended difference, and not a fault that is planted next to it."""

from pathlib import Path

import pytest
import yaml
from packaging.version import Version

from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles import expected
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXAMPLES = yaml.safe_load((FIXTURES / "near_misses.yaml").read_text())


def each(side):
    return pytest.mark.parametrize(
        ("rule", "example"),
        [
            pytest.param(rule, example, id=f"{rule}: {title}")
            for rule, sides in EXAMPLES.items()
            for title, example in sides[side].items()
        ],
    )


@pytest.fixture(scope="module")
def workers():
    with Workers(Setup(imports=(str(FIXTURES / "near_misses.py"),)), ["torch"]) as workers:
        yield workers


@pytest.fixture
def judge(workers, monkeypatch):
    """Gives the rules that fired for the example's backend, and the failures that blame it."""

    def run(rule, example):
        if rule == "later-feature":  # Makes the installed Keras an older one.
            monkeypatch.setattr(expected, "DECLARED_FOR", Version("99"))
        oracle, backend, *others = example["check"].split()
        case = validated(parse_case(example["case"].encode()), workers.registry.catalog)
        trial = Trial(workers, case, [backend, *others])
        if rule == "slow-compiler":  # The eager call gets its time, and the hang is not waited out.
            assert trial.answering
            trial.runner.timeout = 1
        failures = [each for each in check(trial, [oracle]) if backend in each.backends]
        return {name for name, where in trial.log.excused if where == backend}, failures

    return run


def test_no_rule_lacks_an_example_of_either_side():
    complete = [rule for rule, sides in EXAMPLES.items() if sides["intended"] and sides["planted"]]
    assert sorted(complete) == sorted(rule.name for rule in expected.rules())


@each("intended")
def test_the_intended_difference_is_excused(judge, rule, example):
    assert judge(rule, example) == ({rule}, [])


@each("planted")
def test_a_fault_next_to_it_is_not(judge, rule, example):
    _, [failure] = judge(rule, example)
    assert example["shows"] in f"{failure.symptom}: {failure.actual}"
