"""A description cut into phrases, each with the part that it plays and the words that it denies."""

import re
import unicodedata
from dataclasses import dataclass, field

from witting.scenario.describing.lexicon import Kind, Quality, kind_of, qualities_of

#: The parts that a phrase plays: it names the thing, or what that consists of, has with it or is made of;
#: it says something of the thing; or it is about something else, such as what the thing resembles.
NAME, OF, WITH, MATERIAL, REMARK, ASIDE = "name", "of", "with", "material", "remark", "aside"
_OPENERS = {
    NAME: "actually,really a,really an,in fact,turns out to be,is a,is an,is just,is only,but a,but an",
    OF: "of,full of,filled with,stuffed with,brimming with,packed with,loaded with,containing,contains,"
    "laden with,heavy with,bearing",
    WITH: "with,has,have,having,holding,holds,carrying,carries,covered in,covered with,coated in,soaked in,"
    "dipped in,hiding a,concealing,plus,gives,give,giving,gives off,give off,giving off,emits,emit,emitting,"
    "radiates,radiating,casts,cast,casting,sheds,provides,provide,offers,offer,offering,produces,produce,"
    "dispenses,breathes,spits,spitting,shoots,spews,spewing,leaks,leaking,oozes,oozing,drips,grows",
    MATERIAL: "made of,made from,made out of,made entirely of,carved from,carved out of,carved of,built of,"
    "built from,sculpted from,cast in,moulded from,molded from",
    REMARK: "that,which,who,whose,it,they,is,are,was,were,but,yet,though,although,however,while,when,if,so,"
    "because,now,to,you,can,will,does,do,where,as,gone,feels,stays,keeps,makes,make,making",
    ASIDE: "like,look like,looks like,looking like,shaped like,shape of,form of,resembling,resembles,"
    "disguised as,"
    "dressed as,pretending to be,posing as,mistaken for,painted with,printed with,decorated with,depicting,"
    "showing,smells of,smelling of,size of,colour of,color of,than,instead of,rather than,in,on,at,by,near,"
    "beside,next to,under,beneath,behind,above,over,inside,into,from,for,about,against,among,around,through,"
    "eats,drinks,hunts,chases,guards,guarding,likes,loves,fears,afraid of,scared of,needs,wants",
}
_ROLES = {words: role for role, listed in _OPENERS.items() for words in listed.split(",")}
#: Each turns round the sense of the rest of its clause. The second kind also opens a phrase.
_DENIALS = {
    "not",
    "no",
    "never",
    "neither",
    "non",
    "hardly",
    "barely",
    "scarcely",
    "nothing",
    "none",
    "nobody",
}
_DENIALS |= {
    "stopped",
    "stops",
    "stop",
    "ceased",
    "ceases",
    "unable",
    "impossible",
    "refuses",
    "fails",
    "zero",
}
_DENIALS |= {"no longer", "used to", "once", "formerly", "former", "far from", "anything but", "no one"}
_LACKS = {"without", "lacking", "lacks", "missing", "out of", "free of", "free from", "devoid of", "lost its"}
_LACKS |= {"stripped of", "drained of", "empty of", "minus", "lost all", "has lost"}
#: After one of these, what follows "to" cannot be done.
_HINDRANCES = {"too", "unsafe", "unfit", "dangerous", "harmful"}
#: These end a clause, and so a denial.
_BREAKS = {",", "and", "but", "yet", "though", "although", "however", "that", "which", "who", "now", "just"}
_BREAKS |= {"but a", "but an", "because", "so", "it", "only"}
#: These undo the word before them, and these leave it out.
_UNDOING, _PASSING = {"free", "less", "proof", "resistant", "repellent"}, {"shaped", "sized", "themed"}
_PASSING |= {"coloured", "colored", "scented", "flavoured", "flavored", "patterned", "looking", "print"}
#: In "with its sting removed", these undo the word before them too.
_REMOVALS = {"removed", "missing", "pulled", "taken out", "cut off", "torn off", "run out", "ran out"}
_REMOVALS |= {"turned off", "switched off", "turned down", "taken away", "taken off"}
_IDLE = {
    "a",
    "an",
    "the",
    "some",
    "any",
    "my",
    "your",
    "his",
    "her",
    "its",
    "their",
    "our",
    "this",
    "or",
    "nor",
}
_IDLE |= {
    "not only",
    "not just",
    "all",
    "at all",
    "be",
    "been",
    "being",
    "s",
    "up",
    "off",
    "out",
    "more",
    "left",
}
_GRAMMAR = {*_ROLES, *_DENIALS, *_LACKS, *_BREAKS, *_REMOVALS, *_IDLE, *_UNDOING, *_PASSING, *_HINDRANCES}
_LONGEST_PHRASE = 4


