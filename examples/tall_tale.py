"""A maid glimpses a thief. By morning the groom has it as a tale, which is traced back to the glimpse."""

import witting as w

TALLER = w.Rule(
    rule_id="Taller",
    trigger_motifs=["stranger"],
    emotional_state_shift=["dread", "wonder"],
    mutation={"subjective_overlay": "Replace('A man', 'A tall man')", "valence": "override('wonder')"},
)
GHOSTLY = w.Rule(
    rule_id="Ghostly",
    trigger_motifs=["stranger"],
    required_beliefs=["House.Faith.Ghosts"],
    mutation={"subjective_overlay": "Replace('through the door', 'through the wall')"},
)
WATCHFUL = {
    "name": "lying awake",
    "when": {"sees": {"tag": "intruder"}},
    "feel": "dread",
    "remember": {
        "event": "glimpse",
        "subjective_overlay": "A man went through the door.",
        "motif": "stranger",
    },
}

house = w.Places()
for room in ("landing", "kitchen", "stable"):
    house.add(room)
world = w.World(house, dt="1min")
world.set_culture(
    w.Culture(
        beliefs={"House.Faith.Ghosts": {"rhetoric": "The old master walks.", "motifs": "stranger"}},
        rules=[TALLER],
        retellings=[GHOSTLY],
    )
)
senses = [w.Sight(), w.Hearing()]
world.add("maid", at="landing", mind=w.Storyteller(), psyche=w.Psyche(triggers=[WATCHFUL]))
world.add(
    "cook",
    at="kitchen",
    senses=senses,
    psyche={"beliefs": "House.Faith.Ghosts"},
    gossip={"topics": ["belief"]},
)
groom = world.add("groom", at="stable", senses=senses, psyche=True)

world.add("thief", at="landing", tags=["intruder"])
world.run("2min")
world.remove("thief")
world.run("6h")

world.set("maid", at="kitchen", emotion="wonder")
world.run("5min")
world.place("cook", "stable")
world.run("5min")
print(groom.why_believes("maid.Tale.glimpse.thief"))
