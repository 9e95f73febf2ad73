"""Witting: game and simulation characters who know only what they have sensed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from witting.core.errors import SaveError, SettingError, UnknownNameError, UserCodeError, WittingError
from witting.core.events import Event
from witting.core.genome import Genome
from witting.core.intents import Intent
from witting.core.senses import Hearing, Lighting, Nearby, Sight, Smell
from witting.core.version import VERSION
from witting.explain.why import Why
from witting.explain.why_not import WhyNot
from witting.memory.episode import Episode
from witting.memory.reading import Fact, Telling
from witting.memory.settings import Memory
from witting.minds.advice import Advice
from witting.minds.awareness import Glimpse
from witting.minds.brain import Brain
from witting.minds.forager import Forager
from witting.minds.gossip import Gossip
from witting.minds.guard import Guard
from witting.minds.itinerary import Itinerary
from witting.minds.me import Heard, Me, Region
from witting.minds.storyteller import Storyteller
from witting.minds.thinker.settings import Budget, Thinker
from witting.minds.villager import Villager
from witting.minds.wander import Wander
from witting.space.files import load_space
from witting.space.grid import Grid
from witting.space.level.blockers import Blocker
from witting.space.level.level import Level
from witting.space.places import Places
from witting.space.rooms import Rooms
from witting.truth.heat import Heat
from witting.world.crowds import Crowd, Intents
from witting.world.handles import Entity, Faction
from witting.world.plugins import act, sense
from witting.world.recording import Recording
from witting.world.world import World

if TYPE_CHECKING:
    from witting.bridges.learning import array_env, gym_env, parallel_env
    from witting.bridges.serving import serve
    from witting.memory.propositions import Belief, Proposition
    from witting.memory.rules.rule import Rule
    from witting.minds.psyche.settings import Culture, Psyche
    from witting.minds.thinker.chat import ChatModel
    from witting.scenario import load_scenario
    from witting.scenario.creatures import load_creature, load_genome, save_creature
    from witting.scenario.describing import describe_object
    from witting.scenario.generator import generate_map
    from witting.scenario.rules import RecallRules
    from witting.scenario.surveying import map_faults
    from witting.study.audit import audit
    from witting.study.measures import accuracy, believers, is_true, rumour_tree
    from witting.study.sweeps import sweep
    from witting.truth.vitals import Vitals
    from witting.workbench import watch
    from witting.world.creatures import export_creature, weigh_actions
    from witting.world.saga.settings import Saga

__version__ = VERSION

#: The modules that are imported on first use, and their names.
_LAZY = {
    "bridges.learning": ["array_env", "gym_env", "parallel_env"],
    "bridges.serving": ["serve"],
    "memory.propositions": ["Belief", "Proposition"],
    "memory.rules.rule": ["Rule"],
    "minds.psyche.settings": ["Culture", "Psyche"],
    "minds.thinker.chat": ["ChatModel"],
    "scenario": ["load_scenario"],
    "scenario.creatures": ["load_creature", "load_genome", "save_creature"],
    "scenario.describing": ["describe_object"],
    "scenario.generator": ["generate_map"],
    "scenario.rules": ["RecallRules"],
    "scenario.surveying": ["map_faults"],
    "study.audit": ["audit"],
    "study.measures": ["accuracy", "believers", "is_true", "rumour_tree"],
    "study.sweeps": ["sweep"],
    "truth.vitals": ["Vitals"],
    "workbench": ["watch"],
    "world.creatures": ["export_creature", "weigh_actions"],
    "world.saga.settings": ["Saga"],
}

__all__ = [
    "Advice",
    "Belief",
    "Blocker",
    "Brain",
    "Budget",
    "ChatModel",
    "Crowd",
    "Culture",
    "Entity",
    "Episode",
    "Event",
    "Fact",
    "Faction",
    "Forager",
    "Genome",
    "Glimpse",
    "Gossip",
    "Grid",
    "Guard",
    "Heard",
    "Hearing",
    "Heat",
    "Intent",
    "Intents",
    "Itinerary",
    "Level",
    "Lighting",
    "Me",
    "Memory",
    "Nearby",
    "Places",
    "Proposition",
    "Psyche",
    "RecallRules",
    "Recording",
    "Region",
    "Rooms",
    "Rule",
    "Saga",
    "SaveError",
    "SettingError",
    "Sight",
    "Smell",
    "Storyteller",
    "Telling",
    "Thinker",
    "UnknownNameError",
    "UserCodeError",
    "Villager",
    "Vitals",
    "Wander",
    "Why",
    "WhyNot",
    "WittingError",
    "World",
    "accuracy",
    "act",
    "array_env",
    "audit",
    "believers",
    "describe_object",
    "export_creature",
    "generate_map",
    "gym_env",
    "is_true",
    "load_creature",
    "load_genome",
    "load_scenario",
    "load_space",
    "map_faults",
    "parallel_env",
    "rumour_tree",
    "save_creature",
    "sense",
    "serve",
    "sweep",
    "watch",
    "weigh_actions",
]


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            globals()[name] = getattr(import_module(f"witting.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'witting' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
