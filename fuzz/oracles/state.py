"""After `reset_state`, a metric or a stateful layer must act as a new one: each epoch needs it."""

from corpus.failure import Failure
from fuzz.oracles.oracle import Oracle
from fuzz.oracles.trial import Trial
from fuzz.oracles.twins import compare_twins, with_expected


def reset_state(trial: Trial) -> list[Failure]:
    has_state = trial.api.kind == "metric" or "stateful: True" in trial.traits
    if not has_state or not (trial.program.is_one_api and trial.has_only_calls) or trial.is_random:
        return []
    writer = with_expected(trial)
    twin = writer.over(twin="twin")
    twin.construct()
    twin.build()
    twin.run("actual")
    twin.add("reset", f"{twin.variable(twin.program.calls[0].receiver)}.reset_state()")
    twin.run("actual", stage="reset")
    script, how = writer.script(), "after `reset_state`"
    return trial.on_each(lambda backend: compare_twins(trial, backend, script, "wrong-value", how))


ORACLES = [Oracle(reset_state, "equivalent calls")]
