"""After `reset_state`, a metric or a stateful layer must act as a new one: each epoch needs it."""

from corpus.failure import Failure
from fuzz.oracles.trial import Trial
from fuzz.oracles.twins import compare_twins, with_expected


def reset_state(trial: Trial) -> list[Failure]:
    has_state = trial.api.kind == "metric" or "stateful: True" in trial.traits
    if not has_state or trial.case.is_model or trial.is_random:
        return []
    writer = with_expected(trial)
    writer.construct(instance="twin")
    writer.build(instance="twin")
    writer.run("actual", instance="twin")
    writer.add("reset", "twin.reset_state()")
    writer.run("actual", instance="twin", stage="reset")
    script, how = writer.script(), "after `reset_state`"
    return trial.on_each(lambda backend: compare_twins(trial, backend, script, "wrong-value", how))
