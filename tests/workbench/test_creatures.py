"""The terrarium's page: the tank, the user in it, the object creator, the demos and the model."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from witting.minds.forager.records import CONFLICTS
from witting.workbench import addons
from witting.workbench.bench import Bench
from witting.workbench.commands import COMMANDS
from witting.workbench.shelf import Shelf
from witting.workbench.source import Source

expect = pytest.importorskip("playwright.sync_api").expect

TANK = """\
space:
  text: |
    ############
    #..........#
    #..........#
    #..........#
    #......#...#
    ############
dt: 0.5s
cast:
  pip: {at: [2, 2], mind: {forager: {trust: 0.9}}, thinker: {}, body: {hunger: 0.8, thirst: 0}}
  user: {at: [6, 1], tags: [user], speed: 3, label: visitor, glyph: user}
  pond: {at: [10, 4], terrain: water}
"""
MARKUP = "<img src=x><b>boo"


@pytest.fixture
def tank(tmp_path):
    (tmp_path / "tank.yaml").write_text(TANK)
    return tmp_path / "tank.yaml"


@pytest.fixture
def model_server():
    """Answers every prompt with one thought, and lists the models that were asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.keys.add(self.headers["authorization"])
            server.asked.append(json.loads(self.rfile.read(int(self.headers["content-length"])))["model"])
            reply = json.dumps({"thought": MARKUP, "directive": "rest"})
            usage = {"prompt_tokens": 321, "completion_tokens": 12}
            body = json.dumps({"choices": [{"message": {"content": reply}}], "usage": usage}).encode()
            self.send_response(200)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.keys = [], set()
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield server
        server.shutdown()


def test_the_user_speaks_gestures_and_walks_and_the_lens_shows_what_comes_of_it(serve, visit, tank):
    tab = visit(serve(tank)).restart(1)
    assert tab.read("frame.status.pace") == 0.5
    card, lens = tab.page.get_by_label("The creature"), tab.page.locator("#mind_lens")
    expect(card).to_contain_text(re.compile("Hunger !80.*Trusts you90"))
    before = tab.picture()
    tab.page.get_by_label("Field").select_option("Water smell")
    tab.until("frame.fields.some((field) => field.colour[2] === 255 && field.outline === null)")
    assert tab.picture() != before
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.speed(2)
    tab.press("t")
    tab.page.keyboard.type(f"come here {MARKUP}\n")
    expect(lens).to_contain_text(re.compile(r"Visitor calls: .* trust 0\.90"))
    expect(card).to_contain_text(f"You said “come here {MARKUP}”")
    tab.pause()
    fear = tab.read("frame.forager.body.fear")
    tab.button("Shoo").click()
    tab.until(f"frame.forager.body.fear > {fear + 0.15}")
    tab.pause()
    tab.page.mouse.click(*tab.figure("user")["page"])
    expect(lens.locator(".answer")).to_contain_text(re.compile(r"Visitor.*Desire \d"))
    tab.click((10, 1))
    tab.until(f"frame.status.tick > {tab.read('frame.status.tick') + 3}")
    tab.pause()
    assert tab.cell_of("user") == (10, 1)
    tab.button("Maps").click()
    expect(tab.page.locator("#belief")).to_be_visible()
    assert tab.page.locator("#bench img").count() == 0
    assert tab.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1366, 768]


def test_an_object_is_described_edited_placed_and_eaten(serve, visit, tank, monkeypatch):
    monkeypatch.setattr("witting.scenario.describing.meanings.load", lambda: "no embeddings are fetched here")
    tab = visit(serve(tank)).restart(1)
    panel = tab.panel("Create")
    tab.page.get_by_label("Describe an object").fill("hot sweet fruit")
    tab.press("Enter")
    expect(panel.get_by_role("switch", name="Edible")).to_be_checked()
    expect(panel).to_contain_text("lexicon")
    assert float(tab.page.get_by_label("Heat", exact=True).input_value()) >= 0.3
    tab.page.get_by_label("Heat", exact=True).fill("0")
    tab.page.get_by_label("Label").fill(MARKUP)
    hunger = tab.page.get_by_label("Hunger when consumed")
    hunger.fill("-7")
    tab.button("Place beside you").click()
    expect(panel.get_by_role("alert")).to_contain_text("hunger")
    hunger.fill("-0.7")
    tab.button("Place on the map").click()
    tab.click((3, 3))
    tab.until("frame.cast.names.length === 4")
    assert tab.read("frame.objects.sorts.at(-1).emissions.heat") == 0
    tab.speed(4)
    tab.button("Play (Space)").click()
    tab.until("frame.forager.body.hunger < 0.2")
    tab.pause()
    tab.page.mouse.click(*tab.figure("pond")["page"])
    tab.button("Take away").click()
    tab.until("!frame.cast.names.includes('pond')")
    assert tab.page.locator("#bench img").count() == 0


