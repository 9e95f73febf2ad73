"""Where runs are made. Local processes and a Dask cluster are each an ``Executor``, driven by one loop."""

import ipaddress
import logging
import os
import pickle
import signal
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import loky

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.extras import need
from witting.study.sweeps.plan import Run
from witting.study.sweeps.work import Outcome, Parcel, perform

#: The longest wait, in seconds, before the caller gets a turn.
_BEAT = 0.5
_DIED = "the process that made this run died"
_LOST = "the Dask scheduler was lost, or cancelled the runs"


class Pool(ABC):
    """``width`` runs are out at a time. ``death`` is what a run raises if its process dies."""

    executor: Any
    width: int
    death: type[BaseException]

    def outcomes(self, parcel: Parcel, runs: Iterable[Run]) -> Iterator[dict[Run, Outcome]]:
        """What has come in, at least every ``_BEAT`` seconds.

        A death fails the runs beside it too. So each of those is made again alone, and fails only then.
        """
        waiting, suspects, sent = deque(runs), deque[Run](), self.send(parcel)
        while waiting or suspects:
            alone = bool(suspects)
            died = yield from self._until_a_death(sent, suspects if alone else waiting, alone)
            if alone:
                yield dict.fromkeys(died, Outcome(error=_DIED))
            else:
                suspects += died
            if died:
                self.mend()

    def _until_a_death(self, parcel: Any, queue: deque[Run], alone: bool) -> Any:
        out: dict[Future[Outcome], Run] = {}
        died: list[Run] = []
        while out or (queue and not died):
            while queue and not died and len(out) < (1 if alone else self.width):
                run = queue.popleft()
                try:
                    out[self.executor.submit(perform, parcel, run)] = run
                except self.death:
                    died.append(run)
                except RuntimeError as error:
                    raise WittingError(f"{_LOST}: {error}") from None
            came = {}
            for future in wait(out, _BEAT, FIRST_COMPLETED).done:
                run = out.pop(future)
                try:
                    came[run] = future.result()
                except self.death:
                    died.append(run)
                except CancelledError:
                    raise WittingError(_LOST) from None
                except Exception as error:
                    raise WittingError(f"a worker cannot make this sweep's runs: {error}") from error
            yield came
        return died

    def send(self, parcel: Parcel) -> Any:
        """What each run is given for the parcel."""
        return parcel

    @abstractmethod
    def mend(self) -> None:
        """Be ready for more runs after a death."""

    @abstractmethod
    def close(self) -> None:
        """Stop at once."""


def check_choice(jobs: Any, scheduler: Any) -> None:
    if jobs is not None:
        checks.whole(jobs, "jobs", 1, 1024)
    if scheduler is not None and not _is_address(scheduler):
        raise WittingError(
            f"the scheduler must be an address such as tcp://127.0.0.1:8786, not {brief(scheduler)}"
        )


def _is_address(address: Any) -> bool:
    """Given anything else, Dask starts a cluster of its own or looks for the machine's outside address."""
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme not in ("tcp", "tls") or not parts.hostname or not parts.port:
            return False
    except (AttributeError, TypeError, ValueError):
        return False
    with suppress(ValueError):
        return not ipaddress.ip_address(parts.hostname).is_unspecified
    return True


def open_pool(jobs: int | None, scheduler: str | None, runs: int) -> Pool:
    return _Cluster(scheduler, jobs) if scheduler else _Processes(min(jobs or loky.cpu_count(), runs))


class _Processes(Pool):
    death = loky.BrokenProcessPool

    def __init__(self, jobs: int) -> None:
        self._jobs, self.width = jobs, 2 * jobs
        self._start()

    def _start(self) -> None:
        self.executor = loky.ProcessPoolExecutor(self._jobs, initializer=_follow, initargs=(os.getpid(),))

    def mend(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self.executor.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C and standard output to the sweep, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == first:
            time.sleep(_BEAT)
        os._exit(1)

    first = parent if os.name == "posix" else os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()


class _DaskExecutor(Executor):
    """Dask's own fails if a worker dies between finishing a run and handing it over; this waits anew."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Any, /, *arguments: Any, **keywords: Any) -> Future[Any]:
        ours: Future[Any] = Future()

        def hand_over(theirs: Any) -> None:
            try:
                ours.set_result(theirs.result())
            except BaseException as error:
                ours.set_exception(error)

        self._client.submit(function, *arguments, pure=False, **keywords).add_done_callback(hand_over)
        return ours


class _Cluster(Pool):
    def __init__(self, address: str, jobs: int | None) -> None:
        need("sweep", "sweeping on a cluster", "distributed")
        from distributed import Client, KilledWorker

        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, RuntimeError, ValueError) as error:
            raise WittingError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        threads = sum(self._client.nthreads().values())
        if not threads:
            logging.getLogger("witting").warning("The cluster has no workers yet; the sweep waits for them.")
        self.executor, self.death = _DaskExecutor(self._client), KilledWorker
        # There is room for workers that join later.
        self.width = jobs or max(4 * threads, 256)

    def send(self, parcel: Parcel) -> Any:
        """It goes once, as a task's result: unlike scattered data, that is made again if its worker dies."""
        return self._client.submit(pickle.loads, pickle.dumps(parcel), pure=False)

    def mend(self) -> None:
        """The cluster looks after its own workers."""

    def close(self) -> None:
        self._client.close()
