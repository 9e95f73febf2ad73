"""The manor in a browser: played by hand, and watched until morning."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_one_click_traces_the_mornings_tale_to_the_glimpse(visit, serve):
    tab = visit(serve("manor"))
    panel = tab.page.get_by_role("tabpanel")
    expect(panel).to_contain_text("Steal the silver")
    tab.speed(0)
    tab.until("frame.panel.data.tales[0]?.changes > 1")
    tab.pause()
    expect(panel).to_contain_text("The thief won.")

    panel.locator(".tale").first.click()
    trace = tab.page.get_by_role("region", name="Trace")
    for words in ("seven feet tall", "From a memory of maid", "Thief was at", "A man with a sack"):
        expect(trace).to_contain_text(words)


def test_the_user_throws_a_coin_is_refused_a_lie_and_loses(visit, serve):
    tab = visit(serve("manor"))
    expect(tab.panel("Settings")).to_contain_text("steward")
    tab.panel("Story")
    tab.button("Play as the thief").click()
    tab.until("frame.status.steered === 'thief' && !frame.game.demonstrating")
    tab.pause()
    expect(tab.button("Tell a lie")).to_be_disabled()
    tab.press("3")
    expect(tab.page.get_by_role("alert")).to_contain_text("In livery")

    tab.move("thief", (8, 20))
    tab.press("1")
    tab.click((14, 16))
    tab.until("frame.game.moves[0].left === 2")
    assert tab.cell_of("coin") == pytest.approx((14, 16), abs=0.1)

    tab.pause()
    tab.move("thief", (11, 12))
    tab.press(" ")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("You lost.")
    tab.button("Play again").click()
    tab.until("!frame.game.result && frame.game.moves[0].left === 3")
