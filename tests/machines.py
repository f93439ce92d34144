"""Running a stateful property test."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test


def run_seeded(new_machine, runs, steps):
    how = settings(
        max_examples=runs,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # shrinking a failure would take many minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(new_machine, settings=how)
