"""The 3D view, and guards' searches."""

import itertools
import math
import re

import numpy as np
import pytest

import witting as w
from witting.workbench import commands, overlays
from witting.workbench.form import form_of
from witting.workbench.levels import tiles_of
from witting.workbench.steering import Steering

expect = pytest.importorskip("playwright.sync_api").expect

#: Far from the origin, where a float would lose the centimetres.
FAR = 500_000
#: A yard, a wall across half of it, and a loft over its east end that a ramp leads to.
BOXES = [((0, -0.2, 0), (16, 0, 10)), ((6, 0, 0), (6.3, 3, 6)), ((12, 2.8, 0), (16, 3, 10))]
RAMP = [(7, 0, 8), (12, 3, 8), (12, 3, 10), (7, 0, 10)]
SIDES = ["1 2 4 3", "5 6 8 7", "1 2 6 5", "3 4 8 7", "1 3 7 5", "2 4 8 6"]
LOFT = f"""\
space: {{file: loft.obj}}
cast:
  ann: {{at: [{FAR + 2}, 0, 3], senses: {{sight: {{range: 12, fov: 120}}, hearing: {{range: 9}}}}}}
  bob: {{at: [{FAR + 14}, 3, 5], senses: {{sight: {{range: 4}}}}}}
  thief: {{at: [{FAR + 4.5}, 0, 3], tags: [intruder], speed: 4, senses: {{hearing: {{}}}}}}
  crate: {{at: [{FAR + 9}, 0, 2], width: 1, depth: 1, height: 1.2, blocks_sight: true}}
"""
YARD = """\
space:
  text: |
    ................
    ................
    .........###....
    ...........#....
    .........###....
    ................
cast:
  g1: {at: [1, 3], squad: watch, mind: {guard: {preset: persistent, reaction_delay: 0, search: %s}}}
  g2: {at: [1, 5], squad: watch, mind: {guard: {preset: weak}}}
  thief: {at: [10, 3], tags: [intruder]}
script: [{time: 0.5s, remove: {name: thief}}]
"""


@pytest.fixture
def loft(tmp_path):
    shapes = [(list(itertools.product(*zip(*box, strict=True))), SIDES) for box in BOXES] + [
        (RAMP, ["1 2 3 4"])
    ]
    lines = []
    for corners, faces in shapes:
        lines += (f"v {FAR + x} {y} {z}" for x, y, z in corners)
        lines += ("f " + " ".join(str(int(n) - len(corners) - 1) for n in face.split()) for face in faces)
    (tmp_path / "loft.obj").write_text("\n".join(lines))
    (tmp_path / "loft.yaml").write_text(LOFT)
    return tmp_path / "loft.yaml"


def test_a_level_is_turned_picked_cut_and_steered_in(serve, visit, loft):
    tab = visit(serve(loft)).restart(2)
    assert tab.figure("thief", "belief")["perceived"] and tab.figure("bob")["hidden"]
    assert tab.read("frame.fields.length") == 1
    view = tab.page.locator("#truth .canvas")
    before, home = view.screenshot(), tab.figure("thief")["page"]
    tab.drag(tab.pixel((1, 9, 0)), tab.pixel((5, 9, 0)))
    assert view.screenshot() != before and tab.figure("thief")["page"] != home

    # The pointer finds the floor on show: under the loft, until the loft's own storey is opened up.
    tab.move("thief", (14, 2, 0.2))
    assert tab.figure("thief")["at"] == pytest.approx([14.5, 2.5, 0.2], abs=0.1)
    expect(tab.page.locator("#belief footer")).to_contain_text("ann")
    tab.page.mouse.click(*tab.figure("bob")["page"])
    tab.until("frame.belief.name === 'bob'")
    assert tab.figure("thief")["hidden"] and not tab.figure("bob")["hidden"]
    tab.page.get_by_label("Cut away above").fill("2")
    tab.until("true")
    assert tab.figure("bob")["hidden"] and not tab.figure("thief")["hidden"]
    tab.button("Auto").click()
    tab.page.get_by_label("Ask why not").select_option("thief")
    tab.until("frame.question?.blockers.length === 1")

    # The keys mean ways in the picture, however it is turned.
    start = tab.figure("thief")
    tab.button("Steer thief").click()
    tab.press("a")
    tab.until("frame.status.tick > 6")
    tab.pause()
    across, down = np.subtract(tab.figure("thief")["page"], start["page"])
    assert across < -10 and abs(down) < 0.2 * abs(across)
    tab.press("x")
    expect(tab.panel("Events")).to_contain_text("you had thief crouch")


