"""All but `aside` may be studied to improve the agent. That is only run, to see whether improvements carry over."""

from evals.scenario import Scenario
from evals.scenarios import aside, directing, results, tuning

SCENARIOS = {
    each.name: each
    for module in (tuning, results, directing, aside)
    for each in vars(module).values()
    if isinstance(each, Scenario)
}
