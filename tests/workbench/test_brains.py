"""The side view, the hand and the brain's panels, in a browser."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

KENNEL = """
space: {text: "........"}
cast:
  dog: {at: [0, 0], mind: brain, body: {boredom: 0.9}}
  stick: {at: [7, 0], tags: [toy], responses: {push: {changes: {boredom: -0.3}}}}
"""


def pixel(tab, x, deck, above=0.5):
    """Where on the page a point of the side view is."""
    return tab.page.evaluate(
        """async ([x, deck, above]) => {
            const { canvas, lens } = (await import('./addons/rooms.js')).view;
            const box = canvas.getBoundingClientRect();
            return [box.left + lens.x(x), box.top + lens.y(deck, above)];
        }""",
        [x, deck, above],
    )


def thing(name):
    return f"frame.aboard.find(({{name}}) => name === '{name}')"


def test_the_hand_carries_speaks_and_tickles_and_the_brain_shows_it(serve, visit):
    tab = visit(serve("ark")).restart(3)
    page, panel = tab.page, tab.page.get_by_role("tabpanel")
    expect(panel).to_contain_text("push dispenser")
    expect(page.locator("#legend")).to_contain_text("Smell of dispenser")
    page.get_by_label("Smell", exact=True).select_option(label="Smell: home")
    expect(page.locator("#legend")).to_contain_text("Smell of home")

    tab.drag(pixel(tab, 19.5, 2, 0.3), pixel(tab, 12, 1))
    tab.until(f"{thing('blue ball')}.deck === 1 && {thing('blue ball')}.inside === null")
    assert tab.read(f"{thing('hand')}.x") == pytest.approx(12, abs=0.1)
    page.get_by_label("Words for pip").fill("dance wildly")
    tab.button("Say").click()
    expect(page.locator("#notice")).to_contain_text("knows none of those words")
    page.get_by_label("Words for pip").fill("push toy")
    tab.button("Say").click()
    tab.step(1)
    expect(page.get_by_role("img", name="The winner is push toy")).to_be_visible()
    expect(panel).to_contain_text("told")

    weights = tab.panel("Weights").locator(".action", has_text="push toy")
    expect(weights).to_contain_text("0.30")
    tab.button("Tickle").click()
    expect(weights).to_contain_text("0.45")
    tab.press("y")
    expect(weights).to_contain_text("0.23")
    expect(tab.panel("Events")).to_contain_text("you slapped pip for “push toy”")

    page.get_by_label("Thing to carry").select_option(label="moss")
    page.get_by_label("Room to carry it to").select_option(label="garden")
    tab.until(f"{thing('moss')}.deck === 0")
    page.mouse.click(*pixel(tab, 5.5, 0))
    tab.until("frame.creature.name === 'moss'")
    expect(tab.panel("Chemistry").get_by_role("img", name="Energy over time")).to_be_visible()
    tab.button("Maps").click()
    expect(tab.panel("Mind")).to_contain_text("Believes")


def test_a_brain_on_a_grid_has_its_lobes_and_the_hands_tools_in_its_panel(serve, visit, tmp_path):
    (tmp_path / "kennel.yaml").write_text(KENNEL)
    tab = visit(serve(str(tmp_path / "kennel.yaml"))).restart(2)
    expect(tab.page.locator("#truth")).to_be_visible()
    expect(tab.page.get_by_role("img", name="The winner is push toy")).to_be_visible()
    tab.button("Slap").click()
    expect(tab.panel("Weights").locator(".action", has_text="push toy")).to_contain_text("0.15")
