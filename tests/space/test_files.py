"""Reading map files."""

import numpy as np
import pytest

from witting.core.errors import WittingError
from witting.space.files import load_space

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n"


def load(folder, content, name="level.map", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load_space(folder / name, **options)


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        "\ufeff" + MAP.replace("\n", "\r\n"),
        MAP.replace("\n", " \n") + "\n\n",
        "\nWidth\t4\nHeight  2\nMAP\n\n.GSW\n@OT.",
    ],
)
def test_water_is_open_to_sight_but_not_to_walkers_however_the_file_is_saved(tmp_path, text):
    grid = load(tmp_path, text, "LEVEL.MAP")
    assert grid.walkable.tolist() == [[1, 1, 1, 0], [0, 0, 0, 1]]
    assert grid.transparent.tolist() == [[1, 1, 1, 1], [0, 0, 0, 1]]


def test_a_text_file_takes_the_grids_options(tmp_path):
    grid = load(tmp_path, "\ufeff#.+\r\n", "level.txt", ways=4, cell_size=10)
    assert (grid.ways, grid.doors) == (4, [(25, 5)])


def test_a_real_map_with_water_is_read(shared_data):
    path = shared_data / "movingai" / "battleground.map"
    grid, rows = load_space(path), path.read_text().splitlines()[4:]
    assert np.array_equal(grid.transparent & ~grid.walkable, [[cell == "W" for cell in row] for row in rows])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MAP.replace("@O", "@?"), "line 6, column 2: unknown character '\\?'"),
        (MAP.replace("T.", "T"), "line 6, column 4: this row has 3 cells"),
        (MAP.replace("height 2", "height 3"), "line 6: the map has 2 rows, but its header says 3"),
        (MAP + "....", "line 7: the map has 3 rows"),
        (MAP.replace("height 2", "height two"), "line 2: a Moving AI map begins"),
        (MAP.replace("height 2\n", ""), "line 3: the header gives no height"),
        (MAP.replace("height 2", "width 2"), "line 3: the header gives width twice"),
        (MAP.replace("height 2", "height 99999"), "too large"),
        (MAP[: MAP.index(".")], "line 5"),
        ("", "'map'"),
        (MAP.encode("utf-16"), "line 1: this is not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_line_and_cause(tmp_path, content, cause):
    with pytest.raises(WittingError, match=f"level.map: .*{cause}"):
        load(tmp_path, content)


def test_a_wrong_path_suffix_or_option_is_explained(tmp_path):
    with pytest.raises(WittingError, match=r"absent\.map: cannot read"):
        load_space(tmp_path / "absent.map")
    with pytest.raises(WittingError, match=r"use \.txt, \.map, \.tmx"):
        load_space(tmp_path / "level.png")
    with pytest.raises(WittingError, match="did you mean 'ways'"):
        load(tmp_path, MAP, way=4)
