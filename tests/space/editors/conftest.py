import numpy as np
import pytest

import witting as w


@pytest.fixture
def drawn():
    """A grid as rows joined by spaces: ``#`` wall, ``~`` stops walking only, ``+`` door."""

    def drawn(grid):
        cells = np.array([["#", "~"], ["+", "."]])[
            grid.walkable.view(np.uint8), grid.transparent.view(np.uint8)
        ]
        return " ".join("".join(row) for row in cells)

    return drawn


@pytest.fixture
def tmx(tmp_path):
    """Load a Tiled map with this inside it. Its cells are 16 pixels square unless ``head`` says otherwise."""

    def tmx(body, width=4, height=2, head='tilewidth="16" tileheight="16"', **options):
        (tmp_path / "a.tmx").write_text(f'<map width="{width}" height="{height}" {head}>{body}</map>')
        return w.load_space(tmp_path / "a.tmx", **options)

    return tmx
