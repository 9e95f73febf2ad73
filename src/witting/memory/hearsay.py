"""Weighing reports against what their listeners believe.

A report that agrees adds its witnesses, each of whom counts once. Of two that conflict, the more confident
stands, and the later observation counts double. The loser is kept as the rival.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from witting.core.clock import NEVER
from witting.core.compile import Array, inline, kernel, steady, wide
from witting.core.maths import exp, log
from witting.core.predicates import LOCATION, NUMBER
from witting.memory.ledger import FACT, Ledger, Scratch
from witting.memory.recall import recall
from witting.memory.sparing import Cares
from witting.memory.speech import BELIEVED, CONFIRMED, DOUBTED, IGNORED, KNOWN
from witting.memory.stories import FACTION, MOST_HOPS, MOST_WITNESSES, OBSERVED, STORY, TOLD, copy_claim
from witting.memory.writing import note

#: The most rows of stories that one report adds.
ROWS_EACH = 2 * MOST_WITNESSES
_DOUBLE = math.log(2)
_FAINTEST = 1e-30


class Scales(NamedTuple):
    """Working space: one ``FACT``, and three stories, each with a spare row."""

    fact: Array
    report: Array
    held: Array
    rival: Array


def new_scales() -> Scales:
    return Scales(np.zeros(1, FACT), *(np.zeros(MOST_WITNESSES + 1, STORY) for _ in range(3)))


@steady
@kernel
def weigh(
    ledger: Ledger,
    cares: Cares,
    speech: Array,
    receipts: Array,
    tolerances: Array,
    now: int,
    scales: Scales,
    scratch: Scratch,
    first: int,
    free: int,
) -> tuple[int, int]:
    """Take in ``receipts[first:]`` one after another, and give each its verdict.

    New stories go from row ``free`` on. Returns the first receipt that had no room, and the next free row.
    """
    stories, fact, held, rival = ledger.stories, scales.fact[0], scales.held, scales.rival
    for index in range(first, len(receipts)):
        if free + ROWS_EACH > len(stories):
            return index, free
        receipt, report = receipts[index], scales.report
        said, who = speech[receipt.speech], wide(receipt.listener)
        receipt.verdict = IGNORED
        if receipt.credit == 0 or ledger.keepers[who].capacity == 0:
            continue
        placed, tolerance = said.predicate == LOCATION, tolerances[said.predicate]
        rate = ledger.rates[ledger.keepers[who].profile, said.predicate]
        holds = recall(ledger, who, wide(said.subject), 1 << wide(said.predicate), now, scales.fact) > 0
        if said.observed == NEVER and holds and fact.spot != said.spot:
            continue
        _unfold(stories, wide(said.story), wide(said.keeper), report)
        _open_with(report[0], said)
        if said.observed == NEVER:
            report[0].observed = fact.observed if holds else said.gone
        receipt.verdict = KNOWN
        if not _pass_on(report, said, receipt, holds, rate, now):
            continue

        verdict, winner, loser = BELIEVED, report, 0
        if holds:
            _unfold(stories, wide(fact.story), wide(fact.keeper), held)
            fact.gone = fact.gone if placed else NEVER
            held[0].checked |= fact.gone != held[0].gone
            copy_claim(fact, held[0])
            current = placed or now - fact.observed <= ledger.keepers[who].refresh
            watching, loser = fact.in_view and current and held[0].provenance == OBSERVED, wide(held[0].rival)
            if fact.keeper != who:
                for account in range(held[0].count):
                    held[account].provenance = FACTION
            if _agree(held[0], report[0], placed, tolerance):
                if watching or not _merge(held, report, rate):
                    continue
                verdict, winner = CONFIRMED, held
            else:
                if loser and _agree(stories[loser], report[0], placed, tolerance):
                    _unfold(stories, loser, who, rival)
                    if not _merge(rival, report, rate):
                        receipt.verdict = DOUBTED
                        continue
                    winner = report = rival
                if watching or not _prevails(report, held, placed, rate):
                    verdict, winner = DOUBTED, held
                elif placed and report[0].spot == held[0].spot:
                    report[0].observed = max(report[0].observed, held[0].observed)
                loser = free
                free = _commit(report if verdict == DOUBTED else held, 0, stories, free)
            winner[0].guise = winner[0].guise or fact.guise
        copy_claim(winner[0], fact)
        fact.keeper, fact.subject, fact.predicate, fact.story = who, said.subject, said.predicate, free
        free = _commit(winner, loser, stories, free)
        receipt.verdict = verdict if note(ledger, cares, scales.fact, now, scratch) else IGNORED
    return len(receipts), free


@inline
def _unfold(stories: Array, story: int, keeper: int, accounts: Array) -> None:
    """Copy a story out, with its origins named."""
    for index in range(stories[story].count):
        accounts[index] = stories[story + index]
        if accounts[index].origin < 0:
            accounts[index].origin = keeper


@inline
def _open_with(lead: Any, said: Any) -> None:
    """One who found a spot empty is the witness to that, whoever sent it there."""
    if said.gone != NEVER and (lead.checked or said.gone != lead.gone):
        lead.origin, lead.weight, lead.hops, lead.count, lead.lie = said.speaker, 1.0, 0, 1, False
    lead.observed = said.observed


@inline
def _pass_on(report: Array, said: Any, receipt: Any, holds: bool, rate: float, now: int) -> bool:
    """Add this telling to each account, and return whether any is left.

    A listener does not take its own word back, unless that was honest and it has forgotten.
    """
    count = 0
    for index in range(report[0].count):
        account = report[index]
        account.lie |= said.lie
        if account.origin == receipt.listener and (holds or account.lie):
            continue
        observed = account.observed
        copy_claim(said, account)
        if account.hops < MOST_HOPS:
            account.parent = said.story + index if account.hops else 0
            account.hops += 1
        account.observed, account.learned, account.provenance, account.checked = observed, now, TOLD, False
        account.teller, account.listener = said.speaker, receipt.listener
        account.at, account.at_x = receipt.at, receipt.at_x
        account.at_y, account.at_z = receipt.at_y, receipt.at_z
        account.weight = max(account.weight * receipt.credit, _FAINTEST)
        report[count] = account
        count += 1
    if count:
        _settle(report, count, rate)
    return count > 0


@inline
def _agree(one: Any, other: Any, placed: bool, tolerance: float) -> bool:
    if placed:
        return bool(one.spot == other.spot and (one.gone == NEVER) == (other.gone == NEVER))
    return same_value(one, other.value, other.form, tolerance)


@inline
def same_value(claim: Any, value: float, form: int, tolerance: float) -> bool:
    """Whether a claim has this value, or a number that does not count as changed from it."""
    change = abs(claim.value - value)
    return bool(claim.form == form and (change == 0 or (form == NUMBER and change < tolerance * (1 - 1e-9))))


@inline
def _date(account: Any) -> int:
    return max(account.observed, account.gone)  # type: ignore[no-any-return]


@kernel
def _worth(account: Any, at: int, rate: float) -> float:
    """An account's confidence at a given time."""
    return account.weight * exp(min((account.observed - at) * rate, 700.0))  # type: ignore[no-any-return]


