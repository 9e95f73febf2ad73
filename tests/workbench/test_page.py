"""Each path through the page, in a real browser."""

import re

import pytest

import witting as w
from witting.workbench.shelf import gallery_names

expect = pytest.importorskip("playwright.sync_api").expect
#: Whether the first door is shut.
SHUT = "(atob(frame.doors).charCodeAt(0) & 1)"


def test_the_first_screen_soon_shows_a_belief_that_has_gone_wrong(serve, visit):
    tab = visit(serve(gallery_names()[0]))
    expect(tab.page.get_by_role("heading", name="The world as it is")).to_be_visible()
    tab.restart(0)
    while not tab.read("frame.belief.headline.truth"):
        tab.step(5)
        assert tab.read("frame.status.time") <= 10
    expect(tab.page.locator("#belief footer")).to_contain_text("thinks thief is at")
    assert tab.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1366, 768]


def test_a_thing_moved_out_of_sight_leaves_a_ghost_that_is_marked_wrong(tab):
    tab.click((11, 3))
    tab.until("frame.belief.name === 'bob'")
    assert not tab.figure("thief", "belief")["wrong"]
    tab.move("thief", (1, 5))
    ghost = tab.figure("thief", "belief")
    assert (tab.cell_of("thief"), tab.cell_of("thief", "belief")) == ((1, 5), (5, 3))
    assert ghost["wrong"] and not ghost["perceived"] and ghost["confidence"] < 1
    expect(tab.page.locator("#belief footer")).to_contain_text("Wrong: really 4 cells away")


def test_a_fact_shows_its_chain_in_words_and_on_the_map(tab):
    tab.page.get_by_label("Character", exact=True).select_option("bob")
    tab.until("frame.belief.name === 'bob'")
    before = tab.picture("belief")
    tab.page.locator(".fact", has_text="thief").click()
    expect(tab.page.locator(".chain li")).to_contain_text(
        ["ann sensed thief", "ann told bob", "bob is 90% sure"]
    )
    assert tab.read("frame.question.chain.map((stop) => stop.at)")[0] == [5.5, 3.5]
    assert tab.picture("belief") != before


def test_clicking_a_thing_says_why_it_is_not_sensed(tab):
    expect(tab.page.locator(".percepts")).to_contain_text("thief")
    expect(tab.page.locator("#mind section").last).to_contain_text("ann")
    tab.click((12, 1))
    expect(tab.page.locator(".answer")).to_contain_text("beyond the range of 8")
    tab.press("n")
    tab.until("frame.belief.name === 'bob'")
    tab.click((5, 3))
    expect(tab.page.locator(".answer")).to_contain_text("shut door")
    assert tab.read("frame.question.blockers") == [[9.5, 3.5]]


def test_a_clicked_door_opens_and_a_sound_is_remembered_as_a_region(tab):
    tab.click((9, 3))
    tab.until(f"!{SHUT}")
    tab.button("Make a sound").click()
    tab.click((11, 5))
    tab.until("frame.marks.some((mark) => mark.kind === 'you')")
    tab.step()
    region = tab.figure("sound:noise", "belief")
    assert region["radius"] > 1 and tab.cell_of("sound:noise", "belief") != (11, 5)


def test_overlays_pan_and_zoom_change_the_picture(tab):
    pictures = [tab.picture()]
    for name in ("Light", "In view", "Sound"):
        count = tab.read("frame.fields.length")
        tab.button(name).click()
        tab.until(f"frame.fields.length === {count - 1}")
        pictures.append(tab.picture())
    assert len(set(pictures)) == 4
    home = tab.pixel((1, 1), "belief")
    for change in (
        lambda: tab.press("+"),
        lambda: tab.press("Shift+ArrowRight"),
        lambda: tab.drag(tab.pixel((1, 1)), tab.pixel((3, 2))),
        lambda: tab.page.mouse.wheel(0, -200),
    ):
        change()
        tab.page.wait_for_timeout(100)
        assert tab.pixel((1, 1), "belief") != home
        tab.press("0")
        assert tab.pixel((1, 1), "belief") == home


