// The keyboard, and the sheet that lists its keys.

import { exported } from "./addons.js";
import { h, iconButton, render } from "./dom.js";
import { showGallery } from "./gallery.js";
import { camera } from "./map/camera.js";
import { choose, cutAt, cutHeight, follow, isDeep, orbit, pan, steerable, zoom } from "./stage.js";
import { look, notify, state, tell } from "./state.js";
import { changeSpeed, step, togglePlay } from "./transport.js";

const WAYS = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0], ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] };
const KEYS = [
  [" ", "Play or pause", togglePlay],
  [".", "Step", () => step(1)],
  [",", "Step back", () => step(-1)],
  ["]", "Faster", () => changeSpeed(1)],
  ["[", "Slower", () => changeSpeed(-1)],
  ["r", "Reset", () => tell("reset")],
  ["f", "Fork the run here", () => tell("fork")],
  ["n", "Next character", nextCharacter],
  ["e", "Open or shut the nearest door", () => act("use_door")],
  ["q", "Make a sound where you stand", () => act("shout")],
  ["+", "Zoom in", () => zoom(1.5)],
  ["-", "Zoom out", () => zoom(1 / 1.5)],
  ["0", "Fit the map", () => zoom()],
  ["c", "Follow the character", follow],
  ["o", "Open a world", showGallery],
  ["Escape", "Clear the question", clear],
  ["?", "These keys", showHelp],
];
const LEVEL_KEYS = [
  ["x", "Crouch, or stand up", () => act("crouch")],
  ["j", "Turn the level left", () => orbit(-15, 0)],
  ["l", "Turn the level right", () => orbit(15, 0)],
  ["i", "Look from higher", () => orbit(0, 10)],
  ["k", "Look from lower", () => orbit(0, -10)],
  ["PageUp", "Cut away less", () => cutAt(cutHeight() + 1)],
  ["PageDown", "Cut away more", () => cutAt(cutHeight() - 1)],
];
const held = new Set();
const allKeys = () => [...exported("keys").flat(), ...KEYS, ...(state.frame.layout && isDeep() ? LEVEL_KEYS : [])];

/** Send a command for whoever the keys steer. */
function act(command, settings) {
  const name = steerable();
  if (name == null) notify("There is nobody here to steer.");
  else tell(command, { name, ...settings });
}

function nextCharacter() {
  const { characters } = state.frame.cast;
  if (characters.length) choose(characters[(characters.indexOf(state.frame.belief?.name) + 1) % characters.length]);
}

function clear() {
  state.tool = null;
  notify(null);
  look({ subject: null, predicate: null });
}

function walk() {
  const way = [0, 1].map((axis) => Math.sign([...held].reduce((sum, code) => sum + WAYS[code][axis], 0)));
  act("steer", { way: camera.wayOf(way) });
}

/** Whether the focused control has its own use for a key. */
function isTaken({ target, key }) {
  if (target.closest("dialog[open]") || target.matches("textarea, input:not([type=range], [type=checkbox])")) return true;
  if (key === " ") return target.matches("button, summary, select, [type=checkbox]");
  return /^(Arrow|Page)/.test(key) && target.matches("select, [type=range], #side *");
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !state.frame.layout || isTaken(event)) return;
  const key = event.key === "=" ? "+" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = allKeys().find(([each]) => each === key)?.[2];
  if (action) action();
  else if (!WAYS[event.code]) return;
  else if (event.shiftKey) pan(...WAYS[event.code]);
  else if (!held.has(event.code) && held.add(event.code)) walk();
  event.preventDefault();
}

export function listenToKeys() {
  addEventListener("keydown", press);
  addEventListener("keyup", ({ code }) => held.delete(code) && walk());
  for (const leaving of ["blur", "pagehide"]) {
    addEventListener(leaving, () => {
      if (!held.size) return;
      held.clear();
      walk();
    });
  }
  // A control that was worked by the pointer gives the keys back, so that Space pauses and the arrows steer.
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", () => (pointing = false));
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
  addEventListener("change", ({ target }) => pointing && target.matches("select, [type=range]") && target.blur());
}

export function showHelp() {
  const dialog = document.querySelector("#help");
  const rows = [
    ["Arrows or WASD", "Steer"],
    ["Shift + arrows", "Pan"],
    ...allKeys().filter(([, words]) => words).map(([key, words]) => [{ " ": "Space", Escape: "Esc", PageUp: "Page Up", PageDown: "Page Down" }[key] ?? key.toUpperCase(), words]),
    ["Shift + click", "Ask about another character"],
  ];
  render(dialog,
    h("header", {}, h("h2", {}, "Keys"), iconButton("close", "Close", () => dialog.close())),
    h("dl", {}, rows.map(([key, words]) => h("div", {}, h("dt", {}, words), h("dd", {}, h("kbd", {}, key))))));
  dialog.showModal();
}
