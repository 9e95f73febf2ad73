// The side panels. To add one, list its module here, and give it a function of its name in panels.py.

import { h, hint, render } from "../dom.js";
import { look, state } from "../state.js";
import { label } from "../words.js";
import { events } from "./events.js";
import { measures } from "./measures.js";
import { mind } from "./mind.js";
import { settings } from "./settings.js";
import { world } from "./world.js";

const PANELS = { mind, events, measures, world, settings };

export function drawPanels() {
  const { panel } = state.frame;
  const names = Object.keys(PANELS);
  const open = state.view.panel;
  const onkeydown = ({ key, currentTarget }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (names.indexOf(state.view.panel) + by + names.length) % names.length;
    currentTarget.children[next].focus();
    look({ panel: names[next] });
  };
  const tab = (name) => h("button", { role: "tab", "aria-selected": name === open, tabindex: name === open ? 0 : -1, onclick: () => look({ panel: name }) }, label(name));
  render(document.querySelector("#side"),
    h("div", { role: "tablist", onkeydown }, names.map(tab)),
    h("div", { key: open, id: open, role: "tabpanel", "aria-label": label(open) }, panel.name === open ? PANELS[open](panel.data, state.frame) : hint("Loading…")));
}
