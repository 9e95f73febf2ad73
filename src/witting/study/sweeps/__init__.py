"""Sweeps: each seed under each setting, on this machine's cores or on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from witting.core.extras import need
from witting.core.spelling import suggesting

if TYPE_CHECKING:
    from witting.study.sweeps.results import Sweep
    from witting.world.world import World

#: The rows and the plot, in a sweep's folder.
FILE, PLOT = "runs.parquet", "_plot.png"


@suggesting
def sweep(
    what: "str | os.PathLike[str] | World | Callable[..., World]",
    seeds: int | Iterable[int] = 10,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    ticks: int | None = None,
    out: str | os.PathLike[str] | None = None,
    measures: Any = (),
    overrides: Mapping[str, Any] | None = None,
    plugins: Any = (),
    model: Any = None,
    budget: Any = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> "Sweep":
    """Run a world with each of ``seeds`` and each combination of the values in ``vary``.

    ``what`` is a scenario, a save, a ``World`` or a function that builds one. ``vary`` and ``overrides`` have
    dotted keys, as for ``load_scenario``, or else that function's keywords.

    A row holds the world's metrics, and what each of ``measures`` returns when it is given the world at the
    end. With ``out``, a folder, rows are kept as they come, and the same call goes on from them. Runs go to
    ``jobs`` local processes, or to the Dask cluster at the address ``scheduler``. Each has ``model`` and
    ``budget`` as from ``use_model``, and waits for the replies. The budget's ``most_calls`` is for the whole
    sweep, and each run has an equal share of it.
    """
    need_libraries()
    from witting.study.sweeps.code import Code
    from witting.study.sweeps.plan import Plan
    from witting.study.sweeps.sweeping import carry_out

    plan = Plan(what, seeds, vary, ticks, overrides, Code.of(plugins, measures, model, budget))
    return carry_out(plan, out, jobs, scheduler)


def need_libraries() -> None:
    need("sweep", "sweeping", "cloudpickle", "filelock", "loky", "matplotlib", "pyarrow")
