"""Scenario files, and the worlds that they describe."""

from witting.scenario.document import ScenarioError
from witting.scenario.loading import Scenario, bundled_names, load_scenario

__all__ = ["Scenario", "ScenarioError", "bundled_names", "load_scenario"]
