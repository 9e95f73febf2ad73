"""A forager's last decision in plain words, for ``why``."""

from typing import TYPE_CHECKING

from witting.core.clock import NEVER
from witting.core.names import KIND
from witting.minds.forager.status import ForagerStatus, Motive, Reader
from witting.minds.history import Deliberation, Weighed
from witting.minds.me import Knower

if TYPE_CHECKING:
    from witting.minds.forager.system import ForagerMinds

_MOST_MOTIVES, _MOST_APPRAISALS = 5, 4


def deliberation(minds: "ForagerMinds", who: int) -> Deliberation | None:
    """The options are the nine primitives. The facts are those about what its best motives concern."""
    reader, me = Reader(minds, who), Knower(minds.knowledge, who)
    if reader.notes["decided_at"] == NEVER:
        return None
    status, facts = reader.status(), []
    subjects = {motive.action: motive.subject for motive in reversed(status.motives) if not motive.veto}
    options = [Weighed(action, score, subjects.get(action)) for action, score in status.utilities.items()]
    for subject in dict.fromkeys(
        each.subject for each in status.motives[:_MOST_MOTIVES] if each.subject is not None
    ):
        kind = KIND + reader.called(minds.knowledge.common.names.find(subject))
        facts += [fact for fact in me.facts(subject) if fact.predicate != "looks_like"] + me.facts(kind)
    return Deliberation(
        int(reader.notes["decided_at"]), options, status.action, facts, remarks=_remarks(status)
    )


def _remarks(status: ForagerStatus) -> list[str]:
    ranked = sorted(status.utilities.items(), key=lambda each: -each[1])
    rivals = ", ".join(
        f"{action} at {score:.2f}" for action, score in ranked if score > 0 and action != status.action
    )
    chose = f"it chose {status.action} at {status.utilities[status.action]:.2f}"
    lines = [f"It is {status.doing}: {chose}{', over ' * bool(rivals)}{rivals}."]
    if status.conflict:
        over = "" if status.conflict_over is None else f", over {status.conflict_over}"
        lines.append(f"It is torn: {status.conflict.replace('_vs_', ' against ')}{over}.")
    if status.caller and status.caller.pull:
        caller = status.caller
        lines.append(
            f"{caller.subject} called, and it trusts them {caller.trust:.2f}: a pull of {caller.pull:.2f}."
        )
    lines += ["It weighed:", *(f"- {_motive(each)}." for each in status.motives[:_MOST_MOTIVES])]
    weighed = {each.subject for each in status.motives[:_MOST_MOTIVES]}
    for each in [each for each in status.appraisals if each.subject in weighed][:_MOST_APPRAISALS]:
        lines.append(
            f"It appraises {each.subject} at desire {each.desire:.2f}, threat {each.threat:.2f}, "
            f"novelty {each.novelty:.2f}, uncertainty {each.uncertainty:.2f} and valence {each.valence:.2f}."
        )
    if veto := status.veto:
        about = "" if veto.subject is None else f", about {veto.subject}"
        lines.append(f"Its last veto was at {veto.time:g} s: {veto.reason}{about}.")
    return lines


def _motive(motive: Motive) -> str:
    parts = [f"desire {motive.desire:.2f}"] * bool(motive.desire)
    parts += [
        f"less {name} {value:.2f}"
        for name, value in (("fear", motive.fear), ("memory", motive.memory))
        if value >= 0.005
    ]
    parts += [f"advice {motive.advice:+.2f}"] * bool(motive.advice) + [f"vetoed as {motive.veto}"] * bool(
        motive.veto
    )
    subject = "" if motive.subject is None else f" {motive.subject}"
    return f"{motive.name}{subject} at {motive.score:.2f}" + f" ({', '.join(parts)})" * bool(parts)