def test_keys_play_pause_step_and_change_speed(tab):
    tab.press(",")
    tab.until("frame.status.tick === 2")
    tab.press("]")
    tab.until("frame.status.speed === 2")
    tab.press(" ")
    tab.until("frame.status.tick > 6")
    tab.press(" ")
    tab.until("!frame.status.playing")
    tab.page.get_by_label("Seed").fill("7")
    tab.press("Enter")
    tab.until("frame.status.seed === '7' && frame.status.tick === 0")
    tab.page.get_by_label("Seed").fill("seven")
    tab.press("Enter")
    expect(tab.page.locator("#notice")).to_contain_text("whole number")
    tab.button("Keys").click()
    expect(tab.page.locator("#help")).to_contain_text("Fork the run here")


def test_the_timeline_goes_back_and_a_change_there_forks(tab):
    tab.move("thief", (1, 5))
    tab.step(4)
    tab.page.get_by_label("Timeline").fill("2")
    tab.until("frame.status.tick === 2")
    assert tab.cell_of("thief") == (5, 3)
    tab.move("thief", (7, 1))
    assert tab.read("[frame.status.run, frame.status.first, frame.status.last]") == [3, 0, 2]
    tab.page.get_by_label("Run", exact=True).select_option(index=1)
    tab.until("frame.status.run === 2")
    tab.page.locator(".marks .yours").click()
    tab.until("frame.status.tick === 3")
    tab.step()
    assert tab.cell_of("thief") == (1, 5)
    tab.button("Fork here").click()
    tab.until("frame.status.run === 4 && frame.status.last === 4")


def test_the_keys_steer_the_player_and_work_a_door(tab):
    tab.button("Steer thief").click()
    tab.page.keyboard.down("d")
    tab.until(f"!{SHUT}")
    tab.until(f"frame.status.tick > {tab.read('frame.status.tick') + 15}")
    tab.page.keyboard.up("d")
    assert tab.cell_of("thief") == (12, 3)
    tab.press("e")
    expect(tab.page.locator("#notice")).to_contain_text("no door within reach")
    tab.pause()
    tab.move("thief", (10, 3))
    tab.press("e")
    tab.until(SHUT)
    tab.press("q")
    tab.press("f")
    tab.button("Let go").click()
    expect(tab.panel("Events")).to_contain_text("you made a sound at (10, 3)")


def test_the_log_filters_by_word_and_kind_and_goes_to_an_event(tab):
    rows = tab.panel("Events").locator(".event")
    tab.page.get_by_label("Filter events").fill("THIEF noticed")
    expect(rows).to_have_text([re.compile("ann noticed thief")])
    rows.click()
    tab.until("frame.status.tick === 1")
    tab.page.locator(".chip", has_text="noticed").click()
    expect(rows).to_have_count(0)


def test_the_world_panel_does_by_keyboard_what_the_pointer_does(tab):
    tab.page.get_by_role("tab", name="Mind").focus()
    for _ in range(3):
        tab.press("ArrowRight")
    for switch in ("Perception", "At 9, 3"):
        tab.page.get_by_role("switch", name=switch).press("Space")
    tab.page.get_by_label("Position").fill("1, 5")
    tab.page.get_by_label("Thing to move").select_option("thief")
    expect(tab.button("Move there")).to_be_enabled()
    tab.button("Move there").press("Enter")
    tab.step(2)
    assert tab.cell_of("thief") == (1, 5) and not tab.read(SHUT)
    assert tab.figure("thief", "belief")["perceived"], "with perception off, what was last sensed stands"
    tab.page.get_by_label("Position").fill("99, 5")
    tab.button("Sound there").click()
    expect(tab.page.locator("#notice")).to_contain_text("99")


def test_a_setting_is_replayed_with_the_same_inputs_compared_and_saved(tab, tmp_path):
    tab.move("thief", (7, 3))
    tab.step(9)
    panel = tab.panel("Settings")
    expect(panel.locator(".field", has_text="fov").first).to_contain_text(re.compile(r"\(degrees\).*cone"))
    box = tab.page.get_by_label("types.servant.senses.sight.range")
    box.fill("-1")
    tab.button("Replay and compare").click()
    expect(panel.get_by_role("alert")).to_contain_text("range")
    box.fill("4")
    tab.button("Replay and compare").click()
    tab.until("frame.status.run === 3 && frame.status.tick === 12 && !frame.status.playing")
    assert (tab.cell_of("thief"), tab.cell_of("thief", "belief")) == ((7, 3), (5, 3))
    expect(tab.page.locator("#measures .answer")).to_contain_text("The runs part by 0:00.5")
    expect(tab.page.locator(".chart", has_text="Mean perceived")).to_contain_text("→")
    tab.panel("Settings")
    text = tab.download("Save YAML", tmp_path / "saved").read_text()
    assert (
        re.search(r"sight: \{range: 4, fov: 90\} +# How far they see\.", text)
        and "# A comment to keep." in text
    )


