"""Small worlds and models that the Thinker's tests share."""

import witting as w

WHOLE = {
    "directive": "go to the apple",
    "strength": 1,
    "lifetime": 20,
    "thought": "It looks good.",
    "interpretation": "Food is near.",
    "priorities": [{"need": "hunger", "factor": 1.25}],
    "memory": "I saw an apple.",
    "objects": [{"thing": "the apple", "change": 0.1}],
    "beliefs": [{"thing": "the apple", "belief": "Apples are sweet."}],
    "note": "It is drawn to fruit.",
}


def idle(me):
    return None


def yard(model=None, seed=0, mind=idle, wait=True, dt=0.5, **habits):
    """Ann sees an apple. A wall hides the gem."""
    world = w.World(w.Grid.from_text("\n".join(["............#..."] * 9)), seed=seed, dt=dt, threads=1)
    world.add("apple", at=(9, 4), food_value=50)
    world.add("gem", at=(14, 4))
    thinker = w.Thinker(model=model, **habits)
    body = {"hunger": 0.3, "health": 1, "fear": 0}
    world.add(
        "ann", at=(2, 4), senses=[w.Sight(range=12), w.Hearing()], mind=mind, body=body, thinker=thinker
    )
    world.use_model(wait=wait)
    return world


class Scripted:
    """A model that keeps its prompts, and always gives one reply."""

    def __init__(self, reply=None):
        self.reply, self.prompts = {"directive": "none"} if reply is None else reply, []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        if isinstance(self.reply, BaseException):
            raise self.reply
        return self.reply

    @property
    def questions(self):
        return [prompt.messages[-1]["content"] for prompt in self.prompts]


def settle(world):
    """Let the calls that are under way end, without stepping."""
    for call in list(world._engine.thinking.switchboard.under_way.values()):
        call.join(10)
