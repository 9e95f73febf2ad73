"""A crowd of 10,000 in view in Chromium, beside the same world with no workbench."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.timing import Row
from witting.workbench import start, watch
from witting.workbench.source import Source

COUNT, SIDE = 10_000, 400
#: The ticks before timing begins, and those timed: enough for the recording to take its snapshots.
WARM_UP, TIMED = 100, 600
#: A control feels immediate if it answers within this many seconds.
RESPONSIVE = 0.2
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def crowd(folder: Path) -> Source:
    """Wanderers who see, hear and call, among scattered pillars."""
    walls = np.kron(np.random.default_rng(0).random((SIDE // 4, SIDE // 4)) < 0.15, np.ones((4, 4), bool))
    (folder / "plain.txt").write_text("\n".join("".join(row) for row in np.where(walls, "#", ".")))
    (folder / "crowd.yaml").write_text(
        f"space: {{file: plain.txt}}\ncast:\n  walker: {{count: {COUNT}, at: random, "
        "senses: {sight: {range: 8}, hearing: {}}, mind: {wander: {call_every: 30}}}\n"
    )
    return Source.open(folder / "crowd.yaml")


def headless(source: Source) -> float:
    source.world.run(ticks=WARM_UP)
    began = time.perf_counter()
    source.world.run(ticks=TIMED)
    return (time.perf_counter() - began) / TIMED


def watched(source: Source, page: Page) -> tuple[float, float]:
    """The seconds for a tick, and from a click on Pause until the page shows that it has paused."""
    with start(source, 0, False) as workbench:
        page.goto(workbench.url)
        page.get_by_label("Speed").select_option("Max")
        marks = []
        for tick in (WARM_UP, WARM_UP + TIMED):
            while source.world.ticks < tick:
                time.sleep(0.05)
            marks.append((time.perf_counter(), source.world.ticks))
        delays = []
        for _ in range(5):
            expect(page.get_by_label("Pause (Space)")).to_be_visible()
            time.sleep(0.3)
            delays.append(page.evaluate(_PAUSE))
            page.get_by_label("Play (Space)").click()
        page.goto("about:blank")
    seconds, ticks = np.diff(marks, axis=0)[0]
    return seconds / ticks, statistics.median(delays)


def hosted(source: Source, page: Page) -> float:
    """The seconds for a tick of the user's own loop, while it is watched."""
    with watch(source.world, browser=False) as workbench:
        page.goto(workbench.url)
        expect(page.get_by_label("Pause (Space)")).to_be_visible(timeout=120_000)
        tick = headless(source)
        page.goto("about:blank")
    return tick


_PAUSE = """async () => {
    const [button, began] = [document.querySelector("#controls .primary"), performance.now()];
    button.click();
    while (button.title.startsWith("Pause")) await new Promise(requestAnimationFrame);
    return (performance.now() - began) / 1000;
}"""


def measure(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(120_000)
        rounds = []
        for _ in range(1 if quick else 3):
            first, second, third = (crowd(Path(folder)) for _ in range(3))
            rounds.append((headless(first), *watched(second, page), hosted(third, page)))
        browser.close()
    alone, tick, delay, own = np.median(rounds, axis=0).tolist()
    yield Row(
        f"A tick of {COUNT:,} characters, all in view in the workbench", "no workbench", tick, alone, 0.7
    )
    yield Row("The same in the user's own loop, with watch", "no workbench", own, alone, 0.7)
    yield Row("Pausing that run, from click to page", "what feels immediate", delay, RESPONSIVE, 1)
