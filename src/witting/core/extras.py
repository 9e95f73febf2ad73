"""The parts of Witting whose libraries are installed only when asked for."""

from importlib.util import find_spec

from witting.core.errors import WittingError


def need(extra: str, what: str, *modules: str) -> None:
    """Refuse with a hint if any of these modules, which ``what`` needs, is missing."""
    if not all(map(find_spec, modules)):
        raise WittingError(f'{what} is an extra; in a clone of Witting, run: pip install ".[{extra}]"')
