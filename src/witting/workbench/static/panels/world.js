// The world as a whole: its systems, its map, and all that the pointer can do, for the keyboard.

import { choice, h, hint, section } from "../dom.js";
import { download } from "../files.js";
import { doorsOf } from "../map/scenes.js";
import { nameOptions } from "../stage.js";
import { changed, tell } from "../state.js";
import { label, sentence } from "../words.js";

const MOST_DOORS = 60;
const form = { name: null, at: "" };

export function world({ description, systems, reading }, frame) {
  const [{ cast, layout }, doors] = [frame, doorsOf(frame)];
  return [
    description && h("p", { key: "description" }, description),
    reading.length > 0 && section("How the map was read", h("div.lines", {}, reading.map((line) => h("p.item", {}, sentence(line))))),
    section("Systems", h("div.switches", {}, Object.entries(systems).map(([name, on]) => toggle(label(name), on, () => tell("system", { name, on: !on }))))),
    section("By hand", byHand(cast.names, layout)),
    doors.length > 0 && section("Open doors", h("div.switches", {}, doors.slice(0, MOST_DOORS).map(({ name, at, closed, locked }) =>
      toggle(`${name.replace("door:", "At ").replace(",", ", ")}${locked ? " (locked)" : ""}`, !closed, () => tell("door", { at, open: closed }))))),
    section("Keep", h("div.group.wrap", {},
      h("button", { onclick: () => download("save") }, "Save this moment"),
      h("button", { onclick: () => download("recording") }, "Save the recording"))),
  ];
}

function toggle(words, on, onclick) {
  return h("button.switch", { role: "switch", "aria-checked": on, onclick }, words);
}

function byHand(names, layout) {
  const name = () => (names.includes(form.name) ? form.name : names[0]);
  const oninput = ({ target }) => {
    form.at = target.value;
    changed();
  };
  const choose = (chosen) => {
    form.name = chosen;
    changed();
  };
  const disabled = !form.at.trim();
  return [
    h("div.hand", {},
      h("input", { "aria-label": "Position", placeholder: { grid: "A position: x, y", level: "A position: x, y, z", places: "A place’s name" }[layout.kind], value: form.at, oninput }),
      h("button", { disabled, onclick: () => tell("sound", { at: form.at }) }, "Sound there"),
      choice("Thing to move", nameOptions(names, name()), name(), choose),
      h("button", { disabled: disabled || !names.length, onclick: () => tell("place", { name: name(), at: form.at }) }, "Move there")),
    hint("Or drag things on the left-hand map."),
  ];
}
