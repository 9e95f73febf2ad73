"""The tile numbers of a Tiled layer, in each of their encodings."""

import base64
import zlib
from typing import Any

import numpy as np
import zstandard

from witting.core.compile import Array
from witting.core.errors import WittingError, unknown

#: A number's top bits flip its tile: left to right, top to bottom, and about the diagonal, which comes first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1
_COMPRESSIONS = ("zlib", "gzip", "zstd")


def read_gids(data: Any, encoding: str | None, compression: str | None, count: int) -> Array:
    """Exactly ``count`` numbers. No more than that is ever unpacked."""
    if encoding not in (None, "", "csv", "base64"):
        raise unknown("encoding", encoding, ("csv", "base64"))
    if encoding == "base64" and isinstance(data, str):
        raw = _unpacked(base64.b64decode(data), compression, 4 * count + 4)
        gids = np.frombuffer(raw[: len(raw) // 4 * 4], "<u4")
    else:
        numbers = (
            data.replace(",", " ").split(maxsplit=count + 1)[: count + 1] if isinstance(data, str) else data
        )
        gids = np.array(numbers, np.int64).reshape(-1).astype(np.uint32)
    if len(gids) != count:
        found = f"more than {count:,}" if len(gids) > count else f"{len(gids):,}"
        raise WittingError(f"it holds {found} tiles, but its width and height make {count:,}")
    return gids


def _unpacked(packed: bytes, compression: str | None, most: int) -> bytes:
    if compression and compression not in _COMPRESSIONS:
        raise unknown("compression", compression, _COMPRESSIONS)
    try:
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        # With 32 added to its window bits, zlib reads gzip as well.
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(packed, most) if compression else packed
    except (zlib.error, zstandard.ZstdError) as error:
        raise WittingError(f"its {compression} data is damaged: {error}") from None
