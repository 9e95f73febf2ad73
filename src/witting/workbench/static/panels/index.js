// The side panels: those of the world's add-ons, and then those that every world has.

import { exported } from "../addons.js";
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
  const { names } = panel;
  const panels = Object.assign({}, ...exported("panels"), PANELS);
  const chosen = () => (names.includes(state.view.panel) ? state.view.panel : names[0]);
  const open = chosen();
  const onkeydown = ({ key, currentTarget }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by) return;
    const next = (names.indexOf(chosen()) + by + names.length) % names.length;
    currentTarget.querySelectorAll("button")[next].focus();
    look({ panel: names[next] });
  };
  const tab = (name) => h("button", { role: "tab", "aria-selected": name === open, tabindex: name === open ? 0 : -1, onclick: () => look({ panel: name }) }, label(name));
  render(document.querySelector("#side"),
    h("div", { role: "tablist", onkeydown }, names.map((name, index) => [index > 0 && name === "mind" && h("hr"), tab(name)])),
    h("div", { key: `${state.frame.status.id} ${open}`, id: open, role: "tabpanel", "aria-label": label(open) }, panel.name === open && panels[open] ? panels[open](panel.data, state.frame) : hint(state.frame.status.fault ?? "Loading…")));
}
