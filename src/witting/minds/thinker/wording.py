"""A situation in short prose, which even a small model can follow."""

from itertools import chain, count

from witting.core.names import Name
from witting.memory.episode import Episode
from witting.memory.propositions import Belief
from witting.minds.situation import Choice, Known
from witting.minds.thinker.text import defused

#: The start of the identifier of a belief about a thing, which that thing's name ends.
OPINION = "opinion."
PHRASES = {
    "none": "carry on",
    "approach": "go to",
    "avoid": "keep away from",
    "inspect": "inspect",
    "consume": "eat",
    "rest": "rest",
    "seek_shelter": "take shelter",
    "explore": "explore",
    "vocalize": "call out",
}
#: How each need feels.
FEELINGS = {
    "hunger": "hungry",
    "thirst": "thirsty",
    "rest": "tired",
    "safety": "afraid",
    "comfort": "uncomfortable",
    "curiosity": "curious",
    "company": "lonely",
}
#: Each major event: with its subject, and without one.
EVENTS = {
    "placed": ("{} has just appeared.", "Something has just appeared."),
    "noticed": ("I have just noticed {}.", "I have just noticed something new."),
    "consumed": ("I have just had some of {}.", "I have just had something."),
    "harmed": ("{} has just hurt me.", "I have just been hurt."),
    "frightened": ("{} has just frightened me.", "I have just had a fright."),
    "spoken_to": ("{} has just spoken.", "Someone has just spoken."),
    "failing": ("I keep failing with {}.", "What I try keeps failing."),
    "avoiding": ("I keep shying away from {}.", "I keep shying away from something."),
    "sheltered": ("I have settled down in {}.", "I have settled down."),
    "torn": ("I am torn about {}.", "I am torn between two needs."),
}
#: The level from which a need is felt, and from which it is felt keenly.
FELT, KEEN = 0.45, 0.7
#: The valence from which a thing is liked or disliked.
FOND = 0.1
_AT_HAND, _NEAR = 1.5, 4


def labels_of(things: list[Known]) -> dict[Name, str]:
    """What each is called, as in ``the apple``. No two are called the same."""
    labels: dict[Name, str] = {}
    for thing in things:
        words = defused(thing.label, 40).replace(";", ",") or "thing"
        first, _, rest = words.partition(" ")
        with_article = bool(rest) and first.lower() in ("a", "an", "the", "some")
        bare = rest if with_article else words
        plain = bare if bare.istitle() and not with_article else f"the {bare}"
        numbered = (f"{plain} {number}" for number in count(len(labels) + 1))
        free = (each for each in chain([plain, f"the other {bare}"], numbered) if each not in labels.values())
        labels[thing.name] = next(free)
    return labels


def phrase(choice: Choice, labels: dict[Name, str]) -> str:
    """A directive in words, as in ``eat the apple``."""
    verb = choice.verb or PHRASES[choice.directive]
    if choice.target is None:
        return verb
    return f"{verb}{' in' * (verb == PHRASES['seek_shelter'])} {labels[choice.target]}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def event_sentence(event: str, label: str | None) -> str:
    return sentence(EVENTS[event][0].format(label)) if label else EVENTS[event][1]


def needs_sentence(needs: dict[str, float]) -> str:
    """The two needs that press most."""
    pressing = sorted((need for need in needs if needs[need] >= FELT), key=lambda need: -needs[need])[:2]
    felt = [f"{'very ' * (needs[need] >= KEEN)}{FEELINGS[need]}" for need in pressing]
    return f"I am {' and '.join(felt) or 'content'}."


def thing_sentences(thing: Known, label: str) -> str:
    where = "beside me" if thing.distance <= _AT_HAND else "nearby" if thing.distance <= _NEAR else "far off"
    said = [f"I see {label} {where}." if thing.sensed else f"I remember {label}."]
    if thing.impressions:
        said.append(f"It {' and '.join(defused(each, 40) for each in thing.impressions[:3])}.")
    if abs(thing.valence) >= FOND:
        said.append(f"It has been {'good' if thing.valence > 0 else 'bad'} for me.")
    return " ".join(said)


def belief_sentence(belief: Belief, own: Name, labels: dict[Name, str]) -> str:
    """Words may be another's, or about something that they do not name, so it says whose and of what."""
    called, author = {str(name): label for name, label in labels.items()}, str(belief.chain[0])
    whose = "my" if author == str(own) else f"{called.get(author, 'someone else')}'s"
    if not belief.identifier.startswith(OPINION):
        return belief.rhetoric if whose == "my" else f"{whose} words: {belief.rhetoric}"
    subject = belief.identifier.removeprefix(OPINION)
    called |= {author: "themself"} | {str(own): "myself" if whose == "my" else "me"}
    return f"{whose} view of {called.get(subject, 'something')}: {belief.rhetoric}"


def episode_sentence(episode: Episode, labels: dict[Name, str]) -> str:
    """In its own words, if it has any."""
    subject = "" if episode.subject is None else f" {labels.get(episode.subject, 'something')}"
    value = episode.value or 0.0
    verdict = f", which was {'good' if value > 0 else 'bad'}" * (abs(value) >= FOND)
    return episode.subjective_overlay or f"{episode.event}{subject}{verdict}."
