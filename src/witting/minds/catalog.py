"""The built-in minds, by keyword."""

from witting.minds.brain import Brain
from witting.minds.forager import Forager
from witting.minds.guard import Guard
from witting.minds.itinerary import Itinerary
from witting.minds.storyteller import Storyteller
from witting.minds.system import Mind
from witting.minds.villager import Villager
from witting.minds.wander import Wander

MINDS: dict[str, type[Mind]] = {
    mind.keyword: mind for mind in (Villager, Wander, Guard, Itinerary, Brain, Forager, Storyteller)
}