@pytest.mark.parametrize("height", [None, 1.9, 0.5])
def test_crouching_gives_back_a_height_even_after_a_fork_or_a_save(bench_of, loft, height):
    loft.write_text(LOFT.replace("speed: 4", f"speed: 4, height: {height or 'null'}"))
    bench = bench_of(loft)
    low = (height or bench.run.world["thief"].eye_height) / 2
    commands.crouch(bench, "thief")
    bench.advance()
    bench.run.world.save(saved := loft.with_suffix(".witting"))
    bench.advance()
    commands.seek(bench, 1)
    for each in (bench, bench_of(saved)):
        for expected in (low, height, low, height):
            assert each.run.world["thief"].get("height") == expected
            commands.crouch(each, "thief")


def test_one_whom_the_script_had_crouch_stands_up(bench_of, loft):
    loft.write_text(LOFT + "script: [{time: 0.1s, set: {name: thief, height: 0.9}}]")
    bench = bench_of(loft)
    for _ in range(3):
        bench.advance()
    assert bench.run.world["thief"].get("height") == 0.9
    commands.crouch(bench, "thief")
    assert bench.run.world["thief"].get("height") is None


def test_the_form_has_the_options_that_a_level_leaves_out(bench_of, loft):
    bench = bench_of(loft)
    before = form_of(bench.run.scenario)["fields"]
    assert [before[f"space.{key}"][0] for key in ("climb", "agent_radius", "scale")] == ["0.4", "0.3", ""]
    commands.replay(bench, {"space.climb": "0.2", "space.cell_size": "0.2"})
    after = form_of(bench.run.scenario)["fields"]
    assert bench.run.world.space.climb == 0.2 and after["cast.ann.speed"][0] == before["cast.ann.speed"][0]


def test_tiles_lie_along_a_ramp_and_flat_on_a_floor(loft):
    tiles = tiles_of(w.load_scenario(loft).space)
    x, y, z = tiles.points.T
    ramp = (z > 0.7) & (z < 2.7) & (y > 8)
    assert ramp.sum() > 20 and np.allclose(tiles.slopes[ramp], (0.6, 0), atol=0.01)
    assert np.ptp(z[ramp] - 0.6 * x[ramp]) < 0.01 and not tiles.slopes[y < 7].any()


def test_steering_climbs_a_ramp_and_stops_at_a_wall(loft):
    for start, end in (((FAR + 5, 0, 9), (FAR + 15.6, 3, 9)), ((FAR + 2, 0, 1), (FAR + 5.6, 0, 1))):
        world, steering = w.load_scenario(loft), Steering("thief")
        world.place("thief", start)
        steering.turn(world, (1, 0))
        for _ in range(50):
            steering.drive(world)
            world.step()
        assert math.dist(world["thief"].position, end) < 0.3


def test_a_sound_in_a_level_is_drawn_on_just_the_tiles_where_it_is_heard(loft):
    world = w.load_scenario(loft)
    level, some = world.space, slice(None, None, 17)
    ears = world.add_many("ear", at=level.floor[tiles_of(level).spots[some]], senses=[w.Hearing(range=9)])
    world.sound((FAR + 5, 0, 1))
    drawn = (overlays.carried(world, world._engine.truth.sounds[0][0], 9)[some] > 0).tolist()
    world.step()
    assert drawn == [bool(ear.heard) for ear in ears] and 0.2 < np.mean(drawn) < 0.8


def test_a_search_shows_its_marks_its_deadline_its_counters_and_why_it_ended(serve, visit, tmp_path):
    for policy in ("viewpoints", "thorough"):
        (tmp_path / f"{policy}.yaml").write_text(YARD % policy)
    tab = visit(serve(tmp_path / "viewpoints.yaml")).restart(8)
    window = tab.page.locator(".observation")
    expect(window).to_contain_text(re.compile(r"Searching.*thief.*Deadline0:25\.4.*Attempts1 of 10"))
    search = tab.read("frame.search")
    assert search["anchor"] == [10.5, 3.5] and search["claims"][0]["owner"] == "g1"
    assert len({each["weight"] for each in search["predictions"]}) > 3
    tab.speed(0)
    tab.button("Play (Space)").click()
    expect(window.locator(".reason")).to_contain_text(re.compile("Expired|Limit|NoUsefulViewpoint"))
    tab.pause()
    before = tab.picture("belief")
    tab.page.locator(".viewpoints td").first.hover()
    tab.until("frame.search.over")
    assert tab.picture("belief") != before
    tab.upload(tmp_path / "thorough.yaml")
    tab.until("frame.search?.chances?.length > 5")
