"""Carrying out a plan, and keeping its rows as they come."""

from contextlib import ExitStack, closing, nullcontext
from typing import Any

from witting.core.progress import progress
from witting.study.sweeps.plan import Plan
from witting.study.sweeps.pools import check_choice, open_pool
from witting.study.sweeps.results import Sweep
from witting.study.sweeps.rows import Rows, locked
from witting.study.sweeps.work import pack


def carry_out(plan: Plan, out: Any, jobs: int | None, scheduler: str | None) -> Sweep:
    check_choice(jobs, scheduler)
    parcel = pack(plan)
    with nullcontext() if out is None else locked(out) as folder, ExitStack() as stack:
        rows = Rows(plan, folder)
        stack.callback(rows.keep)
        if left := rows.left():
            pool = stack.enter_context(closing(open_pool(jobs, scheduler, len(left))))
            with progress(len(left), "run") as show:
                for outcomes in pool.outcomes(parcel, left):
                    rows.add(outcomes)
                    show(rows.made)
    result = Sweep(rows.table(), plan.code.plugins, rows.made, plan.origin)
    if folder is not None:
        result.plot(folder / Sweep.PLOT)
    return result