def test_a_model_is_chosen_asked_diagnosed_and_kept_across_a_reset(
    serve, visit, tank, model_server, monkeypatch
):
    monkeypatch.setenv("WITTING_API_KEY", "a-secret-for-another-server")
    tab = visit(serve(tank))
    panel = tab.panel("Model")
    expect(panel).to_contain_text("rule-based (no language model)")
    tab.page.get_by_label("Server address").fill("localhost")
    tab.button("Use this model").click()
    expect(panel.get_by_role("alert")).to_contain_text("must be an address")
    tab.page.get_by_label("Server address").fill(f"http://127.0.0.1:{model_server.server_port}/v1")
    tab.page.get_by_label("Model name").fill("tiny")
    assert model_server.asked == []
    tab.button("Use this model").click()
    tab.speed(16)
    tab.button("Reset (R)").click()
    tab.until("frame.status.run === 2 && frame.panel.data.diagnostics.calls > 0")
    expect(panel).to_contain_text(re.compile(r"Thinking by tiny.*Mean prompt321 tokens.*Mean latency\d"))
    expect(tab.panel("Notebook").locator("q").first).to_have_text(MARKUP)
    assert set(model_server.asked) == {"tiny"} and model_server.keys == {None}
    tab.panel("Model")
    tab.button("Use rules").click()
    expect(panel).to_contain_text("rule-based (no language model)")


def test_the_demos_show_each_conflict_and_go_back_to_the_run_as_it_was(serve, visit, tank):
    tab = visit(serve(tank)).restart(2)
    tab.panel("Demo").locator(".scene").first.click()
    tab.speed(16)
    tab.panel("Events")
    for number, conflict in enumerate(CONFLICTS, 1):
        tab.until(f"frame.scenes.showing === '{conflict}' && frame.panel.data.counts.{conflict}")
        expect(tab.page.locator("#truth header")).to_contain_text(f"Demo {number} of 6")
        tab.button("Next" if number < 6 else "Leave").click()
    tab.until("frame.status.run === 2 && frame.status.runs.length === 2")
    tab.panel("Demo")
    tab.button("Play all six").click()
    tab.speed(0)
    tab.until(f"frame.scenes.showing && frame.scenes.showing !== '{CONFLICTS[0]}'")


def test_the_run_pauses_when_its_last_creature_dies(tank):
    tank.write_text(TANK.replace("hunger: 0.8", "hunger: 1, health: 0.02"))
    bench = Bench(Source.open(tank))

    def play():
        while bench.playing and bench.run.world.ticks < 50:
            bench.advance()

    bench.submit(play).result()
    bench.close()
    assert bench.run.world.ticks < 10 and bench.run.world["pip"].body["health"] == 0


def test_a_model_named_on_the_command_serves_each_world_that_is_opened(hall):
    def model(prompt):
        return "{}"

    source = Source.open(hall)
    source.connect = lambda world: world.use_model(model)
    shelf = Shelf(source, ())
    opened = shelf.find(shelf.open("terrarium")).run.head
    shelf.close_all()
    assert opened["creature"].thinker.diagnostics.model == "model"


def test_the_commands_of_an_addon_are_refused_where_it_does_not_apply(hall):
    addons.installed()
    bench = Bench(Source.open(hall))
    with pytest.raises(Exception, match="does not apply"):
        bench.submit(lambda: COMMANDS["demonstrate"](bench, conflict=CONFLICTS[0])).result()
    bench.close()
