"""`tuning` may be studied to improve the agent. `aside` is only run, to see whether the improvements carry over."""

from evals.scenario import Scenario
from evals.scenarios import aside, tuning

SCENARIOS = {
    each.name: each for module in (tuning, aside) for each in vars(module).values() if isinstance(each, Scenario)
}