@kernel
def _merge(accounts: Array, others: Array, rate: float) -> bool:
    """Add the accounts of an agreeing story, and return whether any was new.

    A witness's account gives way only to a later one of its own, or when there are too many to the later
    one of another. So an echo, which is never later, changes nothing.
    """
    count, changed = wide(accounts[0].count), False
    for index in range(others[0].count):
        new, at, oldest = others[index], count, 0
        for held in range(count):
            if accounts[held].origin == new.origin:
                at = held
            if _date(accounts[held]) < _date(accounts[oldest]):
                oldest = held
        at = oldest if at == MOST_WITNESSES else at
        old = accounts[at]
        if at == count or (_date(new) > _date(old) and new.weight >= _worth(old, new.observed, rate)):
            accounts[at], count, changed = new, max(count, at + 1), True
    if changed:
        _settle(accounts, count, rate)
    return changed


@kernel
def _settle(accounts: Array, count: int, rate: float) -> None:
    """Put the most confident account first, with the chance that any of them is right as its strength."""
    for index in range(1, count):
        if _worth(accounts[index], accounts[0].observed, rate) > accounts[0].weight:
            accounts[MOST_WITNESSES] = accounts[0]
            accounts[0] = accounts[index]
            accounts[index] = accounts[MOST_WITNESSES]
    lead = accounts[0]
    lead.strength, lead.count = lead.weight, count
    for index in range(1, count):
        lead.strength += (1 - lead.strength) * _worth(accounts[index], lead.observed, rate)
        lead.gone = max(lead.gone, accounts[index].gone)
    lead.doubt = 0.0 - log(lead.strength)


@inline
def _prevails(report: Array, held: Array, placed: bool, rate: float) -> bool:
    """The conflict rule. About one spot, finding it empty counts as an observation."""
    here = placed and report[0].spot == held[0].spot
    later = _latest(report, here) - _latest(held, here)
    newer = _date(report[0]) - _date(held[0]) if here else report[0].observed - held[0].observed
    doubt = 0.0 if here and held[0].checked else held[0].doubt
    return bool(newer * rate + _DOUBLE * ((later > 0) - (later < 0)) > report[0].doubt - doubt)


@inline
def _latest(accounts: Array, here: bool) -> int:
    latest = NEVER
    for index in range(accounts[0].count):
        latest = max(latest, _date(accounts[index]) if here else accounts[index].observed)
    return latest


@inline
def _commit(accounts: Array, rival: int, stories: Array, free: int) -> int:
    """Add a story, and return the next free row."""
    for index in range(accounts[0].count):
        stories[free + index] = accounts[index]
        stories[free + index].rival = 0 if index else rival
    return free + accounts[0].count  # type: ignore[no-any-return]
