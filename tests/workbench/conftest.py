"""A real workbench, and Chromium to drive it. Every page is watched for errors and for requests elsewhere."""

import shutil
from urllib.parse import urlsplit

import pytest

from witting.workbench import shelf, start
from witting.workbench.bench import Bench
from witting.workbench.source import Source

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
#: With no graphics card, WebGL is drawn in software, which has to be asked for.
SOFTWARE_GL = "--enable-unsafe-swiftshader"
LAPTOP = {"width": 1366, "height": 768}

#: Ann faces a lit hall. The thief is in her cone, and Bob is behind a shut door.
HALL = """\
description: A hall and a closet.  # A comment to keep.
lighting: {ambient: 0.1}
space:
  text: |
    ##############
    #........#...#
    #........#...#
    #........+...#
    #........#...#
    #........#...#
    ##############
types:
  servant:
    senses:
      sight: {range: 8, fov: 90}  # How far they see.
      hearing: {range: 20}
cast:
  ann: {type: servant, at: [2, 3], gossip: {interval: 0, topics: [location], to: anyone}}
  bob: {type: servant, at: [11, 3], facing: 180}
  thief: {at: [5, 3], tags: [intruder], speed: 5}
  lamp: {at: [5, 1], light_radius: 9}
  coin: {at: [12, 1]}
"""


@pytest.fixture(scope="session")
def browser():
    """One window for all the tests, since a new one costs more than most of them do."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(
            executable_path=chromium, args=[*QUIET, SOFTWARE_GL, "--disable-gpu-compositing"]
        )
        playwright.expect.set_options(timeout=15_000)
        yield launched.new_context(viewport=LAPTOP, reduced_motion="reduce")
        launched.close()


@pytest.fixture
def hall(tmp_path):
    path = tmp_path / "hall.yaml"
    path.write_text(HALL)
    return path


@pytest.fixture
def bench_of():
    """Open a bench with no page. It takes no step by itself, so a test may call commands on it."""
    opened = []

    def opening(what):
        opened.append(Bench(Source.open(what)))
        return opened[-1]

    yield opening
    for bench in opened:
        bench.close()


@pytest.fixture
def serve():
    """Start a workbench on a scenario, a file or a ``Source``."""
    started = []

    def serving(what, plugins=()):
        source = what if isinstance(what, Source) else Source.open(what, plugins)
        started.append(start(source, 0, False, plugins))
        return started[-1]

    yield serving
    for workbench in started:
        workbench.close()


@pytest.fixture
def visit(serve, browser, monkeypatch):
    """Open a tab on a workbench. It leaves before the workbench closes."""
    from tests.workbench.driver import Tab

    # Drawing the whole gallery for each upload would take longer than the rest of a test.
    monkeypatch.setattr(shelf, "gallery_names", lambda: [])
    faults, used = [], []

    def note_address(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname != "127.0.0.1":
            faults.append(f"a request to {request.url}")

    def note_line(line):
        # Drawing in software, the browser itself warns that it has to copy each frame.
        if line.type in ("error", "warning") and "GPU stall due to ReadPixels" not in line.text:
            faults.append(line.text)

    listeners = {"console": note_line, "request": note_address, "websocket": note_address}
    listeners["pageerror"] = lambda error: faults.append(error.stack)

    def visiting(workbench, prepare=lambda page: None):
        used.append(page := browser.pages[0] if browser.pages and not used else browser.new_page())
        for event, listener in listeners.items():
            page.on(event, listener)
        prepare(page)
        page.goto(workbench if isinstance(workbench, str) else workbench.url)
        return Tab(page)

    yield visiting
    for page in browser.pages[1:]:
        page.close()
    for page in browser.pages if used else ():
        page.goto("about:blank")
        page.unroute_all()
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size(LAPTOP)
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def tab(serve, visit, hall):
    """The hall, paused at tick 3, by when Ann has told Bob of the thief."""
    workbench = serve(hall)
    workbench._shelf.find(None).playing = False
    return visit(workbench).restart(3)


@pytest.fixture(autouse=True)
def nothing_goes_wrong_in_the_server(caplog):
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
