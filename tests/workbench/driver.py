"""Doing to the page what a user would, and reading what it has drawn."""

import time

from playwright.sync_api import expect

#: A first frame may have to wait for the compiler.
PATIENCE = 120_000


class Tab:
    def __init__(self, page):
        self.page = page
        self.arrive()

    def arrive(self):
        expect(self.page.locator("#tick")).to_be_visible(timeout=PATIENCE)
        self._state = self.page.evaluate_handle("import('./state.js').then((module) => module.state)")

    def read(self, expression):
        """The value of an expression over ``frame``, which holds all that the page has been sent."""
        return self._state.evaluate(f"({{frame}}) => {expression}")

    def until(self, condition):
        """Wait until a condition over ``frame`` holds, and has been drawn."""
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline:
            if self.read(f"frame.status && Boolean({condition})"):
                self.page.evaluate("new Promise(requestAnimationFrame)")
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"never true: {condition}")

    def settle(self):
        """Wait until the server has done all that the page has sent, which it does in order."""
        self.page.evaluate("import('./state.js').then(({ ask, state }) => ask('look', { view: state.view }))")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, key):
        self.page.keyboard.press(key)

    def panel(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.until(f"frame.panel.name.replaceAll('_', ' ') === '{name.lower()}'")
        return self.page.get_by_role("tabpanel")

    def pause(self):
        self.button("Pause (Space)").click()
        self.until("!frame.status.playing")

    def speed(self, times):
        self.page.get_by_label("Speed").select_option(f"{times}\N{MULTIPLICATION SIGN}" if times else "Max")

    def step(self, ticks=1):
        tick = self.read("frame.status.tick")
        for _ in range(ticks):
            self.press(".")
        self.until(f"frame.status.tick === {tick + ticks}")

    def restart(self, ticks):
        """Pause a new run at an exact tick."""
        if self.read("frame.status.playing"):
            self.pause()
        self.press("r")
        self.until("frame.status.tick === 0 && frame.status.run > 1")
        self.step(ticks)
        return self

    def pixel(self, cell, pane="truth"):
        """Where on the page a cell's centre is. In a level, a third number is a height."""
        return self.page.evaluate(
            """async ([name, [x, y, z]]) => {
                const { canvas, lens } = (await import('./stage.js')).panes[name];
                const box = canvas.getBoundingClientRect();
                const found = lens.pixel([x + 0.5, y + 0.5, z ?? 0]);
                return [box.left + found.x, box.top + found.y];
            }""",
            [pane, list(cell)],
        )

    def figure(self, name, pane="truth"):
        """What a pane last drew for a name, or ``None``. ``page`` is where on the page it is."""
        return self.page.evaluate(
            """async ([pane, name]) => {
                const { canvas, figures } = (await import('./stage.js')).panes[pane];
                const box = canvas.getBoundingClientRect();
                const found = figures.find((each) => each.name === name);
                return found && { ...found, page: [box.left + found.x, box.top + found.y] };
            }""",
            [pane, name],
        )

    def cell_of(self, name, pane="truth"):
        return tuple(round(each - 0.5, 2) for each in self.figure(name, pane)["at"])

    def picture(self, pane="truth"):
        return self.page.locator(f"#{pane} [role=img]").evaluate("(canvas) => canvas.toDataURL()")

    def click(self, cell, pane="truth"):
        self.page.mouse.click(*self.pixel(cell, pane))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def move(self, name, cell):
        poses = self.read("frame.poses.numbers")
        self.drag(self.figure(name)["page"], self.pixel(cell))
        self.until(f"frame.poses.numbers !== '{poses}'")

    def upload(self, *paths):
        if not self.page.locator("#gallery").is_visible():
            self.button("Open a world…").click()
        chooser = self.page.get_by_label("Choose files")
        expect(chooser).to_be_enabled(timeout=PATIENCE)
        chooser.set_input_files(paths)

    def download(self, button, folder):
        with self.page.expect_download() as saving:
            self.button(button).click()
        saving.value.save_as(path := folder / saving.value.suggested_filename)
        return path
