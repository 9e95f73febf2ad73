"""Refusing, before a run, a file that could not be written or whose contents would be lost."""

import os
import tempfile
from pathlib import Path

from witting.core.errors import SaveError, WittingError
from witting.world import saves


def check_outputs(what: str, save: Path | None, record: Path | None) -> None:
    if save and record and is_same_file(save, record):
        raise WittingError(f"--save and --record both name {save}")
    if save is not None:
        check_writable(f"--save {save}", save, saves.SAVE)
    if record is not None:
        check_writable(f"--record {record}", record, saves.RECORDING)
        if is_same_file(what, record):
            raise WittingError(
                f"--record {record}: the run goes on from the end of this recording, and would replace "
                "its earlier ticks; record in another file"
            )


def check_writable(option: str, path: Path, kind: str) -> None:
    if os.path.isdir(path):
        raise WittingError(f"{option}: this is a folder")
    try:
        saves.check_replaceable(path, kind)
    except SaveError as error:
        raise SaveError(f"{option}: {error}") from None
    target = Path(os.path.realpath(path)) if os.path.islink(path) else path
    try:
        tempfile.NamedTemporaryFile(dir=target.parent, prefix=target.name).close()
    except OSError as error:
        raise WittingError(f"{option}: cannot write in {target.parent}: {error.strerror}") from None


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Whether two paths name one file, which need not exist yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
