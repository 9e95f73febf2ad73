"""The manor in a browser: won and lost by hand, and traced next morning."""

import pytest

from witting.workbench.bench import Bench

expect = pytest.importorskip("playwright.sync_api").expect
AXES = {"a": (0, -1), "d": (0, 1), "w": (1, -1), "s": (1, 1)}


class Player:
    """Keys and clicks go through the page. Time moves only when it is told to, so no reflexes are needed."""

    def __init__(self, tab, bench):
        self.tab, self.bench = tab, bench

    def until(self, done, most=400):
        self.tab.settle()

        def run():
            for _ in range(most):
                if done(self.bench.run.world):
                    return True
                self.bench.advance()

        assert self.bench.submit(run).result(), self.bench.run.world.game.story

    def wait(self, seconds):
        end = self.bench.run.world.time + seconds
        self.until(lambda world: world.time >= end)

    def hold(self, key, line):
        """Hold a key until the thief reaches a row or column, or the game ends."""
        axis, sign = AXES[key]
        self.tab.page.keyboard.down(key)
        self.until(lambda world: world.game.result or (line - world["thief"].position[axis]) * sign < 0.5)
        self.tab.page.keyboard.up(key)


@pytest.fixture
def player(visit, serve, monkeypatch):
    monkeypatch.setattr(Bench, "_is_running", False)
    workbench = serve("manor")
    tab = visit(workbench)
    tab.button("Play as the thief").first.click()
    tab.until("frame.status.steered === 'thief' && !frame.game.demonstrating")
    return Player(tab, workbench._shelf.find(None))


def test_the_tips_lead_to_a_win_and_one_click_traces_the_mornings_tale(player):
    tab, page = player.tab, player.tab.page
    tip, panel = page.locator("#truth footer"), page.get_by_role("tabpanel")
    expect(tip).to_contain_text("Walk to the ring")
    player.hold("a", 6)
    expect(tip).to_contain_text("Press 1")
    tab.press("1")
    tab.click((14, 16))
    player.wait(2.5)
    tab.click((1, 16))
    player.until(lambda world: world["thief"].position == (1, 16))
    expect(tip).to_contain_text("Press 2")
    tab.press("2")
    player.wait(3)
    for key, line in (("d", 2), ("w", 6), ("d", 22)):  # The doors are one column further: he steps aside.
        player.hold(key, line)
    tab.press("3")
    player.wait(6)
    for key, line in (("a", 20), ("w", 2), ("d", 22), ("a", 20), ("s", 16)):
        player.hold(key, line)
    player.until(lambda world: world.game.moves[3].open)
    tab.press("4")
    player.wait(1)
    player.hold("s", 20)
    player.hold("a", 12)
    expect(tip).to_contain_text("You won.")
    expect(panel).to_contain_text("The dog learns to beg")
    expect(page.get_by_role("alert")).to_be_hidden()  # A key was still held as he left the world.

    player.wait(25)
    panel.locator(".tale").first.click()
    trace = page.get_by_role("region", name="Trace")
    for words in ("seven feet tall", "From a memory of maid", "Thief was at", "A man with a sack"):
        expect(trace).to_contain_text(words)
    tab.button("Go back to that moment").click()
    expect(page.locator("#belief footer")).to_contain_text("maid perceives thief right now")


def test_a_lie_is_refused_without_livery_and_a_lost_game_can_be_taken_back(player):
    tab, page = player.tab, player.tab.page
    expect(tab.button("Tell a lie")).to_be_disabled()
    tab.press("3")
    expect(page.get_by_role("alert")).to_contain_text("In livery")
    player.wait(6)
    tab.click((11, 12))
    player.until(lambda world: world.game.result)
    expect(page.get_by_role("tabpanel")).to_contain_text("You lost.")

    tab.button("Go back a few seconds").click()
    tab.until("!frame.game.result && frame.status.steered === 'thief' && frame.status.tick > 1")
    player.hold("s", 20)
    player.wait(8)
    assert player.bench.run.world.game.result is None


def test_a_character_has_only_the_panels_of_its_own_parts(player):
    tab = player.tab
    for name, own in (("dog", ["brain", "weights", "chemistry"]), ("maid", ["memories", "beliefs"])):
        tab.page.get_by_label("Character", exact=True).select_option(name)
        tab.until(f"frame.belief.name === '{name}'")
        assert tab.read("frame.panel.names")[:-5] == ["story", *own]