@dataclass
class Word:
    """A word or a set phrase. It may be both a thing and a quality, as "stone" is."""

    text: str
    kind: Kind | None
    qualities: tuple[Quality, ...]
    denied: bool = False
    #: Whether it can only describe, as "sugar" does in "sugar-free".
    bound: bool = False


@dataclass
class Phrase:
    role: str
    words: list[Word] = field(default_factory=list)


def phrases_of(text: str) -> list[Phrase]:
    phrases, denying, hindered = [Phrase(NAME)], False, False
    for term in _terms(text):
        words = phrases[-1].words
        if term in _BREAKS:
            denying = hindered = False
        if hindered and (term == "to" or term.startswith(("to ", "for"))):
            denying, hindered = True, False
        hindered |= term in _HINDRANCES
        if term in _UNDOING | _PASSING and words:
            words[-1].denied = words[-1].bound = True
            del words[len(words) - (term in _PASSING) :]
        elif term in _REMOVALS and words and phrases[-1].role == WITH:
            words[-1].denied = True
        elif term in _DENIALS:
            denying = not denying
        elif term in _LACKS:
            denying = not denying
            phrases.append(Phrase(WITH))
        elif term in _ROLES:
            aside = phrases[-1].role == ASIDE and term == "of"
            phrases.append(Phrase(ASIDE if aside else _ROLES[term]))
        elif term in (",", "and"):
            # Between two qualities, as in "hot, sweet tea", the phrase goes on.
            if phrases[-1].role != NAME or (words and not words[-1].qualities):
                goes_on = term == "and" and phrases[-1].role in (NAME, OF, WITH)
                phrases.append(Phrase(WITH if goes_on else REMARK))
        elif term not in _GRAMMAR or qualities_of(term) or term == "unsafe":
            words.append(_word(term, denying))
            # In "a non-toxic apple", the apple is not denied.
            denying &= phrases[-1].role != NAME or not any(q.gives or q.takes for q in words[-1].qualities)
        denying |= term == "nor"
    return [phrase for phrase in phrases if phrase.words]


def _terms(text: str) -> list[str]:
    """Words in lower case with no accents, joined where they make a known phrase."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = re.sub(r"\b(?:can'?t|cannot|won'?t|(?:is|are|was|does|do|did|has)nt)\b|n't\b", " is not", plain)
    plain = re.sub(r"\b(?:non|never|not)-(?:so-)?", "non", plain)
    plain = re.sub(r"-like\b", " shaped", re.sub(r"[\u0300-\u036f]", "", plain))
    plain = re.sub(r"[.;:!?()\u2013\u2014]| - ", ",", plain.replace("&", " and "))
    words, terms = re.findall(r"[^\W\d_]+|,", plain), []
    while words:
        lengths = range(min(_LONGEST_PHRASE, len(words)), 1, -1)
        length = next((each for each in lengths if _is_known(" ".join(words[:each]))), 1)
        terms.append(" ".join(words[:length]))
        del words[:length]
    return terms


def _is_known(term: str) -> bool:
    return bool(term in _GRAMMAR or kind_of(term) or qualities_of(term))


def _word(term: str, denied: bool) -> Word:
    """An unknown word may be a known one turned round, as "inedible" and "heatless" are, or a compound."""
    if kind_of(term) or qualities_of(term):
        return Word(term, kind_of(term), qualities_of(term), denied)
    if (stem := re.sub(r"^(?:un|non|in|im)|(?:less|free|proof)$", "", term, count=1)) != term:
        kind = kind_of(stem) if term.startswith((stem, "non")) else None
        if kind or qualities_of(stem):
            return Word(term, kind, qualities_of(stem), not denied, bound=True)
        if term.startswith(("un", "non")) or term.endswith("less"):
            return Word(term, None, (Quality(),), denied)
    for cut in range(3, len(term) - 3):
        if _is_known(term[:cut]) and (kind := kind_of(term[cut:])):
            return Word(term, kind, (), denied)
    return Word(term, None, (), denied)
