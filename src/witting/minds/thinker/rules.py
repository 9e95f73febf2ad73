"""The default that needs no model: a few rules, and stock sentences."""

from witting.core.names import Name
from witting.minds.situation import Choice, Situation
from witting.minds.thinker import wording
from witting.minds.thinker.reply import MOST_CHANGE, Reply

#: How diagnostics and notebooks label it.
RULES = "rule-based (no language model)"

#: For each directive: a few thoughts, and what a watcher would note.
_WORDS = {
    "none": (("Nothing calls for a change.", "I will go on as I am.", "So far, so good."), "carries on"),
    "approach": (("I want to be nearer {}.", "I will go over to {}.", "Over to {}, then."), "makes for {}"),
    "avoid": (("I do not like {}.", "Better to give {} room.", "No closer to {}."), "keeps away from {}"),
    "inspect": (
        ("What is {}?", "I should take a careful look at {}.", "I wonder about {}."),
        "turns to examine {}",
    ),
    "consume": (("I need some of {}.", "{} will do.", "I keep thinking of {}."), "sets its mind on {}"),
    "rest": (("I need to lie still.", "Enough for now.", "A rest would do me good."), "means to rest"),
    "seek_shelter": (
        ("I want to be somewhere safe.", "Cover first.", "I would be better inside."),
        "seeks shelter",
    ),
    "explore": (
        ("There must be more out there.", "What is further on?", "Time to look elsewhere."),
        "sets off to explore",
    ),
    "vocalize": (
        ("Is anyone there?", "I want to be heard.", "I will call, and listen."),
        "means to call out",
    ),
}
#: The events that it dwells on: how far each shifts its feeling about the subject, and what it remembers.
_LESSONS = {
    "harmed": (-MOST_CHANGE, "I must be careful of {}."),
    "frightened": (-MOST_CHANGE / 4, "{} gave me a fright."),
    "failing": (-MOST_CHANGE / 4, "I got nowhere with {}."),
}
#: The valence from which a feeling becomes a belief.
_CONVINCED = 0.2


def think(situation: Situation, turn: int) -> Reply:
    """Take the choice with most appeal. ``turn`` varies the wording."""
    choice = max(situation.choices, key=lambda each: each.appeal, default=Choice("none"))
    involved = {choice.target, *(subject for _, subject in situation.events)}
    things = [thing for thing in situation.things if thing.name in involved]
    labels: dict[Name | None, str] = {thing.name: wording.labels_of([thing])[thing.name] for thing in things}
    label, (thoughts, deed) = labels.get(choice.target, "it"), _WORDS[choice.directive]
    lessons = [
        (each, *_LESSONS[kind]) for kind, each in situation.events if kind in _LESSONS and each in labels
    ]
    need = max(situation.needs, key=lambda each: situation.needs[each], default="")
    level = situation.needs.get(need, 0.0)
    mood = wording.FEELINGS[need] if level >= wording.FELT else "at ease"
    felt = [wording.needs_sentence(situation.needs)] if situation.needs else []
    happened = [wording.event_sentence(kind, labels.get(each)) for kind, each in situation.events[:1]]
    return Reply(
        directive=choice.directive,
        target=choice.target,
        strength=0.5 + choice.appeal / 2,
        thought=wording.sentence(thoughts[turn % len(thoughts)].format(label)),
        interpretation=" ".join([*happened, *felt]),
        priorities={need: 1.25} if level >= wording.KEEN else {},
        memory=wording.sentence(lessons[0][2].format(labels[lessons[0][0]])) if lessons else "",
        objects={subject: change for subject, change, _ in reversed(lessons) if subject is not None},
        beliefs={
            thing.name: wording.sentence(
                f"{labels[thing.name]} is {'good' if thing.valence > 0 else 'bad'} for me."
            )
            for thing in things
            if abs(thing.valence) >= _CONVINCED
        },
        note=f"{f'Seeming {mood}, it' if felt else 'It'} {deed.format(label)}.",
    )