def test_a_changed_setting_outlasts_a_reload_a_reset_and_a_fork_until_it_is_replayed(tab):
    box = tab.page.get_by_label("types.servant.senses.sight.range")
    tab.panel("Settings")
    box.fill("4")
    tab.page.reload()
    tab.arrive()
    expect(box).to_have_value("4")
    for run, button in enumerate(("Reset (R)", "Fork here"), 3):
        tab.button(button).click()
        tab.until(f"frame.status.run === {run}")
        expect(box).to_have_value("4")
    tab.button("Replay and compare").click()
    tab.until("frame.status.run === 5 && frame.panel.name === 'measures'")
    tab.page.get_by_label("Run", exact=True).select_option(index=0)
    tab.until("frame.status.run === 1")
    tab.panel("Settings")
    expect(box).to_have_value("8")


def test_with_no_cast_the_keys_say_that_there_is_nobody_to_steer(serve, visit, tmp_path):
    (path := tmp_path / "empty.yaml").write_text('space: {text: "..."}')
    tab = visit(serve(path))
    problem = tab.page.get_by_text("There is nobody here to steer.")
    for key in "qew":
        tab.press(key)
        expect(problem).to_be_visible()
        tab.press("Escape")
        expect(problem).to_be_hidden()


def test_the_lines_under_a_fact_stand_further_in_than_it(tab):
    expect(tab.page.locator(".lines .item + .under").first).to_be_attached()
    fact, under = tab.page.evaluate(
        """() => {
            const under = document.querySelector(".lines .item + .under"), range = new Range();
            return [under.previousSibling, under].map((line) => {
                range.selectNodeContents(line);
                return range.getBoundingClientRect().left;
            });
        }"""
    )
    assert under > fact


def test_the_gallery_opens_a_world_of_places(tab, monkeypatch):
    monkeypatch.setattr("witting.workbench.shelf.gallery_names", gallery_names)
    tab.button("Open a world…").click()
    expect(tab.page.locator("button.card b")).to_have_count(len(gallery_names()), timeout=120_000)
    expect(tab.page.locator(".card small", has_text="…")).to_have_count(0, timeout=240_000)
    tab.page.get_by_role("button", name=re.compile("^Village")).click()
    tab.until("frame.layout?.kind === 'places' && frame.status.tick > 2")
    tab.pause()
    assert not tab.figure("hazel_bush", "belief")["wrong"]
    tab.drag(tab.figure("hazel_bush")["page"], tab.figure("bilberry_bush")["page"])
    expect(tab.page.locator(".fact", has_text="hazel_bush").first).to_contain_text("really at hill")
    tab.press("o")
    tab.page.get_by_role("button", name="hall.yaml, tick 3").click()
    tab.until("frame.layout?.kind === 'grid' && frame.status.tick === 3")


def test_saves_and_recordings_go_out_and_come_back(tab, tmp_path):
    tab.move("thief", (1, 5))
    tab.step(2)
    tab.panel("World")
    save, recording = (tab.download(name, tmp_path) for name in ("Save this moment", "Save the recording"))
    assert w.World.load(save).digest() == w.Recording.load(recording).at(5).digest()
    tab.upload(save)
    tab.until("frame.status.name === 'hall.witting' && frame.status.first === 5")
    expect(tab.panel("Settings")).to_contain_text("has none")
    tab.upload(recording)
    tab.until("frame.status.name === 'hall-recording.witting' && frame.status.tick > 5")
    assert tab.cell_of("thief") == (1, 5) and tab.read("frame.status.first") == 0


