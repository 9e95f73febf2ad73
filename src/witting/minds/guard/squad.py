"""A squad's messages: sightings, claims, and what a thorough search has cleared. Each takes one step."""

import math
from typing import Any

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, wide
from witting.core.predicates import LOCATION
from witting.memory.ledger import FACT, Ledger
from witting.memory.recall import recall
from witting.memory.speech import NO_SPEECH, NOBODY, RECEIPT, relate, stand_at
from witting.minds.guard import records as r
from witting.minds.guard.chances import clear
from witting.minds.guard.records import Guards, apart, search_of
from witting.minds.knowledge import Knowledge
from witting.space.ground import Ground, node_at

_PAIR = np.dtype([("sender", "i4"), ("receiver", "i4")])


def send(knowledge: Knowledge, guards: Guards, senders: Array) -> Array:
    """Have each say where it takes its target to be: aloud, or in the ``SPEECH`` returned for the radio."""
    speech, said = np.full(len(senders), NO_SPEECH), np.zeros(len(senders), np.bool_)
    _compose(
        guards, senders, knowledge.facts.ledger, knowledge.common.clock.now, np.zeros(2, FACT), speech, said
    )
    radio = guards.rules["radio"][senders]
    if (aloud := said & ~radio).any():
        knowledge.facts.air.append(speech.compress(aloud))
    return speech.compress(said & radio)


@kernel
def _compose(
    guards: Guards, senders: Array, ledger: Ledger, now: int, found: Array, speech: Array, said: Array
) -> None:
    """A claim by voice rides on a report, which shows who is in earshot. The radio relays nothing."""
    for i in range(len(senders)):
        who, words = wide(senders[i]), speech[i]
        note, radio = guards.notes[who], guards.rules[who].radio
        subject = wide(note.subject if note.subject >= 0 else note.sought)
        if recall(ledger, who, subject, 1 << LOCATION, now, found):
            relate(found[0], words)
            words.speaker, words.to = who, NOBODY
            stand_at(words, note)
            first_hand = words.story == 0 and words.keeper == who
            said[i] = not radio or (first_hand and note.posted & r.SIGHTING != 0)


def deliver(
    knowledge: Knowledge,
    guards: Guards,
    ids: Array,
    senders: Array,
    speech: Array,
    ground: Ground,
    marks: Array,
) -> None:
    """Bring the last step's messages to those of ``ids`` whom they reach."""
    pairs = _pairs(knowledge, guards, ids, senders)
    receipts, report_of = np.zeros(len(pairs), RECEIPT), np.full(len(guards.notes), -1, np.int32)
    report_of[speech["speaker"]] = np.arange(len(speech))
    if count := _hand_over(guards, senders, pairs, report_of, ground, marks, receipts):
        knowledge.facts.take_in(speech, receipts[:count])


def pending(knowledge: Knowledge, guards: Guards, who: int, senders: Array, speech: Array) -> list[Any]:
    """What ``deliver`` would bring to one guard, as plain values."""
    names, messages = knowledge.common.names.of, []
    for sender in _pairs(knowledge, guards, np.array([who], np.uint32), senders)["sender"].tolist():
        note, start = guards.notes[sender], guards.point_heads[sender]["start"]
        rows = slice(start, start + note["points"] * bool(note["posted"] & r.CLAIMING))
        claim = (
            note["claim"][["x", "y", "z", "made", "until"]].item() if note["posted"] & r.CLAIMING else None
        )
        cleared = guards.points["spot"][rows][guards.beliefs["untold"][rows]].tolist()
        said = speech[speech["speaker"] == sender][["subject", "x", "y", "z", "observed"]].tolist()
        messages.append((names[sender], claim, cleared, [(names[subject], *rest) for subject, *rest in said]))
    return messages


def _pairs(knowledge: Knowledge, guards: Guards, ids: Array, senders: Array) -> Array:
    pairs, heard, now = np.zeros(4 * len(ids), _PAIR), knowledge.sensed.heard, knowledge.common.clock.now
    senders = senders[np.argsort(guards.selves["squad"][senders], kind="stable")]
    while (count := _reach(guards, ids, senders, heard, now, pairs)) > len(pairs):
        pairs = np.zeros(count, _PAIR)
    return pairs[:count]


@kernel
def _reach(guards: Guards, ids: Array, senders: Array, heard: Array, now: int, pairs: Array) -> int:
    """List who gets whose message, ``senders`` being in order of squad. All count, fitted or not."""
    count, first = 0, 0
    for who in ids:
        squad, low, high = guards.selves[who].squad, 0, len(senders)
        while first < len(heard) and heard[first].listener < who:
            first += 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if guards.selves[senders[middle]].squad < squad else (low, middle)
        for sender in senders[low:]:
            if not squad or guards.selves[sender].squad != squad:
                break
            reached, sound = guards.rules[sender].radio and sender != who, first
            while not reached and sound < len(heard) and heard[sound].listener == who:
                reached, sound = heard[sound].speaker == sender and heard[sound].time == now, sound + 1
            if reached and count < len(pairs):
                pairs[count].sender, pairs[count].receiver = sender, who
            count += reached
    return count


@kernel
def _hand_over(
    guards: Guards,
    senders: Array,
    pairs: Array,
    report_of: Array,
    ground: Ground,
    marks: Array,
    receipts: Array,
) -> int:
    """Pass on claims and cleared patches, and write a receipt for each report. Returns how many."""
    count = 0
    for pair in pairs:
        theirs, own = search_of(guards, wide(pair.sender)), search_of(guards, wide(pair.receiver))
        if theirs.note.posted & r.CLAIMING:
            _note_claim(own.note, own.claims, theirs.note.claim)
            mapping = own.rule.policy == theirs.rule.policy == r.THOROUGH and own.sight.watched > 0
            if mapping and own.note.subject == theirs.note.subject:
                _take_cleared(own, theirs, ground, marks)
        if report_of[pair.sender] >= 0:
            receipt = receipts[count]
            receipt.listener, receipt.speech, receipt.credit = pair.receiver, report_of[pair.sender], 1.0
            stand_at(receipt, own.own)
            count += 1
    for who in senders:
        sender = search_of(guards, wide(who))
        for belief in sender.beliefs[: sender.note.points if sender.note.posted & r.CLAIMING else 0]:
            belief.untold = False
        sender.note.posted = 0
    return count


@inline
def _note_claim(note: Any, claims: Array, claim: Any) -> None:
    """It replaces its owner's last, or else one that has lapsed, or else one farther from the anchor."""
    row, farthest = -1, apart(claim, note.anchor)
    for n in range(len(claims)):
        if claims[n].owner == claim.owner and claims[n].until:
            row = n
            break
        away = apart(claims[n], note.anchor) if claims[n].until > note.decided_at > NEVER else math.inf
        if away > farthest:
            row, farthest = n, away
    if row >= 0:
        kept = claims[row]
        kept.x, kept.y, kept.z = claim.x, claim.y, claim.z
        kept.made, kept.until, kept.owner = claim.made, claim.until, claim.owner


@inline
def _take_cleared(own: r.Search, theirs: r.Search, ground: Ground, marks: Array) -> None:
    for n in range(own.note.points):
        marks[node_at(ground, wide(own.points[n].spot))] = n
    for n in range(theirs.note.points):
        spot = wide(theirs.points[n].spot)
        mine = marks[node_at(ground, spot)]
        if theirs.beliefs[n].untold and mine < own.note.points and own.points[mine].spot == spot:
            clear(own.beliefs[mine])
