"""The shrine in a browser."""

import pytest

from witting.workbench.source import Source

expect = pytest.importorskip("playwright.sync_api").expect

#: Keeps each sound context that is made.
LISTEN = """
window.sounds = [];
window.AudioContext = class extends AudioContext { constructor() { super(); window.sounds.push(this); } };
"""


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / name)


def still(page):
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(LISTEN)


def choose(tab, *labels):
    for label in labels:
        button = tab.page.locator("button.choice", has_text=label)
        button.click()
        expect(button).to_have_count(0)


def purple(tab):
    """How much more blue than green the sky has. Each canvas is read once, or the browser warns."""
    canvas = tab.page.locator(".saga .tableau").last.locator("canvas").first
    _, green, blue, _ = canvas.evaluate("(it) => [...it.getContext('2d').getImageData(300, 90, 1, 1).data]")
    return blue - green


def test_a_life_is_played_seen_three_ways_traced_and_taken_up_again(serve, visit):
    tab = visit(serve("shrine"), still)
    page, story = tab.page, tab.page.locator(".saga article")
    expect(story).to_contain_text("What sort of person")
    assert not tab.read("frame.status.playing") and page.evaluate("sounds.length") == 0

    tab.button("Side by side").click()
    for voice, words in (
        ("empiricist", "limestone"),
        ("mystic", "held note"),
        ("wounded", "It is breathing"),
    ):
        expect(page.get_by_role("region", name=f"The {voice}")).to_contain_text(words)
    tab.button("Story").click()
    expect(story).to_be_visible()
    plain = purple(tab)
    tab.press("2")
    expect(story).to_contain_text("like a held note")
    assert purple(tab) > plain + 10

    for sounding in ("true", "false"):
        tab.button("Sound").click()
        expect(tab.button("Sound")).to_have_attribute("aria-pressed", sounding)
    page.wait_for_function("sounds.length === 1 && sounds[0].state === 'closed'")

    choose(
        tab,
        "Step into",
        "Say it as he does",
        "Ask him",
        "Perform his rite",
        "Let the years",
        "came home too late",
    )
    expect(story).to_contain_text("not quite as before")
    memories = tab.panel("Memories")
    memories.get_by_text("Performed Ritual").click()
    expect(memories.locator(".rule.won")).to_contain_text("CaretakerVoidRejection")
    expect(memories.locator(".rule.lost")).to_contain_text("Mourning lost to")

    tab.button("Beliefs").click()
    expect(page.locator(".roomy path.within").first).to_be_attached()
    tab.button("Lives").click()
    page.locator(".tale", has_text="knelt at the stone").click()
    trace = page.get_by_role("region", name="Trace")
    expect(trace).to_contain_text("The doing of Isk was ritual")
    expect(trace).to_contain_text("drover told child")

    again = visit(serve("shrine"), still)
    choose(again, "Go on as Maren, in life 2")
    expect(again.page.locator(".saga article")).to_contain_text("not quite as before")


def test_a_world_with_no_saga_keeps_its_maps_and_shows_words_as_text(serve, visit, tmp_path):
    path = tmp_path / "inn.yaml"
    path.write_text(
        "space: {text: '...'}\n"
        "culture: {beliefs: {Inn.Faith.Ghost: {rhetoric: '<img src=x onerror=alert(1)>'}}}\n"
        "cast: {ann: {at: [0, 0], psyche: {beliefs: Inn.Faith.Ghost}}}\n"
    )
    tab = visit(serve(path))
    expect(tab.page.locator("#truth")).to_be_visible()
    panel = tab.panel("Beliefs")
    panel.get_by_role("button", name="Ghost").click()
    expect(panel.get_by_role("region", name="Trace")).to_contain_text("<img src=x onerror=alert(1)>")


def test_a_model_voices_the_passage_after_it_is_shown(serve, visit):
    source = Source.open("shrine")
    source.world.use_model(lambda prompt: {"line": "It is <b>very</b> tall."})
    tab = visit(serve(source), still)
    choose(tab, "One who measures")
    expect(tab.page.locator(".said-look")).to_have_text("It is <b>very</b> tall.")
