"""Opening an editor's files."""

import json
import os
from pathlib import Path
from typing import Any

from witting.core.errors import WittingError
from witting.space.editors.drawing import LIMITS, Budget
from witting.space.editors.tmx import parse_xml
from witting.space.sources import read_bytes, referred_to


class Files:
    """One map's files, each read once, within its ``budget``. ``missing`` names those that are not there."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.missing: list[str] = []
        self._read: dict[str, dict[str, Any] | None] = {}

    def open(self, file: Path) -> dict[str, Any]:
        """A file's JSON, or its XML in the same form."""
        data = read_bytes(file, LIMITS["bytes"])
        self.budget.spend(len(data), "bytes")
        if not data.strip(_BLANK):
            raise WittingError("the file is empty")
        try:
            content = parse_xml(data) if data[:1024].lstrip(_BLANK).startswith(b"<") else json.loads(data)
        except json.JSONDecodeError as error:
            raise WittingError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
        except UnicodeDecodeError:
            raise WittingError("this is not UTF-8 text; save the file as UTF-8") from None
        except RecursionError:
            raise WittingError("the file is nested too deeply to be a map") from None
        if not isinstance(content, dict):
            raise WittingError("this is not a Tiled map or an LDtk project")
        return content

    def follow(self, folder: Path, reference: str) -> tuple[dict[str, Any] | None, Path]:
        """What a file in ``folder`` refers to, or ``None`` if it is not there; and that file's folder."""
        file = referred_to(folder, reference)
        if (key := os.path.normpath(file)) not in self._read:
            self.budget.spend(1, "files")
            try:
                self._read[key] = self.open(file) if os.path.isfile(file) else None
            except WittingError as error:
                raise WittingError(f"{reference}: {error}") from None
            if self._read[key] is None:
                self.missing.append(reference)
        return self._read[key], file.parent


#: What may come before a file's first mark: white space, and a byte order mark of any width.
_BLANK = b" \t\r\n\x00\xef\xbb\xbf\xff\xfe"
