"""The top-level keys of a scenario, and help for the keys that no group of settings describes."""

import inspect

from witting.world.world import World

USUAL_TICKS = 600
#: How a world is run is the caller's choice; every other keyword of ``World`` may be in a file.
WORLD_KEYS = [
    key
    for key, parameter in inspect.signature(World).parameters.items()
    if key not in ("space", "threads", "plugins") and parameter.kind is not parameter.VAR_KEYWORD
]
#: The other keys whose values a form lists one by one.
FORM_KEYS = ["description", "space", "ticks", "predicates", "channels", "types", "cast", "factions", "script"]
OWN_KEYS = [*FORM_KEYS, "extends", "features", "culture", "saga", "game", "expect", "learning"]

HELP = {
    "description": "A line or two on what the scenario shows.",
    "extends": "A scenario to start from: a bundled name, or a path from this file.",
    "ticks": "How many steps a run takes.",
    "seed": "The same seed gives the same run.",
    "dt": "The length of a step, in seconds or as text such as 1min.",
    "move": "If false, only a host moves and turns the characters.",
    "history": "How many past intents each character keeps, for why. With 0, none.",
    "space": "The map: its file's path, or one of file, text, places, rooms and generate.",
    "generate": "A map made from the seed, with named sites for the cast.",
    "file": "A map file, by its path from this file.",
    "text": "A drawn map: # is a wall, . floor and + a shut door.",
    "walls": "The layers of a Tiled or LDtk map that hold its walls.",
    "level": "The level of an LDtk project, by name or by number from 0.",
    "cost": "Rows of numbers that multiply the length of a step into each cell.",
    "doors": "The positions of further doors; among rooms, the pairs that they are between.",
    "thin_walls": "Pairs of cells with a wall between them.",
    "ways": "With 4, there are no diagonal steps.",
    "cell_size": "The width of a cell in the units of positions. With 1, whole numbers are cell centres.",
    "scale": "The metres in one unit of a mesh.",
    "up": "The mesh's upward axis.",
    "agent_radius": "How far walkers keep from walls.",
    "agent_height": "The headroom that walkers need.",
    "climb": "The highest step that walkers can take.",
    "slope": "The steepest floor that they can walk on.",
    "places": "Named places.",
    "rooms": "Named rooms, side by side on decks.",
    "deck": "The deck that it is on, counting upwards.",
    "left": "Where its left wall is. By default, at the right end of its deck.",
    "lifts": "Lifts, by name.",
    "stops": "The rooms that it serves. It starts at the first.",
    "ride_time": "Its seconds for one deck.",
    "smell": "The share of a smell that passes, from 0 to 1.",
    "responses": "What happens when each verb is done to it.",
    "links": "What joins the places.",
    "between": "The two places that it joins.",
    "light": "The share of light that passes, from 0 to 1.",
    "length": "The distance to walk.",
    "position": "Where it is drawn, as [x, y].",
    "temperature": "In degrees Celsius.",
    "ambient": "The temperature that it settles to, in degrees Celsius.",
    "predicates": "Attributes of your own, which things can have and characters can know.",
    "channels": "Smells of your own, and how each travels.",
    "by": "The way that it travels.",
    "emissions": "How strongly it gives off each channel, such as food_smell.",
    "types": "Keys that members of the cast share.",
    "cast": "The characters and things, by name.",
    "factions": "The facts that all the members of each faction hold.",
    "psyche": "Its emotion, temperament, beliefs and triggers.",
    "emotion": "An emotion that it is held to, whatever happens.",
    "script": "What is made to happen: each entry has a time and one action.",
    "time": "When, in seconds or as text such as 1h 30min.",
    "expect": "What witting check runs the scenario to test.",
    "type": "An entry of types to start from.",
    "count": "Makes a crowd of this many, each named with a number from 0.",
    "knows": "Facts held from the start, as {subject: {predicate: value}}.",
    "at": "A position [x, y], a point of the map, a place, a thing to be inside, or random.",
    "facing": "In degrees: 0 is +x, and 90 is +y.",
    "speed": "How far it walks in a second.",
    "turn_rate": "How many degrees it turns in a second.",
    "eye_height": "How far above its feet it sees from.",
    "salience": "From 0 to 9. A full memory admits the more salient first.",
    "awake": "If false, it senses and decides nothing.",
    "tags": "What it is.",
    "appears": "The tags that others see, if not its own.",
    "faction": "The faction whose facts it shares.",
    "squad": "The squad that it reports to.",
    "senses": "Names of senses, or names with their settings. With false, a type's sense is left out.",
    "mind": "The name of a mind, or one name with its settings.",
    "gossip": "How it passes on news, and takes it.",
    "thinker": "Slow thought that advises its mind: by rules, or by the model that --model-url names.",
    "body": "Named levels from 0 to 1, such as hunger.",
    "loudness": "At 1, a sound carries as far as a listener's hearing range.",
}