def test_a_tiled_map_opens_with_its_tileset_asks_for_its_walls_and_says_how_it_was_read(tab, tmp_path):
    (tmp_path / "stone.tsx").write_text(
        '<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1"/>'
    )
    (tmp_path / "cell.tmx").write_text(
        '<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" source="../art/stone.tsx"/><layer name="Masonry" width="4" height="3">'
        '<data encoding="csv">1,1,1,1,1,0,0,1,1,1,1,1</data></layer></map>'
    )
    tab.upload(tmp_path / "stone.tsx", tmp_path / "cell.tmx")
    tab.button("Masonry").click()
    tab.until("frame.layout?.width === 4")
    expect(tab.panel("World").locator("section", has_text="How the map was read")).to_contain_text("Masonry")


def test_two_tabs_a_reload_and_a_bad_upload_lose_nothing(tab, visit, tmp_path):
    other = visit(tab.page.url)
    other.press("n")
    other.until("frame.belief.name === 'bob'")
    other.move("thief", (1, 5))
    tab.page.bring_to_front()
    tab.step()
    assert tab.cell_of("thief") == (1, 5) and tab.read("frame.belief.name") == "ann"
    tab.press(" ")
    other.page.reload()
    other.arrive()
    other.until("frame.status.playing && frame.status.tick > 6 && frame.belief.name === 'bob'")
    (tmp_path / "bad.yaml").write_text("space: {text: ...}\ncsat: {}\n")
    other.upload(tmp_path / "bad.yaml")
    expect(other.page.locator("#gallery .problem")).to_have_text(re.compile(r"^bad\.yaml, line 2.*cast"))
    other.press("Escape")
    assert other.read("frame.status.name") == "hall.yaml" and other.cell_of("thief") == (1, 5)


def test_names_and_speech_that_hold_html_show_as_text(serve, visit, hall):
    name = "<img src=x><b>ann"
    text = hall.read_text().replace("  ann:", f'  "{name}":').replace("A hall", "<script>alert(1)</script>")
    hall.write_text(text + 'script: [{time: 0.1s, sound: {at: [3, 3], kind: "<i>psst"}}]\n')
    tab = visit(serve(hall)).restart(3)
    for panel, words in (
        ("Mind", "<i>psst"),
        ("Events", f"{name} told bob"),
        ("World", "<script>"),
        ("Settings", name),
    ):
        expect(tab.panel(panel)).to_contain_text(words)
        assert tab.page.locator("#bench img, #bench script, #side i").count() == 0


def test_an_error_in_a_mind_pauses_the_run_and_names_the_character(serve, visit, tmp_path):
    def clumsy(me):
        return 1 / (me.time < 0.25) and None

    (tmp_path / "own.yaml").write_text("space: {text: ....}\ncast: {pip: {at: [0, 0], mind: clumsy}}\n")
    tab = visit(serve(tmp_path / "own.yaml", [clumsy]))
    expect(tab.page.locator("#notice")).to_contain_text(re.compile("pip.*ZeroDivisionError"), timeout=60_000)
    assert tab.read("[frame.status.playing, frame.status.tick]") == [False, 3]


def test_a_world_with_nobody_in_it_is_shown(serve, visit, tmp_path):
    (tmp_path / "empty.yaml").write_text("space: {places: {yard: {}, shed: {}}}\n")
    tab = visit(serve(tmp_path / "empty.yaml"))
    expect(tab.page.locator("#belief footer")).to_contain_text("Nobody here")
    for panel in ("Events", "Measures", "World", "Settings"):
        expect(tab.panel(panel)).not_to_be_empty()


def test_one_call_watches_a_loop_and_the_page_never_changes_it(visit, hall):
    world, control = w.load_scenario(hall), w.load_scenario(hall)
    with w.watch(world, browser=False) as workbench:
        tab = visit(workbench)
        for each in (world, control):
            each.run(ticks=3)
            each.place("thief", (7, 1))
        tab.until("frame.status.tick === 3")
        assert tab.cell_of("thief") == (7, 1)
        tab.press(",")
        tab.until("frame.status.tick === 2")
        tab.move("thief", (1, 1))
        assert tab.read("frame.status.hosted") is False
        tab.page.goto("about:blank")
    assert world.digest() == control.digest()
