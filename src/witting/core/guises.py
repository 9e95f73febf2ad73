"""Which guises show which tags, as a table that kernels can read."""

import numpy as np

from witting.core.compile import Array
from witting.core.names import Symbols


class Guises:
    """A guise is the symbol of a list of tags. A tag gets a row when it is first asked for."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._rows: dict[str, int] = {}
        self._table = np.zeros((0, 0), np.bool_)
        self._read = 0

    def row(self, tag: str) -> int:
        if tag not in self._rows:
            self._rows[tag], self._read = len(self._rows), 0
        return self._rows[tag]

    @property
    def table(self) -> Array:
        """``[row, symbol]``: whether the symbol is a guise that shows that row's tag."""
        count = len(self._symbols.texts)
        if self._rows and self._read < count:
            if len(self._table) < len(self._rows) or self._table.shape[1] < count:
                self._table, self._read = np.zeros((2 * len(self._rows), 2 * count), np.bool_), 0
            for symbol in range(self._read, count):
                if isinstance(tags := self._symbols[symbol], tuple):
                    for tag in tags:
                        if isinstance(tag, str) and tag in self._rows:
                            self._table[self._rows[tag], symbol] = True
            self._read = count
        return self._table
