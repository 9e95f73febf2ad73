import pytest

import witting as w

VERBS = ["eat", "push", "rest"]


@pytest.fixture
def genes():
    """A genome with no chemistry."""

    def make(instincts=None, **more):
        sections = {
            "categories": ["food", "toy", "dispenser"],
            "verbs": VERBS,
            "drives": ["hunger", "boredom", "pain"],
        }
        return w.Genome(**sections | {"instincts": {"adult": instincts or {}}} | more)

    return make


@pytest.fixture
def pen(genes):
    """A world of one long room, with pip at x = 20. It neither speaks nor grows curious."""

    def make(learnt, body, seed=0, genome=None, dt=0.2, **settings):
        rooms = w.Rooms()
        rooms.add("pen", width=40)
        world = w.World(rooms, seed=seed, dt=dt)
        settings = {"speak_every": None, "curiosity": 0} | settings
        world.add(
            "pip",
            at=("pen", 20),
            mind=w.Brain(genome=genome or genes(), learnt=learnt, **settings),
            body=body,
        )
        return world

    return make
