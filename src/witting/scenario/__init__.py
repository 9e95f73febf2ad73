"""Scenario files, and the worlds that they describe."""

from witting.scenario.document import ScenarioError
from witting.scenario.extending import bundled_names, demo_names
from witting.scenario.loading import Scenario, load_scenario
from witting.scenario.schema import scenario_schema

__all__ = ["Scenario", "ScenarioError", "bundled_names", "demo_names", "load_scenario", "scenario_schema"]
