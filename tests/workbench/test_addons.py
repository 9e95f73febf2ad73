"""An add-on is its own files, and shows only where it applies."""

import pytest

from witting.workbench import addons, commands, frames, panels

expect = pytest.importorskip("playwright.sync_api").expect

MODULE = """
from witting.workbench.addons import Addon
from witting.workbench.commands import change

addon = Addon("purses", lambda world: "coin" in world)

@addon.part
def coin_at(look):
    return look.world["coin"].position

@addon.panel
def purse(look):
    return look.view.own.get("word", look.character.name)

@addon.command
def pocket(bench, name):
    change(bench, "pocketed it", lambda world: world.place("coin", world[name].position))
"""
SCRIPT = """
import { picture } from "../canvas.js";
import { h } from "../dom.js";
import { lookOwn, tell } from "../state.js";

export const panels = { purse: (word, frame) => h("p", {}, `${word} ${frame.coin_at}`) };
export const keys = [["p", "Pocket the coin", () => tell("pocket", { name: "ann" })]];
export const stages = [{
  title: "Vault",
  draw: () => picture("The vault", (pen, size) => (window.vault = size)),
  tools: () => h("button", { onclick: () => lookOwn({ word: "rich" }) }, "Boast"),
}];
export const over = (map, frame) => (window.marked = map.pixel(frame.coin_at));
"""


@pytest.fixture
def purses(tmp_path, monkeypatch):
    (tmp_path / "purses.py").write_text(MODULE)
    (tmp_path / "purses.js").write_text(SCRIPT)
    addons.installed()
    monkeypatch.setattr(addons, "_PAGES", tmp_path)
    monkeypatch.setattr(addons, "__path__", [str(tmp_path)])
    addons.installed.cache_clear()
    yield
    addons.installed.cache_clear()
    del commands.COMMANDS["pocket"]


def test_an_addon_brings_a_stage_a_panel_marks_and_a_command(purses, serve, visit, hall, tmp_path):
    def serve_script(page):
        page.route("**/addons/purses.js", lambda route: route.fulfill(path=tmp_path / "purses.js"))

    tab = visit(serve(hall), serve_script)
    expect(tab.page.get_by_role("tabpanel")).to_have_text("ann 12,1")
    assert tab.page.evaluate("vault.width > 900 && vault.height > 400")
    tab.button("Boast").click()
    tab.press("p")
    expect(tab.page.get_by_role("tabpanel")).to_have_text("rich 2,3")
    tab.button("Maps").click()
    expect(tab.page.locator("#truth")).to_be_visible()
    assert tab.page.evaluate("marked.x > 0")
    (tmp_path / "bare.txt").write_text("....")
    tab.upload(tmp_path / "bare.txt")
    tab.until("frame.layout?.width === 4")
    expect(tab.page.get_by_role("tab").first).to_have_text("Mind")
    expect(tab.button("Vault")).to_have_count(0)


def test_no_two_addons_give_a_part_or_a_panel_one_name():
    parts = [*frames._PARTS, "status", *(name for addon in addons.installed() for name in addon.parts)]
    tabs = [*panels.PANELS, *(name for addon in addons.installed() for name in addon.panels)]
    assert [name for names in (parts, tabs) for name in names if names.count(name) > 1] == []
